/* Damage that leaves data behind or puts it in the wrong place. */
#include "effects.h"

#include <string.h>

static void lose(struct pixels *p, size_t start, size_t end)
{
    if (start < end)
        memcpy(p->data + start, p->old + start, end - start);
}

static void lose_row_ends(struct pixels *p, size_t bytes)
{
    for (size_t end = p->row; end <= p->bytes; end += p->row)
        lose(p, end - bytes, end);
}

#define DEFINE_LOSS(name, start, end)                                                              \
    void name(struct pixels *p)                                                                    \
    {                                                                                              \
        lose(p, start, end);                                                                       \
    }

DEFINE_LOSS(keep_old, 0, p->bytes)
DEFINE_LOSS(lose_first_texel, 0, p->object->texel)
DEFINE_LOSS(lose_last_texel, p->bytes - p->object->texel, p->bytes)
DEFINE_LOSS(lose_last_row, p->bytes - p->row, p->bytes)
DEFINE_LOSS(lose_last_slice, p->bytes - p->slice, p->bytes)
DEFINE_LOSS(lose_partial_word, p->bytes / 4 * 4, p->bytes)
DEFINE_LOSS(lose_partial_page, p->bytes / 4096 * 4096, p->bytes)
DEFINE_LOSS(lose_after_64k, 1 << 16, p->bytes)
DEFINE_LOSS(lose_after_16m, 1 << 24, p->bytes)

void lose_last_column(struct pixels *p)
{
    lose_row_ends(p, p->object->texel);
}

void lose_partial_tiles(struct pixels *p)
{
    lose_row_ends(p, p->object->width % 64 * p->object->texel);
}

/* As if zero meant "not written". */
void lose_zero_texels(struct pixels *p)
{
    static const guint8 zero[16];
    size_t texel = p->object->texel;

    for (size_t at = 0; at < p->bytes; at += texel)
        if (memcmp(p->data + at, zero, texel) == 0)
            lose(p, at, at + texel);
}

/* As if only a large change marked the object as changed. */
void lose_small_changes(struct pixels *p)
{
    size_t changed = 0;

    for (size_t at = 0; at < p->bytes; at++)
        changed += p->data[at] != p->old[at];
    if (changed * 16 < p->bytes)
        keep_old(p);
}

/* As if a fast clear were never resolved. */
void lose_plain_colour(struct pixels *p)
{
    size_t texel = p->object->texel;

    if (p->bytes > 16 * texel && memcmp(p->data, p->data + texel, p->bytes - texel) == 0)
        keep_old(p);
}

void lose_all_zeros(struct pixels *p)
{
    if (p->data[0] == 0 && p->data[p->bytes - 1] == 0 &&
        !memcmp(p->data, p->data + 1, p->bytes - 1))
        lose_plain_colour(p);
}

/* As if the same data never needed to go the same way twice. */
void lose_repeats(struct pixels *p)
{
    if (memcmp(p->data, p->earlier, p->bytes) == 0)
        keep_old(p);
}

void repeat_earlier(struct pixels *p)
{
    memcpy(p->data, p->earlier, p->bytes);
}

void zero_all(struct pixels *p)
{
    memset(p->data, 0, p->bytes);
}

static void swap(guint8 *a, guint8 *b, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        guint8 kept = a[i];

        a[i] = b[i];
        b[i] = kept;
    }
}

void flip_rows(struct pixels *p)
{
    for (guint8 *slice = p->data; slice < p->data + p->bytes; slice += p->slice)
        for (size_t y = 0; y < p->object->height / 2; y++)
            swap(slice + y * p->row, slice + p->slice - (y + 1) * p->row, p->row);
}

/* Takes runs of `length` bytes as if they lay `pitch` apart. */
static void restride(struct pixels *p, size_t length, size_t pitch)
{
    for (size_t to = 0; to < p->bytes; to++) {
        size_t from = to / length * pitch + to % length;

        p->data[to] = from < p->bytes ? p->data[from] : 0;
    }
}

void align_rows_to_4(struct pixels *p)
{
    restride(p, p->row, (p->row + 3) / 4 * 4);
}

void align_rows_to_256(struct pixels *p)
{
    restride(p, p->row, (p->row + 255) / 256 * 256);
}

void pad_slices(struct pixels *p)
{
    restride(p, p->slice, (p->object->height + 3) / 4 * 4 * p->row);
}

static void rotate(struct pixels *p, size_t bytes)
{
    for (size_t at = 0; at + bytes < p->bytes; at += bytes)
        swap(p->data + at, p->data + at + bytes, bytes);
}

void rotate_slices(struct pixels *p)
{
    rotate(p, p->slice);
}

void rotate_rows(struct pixels *p)
{
    rotate(p, p->row);
}

/* Two runs of 16 texels, 256 apart, in the middle row: data with a period of 256 hides it. */
void swap_tiles(struct pixels *p)
{
    guint8 *row = p->data + p->object->height / 2 * p->row;

    if (p->object->width >= 256 + 16)
        swap(row, row + 256 * p->object->texel, 16 * p->object->texel);
}

static void swap_within(struct pixels *p, size_t step, size_t distance, size_t bytes)
{
    for (size_t at = 0; distance < step && at < p->bytes; at += step)
        swap(p->data + at, p->data + at + distance, bytes);
}

void swap_red_and_blue(struct pixels *p)
{
    swap_within(p, p->object->texel, 2 * p->channel, p->channel);
}

void swap_first_channels(struct pixels *p)
{
    swap_within(p, p->object->texel, p->channel, p->channel);
}

void swap_bytes(struct pixels *p)
{
    swap_within(p, p->channel, 1, 1);
}

/* Copies the box that both have, between the data and another face or level of its texture. */
static void meet(struct pixels *p, GLenum target, GLint level, bool spill)
{
    const struct object *o = p->object;
    cl_command_queue queue = p->call->queue;
    cl_mem other =
        next.clCreateFromGLTexture(o->context, CL_MEM_READ_WRITE, target, level, o->name, NULL);
    const size_t corner[3] = {0};
    size_t shift = level > o->level;
    const size_t box[3] = {MAX(o->width >> shift, 1), MAX(o->height >> shift, 1), 1};

    if (!other)
        return;
    strike();
    next.clEnqueueAcquireGLObjects(queue, 1, &other, 0, NULL, NULL);
    if (spill)
        next.clEnqueueWriteImage(queue, other, CL_TRUE, corner, box, p->row, 0, p->data, 0, NULL,
                                 NULL);
    else
        next.clEnqueueReadImage(queue, other, CL_TRUE, corner, box, p->row, 0, p->data, 0, NULL,
                                NULL);
    next.clEnqueueReleaseGLObjects(queue, 1, &other, 0, NULL, NULL);
    next.clFinish(queue);
    next.clReleaseMemObject(other);
}

static GLenum next_face(GLenum face)
{
    return face == GL_TEXTURE_CUBE_MAP_NEGATIVE_Z ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : face + 1;
}

void use_next_face(struct pixels *p)
{
    meet(p, next_face(p->object->target), p->object->level, false);
}

void spill_to_next_face(struct pixels *p)
{
    meet(p, next_face(p->object->target), p->object->level, true);
}

void use_finer_level(struct pixels *p)
{
    meet(p, p->object->target, p->object->level - 1, false);
}

void spill_to_coarser_level(struct pixels *p)
{
    meet(p, p->object->target, p->object->level + 1, true);
}
