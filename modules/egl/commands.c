/* Acquire and release of EGL images, as commands. */
#include "common/hold.h"
#include "egl_tests.h"

/* Makes the hold last some tens of milliseconds. */
#define USUAL_SECONDS 0.005

/* A new image, on the side from which the variant's command takes it. */
static struct surface *image_for_command(struct test *t)
{
    struct surface *surface = imported_texture(t);

    if (t->variant)
        hand_to_cl(t, &surface, 1);
    return surface;
}

static cl_event complete_command(struct test *t, struct surface *surface, struct wait_list after)
{
    cl_event event = (t->variant ? release_after : acquire_after)(t, &surface, 1, after);

    CHECK_CL(t, clWaitForEvents(1, &event));
    return event;
}

static void leave_released(struct test *t, struct surface *surface)
{
    if (!t->variant)
        hand_to_gl(t, &surface, 1);
}

void held_run(struct test *t, void *state)
{
    (void)state;
    for (size_t place = 0; place < 2; place++) {
        struct surface *surface = image_for_command(t);
        cl_event list[2];

        test_step(t, "held by event %zu of 2", place + 1);
        list[1 - place] = enqueue_marker(t, NO_WAIT);
        struct hold *hold = hold_new(t, USUAL_SECONDS);

        list[place] = hold->event;
        complete_command(t, surface, (struct wait_list){list, COUNT_OF(list)});
        expect_held(t, hold, true, "the command completes");
        hold_lift(t, hold);
        leave_released(t, surface);
    }
}

void event_type_run(struct test *t, void *state)
{
    struct surface *surface = image_for_command(t);
    cl_event event = complete_command(t, surface, NO_WAIT);

    (void)state;
    leave_released(t, surface);
    expect_event_type(t, event,
                      t->variant ? CL_COMMAND_RELEASE_EGL_OBJECTS_KHR
                                 : CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR);
}

void other_queue_run(struct test *t, void *state)
{
    struct surface *surface = imported_texture(t);
    struct test *other = test_using_queue(t, cl_queue_new(t, t->context, 0));

    (void)state;
    for (int round = 0; round < 2; round++) {
        struct test *acquirer = round ? other : t, *user = round ? t : other;

        gl_upload_new(t, surface);
        hand_to_cl(acquirer, &surface, 1);
        CHECK_CL(t, clFinish(acquirer->queue));
        kernel_check(user, surface);
        hand_to_gl(user, &surface, 1);
    }
}
