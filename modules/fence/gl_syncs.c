/* GL sync objects that are made from OpenCL events: GL_ARB_cl_event. */
#include "common/hold.h"
#include "fence_tests.h"

#define SMALL_SIDE 9
#define SECOND_NS 1000000000

static GLsync try_sync(struct test *t, cl_event event, GLbitfield flags)
{
    EXPECT(t, glCreateSyncFromCLeventARB, "GL has no glCreateSyncFromCLeventARB");
    setup_gl(t, "preparing");
    return own_gl_sync(t, glCreateSyncFromCLeventARB(t->context, event, flags));
}

static GLsync sync_from(struct test *t, cl_event event)
{
    GLsync sync = try_sync(t, event, 0);

    EXPECT_EQUAL(t, glGetError(), GL_NO_ERROR, "the GL error of glCreateSyncFromCLeventARB");
    EXPECT(t, sync, "glCreateSyncFromCLeventARB gives 0 for the event of a release");
    return sync;
}

static GLint sync_property(GLsync sync, GLenum name)
{
    GLint value = -1;

    glGetSynciv(sync, name, 1, NULL, &value);
    return value;
}

static void wait_on_host(struct test *t, GLsync sync)
{
    GLenum result;

    while ((result = glClientWaitSync(sync, 0, SECOND_NS)) == GL_TIMEOUT_EXPIRED)
        continue;
    EXPECT(t, result != GL_WAIT_FAILED, "glClientWaitSync gives GL error 0x%04x", glGetError());
    EXPECT_EQUAL(t, sync_property(sync, GL_SYNC_STATUS), GL_SIGNALED, "the status after a wait");
}

struct release {
    struct object_set set;
    struct wait_list after;
    cl_event event;
};

static void release_and_flush(struct test *t, void *argument)
{
    struct release *release = argument;

    /* The specification does not say that a thread without a GL context may do this. */
    test_rule_disputed(t, "ARB-01");
    release->event = release_after(t, release->set.surfaces, release->set.count, release->after);
    CHECK_CL(t, clFlush(t->queue));
}

/* On this thread, the release itself would hold GL back. */
static cl_event release_elsewhere(struct test *t, struct object_set set, struct wait_list after)
{
    struct release release = {set, after, NULL};

    test_thread_join(t, test_thread_start(t, release_and_flush, &release));
    return release.event;
}

static struct object_set rewritten_set(struct test *t)
{
    struct object_set set = shared_basic_set(t, SMALL_SIDE);

    hand_to_cl(t, set.surfaces, set.count);
    set_each(t, set, kernel_write_new);
    CHECK_CL(t, clFinish(t->queue));
    return set;
}

static cl_event finished_release(struct test *t)
{
    struct object_set set = rewritten_set(t);
    cl_event released = release_after(t, set.surfaces, set.count, NO_WAIT);

    CHECK_CL(t, clFinish(t->queue));
    return released;
}

static void watch_held_release(struct test *t, bool drop_event)
{
    struct object_set set = rewritten_set(t);
    struct hold *hold = hold_new(t, 0.005);
    cl_event released = release_elsewhere(t, set, AFTER(hold->event));
    GLsync sync = sync_from(t, released);

    if (drop_event)
        test_release(t, released);
    hold_linger(hold);
    expect_held(t, hold, sync_property(sync, GL_SYNC_STATUS) != GL_UNSIGNALED,
                "a release's sync object is signalled");
    expect_held(t, hold, gl_sync_is_signalled(t, sync), "a wait for a release's sync object ends");
    hold_lift(t, hold);
    wait_on_host(t, sync);
    set_gl_check(t, set);
}

void sync_held_run(struct test *t, void *state)
{
    (void)state;
    for (size_t round = 0; round < test_count(t, "race_rounds"); round++)
        watch_held_release(t, false);
    test_step(t, "for a release that had completed");
    wait_on_host(t, sync_from(t, finished_release(t)));
}

