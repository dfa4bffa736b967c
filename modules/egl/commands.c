/* Acquire and release of EGL images, as commands. */
#include "egl_tests.h"

#define HOLD_SECONDS 0.03

struct hold {
    cl_event event;
    struct gate *lifted;
};

static void lift_later(struct test *t, void *argument)
{
    struct hold *hold = argument;

    test_sleep(HOLD_SECONDS);
    gate_advance(hold->lifted);
    SETUP_CL(t, clSetUserEventStatus(hold->event, CL_COMPLETE));
}

/* Enqueues the variant's command on a new image, waits for it, and leaves the image released. */
static cl_event complete_command(struct test *t, struct wait_list after, struct hold *hold)
{
    struct surface *surface = imported_texture(t);

    if (t->variant)
        hand_to_cl(t, &surface, 1);
    struct test_thread *lifter = hold ? test_thread_start(t, lift_later, hold) : NULL;
    cl_event event = (t->variant ? release_after : acquire_after)(t, &surface, 1, after);

    CHECK_CL(t, clWaitForEvents(1, &event));
    if (hold) {
        EXPECT(t, gate_wait_for(t, hold->lifted, 1, 0),
               "the command is complete before its wait list");
        test_thread_join(t, lifter);
    }
    if (!t->variant)
        hand_to_gl(t, &surface, 1);
    return event;
}

void held_run(struct test *t, void *state)
{
    (void)state;
    for (size_t place = 0; place < 2; place++) {
        struct hold *hold = test_alloc(t, sizeof *hold);
        cl_event list[2];

        *hold = (struct hold){cl_user_event(t), gate_new(t)};
        list[place] = hold->event;
        list[1 - place] = enqueue_marker(t, NO_WAIT);
        test_step(t, "held by event %zu of 2", place + 1);
        complete_command(t, (struct wait_list){list, COUNT_OF(list)}, hold);
    }
}

void event_type_run(struct test *t, void *state)
{
    (void)state;
    expect_event_type(t, complete_command(t, NO_WAIT, NULL),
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
