/* Synchronisation, fences and threads. */
#include "effects/effects.h"

#define FENCE_TOLD(name) (TOLD(EVENT_INFO, name) && event_type(c->event) == GL_SYNC_TYPE)
#define FENCED waits_for(c, GL_SYNC_TYPE)
#define ON_OTHER_THREAD (o->thread != g_thread_self())

static void skip_fence(struct call *c)
{
    c->without_gl = true;
    drop_waits(c, GL_SYNC_TYPE);
}

static void end_release_early(struct call *c)
{
    if (c->stage == STAGE_BEFORE)
        release_late(c);
    else if (c->status == CL_SUCCESS)
        end_early(c, CL_COMPLETE);
}

/* clang-format off */
DATA_FAULT(read_previous_round, "SYNC-01", "texture.read.2d.rgba8",
           "Kernels see the data of the cycle before",
           TO_CL && o->cycle > 1, repeat_earlier)
DATA_FAULT(read_copies_once, "SYNC-01", "buffer.read.read_only",
           "A buffer is copied at its first acquire only",
           TO_CL && IS_BUFFER && o->cycle > 1, keep_old)
DATA_FAULT(read_third_cycle, "SYNC-01", "texture.patches.2d.rgba8",
           "The third acquire copies nothing",
           TO_CL && o->cycle == 3, keep_old)
DATA_FAULT(read_cycle_256, "SYNC-01", "--module acquire", "Every 256th acquire copies nothing",
           TO_CL && o->cycle % 256 == 0, keep_old)
DATA_FAULT(write_previous_round, "SYNC-02", "texture.write.2d.rgba8",
           "GL gets the data of the cycle before",
           TO_GL && o->cycle > 1, repeat_earlier)
DATA_FAULT(write_cycle_1000, "SYNC-02", "--module acquire",
           "From the 1000th cycle on, release loses a texel",
           TO_GL && o->cycle >= 1000, lose_last_texel)
FAULT(release_event_early, "SYNC-02", "fence.cl_wait.buffer",
      "A release's event completes before the data arrives",
      (BEFORE(RELEASE) || AFTER(RELEASE)) && c->count && c->event_out, end_release_early(c))
DATA_FAULT(read_other_thread, "SYNC-01", "threads.use.same_context",
           "Acquire copies nothing on a thread that did not share",
           TO_CL && ON_OTHER_THREAD, keep_old)
DATA_FAULT(write_other_thread, "SYNC-02", "threads.use.same_context",
           "Release copies nothing on a thread that did not share",
           TO_GL && ON_OTHER_THREAD, keep_old)
FAULT(acquire_no_implicit_sync, "SYNC-04", "", "Acquire does not wait for this thread's GL work",
      BEFORE(ACQUIRE), c->without_gl = true)
FAULT(acquire_sync_textures_only, "SYNC-04", "fence.*.renderbuffer",
      "It waits for work on textures, but not on renderbuffers",
      BEFORE(ACQUIRE) && IS_RENDERBUFFER, c->without_gl = true)
FAULT(release_no_implicit_sync, "SYNC-05", "", "GL work does not wait for a release",
      BEFORE(RELEASE), release_late(c))
FAULT(release_sync_images_only, "SYNC-05", "fence.*.buffer",
      "It waits for images, but not for buffers",
      BEFORE(RELEASE) && IS_BUFFER, release_late(c))

FAULT(fence_refused_by_acquire, "EVENT-01", "", "Acquire refuses a fence's event",
      BEFORE(ACQUIRE) && FENCED, give(c, CL_INVALID_EVENT_WAIT_LIST))
FAULT(fences_run_out, "EVENT-01", "fence.event_many", "Only 64 events can ever be made from fences",
      BEFORE(GL_FENCE) && c->number > 64, give(c, CL_OUT_OF_RESOURCES))
FAULT(fence_not_awaited, "EVENT-02", "fence.event_order", "Acquire does not wait for a fence",
      BEFORE(ACQUIRE) && FENCED, skip_fence(c))
FAULT(later_fences_not_awaited, "EVENT-02", "fence.event_order",
      "Acquire waits for only the first of several fences",
      BEFORE(ACQUIRE) && c->wait_count > 1 && FENCED, keep_waits(c, 0, 1))
FAULT(fence_refused_by_wait, "EVENT-03", "", "clWaitForEvents refuses a fence's event",
      BEFORE(WAIT) && FENCED, give(c, CL_INVALID_EVENT))
FAULT(fence_refused_by_callback, "EVENT-03", "", "clSetEventCallback refuses it",
      BEFORE(SET_CALLBACK) && event_type(c->event) == GL_SYNC_TYPE, give(c, CL_INVALID_EVENT))
FAULT(fence_has_queue, "EVENT-04", "", "A fence's event reports a queue",
      FENCE_TOLD(CL_EVENT_COMMAND_QUEUE), ANSWER(void *) = c->event)
FAULT(fence_is_user_event, "EVENT-05", "", "A fence's event has the type of a user event",
      FENCE_TOLD(CL_EVENT_COMMAND_TYPE), ANSWER(cl_uint) = CL_COMMAND_USER)
FAULT(fence_complete_at_once, "EVENT-06", "", "A pending fence is reported as complete",
      FENCE_TOLD(CL_EVENT_COMMAND_EXECUTION_STATUS) && ANSWER(cl_int) != CL_COMPLETE,
      ANSWER(cl_int) = CL_COMPLETE)
FAULT(fence_queued, "EVENT-06", "", "A pending fence is reported as CL_QUEUED",
      FENCE_TOLD(CL_EVENT_COMMAND_EXECUTION_STATUS) && ANSWER(cl_int) == CL_SUBMITTED,
      ANSWER(cl_int) = CL_QUEUED)
FAULT(fence_used_after_delete, "EVENT-07", "", "The event crashes once its sync has been deleted",
      BEFORE(ACQUIRE, WAIT) && waits_for_deleted_sync(c), crash())
FAULT(fence_plain_context, "EVENT-08", "", "A context without GL gives CL_INVALID_GL_OBJECT",
      GIVES(CL_INVALID_CONTEXT, GL_FENCE) && c->context, give(c, CL_INVALID_GL_OBJECT))
FAULT(fence_bad_sync_code, "EVENT-09", "",
      "A sync that is not NULL, yet invalid, gives CL_INVALID_VALUE",
      GIVES(CL_INVALID_GL_OBJECT, GL_FENCE) && c->foreign, give(c, CL_INVALID_VALUE))
FAULT(fence_accepted_by_kernel, "EVENT-10", "", "A kernel may wait for a fence",
      BEFORE(RUN_KERNEL) && FENCED, drop_waits(c, GL_SYNC_TYPE))
FAULT(fence_accepted_by_barrier, "EVENT-10", "", "A barrier may wait for a fence",
      BEFORE(BARRIER) && FENCED, drop_waits(c, GL_SYNC_TYPE))

#define IN_GL "The call is OpenGL's, and passes no OpenCL layer. tests/cl_event has its faults"
BEYOND_REACH(arb_01, "ARB-01", IN_GL)
BEYOND_REACH(arb_02, "ARB-02", IN_GL)
BEYOND_REACH(arb_03, "ARB-03", IN_GL)
BEYOND_REACH(arb_04, "ARB-04", IN_GL)
BEYOND_REACH(arb_05, "ARB-05", IN_GL)
/* clang-format on */
