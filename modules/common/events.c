#include "common/events.h"

#include <stdatomic.h>

#define POLL_SECONDS 100e-6

struct notice {
    cl_event registered, given;
    cl_int awaited, status;
    atomic_uint calls;
};

cl_int event_status(struct test *t, cl_event event)
{
    cl_int status = CL_QUEUED + 1;

    CHECK_CL(
        t, clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    if (status < CL_COMPLETE)
        test_fail(t, "a command ends with %s", cl_error_name(status));
    if (status > CL_QUEUED)
        test_fail(t, "an event's status is %d, which OpenCL does not define", status);
    return status;
}

void expect_event_type(struct test *t, cl_event event, cl_command_type type)
{
    cl_command_type actual = 0;
    size_t size = 0;

    CHECK_CL(t, clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof actual, &actual, &size));
    EXPECT_EQUAL(t, actual, type, "CL_EVENT_COMMAND_TYPE");
    EXPECT_EQUAL(t, size, sizeof actual, "the size of CL_EVENT_COMMAND_TYPE");
}

void expect_event_owner(struct test *t, cl_event event, cl_command_queue queue)
{
    void *handle = t; /* neither NULL nor a handle */

    CHECK_CL(t, clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof handle, &handle, NULL));
    EXPECT(t, handle == queue, "CL_EVENT_COMMAND_QUEUE is not %s",
           queue ? "the command's queue" : "NULL");
    CHECK_CL(t, clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof handle, &handle, NULL));
    EXPECT(t, handle == t->context, "CL_EVENT_CONTEXT is not the event's context");
}

void poll_until_complete(struct test *t, cl_event event)
{
    while (event_status(t, event) != CL_COMPLETE)
        test_sleep(POLL_SECONDS);
}

static void CL_CALLBACK take_notice(cl_event event, cl_int status, void *data)
{
    struct notice *notice = data;

    notice->given = event;
    notice->status = status;
    atomic_fetch_add(&notice->calls, 1);
}

struct notice *notice_at(struct test *t, cl_event event, cl_int status)
{
    /* Not the case's memory: after a failure the callback may come when the case is gone. */
    static struct notice ring[256];
    static atomic_uint next;
    struct notice *notice = &ring[atomic_fetch_add(&next, 1) % COUNT_OF(ring)];

    notice->registered = event;
    notice->awaited = status;
    atomic_store(&notice->calls, 0);
    CHECK_CL(t, clSetEventCallback(event, status, take_notice, notice));
    return notice;
}

struct notice *notice_on(struct test *t, cl_event event)
{
    return notice_at(t, event, CL_COMPLETE);
}

bool notice_has_come(const struct notice *notice)
{
    return atomic_load(&notice->calls) > 0;
}

void notice_await(struct test *t, const struct notice *notice)
{
    while (!notice_has_come(notice))
        test_sleep(POLL_SECONDS);
    EXPECT(t, notice->given == notice->registered, "a callback is given another event");
    /* Older versions of the specification let it be the status that the command has reached. */
    EXPECT(t, notice->status >= CL_COMPLETE && notice->status <= notice->awaited,
           "a callback for the status %d is given %d", notice->awaited, notice->status);
    EXPECT_EQUAL(t, atomic_load(&notice->calls), 1, "the number of calls to a callback");
}

cl_event enqueue_marker(struct test *t, struct wait_list after)
{
    cl_event marker = NULL;

    CHECK_CL(t, clEnqueueMarkerWithWaitList(t->queue, (cl_uint)after.count, after.events, &marker));
    return own_event(t, marker);
}

static void delete_sync(void *sync)
{
    glDeleteSync(sync);
}

GLsync own_gl_sync(struct test *t, GLsync sync)
{
    if (sync)
        test_defer(t, delete_sync, sync);
    return sync;
}

GLsync gl_fence(struct test *t)
{
    GLsync fence = own_gl_sync(t, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));

    setup_gl(t, "making a fence");
    return fence;
}

bool gl_sync_is_signalled(struct test *t, GLsync sync)
{
    GLenum result = glClientWaitSync(sync, 0, 0);

    if (result == GL_WAIT_FAILED)
        test_fail(t, "glClientWaitSync gives GL error 0x%04x for a live sync object", glGetError());
    return result != GL_TIMEOUT_EXPIRED;
}

cl_event event_from_fence(struct test *t, GLsync fence)
{
    cl_event(CL_API_CALL * create)(cl_context, cl_GLsync, cl_int *) =
        test_cl_function(t, "clCreateEventFromGLsyncKHR");
    cl_int code = CL_INVALID_VALUE;
    cl_event event = create(t->context, (cl_GLsync)fence, &code);

    check_cl(t, code, "clCreateEventFromGLsyncKHR");
    if (!event)
        test_fail(t, "clCreateEventFromGLsyncKHR gives NULL with CL_SUCCESS");
    return own_event(t, event);
}
