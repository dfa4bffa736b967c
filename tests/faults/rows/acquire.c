/* Acquire and release. */
#include "effects/effects.h"

#define LISTED (c->count && c->list)
#define EMPTY (!c->count && !c->list)
#define LAST (c->index + 1 == c->count)
#define HAND_OVER_EVENT                                                                            \
    ONE_OF(event_type(c->event), CL_COMMAND_ACQUIRE_GL_OBJECTS, CL_COMMAND_RELEASE_GL_OBJECTS)
#define ON_OTHER_QUEUE (o->acquired && c->queue != o->queue)

static bool follows_another_kind(const struct call *c)
{
    return c->index > 0 && object_find(c->list[c->index - 1])->origin != c->object->origin;
}

static bool only_first_is_sound(const struct call *c)
{
    return c->count > 1 && c->list && object_find(c->list[0])->handle;
}

static void make_event_anyway(struct call *c)
{
    next.clEnqueueMarkerWithWaitList(c->queue, 0, NULL, c->event_out);
}

/* clang-format off */
DATA_FAULT(acquire_first_only, "ACQ-01", "multiformat.crowd",
           "Acquire copies only the first of its list",
           TO_CL && c->index > 0, keep_old)
DATA_FAULT(release_skips_last, "ACQ-01", "multiformat.crowd",
           "Release skips the last of more than two",
           TO_GL && c->count > 2 && LAST, keep_old)
DATA_FAULT(acquire_33rd_object, "ACQ-01", "multiformat.crowd", "Acquire skips the 33rd object",
           TO_CL && c->index == 32, keep_old)
DATA_FAULT(release_past_256, "ACQ-01", "multiformat.crowd", "Release stops after 256 objects",
           TO_GL && c->index >= 256, keep_old)
DATA_FAULT(release_mixed_kinds, "ACQ-01", "multiformat.crowd",
           "A buffer that follows an image in the list loses a byte",
           TO_GL && IS_BUFFER && follows_another_kind(c), lose_last_texel)
FAULT(long_list_overflows, "ACQ-01", "multiformat.crowd", "A list of more than 64 objects crashes",
      BEFORE(ACQUIRE) && c->count > 64, crash())
FAULT(empty_acquire_refused, "ACQ-02", "", "An empty acquire gives CL_INVALID_VALUE",
      BEFORE(ACQUIRE) && EMPTY, give(c, CL_INVALID_VALUE))
FAULT(empty_release_crashes, "ACQ-02", "", "An empty release crashes",
      BEFORE(RELEASE) && EMPTY, crash())
FAULT(release_list_without_count, "ACQ-03", "", "Release accepts a list with a count of 0",
      BEFORE(RELEASE) && !c->count && c->list, c->list = NULL)
FAULT(acquire_count_without_list, "ACQ-03", "", "Acquire accepts a count without a list",
      BEFORE(ACQUIRE) && c->count && !c->list, c->count = 0)
FAULT(release_null_object_code, "ACQ-04", "", "Release gives CL_INVALID_GL_OBJECT for NULL",
      GIVES(CL_INVALID_MEM_OBJECT, RELEASE), give(c, CL_INVALID_GL_OBJECT))
FAULT(acquire_checks_first_only, "ACQ-04", "", "A NULL after a sound object crashes",
      GIVES(CL_INVALID_MEM_OBJECT, ACQUIRE) && only_first_is_sound(c), crash())
FAULT(release_null_queue_code, "ACQ-05", "", "Release gives CL_INVALID_CONTEXT for a NULL queue",
      BEFORE(RELEASE) && !c->queue, give(c, CL_INVALID_CONTEXT))
FAULT(acquire_plain_queue, "ACQ-06", "", "Acquire succeeds on a queue whose context has no GL",
      GIVES(CL_INVALID_CONTEXT, ACQUIRE), give(c, CL_SUCCESS))
FAULT(release_plain_object_later, "ACQ-07", "",
      "Release passes over a plain object after a shared one",
      GIVES(CL_INVALID_GL_OBJECT, RELEASE) && only_first_is_sound(c), give(c, CL_SUCCESS))
FAULT(acquire_waits_without_count, "ACQ-08", "", "Acquire accepts a wait list with a count of 0",
      BEFORE(ACQUIRE) && !c->wait_count && c->waits, c->waits = NULL)
FAULT(release_null_event_code, "ACQ-08", "", "Release gives CL_INVALID_EVENT for a NULL event",
      GIVES(CL_INVALID_EVENT_WAIT_LIST, RELEASE) && c->wait_count && c->waits,
      give(c, CL_INVALID_EVENT))
