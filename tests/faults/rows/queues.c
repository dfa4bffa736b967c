/* Faults in the order of commands: a queue's own, wait lists, and implicit synchronisation. */
#include "effects/effects.h"

#define HAS_ORDINARY_WAITS (c->wait_count && c->waits && c->waits[0] && !waits_for(c, GL_SYNC_TYPE))

/* Sends the command through a queue of its own, where nothing comes before it. */
static void overtake(struct call *c)
{
    cl_device_id device = NULL;
    cl_command_queue own = c->queue;
    cl_event done = NULL;

    next.clGetCommandQueueInfo(own, CL_QUEUE_DEVICE, sizeof device, &device, NULL);

    cl_command_queue side = next.clCreateCommandQueue(c->object->context, device, 0, NULL);
    cl_int status =
        (c->entry == ACQUIRE ? next.clEnqueueAcquireGLObjects : next.clEnqueueReleaseGLObjects)(
            side, c->count, c->list, c->wait_count, c->waits, &done);

    give(c, status);
    if (done) {
        next.clFlush(side);
        next.clEnqueueBarrierWithWaitList(own, 1, &done, NULL);
        if (c->event_out)
            *c->event_out = done;
        else
            next.clReleaseEvent(done);
    }
    next.clReleaseCommandQueue(side);
}

/* Whether the last command that this thread enqueued was such a one, in the same queue. */
static bool follows(const struct call *c, enum entry entry)
{
    static _Thread_local cl_command_queue queue;

    if (c->stage == STAGE_AFTER && c->queue)
        queue = c->entry == entry ? c->queue : NULL;
    return queue && queue == c->queue && c->object->handle;
}

static bool met_no_kernel(const struct call *c, struct object *o)
{
    if (o->handle && (TO_CL || BEFORE(SET_ARGUMENT, RUN_KERNEL)))
        o->notes[0] = !TO_CL;
    return BEFORE(RELEASE) && c->count == 1 && o->handle && o->flags != CL_MEM_READ_ONLY &&
           !o->notes[0];
}

/* Whether the program has changed the list of an acquire that is still held up. */
static bool list_has_changed(const struct call *c)
{
    static _Thread_local const cl_mem *list;
    static _Thread_local cl_mem first;
    static _Thread_local cl_event gate;
    bool changed = false;

    if (gate && c->stage == STAGE_BEFORE) {
        cl_int status = CL_COMPLETE;

        next.clGetEventInfo(gate, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
        changed = status > CL_COMPLETE && *list != first;
        if (status <= CL_COMPLETE)
            g_clear_pointer(&gate, next.clReleaseEvent);
    }
    if (DONE(ACQUIRE) && !gate && c->count && c->wait_count &&
        event_type(c->waits[0]) == CL_COMMAND_USER) {
        list = c->list;
        first = *list;
        next.clRetainEvent(gate = c->waits[0]);
    }
    return changed;
}

/* clang-format off */
FAULT(acquire_overtakes_marker, "ACQ-09", "acquire.held_acquire.earlier_command",
      "In an in-order queue, an acquire overtakes the marker before it",
      follows(c, MARKER) && BEFORE(ACQUIRE) && !OUT_OF_ORDER, overtake(c))
FAULT(release_overtakes_barrier, "ACQ-09", "acquire.held_release.out_of_order",
      "In an out-of-order queue, a release overtakes the barrier before it",
      follows(c, BARRIER) && BEFORE(RELEASE) && OUT_OF_ORDER, overtake(c))
FAULT(release_overtakes_unmap, "ACQ-09", "acquire.held_transfer.buffer",
      "A release overtakes the unmap before it",
      follows(c, UNMAP) && BEFORE(RELEASE), overtake(c))
FAULT(pending_list_not_copied, "ACQ-09", "acquire.held_acquire.out_of_order",
      "An acquire that is held up reads the program's list later", list_has_changed(c), crash())
FAULT(transfer_events_not_awaited, "ACQ-09", "acquire.held_release.other_queue",
      "Release does not wait for a buffer write in its wait list",
      BEFORE(RELEASE) && waits_for(c, CL_COMMAND_WRITE_BUFFER),
      drop_waits(c, CL_COMMAND_WRITE_BUFFER))
FAULT(acquire_events_not_awaited, "ACQ-10", "acquire.held_acquire.other_queue",
      "A kernel does not wait for an acquire in its wait list",
      BEFORE(RUN_KERNEL) && waits_for(c, CL_COMMAND_ACQUIRE_GL_OBJECTS),
      drop_waits(c, CL_COMMAND_ACQUIRE_GL_OBJECTS))
FAULT(image_fill_ignores_waits, "TEX-14", "acquire.held_transfer.texture",
      "The fill of a shared image ignores its wait list",
      BEFORE(FILL) && IS_IMAGE && HAS_ORDINARY_WAITS, keep_waits(c, 0, 0))
FAULT(buffer_copy_ignores_waits, "BUF-06", "acquire.held_transfer.buffer",
      "A copy with a shared buffer ignores its wait list",
      BEFORE(COPY) && IS_BUFFER && HAS_ORDINARY_WAITS, keep_waits(c, 0, 0))
FAULT(renderbuffer_acquire_ignores_waits, "ACQ-09", "acquire.held_acquire.out_of_order",
      "The acquire of a lone renderbuffer ignores its wait list",
      BEFORE(ACQUIRE) && c->count == 1 && IS_RENDERBUFFER && HAS_ORDINARY_WAITS,
      keep_waits(c, 0, 0))
FAULT(read_only_release_ignores_waits, "ACQ-09", "acquire.held_release.user_event",
      "The release of a lone read-only object ignores its wait list",
      BEFORE(RELEASE) && c->count == 1 && o->flags == CL_MEM_READ_ONLY && HAS_ORDINARY_WAITS,
      keep_waits(c, 0, 0))
FAULT(out_of_order_fence_not_awaited, "EVENT-02", "fence.event_order",
      "On an out-of-order queue, acquire does not wait for a fence",
      BEFORE(ACQUIRE) && OUT_OF_ORDER && waits_for(c, GL_SYNC_TYPE), drop_waits(c, GL_SYNC_TYPE))
FAULT(fence_accepted_by_unmap, "EVENT-10", "errors.fence_misplaced.buffer",
      "An unmap or a migration may wait for a fence",
      BEFORE(UNMAP, MIGRATE) && waits_for(c, GL_SYNC_TYPE), drop_waits(c, GL_SYNC_TYPE))

FAULT(first_acquire_unsynchronised, "SYNC-04", "fence.gl_implicit.texture",
      "An object's first acquire does not wait for GL",
      BEFORE(ACQUIRE) && o->handle && !o->cycle, c->without_gl = true)
FAULT(layered_acquire_unsynchronised, "SYNC-04", "fence.gl_raster.3d.*",
      "Acquire does not wait for GL's work on a lone array or volume",
      BEFORE(ACQUIRE) && c->count == 1 && ONE_OF(o->target, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D),
      c->without_gl = true)
FAULT(sibling_acquire_unsynchronised, "SYNC-04", "sequence.random.switches",
      "Acquire waits only for the GL context that the CL context was made from",
      BEFORE(ACQUIRE) && o->handle && in_sibling(o->context), c->without_gl = true)
FAULT(transfer_release_unsynchronised, "SYNC-05", "fence.cl_implicit.texture",
      "GL does not wait for the release of an object that no kernel has used",
      met_no_kernel(c, o), release_late(c))
/* clang-format on */
