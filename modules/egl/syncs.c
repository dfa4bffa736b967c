/* Events that are made from EGL fences. */
#include "common/busy.h"
#include "common/exchange.h"
#include "egl_tests.h"

struct linked {
    EGLSync fence;
    cl_event event;
};

/* The extension is defined only on contexts that share with GL. */
void sync_open(struct test *t, void *state)
{
    struct context_properties properties = {0};

    (void)state;
    SETUP_CL(t, clGetContextInfo(t->context, CL_CONTEXT_PROPERTIES, sizeof properties.list,
                                 properties.list, NULL));
    for (size_t i = 0; properties.list[i]; i += 2)
        if (properties.list[i] == CL_GL_CONTEXT_KHR)
            return;
    test_skip(t, "the driver shares with no EGL context");
}

static void destroy_fence(void *fence)
{
    eglDestroySync(eglGetCurrentDisplay(), fence);
}

static EGLSync new_fence(struct test *t)
{
    EGLSync fence = eglCreateSync(eglGetCurrentDisplay(), EGL_SYNC_FENCE, NULL);

    if (fence == EGL_NO_SYNC)
        test_skip(t, "EGL makes no fence: error 0x%x", eglGetError());
    test_defer(t, destroy_fence, fence);
    glFlush();
    return fence;
}

static bool has_ended(EGLSync fence)
{
    return eglClientWaitSync(eglGetCurrentDisplay(), fence, 0, 0) == EGL_CONDITION_SATISFIED;
}

static cl_int link_to(struct test *t, cl_context context, EGLSync fence, cl_event *event)
{
    clCreateEventFromEGLSyncKHR_fn create =
        (clCreateEventFromEGLSyncKHR_fn)test_cl_function(t, "clCreateEventFromEGLSyncKHR");
    cl_int code = CL_SUCCESS;

    *event = own_event(t, create(context, fence, eglGetCurrentDisplay(), &code));
    EXPECT(t, !*event == (code != CL_SUCCESS), "clCreateEventFromEGLSyncKHR gives %s with %s",
           *event ? "an event" : "NULL", cl_error_name(code));
    return code;
}

/* Behind `busy` if there is one, which grows until the fence is seen waiting for it. */
static struct linked link_fence(struct test *t, struct busy *busy)
{
    struct linked linked;

    do {
        if (busy)
            busy_start(t, busy);
        linked.fence = new_fence(t);
        check_cl(t, link_to(t, t->context, linked.fence, &linked.event),
                 "clCreateEventFromEGLSyncKHR");
    } while (busy && has_ended(linked.fence) && busy_lengthen(busy));
    return linked;
}

struct command {
    struct surface *surface;
    cl_event after;
};

static void enqueue_and_wait(struct test *t, void *argument)
{
    struct command *command = argument;
    cl_event done = (t->variant ? release_after : acquire_after)(t, &command->surface, 1,
                                                                 AFTER(command->after));

    CHECK_CL(t, clWaitForEvents(1, &done));
}

static struct surface *shared_buffer(struct test *t)
{
    struct surface *surface = small_surface(t, plain_buffer_target());

    share_surface(t, surface, CL_MEM_READ_WRITE);
    return surface;
}

/* On a thread without a GL context, where nothing but the wait list holds the command back. */
static void complete_elsewhere(struct test *t, struct surface *surface, cl_event after)
{
    test_thread_join(t, test_thread_start(t, enqueue_and_wait, &(struct command){surface, after}));
}

void sync_wait_run(struct test *t, void *state)
{
    struct surface *surfaces[2] = {shared_buffer(t)};
    size_t count = 1;
    struct busy *busy = busy_gl(t);

    (void)state;
    if (test_has_cl_extension(t, "cl_khr_egl_image") && test_has_images(t))
        surfaces[count++] = imported_texture(t);
    for (size_t round = 0; round < count * test_count(t, "race_rounds"); round++) {
        struct surface *surface = surfaces[round % count];

        test_step(t, "of %s object", surface->from_egl ? "an EGL" : "a GL");
        if (t->variant)
            hand_to_cl(t, &surface, 1);
        struct linked linked = link_fence(t, busy);

        complete_elsewhere(t, surface, linked.event);
        EXPECT(t, has_ended(linked.fence), "the command is complete before the fence has ended");
        if (!t->variant)
            hand_to_gl(t, &surface, 1);
    }
}

void sync_event_run(struct test *t, void *state)
{
    struct surface *surface = shared_buffer(t);
    struct busy *busy = busy_gl(t);
    struct linked earlier = link_fence(t, busy), linked = link_fence(t, NULL);
    cl_int status = event_status(t, linked.event);

    (void)state;
    /* The status was read first: a fence that is pending now was so then. */
    EXPECT(t, status == CL_SUBMITTED || (status == CL_COMPLETE && has_ended(linked.fence)),
           "the status is %d, which is not the fence's", status);
    expect_event_type(t, linked.event, CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR);
    expect_event_owner(t, linked.event, NULL);

    /* Fences end in order, so the earlier one tells of the one that is gone. */
    test_step(t, "after eglDestroySync");
    test_release(t, linked.fence);
    complete_elsewhere(t, surface, linked.event);
    EXPECT(t, has_ended(earlier.fence), "the command is complete before the fence has ended");
    EXPECT_EQUAL(t, event_status(t, linked.event), CL_COMPLETE, "the status of an ended fence");
    hand_to_gl(t, &surface, 1);
}

void bad_sync_run(struct test *t, void *state)
{
    EGLSync fence = new_fence(t);
    const char *call = "clCreateEventFromEGLSyncKHR";
    cl_event event;

    (void)state;
    test_step(t, "a NULL context");
    EXPECT_CL_CODE(t, link_to(t, NULL, fence, &event), call, CL_INVALID_CONTEXT);
    test_step(t, "EGL_NO_SYNC");
    EXPECT_CL_CODE(t, link_to(t, t->context, EGL_NO_SYNC, &event), call, CL_INVALID_EGL_OBJECT_KHR);
}

void misplaced_sync_run(struct test *t, void *state)
{
    cl_event event = link_fence(t, NULL).event;
    cl_mem buffer = cl_plain_buffer(t, 16, NULL);
    unsigned char *bytes = test_alloc(t, 16);

    (void)state;
    glFinish();
#define EXPECT_MISPLACED(call) EXPECT_CL(t, call, CL_INVALID_EVENT, CL_INVALID_EVENT_WAIT_LIST)
    EXPECT_MISPLACED(clEnqueueMarkerWithWaitList(t->queue, 1, &event, NULL));
    EXPECT_MISPLACED(clEnqueueBarrierWithWaitList(t->queue, 1, &event, NULL));
    EXPECT_MISPLACED(clEnqueueReadBuffer(t->queue, buffer, CL_TRUE, 0, 16, bytes, 1, &event, NULL));
    EXPECT_MISPLACED(clEnqueueFillBuffer(t->queue, buffer, bytes, 1, 0, 16, 1, &event, NULL));
}
