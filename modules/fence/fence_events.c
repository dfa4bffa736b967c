/* Events that are made from GL fences. The busy work touches nothing shared, so only the event can
 * make anything wait for it. Each kind of call has a case of its own, since a driver may take such
 * events in some calls and refuse them in others. */
#include "fence_tests.h"

#define LIST_LENGTH 5

struct linked {
    GLsync fence;
    cl_event event;
};

static struct linked link_fence(struct test *t, const char *rule)
{
    struct linked linked = {.fence = gl_fence(t)};

    glFlush();
    test_rule(t, "EVENT-01");
    linked.event = event_from_fence(t, linked.fence);
    test_rule(t, rule);
    return linked;
}

/* Behind the busy work, which is made longer until the fence is seen waiting for it. */
static struct linked link_pending_fence(struct test *t, struct busy *busy, const char *rule)
{
    struct linked linked;

    do {
        busy_start(t, busy);
        linked = link_fence(t, rule);
    } while (gl_sync_is_signalled(t, linked.fence) && busy_lengthen(busy));
    return linked;
}

static void expect_fence_ended(struct test *t, GLsync fence, const char *happened)
{
    EXPECT(t, gl_sync_is_signalled(t, fence), "%s before the fence has ended", happened);
}

/* Runs `step` on an event whose fence has ended before, and on events whose fences have not. */
static void on_each_state(struct test *t, const char *rule, size_t pending_rounds,
                          void (*step)(struct test *t, struct linked linked))
{
    struct busy *busy = busy_gl(t);
    struct linked ended = {.fence = gl_fence(t)};

    glFinish();
    test_step(t, "for a fence that had ended");
    test_rule(t, "EVENT-01");
    ended.event = event_from_fence(t, ended.fence);
    test_rule(t, rule);
    step(t, ended);
    test_step(t, "for a fence behind slow work");
    for (size_t round = 0; round < pending_rounds; round++) {
        step(t, link_pending_fence(t, busy, rule));
        glFinish();
    }
}

static void check_queue(struct test *t, struct linked linked)
{
    expect_event_owner(t, linked.event, NULL);
}

void event_queue_run(struct test *t, void *state)
{
    (void)state;
    on_each_state(t, "EVENT-04", 1, check_queue);
}

static void check_type(struct test *t, struct linked linked)
{
    expect_event_type(t, linked.event, CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR);
}

void event_type_run(struct test *t, void *state)
{
    (void)state;
    on_each_state(t, "EVENT-05", 1, check_type);
}

struct acquisition {
    struct surface *surface;
    struct wait_list after;
};

static void acquire_and_wait(struct test *t, void *argument)
{
    struct acquisition *acquisition = argument;
    cl_event acquired = acquire_after(t, &acquisition->surface, 1, acquisition->after);

    CHECK_CL(t, clWaitForEvents(1, &acquired));
}

static struct surface *small_buffer(struct test *t)
{
    return shared_set(t, KIND_BUFFER, 1, 4).surfaces[0];
}

/* On a thread without a GL context, where nothing but the wait list holds the acquire back. */
static void acquire_elsewhere(struct test *t, struct surface *surface, struct wait_list after)
{
    struct acquisition acquisition = {surface, after};

    test_thread_join(t, test_thread_start(t, acquire_and_wait, &acquisition));
}

/* The status is read first: a fence that is unsignalled afterwards was so then. */
static bool status_is_complete(struct test *t, struct linked linked)
{
    cl_int status = event_status(t, linked.event);

    if (status == CL_COMPLETE)
        expect_fence_ended(t, linked.fence, "the event is complete");
    else
        EXPECT_EQUAL(t, status, CL_SUBMITTED, "the status of a fence's event");
    return status == CL_COMPLETE;
}

static void watch_status(struct test *t, struct linked linked)
{
    while (!status_is_complete(t, linked))
        test_sleep(200e-6);
}

void event_status_run(struct test *t, void *state)
{
    struct surface *surface = small_buffer(t);
    struct linked linked = link_fence(t, "EVENT-01");
    struct acquisition acquisition = {surface, AFTER(linked.event)};

    (void)state;
    /* This finds a status that never changes, for which the watch would wait for ever. */
    acquire_and_wait(t, &acquisition);
    hand_to_gl(t, &surface, 1);
    test_rule(t, "EVENT-06");
    EXPECT(t, status_is_complete(t, linked),
           "the event is not complete after an acquire that waited for it");
    on_each_state(t, "EVENT-06", test_count(t, "race_rounds"), watch_status);
}

static void wait_alone(struct test *t, struct linked linked)
{
    CHECK_CL(t, clWaitForEvents(1, &linked.event));
    expect_fence_ended(t, linked.fence, "clWaitForEvents returns");
}

static void wait_among_others(struct test *t, struct linked linked)
{
    cl_event list[] = {enqueue_marker(t, NO_WAIT), linked.event, enqueue_marker(t, NO_WAIT)};

    CHECK_CL(t, clWaitForEvents(COUNT_OF(list), list));
    expect_fence_ended(t, linked.fence, "clWaitForEvents on a list returns");
}

