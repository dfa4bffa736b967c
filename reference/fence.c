#include "fence.h"

#include "context.h"
#include "event.h"
#include "gl/scratch.h"

static enum fence_state wait_for_gl(const struct fence *fence, bool block)
{
    GLenum result = GL_WAIT_FAILED;

    if (gl.IsSync(fence->sync)) {
        do
            result = gl.ClientWaitSync(fence->sync, 0, block ? G_MAXINT64 / 2 : 0);
        while (block && result == GL_TIMEOUT_EXPIRED);
    }
    if (gl_failed() || result == GL_WAIT_FAILED)
        return FENCE_INVALID;
    return result == GL_TIMEOUT_EXPIRED ? FENCE_PENDING : FENCE_ENDED;
}

/* Only a wait in progress keeps a sync object alive, so the program can delete one before its wait
 * begins. Its fence was flushed, so work that is submitted now ends after it. */
static void outlast_flushed_work(void)
{
    struct scratch_target target = gl_bind_scratch_target(1, 1);

    gl.ClearBufferuiv(GL_COLOR, 0, (GLuint[4]){0});
    gl.Finish();
    gl_delete_scratch_target(target);
}

static void read_state(void *data)
{
    struct fence *fence = data;

    fence->state = fence->wait(fence, false);
}

static void complete_when_ended(void *data)
{
    g_autofree struct fence *fence = data;

    if (fence->wait(fence, true) == FENCE_INVALID)
        outlast_flushed_work();
    next.clSetUserEventStatus(fence->event, CL_COMPLETE);
    next.clReleaseEvent(fence->event);
}

cl_event fence_link(cl_context handle, struct fence fence, cl_command_type type,
                    cl_int invalid_sync, cl_int *status_out)
{
    struct context *context = gl_context_find(handle);
    cl_int status;

    if (!context)
        return created(NULL, CL_INVALID_CONTEXT, status_out);
    caller_gl_flush();
    worker_call(context->gl, read_state, &fence);
    if (fence.state == FENCE_INVALID)
        return created(NULL, invalid_sync, status_out);
    if (fence.state == FENCE_PENDING && !context_fence_waiter(context))
        return created(NULL, CL_OUT_OF_RESOURCES, status_out);
    cl_event event = next.clCreateUserEvent(handle, &status);
    if (status != CL_SUCCESS)
        return created(NULL, status, status_out);

    event_hand_out(event, type, &fence.event);
    if (fence.state == FENCE_ENDED) {
        next.clSetUserEventStatus(event, CL_COMPLETE);
    } else {
        next.clRetainEvent(event);
        worker_post(context_fence_waiter(context), complete_when_ended,
                    g_memdup2(&fence, sizeof fence));
    }
    return created(event, CL_SUCCESS, status_out);
}

static cl_event CL_API_CALL from_gl_sync(cl_context context, cl_GLsync sync, cl_int *status_out)
{
    return fence_link(context, (struct fence){.sync = sync, .wait = wait_for_gl},
                      CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR, CL_INVALID_GL_OBJECT, status_out);
}

void fence_install(cl_icd_dispatch *table)
{
    table->clCreateEventFromGLsyncKHR = from_gl_sync;
}
