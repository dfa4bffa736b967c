/* The machine's host in the suite: contexts, queues and programs come from the kit. */
#include "hunt.h"

#include <stdio.h>

static struct {
    struct test *t;
    struct hunt *hunt;
    struct test *gl[2], *current_gl;
    struct test *queues[2][2];
} host;

const char *why_not_offered(struct test *t, unsigned kind, unsigned layout, bool writing)
{
    const char *name = kind == KIND_BUFFER_TEXTURE ? "buffer" : kind_infos[kind].name;
    const struct target *target = kind == KIND_BUFFER ? plain_buffer_target() : target_named(name);

    if (test_gl_is_es(t) && layout_is_float(layout) &&
        !test_has_gl_extension(t, "GL_EXT_color_buffer_float"))
        return "GL does not list GL_EXT_color_buffer_float";
    if (kind == KIND_BUFFER_TEXTURE && !why_unshareable(t, target, format_named("rgba8")) &&
        surface_limit(t, target).width < kind_infos[kind].limit[0])
        return "the device's buffer images are shorter than the full profile's";
    return (writing ? why_unwritable : why_unshareable)(t, target,
                                                        format_named(layout_infos[layout].name));
}

static void read_offer(struct test *t, struct offer *offer)
{
    offer->gl_event = test_has_cl_extension(t, "cl_khr_gl_event");
    for (unsigned kind = 0; kind < KIND_COUNT; kind++) {
        for (unsigned layout = 0; layout < LAYOUT_COUNT; layout++) {
            offer->shareable[kind][layout] = !why_not_offered(t, kind, layout, false);
            offer->writable[kind][layout] = !why_not_offered(t, kind, layout, true);
        }
    }
}

static struct test *with_new_queue(struct test *t, cl_context context)
{
    return test_using_queue(t, cl_queue_new(t, context, 0));
}

void host_start(struct test *t, struct hunt *hunt)
{
    unsigned ops = hunt->vocabulary.ops;

    host.hunt = hunt;
    host.t = host.gl[0] = host.queues[0][0] = t;
    test_rule(t, "CTX-01");
    test_start_cl(t);
    test_start_gl(t);
    test_start_sharing(t);
    read_offer(t, &hunt->offer);
    snprintf(hunt->platform, sizeof hunt->platform, "%s",
             test_platform_text(t, t->platform, CL_PLATFORM_NAME));
    if (ops & 1U << OP_CL_CONTEXT)
        host.queues[1][0] = with_new_queue(t, cl_context_new(t, t->gl));
    for (size_t i = 0; ops & 1U << OP_QUEUE && i < 2 && host.queues[i][0]; i++)
        host.queues[i][1] = with_new_queue(t, host.queues[i][0]->context);
    if (ops & 1U << OP_GL_CONTEXT)
        host.gl[1] = test_using_gl(t, gl_context_new(t, (struct gl_context_desc){.share = t->gl}));
    host_use_gl(0);
}

bool host_run(const struct step *steps, size_t count)
{
    struct hunt *hunt = host.hunt;
    uint64_t mark = test_mark(host.t);

    test_allow_time(host.t, test_time_limit(host.t));
    hunt->in_machine = true;
    bool passed = machine_run(steps, count, &hunt->trial.outcome);

    test_unwind(host.t, mark);
    hunt->in_machine = false;
    hunt->trial.ending = passed ? ENDING_PASSED : ENDING_FAILED;
    return passed;
}

void host_use_gl(unsigned context)
{
    host.current_gl = host.gl[context];
    gl_make_current(host.t, host.current_gl->gl);
}

cl_platform_id host_platform(void)
{
    return host.t->platform;
}

cl_context host_context(unsigned context)
{
    return host.queues[context][0]->context;
}

cl_command_queue host_queue(unsigned context, unsigned queue)
{
    return host.queues[context][queue]->queue;
}

cl_kernel host_kernel(unsigned context, const char *files, const char *name)
{
    return load_kernel(host.queues[context][0], files, NULL, name);
}

GLuint host_program(const char *fragment_file, const char *defines)
{
    return load_gl_program(host.current_gl, "cover.vert", fragment_file, defines);
}

const char *host_error_name(cl_int code)
{
    return cl_error_name(code);
}

void host_begin_step(enum op op)
{
    const struct hunt *hunt = host.hunt;
    bool suspect = hunt->hang_seconds > 0 && op == hunt->failure.outcome.op;

    test_limit_apart(suspect ? hunt->hang_seconds : test_time_limit(host.t));
}

void host_compared(const char *rule, size_t texels)
{
    test_rule(host.t, rule);
    test_checked_texels(host.t, texels);
}
