/* The events of hand-overs and fences, as objects: their queries, callbacks and references. */
#include "effects/effects.h"

#define OF_TYPE(...) ONE_OF(event_type(c->event), __VA_ARGS__)
#define OF_ACQUIRE OF_TYPE(CL_COMMAND_ACQUIRE_GL_OBJECTS)
#define OF_RELEASE OF_TYPE(CL_COMMAND_RELEASE_GL_OBJECTS)
#define OF_FENCE OF_TYPE(GL_SYNC_TYPE)
#define STATUS_TOLD TOLD(EVENT_INFO, CL_EVENT_COMMAND_EXECUTION_STATUS)

static bool is_pending(cl_event event)
{
    cl_int status = CL_COMPLETE;

    next.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status > CL_COMPLETE;
}

static bool has_ordinary_wait(const struct call *c)
{
    for (cl_uint i = 0; i < c->wait_count; i++)
        if (event_type(c->waits[i]) != GL_SYNC_TYPE)
            return true;
    return false;
}

/* The call's event, or the one that a query asks about, if it was noted when it was made. */
static void *noted(const struct call *c, bool made, void *note)
{
    if (c->stage == STAGE_AFTER && c->status == CL_SUCCESS && c->event_out)
        memo_set(MEMO_ROW, *c->event_out, made ? note : NULL);
    if (BEFORE(FREE_EVENT))
        memo_set(MEMO_ROW, c->event, NULL);
    return memo_get(MEMO_ROW, c->event);
}

/* Whether the program has made no blocking call since its last release. */
static bool is_only_polling(const struct call *c)
{
    static _Thread_local bool polling;

    if (AFTER(RELEASE, WAIT, FINISH, READ, MAP))
        polling = c->entry == RELEASE;
    return polling;
}

static bool is_signalled(void *sync)
{
    GLint status = 0;

    if (current_gl_context() && glIsSync(sync))
        glGetSynciv(sync, GL_SYNC_STATUS, 1, NULL, &status);
    return status == GL_SIGNALED;
}

static bool ends_live_sync(const struct call *c)
{
    cl_uint references = 0;

    if (!BEFORE(FREE_EVENT) || !OF_FENCE || !current_gl_context())
        return false;
    next.clGetEventInfo(c->event, CL_EVENT_REFERENCE_COUNT, sizeof references, &references, NULL);
    return references == 1 && glIsSync(memo_get(MEMO_SYNC, c->event));
}

/* clang-format off */
FAULT(release_not_profiled, "ACQ-10", "acquire.event_profiling",
      "A release's event has no profiling times",
      DONE(PROFILING_INFO) && OF_RELEASE, give(c, CL_PROFILING_INFO_NOT_AVAILABLE))
FAULT(profiled_without_profiling, "ACQ-10", "acquire.event_profiling",
      "An acquire has times on a queue that does not profile",
      GIVES(CL_PROFILING_INFO_NOT_AVAILABLE, PROFILING_INFO) && OF_ACQUIRE, REPLY(c, cl_ulong, 0))
FAULT(pending_release_freed, "ACQ-10", "acquire.event_lifetime",
      "Freeing the event of a pending release crashes",
      BEFORE(FREE_EVENT) && OF_RELEASE && is_pending(c->event), crash())
FAULT(fence_has_no_context, "EVENT-04", "fence.event_queue", "A fence's event reports no context",
      TOLD(EVENT_INFO, CL_EVENT_CONTEXT) && OF_FENCE, ANSWER(void *) = NULL)
FAULT(fence_retain_refused, "EVENT-03", "fence.event_references",
      "clRetainEvent refuses a fence's event",
      BEFORE(RETAIN_EVENT) && OF_FENCE, give(c, CL_INVALID_EVENT))
FAULT(fence_in_mixed_wait, "EVENT-03", "fence.event_wait",
      "clWaitForEvents refuses a fence beside an ordinary event",
      BEFORE(WAIT) && waits_for(c, GL_SYNC_TYPE) && has_ordinary_wait(c),
      give(c, CL_INVALID_CONTEXT))
FAULT(pending_fence_freed, "EVENT-03", "fence.event_references",
      "The event of a pending fence cannot be released",
      BEFORE(FREE_EVENT) && OF_FENCE && is_pending(c->event), give(c, CL_INVALID_EVENT))
FAULT(release_event_of_acquiring_queue, "ACQ-10", "acquire.event_wait",
      "A release's event reports the queue that acquired",
      noted(c, c->entry == RELEASE && o->queue != c->queue, o->queue) &&
      TOLD(EVENT_INFO, CL_EVENT_COMMAND_QUEUE), ANSWER(void *) = memo_get(MEMO_ROW, c->event))
FAULT(read_only_release_is_marker, "ACQ-11", "acquire.event_access",
      "The release of one read-only object has the type of a marker",
      noted(c, c->entry == RELEASE && c->count == 1 && o->flags == CL_MEM_READ_ONLY, o) &&
      TOLD(EVENT_INFO, CL_EVENT_COMMAND_TYPE), ANSWER(cl_uint) = CL_COMMAND_MARKER)
FAULT(image_fill_is_kernel, "TEX-14", "acquire.held_transfer.texture",
      "The fill of a shared image has the type of a kernel",
      noted(c, c->entry == FILL && IS_IMAGE, o) && TOLD(EVENT_INFO, CL_EVENT_COMMAND_TYPE),
      ANSWER(cl_uint) = CL_COMMAND_NDRANGE_KERNEL)
FAULT(polled_release_never_ends, "SYNC-02", "fence.cl_poll --timeout 3",
      "A release's event completes only in a blocking call",
      is_only_polling(c) && STATUS_TOLD && OF_RELEASE, ANSWER(cl_int) = CL_SUBMITTED)
FAULT(early_callbacks_lost, "ACQ-10", "acquire.event_stages --timeout 3",
      "An acquire's callbacks for CL_SUBMITTED and CL_RUNNING are never called",
      BEFORE(SET_CALLBACK) && OF_ACQUIRE && c->param != CL_COMPLETE, give(c, CL_SUCCESS))
FAULT(signalled_sync_refused, "EVENT-01", "fence.event_type",
      "A sync that is already signalled makes no event",
      BEFORE(GL_FENCE) && is_signalled(c->foreign), give(c, CL_INVALID_GL_OBJECT))
FAULT(sync_deleted_with_event, "EVENT-07", "fence.event_references",
      "Freeing a fence's event deletes the program's sync",
      ends_live_sync(c), glDeleteSync(memo_get(MEMO_SYNC, c->event)))
FAULT(pending_fence_callback_lost, "EVENT-03", "fence.event_callback --timeout 3",
      "A pending fence's callback is never called",
      BEFORE(SET_CALLBACK) && OF_FENCE && is_pending(c->event), give(c, CL_SUCCESS))
/* clang-format on */
