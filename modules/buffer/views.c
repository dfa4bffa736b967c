/* OpenCL objects that are made from a shared buffer. Only the buffer itself is acquired. */
#include "buffer_tests.h"
#include "common/exchange.h"

#define SUB_BUFFERS 3

/* Views are checked and rewritten by kernels, and GL then checks the whole buffer. */
static void pass_views(struct test *t, struct surface *buffer, struct object_set views)
{
    for (size_t round = 0; round < 2; round++) {
        test_step(t, "round %zu", round + 1);
        settle_checks(t);
        set_each(t, views, gl_upload_new);
        hand_to_cl(t, &buffer, 1);
        set_each(t, views, use_as_allowed);
        hand_to_gl(t, &buffer, 1);
        set_each(t, views, gl_check);
        /* Kernels may lawfully store another NaN, or the other code for -1. */
        settle_checks(t);
        set_each(t, views, gl_download);
        gl_check(t, buffer);
    }
}

static struct surface *image_on(struct test *t, struct surface *buffer, const struct format *format,
                                size_t width)
{
    struct surface *image = buffer_part(t, buffer, 0, width);
    cl_image_desc desc = {
        .image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = width, .buffer = buffer->mem};
    cl_int code = CL_SUCCESS;

    image->target = target_named("buffer");
    image->format = image->content.format = format;
    image->mem =
        own_mem(t, clCreateImage(t->context, buffer->access, &format->cl, &desc, NULL, &code));
    check_cl(t, code, "clCreateImage");
    return image;
}

static void pass_images(struct test *t, const struct format *format)
{
    struct shape_list shapes = test_shapes(t, "buffer_stores", plain_buffer_target());
    size_t texel = format_texel_bytes(format), widest = 0;

    SETUP_CL(t, clGetDeviceInfo(t->device, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, sizeof widest, &widest,
                                NULL));
    /* The first size comes round again, for reading only. */
    for (size_t i = 0; i <= shapes.count; i++) {
        size_t width = shapes.sizes[i % shapes.count].width / texel + 1;

        width = width < widest ? width : widest;
        /* Every other image ends before its buffer does. */
        struct surface *buffer = filled_buffer(t, (width + i % 2 * 5) * texel);

        set_share(t, (struct object_set){&buffer, 1},
                  i < shapes.count ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
        struct surface *image = image_on(t, buffer, format, width);

        pass_views(t, buffer, (struct object_set){&image, 1});
        if (i > 0)
            continue;
        test_step(t, "after the image was released");
        settle_checks(t);
        test_release(t, image->mem);
        gl_upload_new(t, buffer);
        exchange_by_kernels(t, buffer);
    }
}

/* One case for all formats: a driver that gets this wrong tends to crash, which costs a worker. */
void image_run(struct test *t, void *state)
{
    size_t count;
    const struct format *formats = format_table(&count);

    (void)state;
    for (const struct format *format = formats; format < formats + count; format++)
        if (format->groups & FORMATS_TYPICAL && !why_unwritable(t, target_named("buffer"), format))
            pass_images(t, format);
}

static struct surface *sub_buffer(struct test *t, struct surface *buffer, cl_buffer_region region)
{
    struct surface *part = buffer_part(t, buffer, region.origin, region.size);
    cl_int code = CL_SUCCESS;

    part->mem =
        own_mem(t, clCreateSubBuffer(buffer->mem, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code));
    check_cl(t, code, "clCreateSubBuffer");
    return part;
}

void sub_buffers_run(struct test *t, void *state)
{
    struct object_set parts = set_new(t, SUB_BUFFERS);
    cl_uint alignment_bits = 0;

    (void)state;
    SETUP_CL(t, clGetDeviceInfo(t->device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof alignment_bits,
                                &alignment_bits, NULL));
    size_t stride = 3 * (size_t)alignment_bits / 8;
    struct surface *buffer = filled_buffer(t, SUB_BUFFERS * stride - 1);

    set_share(t, (struct object_set){&buffer, 1}, CL_MEM_READ_WRITE);
    /* The first begins the buffer and the last ends it, with gaps between them. */
    for (size_t i = 0; i < parts.count; i++)
        parts.surfaces[i] =
            sub_buffer(t, buffer, (cl_buffer_region){i * stride, stride - (parts.count - i)});
    pass_views(t, buffer, parts);
}