void event_wait_run(struct test *t, void *state)
{
    (void)state;
    on_each_state(t, "EVENT-03", test_count(t, "race_rounds"), wait_alone);
    on_each_state(t, "EVENT-03", 1, wait_among_others);
}

static void await_callback(struct test *t, struct linked linked)
{
    notice_await(t, notice_on(t, linked.event));
    expect_fence_ended(t, linked.fence, "the callback comes");
}

void event_callback_run(struct test *t, void *state)
{
    (void)state;
    on_each_state(t, "EVENT-03", test_count(t, "race_rounds"), await_callback);
}

/* The event gives up its own hold on the sync object, and no other. */
static void retain_and_release(struct test *t, struct linked linked)
{
    EXPECT_CL(t, clRetainEvent(linked.event), CL_SUCCESS);
    EXPECT_CL(t, clReleaseEvent(linked.event), CL_SUCCESS);
    test_forget(t, linked.event);
    EXPECT_CL(t, clReleaseEvent(linked.event), CL_SUCCESS);
    test_rule(t, "EVENT-07");
    glFinish();
    EXPECT(t, glIsSync(linked.fence), "releasing the event deleted the GL sync object");
    EXPECT(t, gl_sync_is_signalled(t, linked.fence), "the fence has not ended after glFinish");
}

void event_references_run(struct test *t, void *state)
{
    (void)state;
    on_each_state(t, "EVENT-03", test_count(t, "race_rounds"), retain_and_release);
}

/* The late fence takes each place in a list of ended fences and ordinary events, and then one
 * of them on an out-of-order queue. */
void event_order_run(struct test *t, void *state)
{
    struct object_set set = shared_basic_set(t, 4);
    struct busy *busy = busy_gl(t);
    cl_event list[LIST_LENGTH];

    (void)state;
    for (size_t turn = 0; turn <= LIST_LENGTH; turn++) {
        struct test *acquirer = turn < LIST_LENGTH ? t : on_unordered_queue(t);
        size_t late = turn % LIST_LENGTH;
        struct surface *surface = set.surfaces[late % set.count];

        test_step(t, "as event %zu of %d%s", late + 1, LIST_LENGTH,
                  acquirer == t ? "" : ", on another queue");
        for (size_t i = 0; i < LIST_LENGTH; i++)
            list[i] = i % 2 ? enqueue_marker(t, NO_WAIT) : link_fence(t, "EVENT-02").event;
        if (acquirer != t)
            CHECK_CL(t, clFlush(t->queue));
        glFinish();
        struct linked linked = link_pending_fence(t, busy, "EVENT-02");

        list[late] = linked.event;
        acquire_elsewhere(acquirer, surface, (struct wait_list){list, LIST_LENGTH});
        expect_fence_ended(t, linked.fence, "the acquire is complete");
        hand_to_gl(t, &surface, 1);
    }
}

const char *const deleted_uses[] = {"acquire", "wait", NULL};

/* Fences end in order, so an earlier one tells of the one that is deleted. */
void event_deleted_run(struct test *t, void *state)
{
    struct surface *surface = small_buffer(t);
    struct busy *busy = busy_gl(t);

    (void)state;
    for (size_t round = 0; round <= test_count(t, "race_rounds"); round++) {
        GLsync earlier = link_pending_fence(t, busy, "EVENT-07").fence;
        struct linked linked = link_fence(t, "EVENT-07");

        test_step(t, "deleted %s it ended", round == 0 ? "after" : "before");
        if (round == 0)
            glFinish();
        test_release(t, linked.fence);
        /* This one may take the deleted one's name and memory, and is never flushed by us. */
        if (round % 2)
            gl_fence(t);
        if (t->variant == 1)
            EXPECT_CL(t, clWaitForEvents(1, &linked.event), CL_SUCCESS);
        acquire_elsewhere(t, surface, AFTER(linked.event));
        expect_fence_ended(t, earlier, "the acquire is complete");
        hand_to_gl(t, &surface, 1);
        acquire_and_wait(t, &(struct acquisition){surface, AFTER(linked.event)});
        hand_to_gl(t, &surface, 1);
    }
}

/* A fence for every frame, as in a render loop, and one event that every frame waits for again. */
void event_many_run(struct test *t, void *state)
{
    struct surface *surface = small_buffer(t);
    cl_event first = link_fence(t, "EVENT-01").event;

    (void)state;
    for (size_t frame = 0; frame < test_count(t, "fence_frames"); frame++) {
        uint64_t mark = test_mark(t);

        test_step(t, "frame %zu", frame + 1);
        gl_upload_new(t, surface);
        struct linked linked = link_fence(t, "EVENT-01");
        cl_event list[] = {first, linked.event, event_from_fence(t, linked.fence)};

        acquire_after(t, &surface, 1, (struct wait_list){list, COUNT_OF(list)});
        kernel_check(t, surface);
        hand_to_gl(t, &surface, 1);
        test_unwind(t, mark);
    }
}
