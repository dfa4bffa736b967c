/* One step after another, and cleaning up. */
#include "machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
static operation *const operations[OP_COUNT] = {
    [OP_CREATE] = do_create, [OP_RESIZE] = do_resize, [OP_DELETE] = do_delete,
    [OP_UPLOAD] = do_upload, [OP_CLEAR] = do_clear, [OP_DRAW] = do_draw, [OP_GL_MAP] = do_gl_map,
    [OP_GL_READ] = do_gl_read, [OP_SAMPLE] = do_sample,
    [OP_SHARE] = do_share, [OP_UNSHARE] = do_unshare,
    [OP_ACQUIRE] = do_acquire, [OP_RELEASE] = do_release,
    [OP_KERNEL_READ] = do_kernel_read, [OP_KERNEL_WRITE] = do_kernel_write,
    [OP_KERNEL_COPY] = do_kernel_copy,
    [OP_READ] = do_read, [OP_WRITE] = do_write, [OP_FILL] = do_fill,
    [OP_MAP_READ] = do_map_read, [OP_MAP_WRITE] = do_map_write, [OP_COPY] = do_copy,
    [OP_FENCE] = do_fence, [OP_QUEUE] = do_queue,
    [OP_GL_CONTEXT] = do_context, [OP_CL_CONTEXT] = do_context,
};
/* clang-format on */

void machine_rule(struct machine *m, const char *rule)
{
    snprintf(m->outcome->rule, sizeof m->outcome->rule, "%s", rule);
}

void machine_fail(struct machine *m, const char *cause, const char *detail)
{
    snprintf(m->outcome->cause, sizeof m->outcome->cause, "%s", cause);
    snprintf(m->outcome->detail, sizeof m->outcome->detail, "%s", detail);
    longjmp(m->failure, 1);
}

void machine_check(struct machine *m, cl_int code, const char *call)
{
    char cause[sizeof m->outcome->cause];

    if (code == CL_SUCCESS)
        return;
    snprintf(cause, sizeof cause, "%s gives %s", call, host_error_name(code));
    machine_fail(m, cause, "");
}

void *machine_scratch(struct machine *m, size_t bytes)
{
    for (size_t i = 0; i < COUNT_OF(m->scratch); i++)
        if (!m->scratch[i] && (m->scratch[i] = malloc(bytes)))
            return memset(m->scratch[i], 0xa5, bytes);
    m->outcome->blameless = true;
    machine_fail(m, "out of host memory", "");
}

static void free_spares(struct machine *m)
{
    for (size_t i = 0; i < COUNT_OF(m->scratch); i++) {
        free(m->scratch[i]);
        m->scratch[i] = NULL;
    }
    if (m->spare_buffer)
        clReleaseMemObject(m->spare_buffer);
    if (m->spare_event)
        clReleaseEvent(m->spare_event);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    glDeleteFramebuffers(1, &m->framebuffer);
    glDeleteTextures(1, &m->spare_texture);
    glDeleteVertexArrays(1, &m->vertex_array);
    m->spare_buffer = NULL;
    m->spare_event = NULL;
    m->framebuffer = m->spare_texture = m->vertex_array = 0;
}

static void check_gl(struct machine *m)
{
    GLenum code = glGetError();
    char cause[32];

    if (code == GL_NO_ERROR)
        return;
    snprintf(cause, sizeof cause, "GL gives error 0x%04x", code);
    m->outcome->blameless = true;
    machine_fail(m, cause, "");
}

static void take_step(struct machine *m, const struct step *step)
{
    struct action a = {.step = step};

    world_advance(&m->world, step);
    if (step->count > 0) {
        a.from = &m->objects[step->objects[0]];
        a.to = &m->objects[step->objects[step->count - 1]];
        a.box = step_box(&m->world, step);
        machine_rule(m, kind_infos[a.to->facts->kind].rule);
        if (op_infos[step->op].traits & WRITES && op_infos[step->op].traits & HAS_DATA)
            model_write(a.to, &a.box, step->data, step->op == OP_CLEAR || step->op == OP_FILL);
    }
    operations[step->op](m, &a);
    check_gl(m);
    free_spares(m);
}

static void clean_up(struct machine *m)
{
    free_spares(m);
    clFinish(m->queue);
    glFinish();
    drop_fence(m);
    for (struct object *object = m->objects; object < m->objects + MOST_OBJECTS; object++) {
        if (object->facts->acquired) {
            cl_command_queue queue = host_queue(object->facts->context, 0);

            clEnqueueReleaseGLObjects(queue, 1, &object->mem, 0, NULL, NULL);
            clFinish(queue);
        }
        if (object->mem)
            clReleaseMemObject(object->mem);
        delete_gl_names(object);
    }
    glGetError();
    host_use_gl(0);
}

static bool take_steps(struct machine *m, const struct step *steps, size_t count)
{
    if (setjmp(m->failure))
        return false;
    for (struct outcome *outcome = m->outcome; outcome->step < count; outcome->step++) {
        outcome->op = steps[outcome->step].op;
        host_begin_step(outcome->op);
        take_step(m, &steps[outcome->step]);
    }
    m->outcome->op = OP_COUNT;
    machine_rule(m, "LIFE-01");
    return true;
}

bool machine_run(const struct step *steps, size_t count, struct outcome *outcome)
{
    struct machine m = {.outcome = outcome, .queue = host_queue(0, 0)};

    *outcome = (struct outcome){0};
    for (size_t i = 0; i < MOST_OBJECTS; i++)
        m.objects[i].facts = &m.world.objects[i];
    bool passed = take_steps(&m, steps, count);

    host_begin_step(OP_COUNT);
    clean_up(&m);
    return passed;
}
