/* Kernels and transfer commands on acquired objects. */
#include "machine.h"

#include <stdio.h>
#include <string.h>

/* As in bytes.cl and image_access.cl. */
enum {
    BYTES_PER_ITEM = 16,
    VALUES_FLOAT = 0,
    VALUES_UINT = 2
};

#define GROUP_WIDTH 64
#define SET_ARGUMENT(m, kernel, index, value)                                                      \
    CALL(m, clSetKernelArg, kernel, index, sizeof(value), &(value))

struct cl_box {
    size_t origin[3], region[3];
};

static struct cl_box cl_box_of(const struct box *box)
{
    return (struct cl_box){{box->at[0], box->at[1], box->at[2]},
                           {box->size[0], box->size[1], box->size[2]}};
}

static bool is_buffer(const struct object *object)
{
    return object->facts->kind == KIND_BUFFER;
}

static void launch(struct machine *m, cl_kernel kernel, size_t width, const struct box *box)
{
    size_t local[3] = {GROUP_WIDTH, 1, 1}, most = 0;
    cl_device_id device = NULL;

    CALL(m, clGetCommandQueueInfo, m->queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    CALL(m, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most,
         NULL);
    if (most > 0 && most < GROUP_WIDTH)
        local[0] = most;
    size_t global[3] = {(width + local[0] - 1) / local[0] * local[0], box->size[1], box->size[2]};

    CALL(m, clEnqueueNDRangeKernel, m->queue, kernel, 3, NULL, global, local, 0, NULL, NULL);
}

/* The spare buffer holds the box alone. */
static void launch_on_bytes(struct machine *m, const struct box *box, cl_mem from, cl_mem to)
{
    cl_kernel kernel = host_kernel(m->world.cl_context, "bytes.cl", "copy_bytes");
    cl_ulong from_offset = from == m->spare_buffer ? 0 : box->at[0];
    cl_ulong to_offset = to == m->spare_buffer ? 0 : box->at[0];
    cl_ulong count = box->size[0];

    SET_ARGUMENT(m, kernel, 0, to);
    SET_ARGUMENT(m, kernel, 1, to_offset);
    SET_ARGUMENT(m, kernel, 2, from);
    SET_ARGUMENT(m, kernel, 3, from_offset);
    SET_ARGUMENT(m, kernel, 4, count);
    launch(m, kernel, (box->size[0] + BYTES_PER_ITEM - 1) / BYTES_PER_ITEM, box);
}

static void launch_on_image(struct machine *m, const struct action *a, const char *verb,
                            cl_mem other)
{
    const cl_int *at = (const cl_int *)a->box.at, *extent = (const cl_int *)a->box.size;
    cl_int4 origin = {.s = {at[0], at[1], at[2]}}, size = {.s = {extent[0], extent[1], extent[2]}};
    cl_int values = layout_is_integer(a->from->facts->layout) ? VALUES_UINT : VALUES_FLOAT;
    char name[32];

    snprintf(name, sizeof name, "%s_%s", verb, kind_infos[a->from->facts->kind].shape);
    cl_kernel kernel = host_kernel(m->world.cl_context, "image_access.cl image.cl", name);

    SET_ARGUMENT(m, kernel, 0, a->from->mem);
    SET_ARGUMENT(m, kernel, 1, other);
    SET_ARGUMENT(m, kernel, 2, origin);
    SET_ARGUMENT(m, kernel, 3, size);
    SET_ARGUMENT(m, kernel, 4, values);
    launch(m, kernel, a->box.size[0], &a->box);
}

static cl_mem make_spare_buffer(struct machine *m, size_t bytes, void *data)
{
    cl_int code = CL_SUCCESS;

    m->spare_buffer =
        clCreateBuffer(host_context(m->world.cl_context), CL_MEM_COPY_HOST_PTR, bytes, data, &code);
    m->outcome->blameless = code != CL_SUCCESS;
    machine_check(m, code, "clCreateBuffer");
    return m->spare_buffer;
}

/* An image's kernel leaves the size that it sees behind the texels. */
void do_kernel_read(struct machine *m, const struct action *a)
{
    size_t texels = box_volume(&a->box);
    size_t bytes = is_buffer(a->from) ? texels : (texels + 1) * sizeof(cl_uint4);
    void *data = machine_scratch(m, bytes);
    cl_mem out = make_spare_buffer(m, bytes, data);

    if (is_buffer(a->from))
        launch_on_bytes(m, &a->box, a->from->mem, out);
    else
        launch_on_image(m, a, "read", out);
    CALL(m, clEnqueueReadBuffer, m->queue, out, CL_TRUE, 0, bytes, data, 0, NULL, NULL);
    if (is_buffer(a->from))
        expect_packed(m, a, data);
    else
        expect_words(m, a, data);
}

void do_kernel_write(struct machine *m, const struct action *a)
{
    size_t texels = box_volume(&a->box);

    if (is_buffer(a->to))
        launch_on_bytes(m, &a->box, make_spare_buffer(m, texels, model_packed(m, a->to, &a->box)),
                        a->to->mem);
    else
        launch_on_image(
            m, a, "write",
            make_spare_buffer(m, texels * sizeof(cl_uint4), model_words(m, a->to, &a->box)));
}

void do_kernel_copy(struct machine *m, const struct action *a)
{
    model_store(a->to, &a->box, model_packed(m, a->from, &a->box));
    if (is_buffer(a->from))
        launch_on_bytes(m, &a->box, a->from->mem, a->to->mem);
    else
        launch_on_image(m, a, "copy", a->to->mem);
}

/* Between the model's channel order and that of the image's raw texels, either way. */
static unsigned char *reorder(const struct object *image, const struct box *box,
                              unsigned char *packed)
{
    for (size_t i = 0; image->is_bgra && i < 4 * box_volume(box); i += 4) {
        unsigned char red = packed[i];

        packed[i] = packed[i + 2];
        packed[i + 2] = red;
    }
    return packed;
}

static unsigned char *raw_texels(struct machine *m, const struct object *object,
                                 const struct box *box)
{
    return reorder(object, box, model_packed(m, object, box));
}

static struct cl_box begin_transfer(struct machine *m, const struct action *a)
{
    machine_rule(m, is_buffer(a->from) && is_buffer(a->to) ? "BUF-06" : "TEX-14");
    return cl_box_of(&a->box);
}

void do_read(struct machine *m, const struct action *a)
{
    struct cl_box box = begin_transfer(m, a);
    unsigned char *packed = machine_scratch(m, packed_bytes(a->from, &a->box));

    if (is_buffer(a->from))
        CALL(m, clEnqueueReadBuffer, m->queue, a->from->mem, CL_TRUE, box.origin[0], box.region[0],
             packed, 0, NULL, NULL);
    else
        CALL(m, clEnqueueReadImage, m->queue, a->from->mem, CL_TRUE, box.origin, box.region, 0, 0,
             packed, 0, NULL, NULL);
    expect_packed(m, a, reorder(a->from, &a->box, packed));
}

void do_write(struct machine *m, const struct action *a)
{
    struct cl_box box = begin_transfer(m, a);
    const unsigned char *packed = raw_texels(m, a->to, &a->box);

    if (is_buffer(a->to))
        CALL(m, clEnqueueWriteBuffer, m->queue, a->to->mem, CL_TRUE, box.origin[0], box.region[0],
             packed, 0, NULL, NULL);
    else
        CALL(m, clEnqueueWriteImage, m->queue, a->to->mem, CL_TRUE, box.origin, box.region, 0, 0,
             packed, 0, NULL, NULL);
}

void do_fill(struct machine *m, const struct action *a)
{
    struct cl_box box = begin_transfer(m, a);

    if (is_buffer(a->to))
        CALL(m, clEnqueueFillBuffer, m->queue, a->to->mem, model_packed(m, a->to, &a->box), 1,
             box.origin[0], box.region[0], 0, NULL, NULL);
    else
        CALL(m, clEnqueueFillImage, m->queue, a->to->mem, model_words(m, a->to, &a->box),
             box.origin, box.region, 0, NULL, NULL);
}

static void map_and_copy(struct machine *m, const struct action *a, cl_map_flags flags,
                         unsigned char *packed)
{
    struct cl_box box = begin_transfer(m, a);
    size_t row = box.region[0] * layout_bytes(a->to->facts->layout), pitch[2] = {0};
    cl_int code = CL_SUCCESS;
    unsigned char *mapped =
        is_buffer(a->to)
            ? clEnqueueMapBuffer(m->queue, a->to->mem, CL_TRUE, flags, box.origin[0], row, 0, NULL,
                                 NULL, &code)
            : clEnqueueMapImage(m->queue, a->to->mem, CL_TRUE, flags, box.origin, box.region,
                                &pitch[0], &pitch[1], 0, NULL, NULL, &code);

    machine_check(m, code, is_buffer(a->to) ? "clEnqueueMapBuffer" : "clEnqueueMapImage");
    if (a->to->facts->kind == KIND_1D_ARRAY)
        pitch[0] = pitch[1];
    for (size_t i = 0; i < box.region[1] * box.region[2]; i++, packed += row) {
        unsigned char *line = mapped + i % box.region[1] * pitch[0] + i / box.region[1] * pitch[1];

        memcpy(flags == CL_MAP_READ ? packed : line, flags == CL_MAP_READ ? line : packed, row);
    }
    CALL(m, clEnqueueUnmapMemObject, m->queue, a->to->mem, mapped, 0, NULL, NULL);
}

void do_map_read(struct machine *m, const struct action *a)
{
    unsigned char *packed = machine_scratch(m, packed_bytes(a->from, &a->box));

    map_and_copy(m, a, CL_MAP_READ, packed);
    expect_packed(m, a, reorder(a->from, &a->box, packed));
}

void do_map_write(struct machine *m, const struct action *a)
{
    map_and_copy(m, a, a->step->data % 2 ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_WRITE,
                 raw_texels(m, a->to, &a->box));
}

void do_copy(struct machine *m, const struct action *a)
{
    struct cl_box box = begin_transfer(m, a);
    struct object *from = a->from, *to = a->to;

    if (is_buffer(from) && is_buffer(to)) {
        model_store(to, &a->box, model_packed(m, from, &a->box));
        CALL(m, clEnqueueCopyBuffer, m->queue, from->mem, to->mem, box.origin[0], box.origin[0],
             box.region[0], 0, NULL, NULL);
    } else if (is_buffer(from)) {
        model_store(to, &a->box, reorder(to, &a->box, model_packed(m, from, &from->facts->whole)));
        CALL(m, clEnqueueCopyBufferToImage, m->queue, from->mem, to->mem, 0, box.origin, box.region,
             0, NULL, NULL);
    } else if (is_buffer(to)) {
        memcpy(to->model, raw_texels(m, from, &a->box), packed_bytes(from, &a->box));
        CALL(m, clEnqueueCopyImageToBuffer, m->queue, from->mem, to->mem, box.origin, box.region, 0,
             0, NULL, NULL);
    } else if (from->is_bgra != to->is_bgra) {
        do_kernel_copy(m, a); /* the command takes only images of one format */
    } else {
        model_store(to, &a->box, model_packed(m, from, &a->box));
        CALL(m, clEnqueueCopyImage, m->queue, from->mem, to->mem, box.origin, box.origin,
             box.region, 0, NULL, NULL);
    }
}