FAULT(acquire_ignores_waits, "ACQ-09", "", "Acquire ignores its wait list",
      BEFORE(ACQUIRE) && LISTED && c->wait_count && c->waits, keep_waits(c, 0, 0))
FAULT(release_waits_for_first, "ACQ-09", "", "Release waits for only the first event",
      BEFORE(RELEASE) && c->wait_count > 1 && c->waits, keep_waits(c, 0, 1))
FAULT(acquire_waits_for_last, "ACQ-09", "", "Acquire waits for only the last event",
      BEFORE(ACQUIRE) && c->wait_count > 1 && c->waits, keep_waits(c, c->wait_count - 1, 1))
FAULT(waits_past_16_dropped, "ACQ-09", "", "Only 16 events of a wait list are kept",
      BEFORE(HAND_OVER) && c->wait_count > 16, keep_waits(c, 0, 16))
FAULT(out_of_order_ignores_waits, "ACQ-09", "",
      "Release ignores its wait list on an out-of-order queue",
      BEFORE(RELEASE) && c->wait_count && c->waits && OUT_OF_ORDER, keep_waits(c, 0, 0))
FAULT(kernel_events_not_awaited, "ACQ-09", "", "Release does not wait for kernels in its wait list",
      BEFORE(RELEASE) && waits_for(c, CL_COMMAND_NDRANGE_KERNEL),
      drop_waits(c, CL_COMMAND_NDRANGE_KERNEL))
FAULT(release_makes_no_event, "ACQ-10", "", "Release leaves its event unset",
      BEFORE(RELEASE) && LISTED && c->event_out, c->event_out = NULL)
FAULT(acquire_event_never_ends, "ACQ-10", "--timeout 3", "Waiting for an acquire's event hangs",
      BEFORE(WAIT) && waits_for(c, CL_COMMAND_ACQUIRE_GL_OBJECTS), hang())
FAULT(event_callback_lost, "ACQ-10", "--timeout 3 acquire.event_callback",
      "Callbacks on these events are never called",
      BEFORE(SET_CALLBACK) && HAND_OVER_EVENT, give(c, CL_SUCCESS))
FAULT(hand_over_event_no_queue, "ACQ-10", "", "These events report no queue",
      TOLD(EVENT_INFO, CL_EVENT_COMMAND_QUEUE) && HAND_OVER_EVENT, ANSWER(void *) = NULL)
FAULT(held_event_reads_complete, "ACQ-09", "", "These events always report CL_COMPLETE",
      TOLD(EVENT_INFO, CL_EVENT_COMMAND_EXECUTION_STATUS) && HAND_OVER_EVENT,
      ANSWER(cl_int) = CL_COMPLETE)
FAULT(release_event_is_acquire, "ACQ-11", "", "A release's event has the type of an acquire",
      TOLD(EVENT_INFO, CL_EVENT_COMMAND_TYPE) && ANSWER(cl_uint) == CL_COMMAND_RELEASE_GL_OBJECTS,
      ANSWER(cl_uint) = CL_COMMAND_ACQUIRE_GL_OBJECTS)
FAULT(failed_release_makes_event, "ACQ-12", "", "A release that fails still makes an event",
      GIVES(CL_INVALID_GL_OBJECT, RELEASE) && c->event_out, make_event_anyway(c))
FAULT(first_queue_only, "ACQ-13", "", "Only the first queue that acquired can do so",
      BEFORE(ACQUIRE) && LISTED && is_not_first(c->queue), give(c, CL_INVALID_COMMAND_QUEUE))
DATA_FAULT(out_of_order_release_lost, "ACQ-13", "",
           "Release copies nothing on an out-of-order queue",
           TO_GL && OUT_OF_ORDER, keep_old)
DATA_FAULT(profiling_acquire_lost, "ACQ-13", "", "Acquire copies nothing on a profiling queue",
           TO_CL && queue_has(c->queue, CL_QUEUE_PROFILING_ENABLE), keep_old)
FAULT(kernel_on_other_queue, "ACQ-14", "", "Kernels on another queue cannot use the object",
      BEFORE(RUN_KERNEL) && ON_OTHER_QUEUE, give(c, CL_INVALID_OPERATION))
DATA_FAULT(release_on_other_queue, "ACQ-14", "", "A release on another queue copies nothing",
           TO_GL && ON_OTHER_QUEUE, keep_old)
/* clang-format on */
