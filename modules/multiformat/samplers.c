/* Samplers on shared images. A driver describes such an image to its texture units from what GL
 * told it, and only addressing, borders and filters show some mistakes in that description.
 *
 * The specification bounds the error of few of these reads. So a nearest read is at a texel's
 * centre, and a linear one half way between two texels, where it need only be nearer to their mean
 * than to either. */
#include "multiformat.h"

#include <math.h>
#include <string.h>

#define PROBES 96
#define FILTER_SLACK (1.0f / 64)

static const struct addressing {
    const char *name;
    cl_addressing_mode mode;
    cl_bool normalised;
} addressings[] = {
    {"CL_ADDRESS_CLAMP_TO_EDGE", CL_ADDRESS_CLAMP_TO_EDGE, CL_FALSE},
    {"CL_ADDRESS_CLAMP", CL_ADDRESS_CLAMP, CL_FALSE},
    {"normalised CL_ADDRESS_CLAMP_TO_EDGE", CL_ADDRESS_CLAMP_TO_EDGE, CL_TRUE},
    {"normalised CL_ADDRESS_CLAMP", CL_ADDRESS_CLAMP, CL_TRUE},
    {"CL_ADDRESS_REPEAT", CL_ADDRESS_REPEAT, CL_TRUE},
    {"CL_ADDRESS_MIRRORED_REPEAT", CL_ADDRESS_MIRRORED_REPEAT, CL_TRUE},
};

/* The reads of one sampler. Each should blend two texels, which for a nearest read are the same. */
struct probes {
    const struct addressing *addressing;
    bool linear;
    cl_float4 *places;
    struct texels ends[2];
};

/* The texel that an index stands for, or -1 for the border. */
static long addressed(cl_addressing_mode mode, long index, long size)
{
    long folded = (index % (2 * size) + 2 * size) % (2 * size);

    if (mode == CL_ADDRESS_REPEAT)
        return folded % size;
    if (mode == CL_ADDRESS_MIRRORED_REPEAT)
        return folded < size ? folded : 2 * size - 1 - folded;
    if (index >= 0 && index < size)
        return index;
    return mode == CL_ADDRESS_CLAMP ? -1 : index < 0 ? 0 : size - 1;
}

/* Codes of 0 read as the border colour of each channel order. */
static void model_texel(const struct surface *image, const long *at, unsigned char *texel)
{
    size_t bytes = format_texel_bytes(image->format);

    if (at[0] < 0 || at[1] < 0 || at[2] < 0)
        memset(texel, 0, bytes);
    else
        memcpy(texel,
               texel_at(&image->content,
                        (struct position){(size_t)at[0], (size_t)at[1], (size_t)at[2]}),
               bytes);
}

/* Mostly inside, so that a border on one axis seldom hides another axis. */
static long pick_index(struct test *t, long size)
{
    if (test_random_below(t, 2))
        return (long)test_random_below(t, (size_t)size);
    return (long)test_random_below(t, 4 * (size_t)size) - size - size / 2;
}

static void plan_probe(struct test *t, const struct surface *image, struct probes *p, size_t n)
{
    const size_t sizes[] = {image->size.width, image->size.height, image->size.depth};
    size_t filtered_axes = image->target->axes - image->target->layered;
    long ends[2][3] = {{0}};

    for (size_t axis = 0; axis < image->target->axes && axis < COUNT_OF(sizes); axis++) {
        long size = (long)sizes[axis], index = pick_index(t, size);
        bool between = p->linear && axis == n % filtered_axes, layer = axis == filtered_axes;
        cl_addressing_mode mode = layer ? CL_ADDRESS_CLAMP_TO_EDGE : p->addressing->mode;
        float centre = (float)index + (between ? 1.0f : 0.5f);

        /* A layer is rounded and clamped, whatever the sampler says. */
        if (layer)
            p->places[n].s[axis] = (float)index + 0.375f * (float)((int)(n % 3) - 1);
        else
            p->places[n].s[axis] = p->addressing->normalised ? centre / (float)size : centre;
        ends[0][axis] = addressed(mode, index, size);
        ends[1][axis] = addressed(mode, index + between, size);
    }
    for (size_t end = 0; end < 2; end++)
        model_texel(image, ends[end], texel_at(&p->ends[end], (struct position){n, 0, 0}));
}

static struct probes plan_probes(struct test *t, const struct surface *image, size_t sampler,
                                 cl_float4 *places)
{
    struct probes p = {&addressings[sampler % COUNT_OF(addressings)],
                       sampler >= COUNT_OF(addressings), .places = places};

    for (size_t end = 0; end < 2; end++)
        p.ends[end] = texels_new(t, image->format, (struct extent){PROBES, 1, 1});
    for (size_t n = 0; n < PROBES; n++)
        plan_probe(t, image, &p, n);
    return p;
}

