/* What the queries say about a depth or multisample image. */
#include "common/raster_tests.h"

#include <stdio.h>
#include <string.h>

/* As in image_facts.cl. CLK_ constants need not equal the host's, so the kernel gives the one that
 * it saw and the one for the host's format, or UNNAMED if its language has none. */
#define UNNAMED (-1)

struct facts {
    cl_int width, height, dim[2], layers, samples;
    cl_int order, right_order, type, right_type;
};

static struct facts ask_kernel(struct test *t, struct surface *surface, cl_image_format format)
{
    struct facts facts;
    cl_mem out = cl_plain_buffer(t, sizeof facts, memset(&facts, POISON_BYTE, sizeof facts));
    char name[32];

    snprintf(name, sizeof name, "facts_2d%s%s%s", surface->target->layered ? "_array" : "",
             surface->samples ? "_msaa" : "", format_is_depth(surface->format) ? "_depth" : "");
    hand_to_cl(t, &surface, 1);
    LAUNCH(t, load_kernel(t, "image_facts.cl", NULL, name), ((struct extent){1, 1, 1}),
           ARG(surface->mem), ARG(out), ARG(format.image_channel_order),
           ARG(format.image_channel_data_type));
    hand_to_gl(t, &surface, 1);
    CHECK_CL(t,
             clEnqueueReadBuffer(t->queue, out, CL_TRUE, 0, sizeof facts, &facts, 0, NULL, NULL));
    return facts;
}

static void check_host(struct test *t, const struct surface *surface)
{
    cl_mem_object_type type = 0;

    test_rule_narrow(t, "TEX-10");
    CHECK_CL(t, clGetMemObjectInfo(surface->mem, CL_MEM_TYPE, sizeof type, &type, NULL));
    EXPECT_EQUAL(t, type, surface->target->cl_type, "CL_MEM_TYPE");
    EXPECT_EQUAL(t, reported_size(t, surface, CL_IMAGE_WIDTH), surface->size.width,
                 "CL_IMAGE_WIDTH");
    EXPECT_EQUAL(t, reported_size(t, surface, CL_IMAGE_HEIGHT), surface->size.height,
                 "CL_IMAGE_HEIGHT");
    EXPECT_EQUAL(t, reported_size(t, surface, CL_IMAGE_ARRAY_SIZE),
                 surface->target->layered ? surface->size.depth : 0, "CL_IMAGE_ARRAY_SIZE");
    if (surface->samples)
        return;
    /* Beside float depth, stencil takes a word of its own. */
    bool wide = t->format->groups & FORMATS_DEPTH_STENCIL && t->format->encoding == ENCODING_FLOAT;

    test_rule_narrow(t, "DEPTH-07");
    EXPECT_EQUAL(t, reported_size(t, surface, CL_IMAGE_ELEMENT_SIZE),
                 wide ? 8 : format_texel_bytes(t->format), "CL_IMAGE_ELEMENT_SIZE");
}

static void check_sizes(struct test *t, const struct surface *surface, const struct facts *facts)
{
    test_rule(t, surface->samples ? "MSAA-04" : "DEPTH-08");
    EXPECT_EQUAL(t, facts->width, surface->size.width, "get_image_width");
    EXPECT_EQUAL(t, facts->height, surface->size.height, "get_image_height");
    if (surface->samples)
        EXPECT_EQUAL(t, facts->samples, surface->samples, "get_image_num_samples");
    test_rule(t, surface->samples ? "MSAA-05" : "DEPTH-08");
    EXPECT_EQUAL(t, facts->dim[0], surface->size.width, "get_image_dim().x");
    EXPECT_EQUAL(t, facts->dim[1], surface->size.height, "get_image_dim().y");
    /* OpenCL C has this query for no multisample colour array. */
    if (surface->target->layered && format_is_depth(surface->format))
        EXPECT_EQUAL(t, facts->layers, surface->size.depth, "get_image_array_size");
}

static void check_format(struct test *t, const struct facts *facts)
{
    /* The specification lists no constants for depth-stencil images. */
    if (t->format->groups & FORMATS_DEPTH_STENCIL)
        test_rule_disputed(t, t->target->bit & TARGETS_MULTISAMPLE ? "MSAA-05" : "DEPTH-08");
    if (facts->right_order != UNNAMED)
        EXPECT_EQUAL(t, facts->order, facts->right_order, "get_image_channel_order");
    if (facts->right_type != UNNAMED)
        EXPECT_EQUAL(t, facts->type, facts->right_type, "get_image_channel_data_type");
}

static void check_surface(struct test *t, void *desc)
{
    struct surface *surface = gl_surface(t, *(struct surface_desc *)desc);

    gl_poison(t, surface);
    share_surface(t, surface, CL_MEM_READ_ONLY);
    test_step(t, "%s", surface_label(t, surface));
    /* RGBA8 may have either order. Other formats are held to the table, whatever the host says. */
    cl_image_format format = reported_format(t, surface);

    if (!format_maps_to(t->format, format))
        format = t->format->cl;
    struct facts facts = ask_kernel(t, surface, format);

    check_host(t, surface);
    check_sizes(t, surface, &facts);
    check_format(t, &facts);
}

void raster_facts_run(struct test *t, void *state)
{
    struct shape_list shapes = target_shapes(t);
    struct sample_counts samples = case_sample_counts(t);

    (void)state;
    for (size_t i = 0; i <= samples.length; i++)
        test_attempt(t, check_surface,
                     &(struct surface_desc){t->target, t->format, nth_shape(shapes, i % 2),
                                            .immutable = i % 2,
                                            .samples = samples.counts[i % samples.length]});
}
