/* Wait lists of calls for which a driver may have a shorter path. */
#include "acquire_tests.h"
#include "common/hold.h"

/* The queue is in order, so a command behind the held one tells, without an event of that one. */
static void watch_queue(struct test *t, struct hold *hold)
{
    cl_event follower = enqueue_marker(t, NO_WAIT);

    CHECK_CL(t, clFlush(t->queue));
    hold_linger(hold);
    expect_held(t, hold, event_status(t, follower) == CL_COMPLETE, "the next command completes");
    hold_lift(t, hold);
    CHECK_CL(t, clFinish(t->queue));
}

void held_no_event_run(struct test *t, void *state)
{
    struct object_set set = shared_set(t, KIND_BUFFER, 1, SMALL_SIDE);
    const cl_mem *mem = &set.surfaces[0]->mem;
    double usual_seconds = warm_up(t, set);
    struct hold *hold = hold_new(t, usual_seconds);

    (void)state;
    test_rule(t, "ACQ-09");
    test_step(t, "behind an acquire");
    CHECK_CL(t, clEnqueueAcquireGLObjects(t->queue, 1, mem, 1, &hold->event, NULL));
    watch_queue(t, hold);
    set_check_and_rewrite(t, set);
    CHECK_CL(t, clFinish(t->queue));
    test_step(t, "behind a release");
    hold = hold_new(t, usual_seconds);
    CHECK_CL(t, clEnqueueReleaseGLObjects(t->queue, 1, mem, 1, &hold->event, NULL));
    watch_queue(t, hold);
    set_gl_check(t, set);
}

void held_with_fence_run(struct test *t, void *state)
{
    struct object_set set = shared_set(t, KIND_BUFFER, 1, SMALL_SIDE);
    double usual_seconds = warm_up(t, set);

    (void)state;
    for (size_t place = 0; place < 2; place++) {
        GLsync fence = gl_fence(t);
        cl_event list[2];

        glFinish();
        test_rule(t, "EVENT-01");
        list[1 - place] = event_from_fence(t, fence);
        struct hold *hold = hold_new(t, usual_seconds);

        test_rule(t, "ACQ-09");
        test_step(t, "held by the event %s a fence's", place == 0 ? "before" : "after");
        list[place] = hold->event;
        acquire_after(t, set.surfaces, set.count, (struct wait_list){list, COUNT_OF(list)});
        watch_queue(t, hold);
        hand_to_gl(t, set.surfaces, set.count);
    }
}
