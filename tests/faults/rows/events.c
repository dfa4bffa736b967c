/* The events of hand-overs and fences, as objects: their queries, callbacks and references. */
#include "effects/effects.h"

#define OF_TYPE(...) ONE_OF(event_type(c->event), __VA_ARGS__)
#define OF_ACQUIRE OF_TYPE(CL_COMMAND_ACQUIRE_GL_OBJECTS)
#define OF_RELEASE OF_TYPE(CL_COMMAND_RELEASE_GL_OBJECTS)
#define OF_FENCE OF_TYPE(GL_SYNC_TYPE)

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
/* clang-format on */