static void by_client_wait(struct test *t, const struct race *race)
{
    wait_on_host(t, sync_from(t, release_elsewhere(t, race->set, NO_WAIT)));
}

static void by_server_wait(struct test *t, const struct race *race)
{
    glWaitSync(sync_from(t, release_elsewhere(t, race->set, NO_WAIT)), 0, GL_TIMEOUT_IGNORED);
    EXPECT_EQUAL(t, glGetError(), GL_NO_ERROR, "the GL error of glWaitSync");
}

CL_FIRST(sync_client_wait_run, KIND_MIXED, by_client_wait, "ARB-01")
CL_FIRST(sync_server_wait_run, KIND_MIXED, by_server_wait, "ARB-01")

void sync_properties_run(struct test *t, void *state)
{
    (void)state;
    test_rule(t, "ARB-01");
    GLsync sync = sync_from(t, finished_release(t));

    test_rule(t, "ARB-02");
    EXPECT(t, glIsSync(sync), "glIsSync does not know the sync object");
    EXPECT_EQUAL(t, sync_property(sync, GL_OBJECT_TYPE), GL_SYNC_CL_EVENT_ARB, "GL_OBJECT_TYPE");
    EXPECT_EQUAL(t, sync_property(sync, GL_SYNC_CONDITION), GL_SYNC_CL_EVENT_COMPLETE_ARB,
                 "GL_SYNC_CONDITION");
    EXPECT_EQUAL(t, sync_property(sync, GL_SYNC_FLAGS), 0, "GL_SYNC_FLAGS");
}

static cl_uint reference_count(struct test *t, cl_event event)
{
    cl_uint count = 0;

    CHECK_CL(t, clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof count, &count, NULL));
    return count;
}

void sync_reference_run(struct test *t, void *state)
{
    cl_event released = finished_release(t);
    GLsync sync = sync_from(t, released);
    cl_uint with_sync = reference_count(t, released);

    (void)state;
    test_release(t, sync);
    glFinish();
    EXPECT(t, !glIsSync(sync), "the sync object is still there after glDeleteSync");
    EXPECT_EQUAL(t, event_status(t, released), CL_COMPLETE, "the status of the sync's event");
    cl_uint without_sync = reference_count(t, released);

    test_step(t, "after the program has released the event");
    watch_held_release(t, true);
    /* A driver may count its own references apart, and the count is stale at once. */
    test_rule_disputed(t, "ARB-03");
    test_step(t, "by CL_EVENT_REFERENCE_COUNT");
    EXPECT(t, with_sync > without_sync, "the sync object has no reference to its event");
}

static void expect_refusal(struct test *t, cl_event event, GLbitfield flags, GLenum error)
{
    GLsync sync = try_sync(t, event, flags);

    EXPECT_EQUAL(t, glGetError(), error, "the GL error of glCreateSyncFromCLeventARB");
    EXPECT(t, !sync, "glCreateSyncFromCLeventARB gives a sync object with an error");
}

void sync_flags_run(struct test *t, void *state)
{
    cl_event released = finished_release(t);

    (void)state;
    for (unsigned bit = 0; bit < 32; bit++) {
        test_step(t, "flags 0x%x", 1u << bit);
        expect_refusal(t, released, 1u << bit, GL_INVALID_VALUE);
    }
}

void sync_other_events_run(struct test *t, void *state)
{
    static const char *const names[] = {"an acquire", "a marker", "a user event"};
    struct object_set set = shared_basic_set(t, SMALL_SIDE);
    cl_event events[] = {acquire_after(t, set.surfaces, set.count, NO_WAIT),
                         enqueue_marker(t, NO_WAIT), cl_user_event(t)};

    (void)state;
    hand_to_gl(t, set.surfaces, set.count);
    SETUP_CL(t, clSetUserEventStatus(events[2], CL_COMPLETE));
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        test_step(t, "the event of %s", names[i]);
        expect_refusal(t, events[i], 0, GL_INVALID_OPERATION);
    }
}
