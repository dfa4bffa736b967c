/* Acquire, release, fences and events. */
#include "call.h"

static void *ask_driver(void *call)
{
    struct call *c = call;
    cl_api_clEnqueueAcquireGLObjects enqueue =
        c->entry == ACQUIRE       ? next.clEnqueueAcquireGLObjects
        : c->entry == RELEASE     ? next.clEnqueueReleaseGLObjects
        : c->entry == ACQUIRE_EGL ? next.clEnqueueAcquireEGLObjectsKHR
                                  : next.clEnqueueReleaseEGLObjectsKHR;
    g_autofree cl_mem *list = c->list ? g_new0(cl_mem, c->count + 1) : NULL;

    for (cl_uint i = 0; list && i < c->count; i++) {
        cl_mem shared = object_find(c->list[i])->shared;

        list[i] = shared ? shared : c->list[i];
    }
    c->status = enqueue(c->queue, c->count, list, WAITS_OF(*c));
    return NULL;
}

/* Objects that are in the wrong state for the call are left to the driver. */
static void visit_objects(struct call *c, enum stage stage)
{
    struct object *first = c->object;

    for (c->index = 0; c->list && c->index < c->count; c->index++) {
        struct object *o = c->object = object_find(c->list[c->index]);

        if (!o->handle || o->acquired == (stage == STAGE_TO_CL))
            continue;
        if (stage == STAGE_TO_CL) {
            o->acquired = true;
            o->cycle++;
            o->queue = c->queue;
        }
        call_stage(c, stage);
    }
    c->object = first;
}

static void note_released(const struct call *c)
{
    for (cl_uint i = 0; c->list && i < c->count; i++)
        object_find(c->list[i])->acquired = false;
}

static bool is_well_formed(const struct call *c)
{
    bool sound = c->queue && !c->wait_count == !c->waits;

    for (cl_uint i = 0; sound && i < c->wait_count; i++)
        sound = c->waits[i] != NULL;
    return sound;
}

static cl_int hand_over(struct call c)
{
    bool acquires = ONE_OF(c.entry, ACQUIRE, ACQUIRE_EGL);

    c.mem = c.count && c.list ? c.list[0] : NULL;
    if (!call_begin(&c))
        return call_end(&c);
    if (!acquires && is_well_formed(&c))
        visit_objects(&c, STAGE_TO_GL);
    if (c.without_gl)
        g_thread_join(g_thread_new("fault", ask_driver, &c));
    else
        ask_driver(&c);
    if (c.status == CL_SUCCESS && acquires)
        visit_objects(&c, STAGE_TO_CL);
    else if (c.status == CL_SUCCESS)
        note_released(&c);
    return call_end(&c);
}

#define DEFINE_HAND_OVER(function, entry)                                                          \
    static cl_int CL_API_CALL function(cl_command_queue queue, cl_uint count, const cl_mem *list,  \
                                       WAIT_PARAMETERS)                                            \
    {                                                                                              \
        return hand_over((struct call){entry, .count = count, .list = list, WAIT_FIELDS});         \
    }

DEFINE_HAND_OVER(acquire, ACQUIRE)
DEFINE_HAND_OVER(release, RELEASE)
DEFINE_HAND_OVER(acquire_egl, ACQUIRE_EGL)
DEFINE_HAND_OVER(release_egl, RELEASE_EGL)

static cl_event CL_API_CALL gl_fence(cl_context context, cl_GLsync sync, cl_int *status_out)
{
    struct call c = {GL_FENCE, .context = context, .foreign = sync};

    PASS_CREATE(c, status_out, clCreateEventFromGLsyncKHR, c.context, sync);
    memo_set(MEMO_SYNC, c.result, sync);
    return c.result;
}

static cl_event CL_API_CALL egl_fence(cl_context context, CLeglSyncKHR sync,
                                      CLeglDisplayKHR display, cl_int *status_out)
{
    struct call c = {EGL_FENCE, .context = context, .foreign = sync, .display = display};

    return PASS_CREATE(c, status_out, clCreateEventFromEGLSyncKHR, c.context, sync, display);
}

static cl_int CL_API_CALL event_info(cl_event event, QUERY_PARAMETERS)
{
    struct call c = {EVENT_INFO, .event = event, QUERY_FIELDS};

    return PASS(c, clGetEventInfo, event, QUERY_OF(c));
}

static cl_int CL_API_CALL profiling_info(cl_event event, QUERY_PARAMETERS)
{
    struct call c = {PROFILING_INFO, .event = event, QUERY_FIELDS};

    return PASS(c, clGetEventProfilingInfo, event, QUERY_OF(c));
}

static cl_int CL_API_CALL retain_event(cl_event event)
{
    struct call c = {RETAIN_EVENT, .event = event};

    return PASS(c, clRetainEvent, event);
}

static cl_int CL_API_CALL free_event(cl_event event)
{
    struct call c = {FREE_EVENT, .event = event};

    return PASS(c, clReleaseEvent, event);
}

static cl_int CL_API_CALL wait_for_events(cl_uint count, const cl_event *events)
{
    struct call c = {WAIT, .wait_count = count, .waits = events};

    return PASS(c, clWaitForEvents, c.wait_count, c.waits);
}

static cl_int CL_API_CALL set_callback(cl_event event, cl_int status,
                                       void(CL_CALLBACK *notify)(cl_event, cl_int, void *),
                                       void *data)
{
    struct call c = {SET_CALLBACK, .event = event, .param = (cl_uint)status};

    return PASS(c, clSetEventCallback, event, status, notify, data);
}

static cl_int CL_API_CALL finish(cl_command_queue queue)
{
    struct call c = {FINISH, .queue = queue};

    return PASS(c, clFinish, queue);
}

static cl_int CL_API_CALL marker(cl_command_queue queue, WAIT_PARAMETERS)
{
    struct call c = {MARKER, WAIT_FIELDS};

    return PASS(c, clEnqueueMarkerWithWaitList, queue, WAITS_OF(c));
}

static cl_int CL_API_CALL barrier(cl_command_queue queue, WAIT_PARAMETERS)
{
    struct call c = {BARRIER, WAIT_FIELDS};

    return PASS(c, clEnqueueBarrierWithWaitList, queue, WAITS_OF(c));
}

void install_sync_calls(cl_icd_dispatch *table)
{
    table->clEnqueueAcquireGLObjects = acquire;
    table->clEnqueueReleaseGLObjects = release;
    table->clEnqueueAcquireEGLObjectsKHR = acquire_egl;
    table->clEnqueueReleaseEGLObjectsKHR = release_egl;
    table->clCreateEventFromGLsyncKHR = gl_fence;
    table->clCreateEventFromEGLSyncKHR = egl_fence;
    table->clGetEventInfo = event_info;
    table->clGetEventProfilingInfo = profiling_info;
    table->clRetainEvent = retain_event;
    table->clReleaseEvent = free_event;
    table->clWaitForEvents = wait_for_events;
    table->clSetEventCallback = set_callback;
    table->clFinish = finish;
    table->clEnqueueMarkerWithWaitList = marker;
    table->clEnqueueBarrierWithWaitList = barrier;
}
