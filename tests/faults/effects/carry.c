/* Reaching an object's data. The layer reads and writes it through OpenCL, just after an acquire
 * and just before a release, so a data fault makes both calls block. */
#include "effects.h"

#include <string.h>

static const size_t corner[3];

bool read_contents(cl_command_queue queue, cl_mem mem, const struct object *shape, void *data)
{
    const size_t region[] = {shape->width, shape->height, shape->depth};

    if (shape->origin == SHARE_BUFFER)
        return !next.clEnqueueReadBuffer(queue, mem, CL_TRUE, 0, region[0], data, 0, NULL, NULL);
    return !next.clEnqueueReadImage(queue, mem, CL_TRUE, corner, region, 0, 0, data, 0, NULL, NULL);
}

void write_contents(cl_command_queue queue, cl_mem mem, const struct object *shape,
                    const void *data)
{
    const size_t region[] = {shape->width, shape->height, shape->depth};

    if (shape->origin == SHARE_BUFFER)
        next.clEnqueueWriteBuffer(queue, mem, CL_TRUE, 0, region[0], data, 0, NULL, NULL);
    else
        next.clEnqueueWriteImage(queue, mem, CL_TRUE, corner, region, 0, 0, data, 0, NULL, NULL);
    next.clFinish(queue);
}

void discard_contents(struct call *c)
{
    write_contents(c->queue, c->mem, c->object, call_keep(c, g_malloc0(c->object->bytes)));
}

static struct pixels pixels_of(const struct call *c, void *data)
{
    const struct object *o = c->object;
    size_t channels = ONE_OF(o->order, CL_RGBA, CL_BGRA, CL_sRGBA) ? 4 : o->order == CL_RG ? 2 : 1;

    return (struct pixels){c,
                           o,
                           data,
                           .row = o->width * o->texel,
                           .slice = o->width * o->height * o->texel,
                           .bytes = o->bytes,
                           .channel = o->texel / channels};
}

static GBytes *damaged(const struct call *c, GBytes *sound, damage_function *damage)
{
    const struct object *o = c->object;
    guint8 *zeros = g_malloc0(o->bytes);
    struct pixels p = pixels_of(c, g_memdup2(g_bytes_get_data(sound, NULL), o->bytes));

    p.old = o->held ? g_bytes_get_data(o->held, NULL) : zeros;
    p.earlier = g_bytes_get_data(o->sent[TO_GL] ? o->sent[TO_GL] : sound, NULL);
    damage(&p);
    g_free(zeros);

    GBytes *result = g_bytes_new_take(p.data, o->bytes);
    if (!g_bytes_equal(result, sound))
        strike();
    return result;
}

void carry(struct call *c, damage_function *damage)
{
    struct object *o = c->object;
    void *data = g_malloc(o->bytes);
    g_autoptr(GBytes) found = g_bytes_new_take(data, o->bytes);

    settle(c);
    if (!read_contents(c->queue, o->handle, o, data))
        return;

    /* What OpenCL left alone goes back as it came, so that a fault keeps to its own direction. */
    bool unwritten =
        TO_GL && o->flags != CL_MEM_WRITE_ONLY && o->held && g_bytes_equal(found, o->held);
    bool spared = !damage || (unwritten && o->flags & CL_MEM_READ_ONLY);
    GBytes *sound = g_bytes_ref(unwritten ? o->sent[0] : found);
    GBytes *result = spared ? g_bytes_ref(sound) : damaged(c, sound, damage);

    if (!g_bytes_equal(result, found))
        write_contents(c->queue, o->handle, o, g_bytes_get_data(result, NULL));
    g_bytes_unref(o->held);
    o->held = result;
    g_bytes_unref(o->sent[TO_GL]);
    o->sent[TO_GL] = sound;
}

void stand_in(struct call *c, cl_channel_order order, cl_channel_type type)
{
    struct object *o = c->object;
    cl_image_desc desc = {
        .image_type = o->type,
        .image_width = o->width,
        .image_height = o->height,
        .image_depth = o->depth,
        .image_array_size = o->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? o->height : o->depth,
    };
    cl_mem image = next.clCreateImage(o->context, o->flags, &(cl_image_format){order, type}, &desc,
                                      NULL, NULL);

    if (!image)
        return;
    strike();
    memo_set(MEMO_OBJECT, o->handle, NULL);
    c->result = o->handle = image;
    memo_set(MEMO_OBJECT, image, o);
}

void stand_in_carry(struct call *c, damage_function *convert)
{
    const struct object *o = c->object;

    if (o->handle == o->shared || !(TO_CL || TO_GL))
        return;

    g_autofree void *data = g_malloc(o->bytes);
    struct pixels p = pixels_of(c, data);

    settle(c);
    read_contents(c->queue, TO_CL ? o->shared : o->handle, o, data);
    if (convert)
        convert(&p);
    write_contents(c->queue, TO_CL ? o->handle : o->shared, o, data);
}