static void expect_blends(struct test *t, const struct probes *p, const union value *actual)
{
    union value ends[2][4 * PROBES];

    for (size_t end = 0; end < 2; end++)
        texels_decode(t->format, p->ends[end].data, PROBES, ends[end]);
    for (size_t i = 0; i < COUNT_OF(ends[0]); i++) {
        float a = ends[0][i].f, b = ends[1][i].f;
        const float *at = p->places[i / 4].s;

        EXPECT(t, fabsf(actual[i].f - (a + b) / 2) <= fabsf(a - b) / 4 + FILTER_SLACK,
               "at (%g, %g, %g), half way between %g and %g, channel %zu reads as %g",
               (double)at[0], (double)at[1], (double)at[2], (double)a, (double)b, i % 4,
               (double)actual[i].f);
    }
}

static void release_sampler(void *sampler)
{
    clReleaseSampler(sampler);
}

static cl_sampler new_sampler(struct test *t, const struct probes *p)
{
    cl_int code = CL_SUCCESS;
    cl_sampler sampler = clCreateSampler(t->context, p->addressing->normalised, p->addressing->mode,
                                         p->linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &code);

    setup_cl(t, code, "clCreateSampler");
    test_defer(t, release_sampler, sampler);
    return sampler;
}

/* Integers are never filtered, and floats need not be in the embedded profile. */
static bool is_filterable(struct test *t)
{
    return !format_is_integer(t->format) &&
           (t->format->encoding != ENCODING_FLOAT ||
            strcmp(test_device_text(t, t->device, CL_DEVICE_PROFILE), "FULL_PROFILE") == 0);
}

/* A filter would spread an infinity or a NaN, even at a weight of 0, so reals lie in 0..1. */
static struct surface *tame_image(struct test *t)
{
    struct surface *image =
        gl_surface(t, (struct surface_desc){t->target, t->format,
                                            size_for_target(t->target, (struct extent){7, 5, 3}),
                                            .immutable = test_random_below(t, 2)});
    size_t texels = extent_volume(image->size);
    union value *values = test_alloc(t, 4 * texels * sizeof *values);

    surface_new_pattern(t, image);
    for (size_t i = 0; i < 4 * texels; i++)
        values[i].f = (float)test_random_below(t, 256) / 255;
    if (!format_is_integer(t->format))
        texels_encode(t->format, values, texels, image->content.data);
    gl_upload(t, image);
    return image;
}

static cl_kernel sampling_kernel(struct test *t)
{
    static const char *const names[][2] = {
        {"sample_1d"}, {"sample_2d", "sample_1d_array"}, {"sample_3d", "sample_2d_array"}};

    if (format_is_depth(t->format))
        return load_kernel(t, "samplers.cl samplers_depth.cl", NULL,
                           t->target->layered ? "sample_2d_array_depth" : "sample_2d_depth");
    return load_kernel(t, "samplers.cl", NULL, names[t->target->axes - 1][t->target->layered]);
}

void samplers_run(struct test *t, void *state)
{
    struct surface *image = tame_image(t);
    struct probes probes[2 * COUNT_OF(addressings)];
    size_t samplers = COUNT_OF(addressings) * (is_filterable(t) ? 2 : 1);
    size_t bytes = samplers * PROBES * sizeof(cl_float4);
    cl_float4 *places = test_alloc(t, bytes);
    union value *actual = memset(test_alloc(t, bytes), POISON_BYTE, bytes);
    cl_int kind = value_kind(t->format), count = PROBES;

    (void)state;
    for (size_t i = 0; i < samplers; i++)
        probes[i] = plan_probes(t, image, i, places + i * PROBES);
    cl_mem in = cl_plain_buffer(t, bytes, places), out = cl_plain_buffer(t, bytes, actual);

    glFinish();
    share_surface(t, image, CL_MEM_READ_ONLY);
    hand_to_cl(t, &image, 1);
    for (size_t i = 0; i < samplers; i++) {
        cl_sampler sampler = new_sampler(t, &probes[i]);
        cl_int first = (cl_int)i * PROBES;

        LAUNCH(t, sampling_kernel(t), ((struct extent){PROBES, 1, 1}), ARG(image->mem),
               ARG(sampler), ARG(kind), ARG(in), ARG(out), ARG(first), ARG(count));
    }
    hand_to_gl(t, &image, 1);
    SETUP_CL(t, clEnqueueReadBuffer(t->queue, out, CL_TRUE, 0, bytes, actual, 0, NULL, NULL));
    for (size_t i = 0; i < samplers; i++, actual += (size_t)4 * PROBES) {
        test_step(t, "%s, %s", probes[i].addressing->name, probes[i].linear ? "linear" : "nearest");
        if (probes[i].linear)
            expect_blends(t, &probes[i], actual);
        else
            expect_read_values(t, actual, &probes[i].ends[0], "a read through a sampler");
    }
}
