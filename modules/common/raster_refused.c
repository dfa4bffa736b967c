/* The seven transfer commands, with arguments that would be right for an ordinary image. */
#include "common/raster_tests.h"

/* Room for a driver that wrongly moves every sample of the widest format. */
#define MOST_TEXEL_BYTES 16

static const size_t origin[3] = {0, 0, 0};

static void expect_copies_refused(struct test *t, cl_mem a, cl_mem b, const size_t *region)
{
    EXPECT_CL(t, clEnqueueCopyImage(t->queue, a, b, origin, origin, region, 0, NULL, NULL),
              CL_INVALID_OPERATION);
    EXPECT_CL(t, clEnqueueCopyImage(t->queue, b, a, origin, origin, region, 0, NULL, NULL),
              CL_INVALID_OPERATION);
}

static void expect_maps_refused(struct test *t, cl_mem image, const size_t *region)
{
    static const cl_map_flags ways[] = {CL_MAP_READ, CL_MAP_WRITE};

    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        size_t row, slice;
        cl_int code = CL_SUCCESS;
        void *mapped = clEnqueueMapImage(t->queue, image, CL_TRUE, ways[i], origin, region, &row,
                                         &slice, 0, NULL, NULL, &code);

        if (mapped && code == CL_SUCCESS)
            clEnqueueUnmapMemObject(t->queue, image, mapped, 0, NULL, NULL);
        EXPECT_CL_CODE(t, code, "clEnqueueMapImage", CL_INVALID_OPERATION);
        EXPECT(t, !mapped, "clEnqueueMapImage fails and yet gives a pointer");
    }
}

static void expect_transfers_refused(struct test *t, const struct surface *surface,
                                     const size_t *region)
{
    size_t bytes = extent_volume(surface->content.size) * MOST_TEXEL_BYTES;
    void *host = test_alloc(t, bytes);
    cl_mem image = surface->mem, buffer = cl_plain_buffer(t, bytes, host);
    cl_command_queue queue = t->queue;

    EXPECT_CL(t,
              clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, host, 0, NULL, NULL),
              CL_INVALID_OPERATION);
    EXPECT_CL(
        t, clEnqueueWriteImage(queue, image, CL_FALSE, origin, region, 0, 0, host, 0, NULL, NULL),
        CL_INVALID_OPERATION);
    EXPECT_CL(t, clEnqueueFillImage(queue, image, host, origin, region, 0, NULL, NULL),
              CL_INVALID_OPERATION);
    EXPECT_CL(t, clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region, 0, 0, NULL, NULL),
              CL_INVALID_OPERATION);
    EXPECT_CL(t, clEnqueueCopyBufferToImage(queue, buffer, image, 0, origin, region, 0, NULL, NULL),
              CL_INVALID_OPERATION);
    expect_maps_refused(t, image, region);
}

/* A driver may look at only one end of a copy, so samples also meet a single-sample image. */
static size_t share_partners(struct test *t, struct surface **surfaces)
{
    struct extent size = nth_shape(target_shapes(t), 0);
    size_t count = t->target->bit & TARGETS_MULTISAMPLE ? 3 : 2;

    for (size_t i = 0; i < count; i++) {
        const struct target *target =
            i < 2 ? t->target : target_named(t->target->layered ? "2d_array" : "2d");

        surfaces[i] = gl_surface(t, (struct surface_desc){target, t->format, .size = size});
        gl_upload_new(t, surfaces[i]);
        share_surface(t, surfaces[i], widest_access(t));
    }
    return count;
}

/* An image like the surface that is not shared and has one sample, or NULL if there is none. */
static cl_mem plain_partner(struct test *t, const struct surface *surface)
{
    cl_image_format format = reported_format(t, surface);
    cl_image_desc desc = {.image_type = surface->target->cl_type,
                          .image_width = surface->size.width,
                          .image_height = surface->size.height,
                          .image_array_size = surface->size.depth};

    if (!surface->samples || format.image_channel_order == CL_DEPTH_STENCIL)
        return NULL;
    return own_mem(t, clCreateImage(t->context, CL_MEM_READ_WRITE, &format, &desc, NULL, NULL));
}

void raster_refused_run(struct test *t, void *state)
{
    struct surface *surfaces[3];
    size_t count = share_partners(t, surfaces);
    struct extent size = surfaces[0]->size;
    cl_mem plain = plain_partner(t, surfaces[0]);
    const size_t regions[][3] = {{size.width, size.height, size.depth}, {1, 1, 1}};

    (void)state;
    hand_to_cl(t, surfaces, count);
    for (size_t r = 0; r < COUNT_OF(regions); r++) {
        test_step(t, r == 0 ? "the whole image" : "one texel");
        expect_transfers_refused(t, surfaces[0], regions[r]);
        if (plain)
            expect_copies_refused(t, surfaces[0]->mem, plain, regions[r]);
        /* Unequal orders, which RGBA8 allows, would be a second fault. */
        for (size_t i = 1; i < count; i++)
            if (reported_format(t, surfaces[i]).image_channel_order ==
                reported_format(t, surfaces[0]).image_channel_order)
                expect_copies_refused(t, surfaces[0]->mem, surfaces[i]->mem, regions[r]);
    }
    test_step(t, "after the refused commands");
    kernel_check(t, surfaces[0]);
    hand_to_gl(t, surfaces, count);
    for (size_t i = 0; i < count; i++)
        gl_check(t, surfaces[i]);
}
