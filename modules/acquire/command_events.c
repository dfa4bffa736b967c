/* The events that acquire and release return. */
#include "acquire_tests.h"

#include "common/hold.h"

typedef void event_check(struct test *t, cl_event event, cl_command_type type);

/* Once `check` has returned, it must have seen the event complete. */
static void cycle_with_events(struct test *t, struct object_set set, bool with_wait_list,
                              event_check *check)
{
    cl_event marker = enqueue_marker(t, NO_WAIT);
    struct wait_list after = with_wait_list ? AFTER(marker) : NO_WAIT;

    test_step(t, "%zu from %s on, %s a wait list", set.count, surface_label(t, set.surfaces[0]),
              with_wait_list ? "with" : "without");
    glFinish();
    check(t, acquire_after(t, set.surfaces, set.count, after), CL_COMMAND_ACQUIRE_GL_OBJECTS);
    if (set.surfaces[0]->access != CL_MEM_READ_ONLY)
        set_each(t, set, kernel_write_new);
    check(t, release_after(t, set.surfaces, set.count, after), CL_COMMAND_RELEASE_GL_OBJECTS);
}

/* On each kind of object alone, and on all together. */
static void on_each_event(struct test *t, const char *rule, event_check *check)
{
    struct object_set all = shared_set(t, KIND_MIXED, kind_count(t, KIND_MIXED), SMALL_SIDE);

    for (size_t i = 0; i < 2 * (all.count + 1); i++) {
        struct object_set set = i / 2 < all.count ? set_part(all, i / 2, 1) : all;

        test_rule(t, rule);
        cycle_with_events(t, set, i % 2, check);
        test_rule(t, "SYNC-02");
        set_gl_check(t, set);
    }
}

static void check_type(struct test *t, cl_event event, cl_command_type type)
{
    test_rule(t, "ACQ-11");
    expect_event_type(t, event, type);
    CHECK_CL(t, clFinish(t->queue));
    expect_event_type(t, event, type);
    test_rule(t, "ACQ-10");
}

void event_type_run(struct test *t, void *state)
{
    (void)state;
    on_each_event(t, "ACQ-10", check_type);
}

/* With nothing to copy, a driver may enqueue another command in place of the hand-over. */
void event_access_run(struct test *t, void *state)
{
    (void)state;
    for (size_t flag = 0; flag < NARROW_FLAGS; flag++) {
        struct object_set set = basic_set(t, SMALL_SIDE);

        set_share(t, set, every_access[flag]);
        for (size_t i = 0; i < set.count; i++)
            cycle_with_events(t, set_part(set, i, 1), false, check_type);
    }
}

static void check_wait(struct test *t, cl_event event, cl_command_type type)
{
    (void)type;
    expect_event_owner(t, event, t->queue);
    event_status(t, event);
    for (int again = 0; again < 2; again++) {
        EXPECT_CL(t, clWaitForEvents(1, &event), CL_SUCCESS);
        EXPECT_EQUAL(t, event_status(t, event), CL_COMPLETE, "the status after clWaitForEvents");
    }
}

/* The command's own event is never waited for here, nor its queue finished. */
static void check_wait_by_command(struct test *t, cl_event event, cl_command_type type)
{
    struct test *other = test_using_queue(t, cl_queue_new(t, t->context, 0));

    (void)type;
    CHECK_CL(t, clFlush(t->queue));
    enqueue_marker(other, AFTER(event));
    CHECK_CL(t, clFinish(other->queue));
    poll_until_complete(t, event);
    test_release(t, other->queue);
}

/* An event belongs to the queue of its own command, not to the one that had the objects before. */
static void change_queues(struct test *t, struct object_set set)
{
    struct test *queues[] = {test_using_queue(t, cl_queue_new(t, t->context, 0)), t};

    test_step(t, "released on another queue than acquired");
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        struct test *acquirer = queues[i], *releaser = queues[1 - i];

        check_wait(acquirer, acquire_after(acquirer, set.surfaces, set.count, NO_WAIT), 0);
        check_wait(releaser, release_after(releaser, set.surfaces, set.count, NO_WAIT), 0);
    }
}

void event_wait_run(struct test *t, void *state)
{
    (void)state;
    on_each_event(t, "ACQ-10", check_wait);
    test_rule(t, "ACQ-10");
    struct object_set set = shared_basic_set(t, SMALL_SIDE);

    cycle_with_events(t, set, false, check_wait_by_command);
    change_queues(t, set);
}

