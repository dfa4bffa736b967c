/* Faults of a driver that saves work by keeping track of what has changed, or by remembering. */
#include "effects/effects.h"

#include <string.h>

/* An object counts as written if it was made an argument, or met a command, since its acquire. */
static bool is_old_argument(const struct call *c, struct object *o)
{
    if (BEFORE(SET_ARGUMENT))
        o->notes[1] = true;
    if (TO_CL || BEFORE(SET_ARGUMENT, TRANSFER))
        o->notes[0] = !TO_CL;
    return TO_GL && o->notes[1] && !o->notes[0];
}

static bool is_late_argument(const struct call *c, struct object *o)
{
    if (BEFORE(SET_ARGUMENT))
        o->notes[0] = c->index;
    return TO_GL && o->notes[0] >= 4;
}

static bool backs_image(const struct call *c, struct object *o)
{
    if (DONE(CREATE_IMAGE))
        o->notes[0] = true;
    return IS_BUFFER && o->notes[0];
}

/* The notes are the range of the cycle's last clEnqueueWriteBuffer, if nothing else came after. */
static bool ends_with_write(const struct call *c, struct object *o)
{
    if (TO_CL || BEFORE(RUN_KERNEL, SET_ARGUMENT, FILL, COPY, MAP, WRITE_RECT, COPY_RECT))
        o->notes[1] = 0;
    if (DONE(WRITE)) {
        o->notes[0] = c->offset;
        o->notes[1] = c->size;
    }
    return TO_GL && IS_BUFFER && o->notes[1];
}

static void keep_noted_range(struct pixels *p)
{
    size_t start = p->object->notes[0], end = start + p->object->notes[1];

    memcpy(p->data, p->old, start);
    memcpy(p->data + end, p->old + end, p->bytes - end);
}

static bool changed_format_only(const struct object *before, const struct object *o)
{
    return IS_TEXTURE && before->width == o->width && before->height == o->height &&
           before->depth == o->depth && before->texel != o->texel;
}

static bool changed_shape_only(const struct object *before, const struct object *o)
{
    return before->bytes == o->bytes && before->texel == o->texel && before->width != o->width;
}

static bool was_respecified(const struct call *c, struct object *o,
                            bool (*changed)(const struct object *, const struct object *))
{
    if (DONE(SHARE_IMAGE)) {
        struct object *before = last_share(o);

        o->notes[0] = before->name == o->name && before->target == o->target && changed(before, o);
        *before = *o;
    }
    return TO_CL && o->notes[0];
}

/* Whether another CL object of the same GL image or buffer was freed during this one's life. */
static bool lost_its_twin(const struct call *c, struct object *o)
{
    static struct object freed;
    static size_t frees;

    if (DONE(SHARE))
        o->notes[0] = frees;
    if (BEFORE(FREE_MEM) && o->references == 1) {
        freed = *o;
        frees++;
    }
    return TO_CL && frees > o->notes[0] && freed.name == o->name && freed.origin == o->origin &&
           freed.target == o->target && freed.level == o->level && freed.context == o->context;
}

/* Whether the last reference goes before the program has waited for anything since the release. */
static bool is_freed_in_flight(const struct call *c, struct object *o)
{
    static size_t waits = 1;

    waits += AFTER(FINISH, WAIT, EVENT_INFO, SET_CALLBACK);
    if (TO_GL)
        o->notes[0] = waits;
    return BEFORE(FREE_MEM) && o->references == 1 && o->notes[0] == waits &&
           o->flags != CL_MEM_READ_ONLY && current_gl_context();
}

static bool lost_its_queue(const struct call *c, const struct object *o)
{
    static cl_command_queue freed;

    if (BEFORE(FREE_QUEUE))
        freed = c->queue;
    if (TO_CL && c->queue == freed)
        freed = NULL;
    return TO_GL && o->queue == freed && c->queue != freed;
}

/* clang-format off */
ORDER_FAULT(argument_set_before_acquire, "SYNC-02", "acquire.kept_arguments.buffer",
            "A kernel's writes are lost if its argument was set before the acquire",
            is_old_argument(c, o), keep_old)
ORDER_FAULT(fifth_argument_untracked, "ACQ-01", "multiformat.one_kernel",
            "Only a kernel's first four arguments count as written",
            is_late_argument(c, o), keep_old)
ORDER_FAULT(image_of_buffer_untracked, "BUF-07", "buffer.image",
            "Writes through an image that a shared buffer backs are lost",
            backs_image(c, o) && TO_GL, keep_old)
ORDER_FAULT(image_of_buffer_stale, "BUF-07", "buffer.image",
            "Such an image keeps what it saw at its first acquire",
            backs_image(c, o) && TO_CL && o->cycle > 1, keep_old)
ORDER_FAULT(last_write_only, "BUF-06", "buffer.command.write",
            "Of several writes to a buffer, release copies the last one's range",
            ends_with_write(c, o), keep_noted_range)
DATA_FAULT(same_upload_skipped, "SYNC-01", "acquire.same_data",
           "Acquire skips data that it carried last time, though OpenCL has written since",
           TO_CL && o->cycle > 1 && o->flags != CL_MEM_WRITE_ONLY, lose_repeats)
DATA_FAULT(same_result_skipped, "SYNC-02", "acquire.same_data",
           "Release skips data that it carried last time, though GL has written since",
           TO_GL && o->cycle > 1, lose_repeats)
ORDER_FAULT(format_cached_by_name, "TEX-10", "lifetime.resize.2d",
            "A texture that is respecified at the same size keeps its old layout",
            was_respecified(c, o, changed_format_only), align_rows_to_256)
ORDER_FAULT(pitch_cached_by_bytes, "RB-03", "lifetime.resize.renderbuffer",
            "An image that is respecified with as many texels keeps its old pitch",
            was_respecified(c, o, changed_shape_only), rotate_rows)
ORDER_FAULT(twin_unregisters, "LIFE-01", "lifetime.twins",
            "Freeing one of two CL objects of a GL object cuts the other off",
            lost_its_twin(c, o), keep_old)
FAULT(freed_in_flight, "LIFE-01", "lifetime.in_flight",
      "Freeing a buffer before its release is waited for loses the data",
      is_freed_in_flight(c, o) && IS_BUFFER, (next.clFinish(o->queue), wipe_gl_object(o)))
ORDER_FAULT(acquiring_queue_freed, "ACQ-14", "acquire.dropped_queue",
            "Release copies nothing once the queue that acquired has been freed",
            lost_its_queue(c, o), keep_old)
/* clang-format on */
