/* The first and the last steps of a process. Either API may load a compiler that clashes with the
 * other's, so each builds something before the other starts. */
#include "calls.h"
#include "cases.h"

static void start_gl_and_compile(struct test *t)
{
    test_start_gl(t);
    load_gl_program(t, "cover.vert", "draw.frag", "OUTPUT=uvec4 INTEGER");
}

static void start_cl_and_compile(struct test *t)
{
    test_start_cl(t);
    load_kernel(test_using_context(t, cl_context_new(t, NULL)), "bytes.cl", NULL, "copy_bytes");
}

static void expect_usual_results(struct test *t)
{
    test_start_sharing(t);
    struct device_list devices = devices_for_gl(t, CL_DEVICES_FOR_GL_CONTEXT_KHR);
    struct object_set list = shared_surfaces(t, KIND_PLAIN_BUFFER | TARGET_2D);

    EXPECT(t, has_device(&devices, t->device), "the run's device is no longer a candidate");
    exchange_by_kernels(t, list.surfaces[0]);
    for (size_t i = 1; i < list.count; i++) {
        surface_new_pattern(t, list.surfaces[i]);
        gl_draw(t, list.surfaces[i]);
        exchange_by_commands(t, list.surfaces[i]);
    }
}

void gl_first_run(struct test *t, void *state)
{
    (void)state;
    start_gl_and_compile(t);
    start_cl_and_compile(t);
    expect_usual_results(t);
}

void cl_first_run(struct test *t, void *state)
{
    (void)state;
    start_cl_and_compile(t);
    start_gl_and_compile(t);
    expect_usual_results(t);
}

/* OpenCL goes first, then GL, twice over. The worker then does the same with its own contexts and
 * the display, and has to exit cleanly. */
void teardown_run(struct test *t, void *state)
{
    (void)state;
    for (int round = 1; round <= 2; round++) {
        uint64_t mark = test_mark(t);
        struct test *view = test_using_gl(t, gl_context_new(t, (struct gl_context_desc){0}));

        test_step(t, "pair %d", round);
        expect_context_shares(view, cl_context_new(view, view->gl), KINDS_BASIC);
        test_unwind(t, mark);
    }
    expect_context_shares(t, t->context, KINDS_BASIC);
}