static void check_callbacks(struct test *t, cl_event event, cl_command_type type)
{
    struct notice *first = notice_on(t, event), *second = notice_on(t, event);

    (void)type;
    CHECK_CL(t, clFlush(t->queue));
    notice_await(t, first);
    notice_await(t, second);
    CHECK_CL(t, clWaitForEvents(1, &event));
    notice_await(t, notice_on(t, event));
}

void event_callback_run(struct test *t, void *state)
{
    (void)state;
    on_each_event(t, "ACQ-10", check_callbacks);
}

static void check_early_callbacks(struct test *t, cl_event event, cl_command_type type)
{
    struct notice *submitted = notice_at(t, event, CL_SUBMITTED);
    struct notice *running = notice_at(t, event, CL_RUNNING);

    (void)type;
    CHECK_CL(t, clWaitForEvents(1, &event));
    notice_await(t, submitted);
    notice_await(t, running);
}

void event_stages_run(struct test *t, void *state)
{
    struct object_set set = basic_set(t, SMALL_SIDE);

    (void)state;
    /* Then no kernel runs, whose build could take the case's short time limit. */
    set_share(t, set, CL_MEM_READ_ONLY);
    cycle_with_events(t, set, false, check_early_callbacks);
}

static void drop_at_once(struct test *t, cl_event event, cl_command_type type)
{
    (void)type;
    EXPECT_CL(t, clRetainEvent(event), CL_SUCCESS);
    EXPECT_CL(t, clReleaseEvent(event), CL_SUCCESS);
    test_forget(t, event);
    EXPECT_CL(t, clReleaseEvent(event), CL_SUCCESS);
    CHECK_CL(t, clFinish(t->queue));
}

/* Both events are given up while their commands cannot have started. */
static void drop_while_held(struct test *t, struct object_set set)
{
    test_step(t, "with events that are freed early");
    glFinish();
    struct hold *hold = hold_new(t, 0);

    test_release(t, acquire_after(t, set.surfaces, set.count, AFTER(hold->event)));
    test_release(t, release_after(t, set.surfaces, set.count, NO_WAIT));
    hold_linger(hold);
    hold_lift(t, hold);
    CHECK_CL(t, clFinish(t->queue));
    set_gl_check(t, set);
}

/* The command outlives its event, and the event outlives its objects. */
void event_lifetime_run(struct test *t, void *state)
{
    struct object_set set = shared_basic_set(t, SMALL_SIDE);
    cl_event events[2];

    (void)state;
    events[0] = acquire_after(t, set.surfaces, set.count, NO_WAIT);
    events[1] = release_after(t, set.surfaces, set.count, NO_WAIT);
    CHECK_CL(t, clFinish(t->queue));
    drop_while_held(t, set);
    set_each(t, set, unshare_surface);
    on_each_event(t, "ACQ-10", drop_at_once);
    test_rule(t, "ACQ-10");
    test_step(t, "after the objects were released");
    EXPECT_CL(t, clWaitForEvents(COUNT_OF(events), events), CL_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(events); i++)
        EXPECT_EQUAL(t, event_status(t, events[i]), CL_COMPLETE, "the status of an old event");
}

static void check_times(struct test *t, cl_event event, cl_command_type type)
{
    static const cl_profiling_info stages[] = {
        CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_SUBMIT, CL_PROFILING_COMMAND_START,
        CL_PROFILING_COMMAND_END};
    cl_ulong before = 0, time = 0;

    (void)type;
    CHECK_CL(t, clWaitForEvents(1, &event));
    /* Every command's event has times, but nothing says what they are for a hand-over. */
    for (size_t i = 0; i < COUNT_OF(stages); i++, before = time) {
        EXPECT_CL(t, clGetEventProfilingInfo(event, stages[i], sizeof time, &time, NULL),
                  CL_SUCCESS);
        if (time < before)
            test_warn(t, "the profiling times of a command are out of order");
    }
    if (time == 0)
        test_warn(t, "the profiling times of a command are all 0");
}

static void check_no_times(struct test *t, cl_event event, cl_command_type type)
{
    cl_ulong time = 0;

    (void)type;
    CHECK_CL(t, clWaitForEvents(1, &event));
    EXPECT_CL(t, clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
              CL_PROFILING_INFO_NOT_AVAILABLE);
}

void event_profiling_run(struct test *t, void *state)
{
    (void)state;
    on_each_event(test_using_queue(t, cl_queue_new(t, t->context, CL_QUEUE_PROFILING_ENABLE)),
                  "ACQ-10", check_times);
    test_rule(t, "ACQ-10");
    cycle_with_events(test_using_queue(t, cl_queue_new(t, t->context, 0)),
                      shared_basic_set(t, SMALL_SIDE), false, check_no_times);
}
