/* Faults that depend on what else is in a list of objects or of events. */
#include "effects/effects.h"

#define WAITS (c->wait_count && c->waits)

static bool follows_namesake(const struct call *c, const struct object *o)
{
    for (cl_uint i = 0; i < c->index; i++) {
        const struct object *other = object_find(c->list[i]);

        if (other->name == o->name && other->origin != o->origin)
            return true;
    }
    return false;
}

/* Whether an object that came with this one has already been released by an earlier call. */
static bool is_left_behind(const struct call *c, struct object *o)
{
    static size_t acquire, release;

    if (TO_CL)
        o->notes[0] = c->number;
    bool left = TO_GL && o->notes[0] == acquire && c->number != release;

    if (TO_GL && !left) {
        acquire = o->notes[0];
        release = c->number;
    }
    return left;
}

/* Whether the object came before the bad entry of an acquire that was refused. */
static bool was_half_acquired(const struct call *c, struct object *o)
{
    bool marked = o->notes[0];

    if (AFTER(ACQUIRE) && ONE_OF(c->status, CL_INVALID_MEM_OBJECT, CL_INVALID_GL_OBJECT))
        o->notes[0] = true;
    if (TO_CL)
        o->notes[0] = false;
    return TO_CL && marked;
}

static bool has_completed(cl_event event)
{
    cl_int status = CL_QUEUED;

    if (event)
        next.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status == CL_COMPLETE;
}

static bool repeats_event(const struct call *c)
{
    for (cl_uint i = 0; c->waits && i < c->wait_count; i++)
        for (cl_uint j = 0; j < i; j++)
            if (c->waits[i] && c->waits[i] == c->waits[j])
                return true;
    return false;
}

static bool repeats_sync(const struct call *c)
{
    if (!DONE(GL_FENCE) || !current_gl_context())
        return false;
    /* A label tells a sync from a later one at the same address. */
    GLsizei length = 0;

    glGetObjectPtrLabel(c->foreign, 0, &length, NULL);
    glObjectPtrLabel(c->foreign, -1, "has an event");
    return length > 0;
}

/* clang-format off */
DATA_FAULT(list_merges_namesakes, "ACQ-01", "multiformat.crowd",
           "Objects of two kinds with one GL name are taken for duplicates",
           TO_CL && follows_namesake(c, o), keep_old)
DATA_FAULT(list_takes_first_flags, "ACQ-01", "acquire.access",
           "Release copies nothing if the first of its list is read-only",
           TO_GL && object_find(c->list[0])->flags == CL_MEM_READ_ONLY && c->index, keep_old)
ORDER_FAULT(partial_release_ends_all, "ACQ-01", "acquire.regroup",
            "Releasing part of an acquire's list gives the rest up too",
            is_left_behind(c, o), keep_old)
ORDER_FAULT(refused_acquire_not_undone, "ACQ-07", "errors.plain_object.acquire",
            "After a refused acquire, the next one skips the list's sound object",
            was_half_acquired(c, o), keep_old)
FAULT(complete_event_ends_waits, "ACQ-09", "acquire.held_acquire.out_of_order",
      "A wait list that starts with a complete event is dropped",
      BEFORE(HAND_OVER) && WAITS && c->wait_count > 1 && has_completed(c->waits[0]),
      keep_waits(c, 0, 1))
FAULT(repeated_event_refused, "ACQ-09", "acquire.held_acquire.out_of_order",
      "An event may not be in a wait list twice",
      BEFORE(HAND_OVER) && repeats_event(c), give(c, CL_INVALID_EVENT_WAIT_LIST))
FAULT(waits_need_event, "ACQ-09", "acquire.held_no_event",
      "An acquire that returns no event ignores its wait list",
      BEFORE(ACQUIRE) && WAITS && c->waits[0] && !c->event_out && !waits_for(c, GL_SYNC_TYPE),
      keep_waits(c, 0, 0))
FAULT(release_events_not_awaited, "ACQ-09", "acquire.held_acquire.other_queue",
      "Acquire does not wait for a release in its wait list",
      BEFORE(ACQUIRE) && waits_for(c, CL_COMMAND_RELEASE_GL_OBJECTS),
      drop_waits(c, CL_COMMAND_RELEASE_GL_OBJECTS))
FAULT(fence_hides_other_waits, "ACQ-09", "acquire.held_with_fence",
      "Beside a fence, acquire ignores user events",
      BEFORE(ACQUIRE) && waits_for(c, GL_SYNC_TYPE) && waits_for(c, CL_COMMAND_USER),
      drop_waits(c, CL_COMMAND_USER))
FAULT(one_event_per_sync, "EVENT-01", "fence.event_many",
      "A second event of one sync is refused",
      repeats_sync(c), give(c, CL_INVALID_GL_OBJECT))
FAULT(later_fence_accepted, "EVENT-10", "errors.fence_misplaced.buffer",
      "Other commands look for a fence only at the head of the list",
      BEFORE(RUN_KERNEL, MARKER, BARRIER, TRANSFER) && waits_for(c, GL_SYNC_TYPE) &&
      event_type(c->waits[0]) != GL_SYNC_TYPE, drop_waits(c, GL_SYNC_TYPE))
FAULT(wait_list_replaces_sync, "SYNC-04", "fence.gl_acquire_event.texture",
      "An acquire with a wait list does not wait for GL",
      BEFORE(ACQUIRE) && WAITS && !waits_for(c, GL_SYNC_TYPE), c->without_gl = true)
FAULT(list_release_unsynchronised, "SYNC-05", "fence.cl_implicit.mixed",
      "GL does not wait for a release of several objects",
      BEFORE(RELEASE) && c->count > 1, release_late(c))
FAULT(egl_release_waits_for_first, "EGL-09", "egl.held.release",
      "An EGL release waits for only its first event",
      BEFORE(RELEASE_EGL) && WAITS && c->wait_count > 1, keep_waits(c, 0, 1))
DATA_FAULT(egl_acquire_first_only, "EGL-01", "egl.read.2d.rgba8",
           "An EGL acquire copies only the first of its list",
           TO_CL && IS_EGL && c->index > 0, keep_old)
/* clang-format on */
