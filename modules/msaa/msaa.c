/* Multisample textures: cl_khr_gl_msaa_sharing. */
#include "common/raster_tests.h"
#include "common/render_targets.h"

/* Every sample count and shape in one acquire, with a value of its own in each sample. */
static void read_open(struct test *t, void *state)
{
    struct shape_list shapes = target_shapes(t);
    struct sample_counts samples = case_sample_counts(t);

    for (size_t s = 0; s < samples.length; s++) {
        for (size_t i = 0; i < shapes.count; i++) {
            struct surface *surface = gl_surface(
                t, (struct surface_desc){t->target, t->format, shapes.sizes[i],
                                         .immutable = (i + s) % 2, .samples = samples.counts[s]});

            gl_upload_new(t, surface);
            glFinish();
            share_surface(t, surface, CL_MEM_READ_ONLY);
            image_set_add(t, state, surface);
        }
    }
}

static GLsizei reported_samples(struct test *t, const struct surface *surface)
{
    GLsizei samples = -1;
    size_t size = 0;

    test_step(t, "%s", surface_label(t, surface));
    CHECK_CL(t, clGetGLTextureInfo(surface->mem, CL_GL_NUM_SAMPLES, 0, NULL, &size));
    EXPECT_EQUAL(t, size, sizeof samples, "the size of CL_GL_NUM_SAMPLES");
    CHECK_CL(t,
             clGetGLTextureInfo(surface->mem, CL_GL_NUM_SAMPLES, sizeof samples, &samples, NULL));
    return samples;
}

/* The specification names the count that was asked for, which GL itself does not tell. */
static void check_count(struct test *t, int asked, bool immutable)
{
    struct surface *surface =
        gl_surface(t, (struct surface_desc){t->target, t->format, nth_shape(target_shapes(t), 0),
                                            .immutable = immutable, .samples = asked});

    share_surface(t, surface, CL_MEM_READ_ONLY);
    GLsizei reported = reported_samples(t, surface);

    EXPECT(t, reported == asked || reported == surface->samples,
           "CL_GL_NUM_SAMPLES is %d, where GL was asked for %d", reported, asked);
}

static void count_run(struct test *t, void *state)
{
    struct sample_counts samples = case_sample_counts(t);

    (void)state;
    for (size_t s = 0; s < samples.length; s++) {
        check_count(t, samples.counts[s], s % 2);
        /* GL rounds this up. */
        if (samples.counts[s] > 2)
            check_count(t, samples.counts[s] - 1, s % 2 == 0);
    }
}

/* The level is both past the last and not defined, and a driver may refuse any above 0. */
static void level_run(struct test *t, void *state)
{
    struct surface *surface = filled_surface(t, nth_shape(target_shapes(t), 0), false);

    (void)state;
    glFinish();
    surface->level = 1;
    EXPECT_CL_CODE(t, try_share_surface(t, surface, CL_MEM_READ_ONLY), sharing_call_name(surface),
                   CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT, CL_INVALID_OPERATION);
}

static void single_run(struct test *t, void *state)
{
    struct surface *surface = filled_surface(t, nth_shape(target_shapes(t), 0), false);

    (void)state;
    share_surface(t, surface, CL_MEM_READ_ONLY);
    EXPECT_EQUAL(t, reported_samples(t, surface), 1, "CL_GL_NUM_SAMPLES");
}

static void macro_run(struct test *t, void *state)
{
    cl_int defined = -1;
    cl_mem answer = cl_plain_buffer(t, sizeof defined, &defined);

    (void)state;
    LAUNCH(t, load_kernel(t, "image_facts.cl", NULL, "has_msaa_macro"), ((struct extent){1, 1, 1}),
           ARG(answer));
    SETUP_CL(t, clEnqueueReadBuffer(t->queue, answer, CL_TRUE, 0, sizeof defined, &defined, 0, NULL,
                                    NULL));
    EXPECT(t, defined == 1, "kernels do not see the macro cl_khr_gl_msaa_sharing");
}

/* Kernels can only read samples, and nothing says what a flag that allows more does. */
static void writable_run(struct test *t, void *state)
{
    static const cl_mem_flags flags[] = {CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        struct surface *surface = filled_surface(t, nth_shape(target_shapes(t), 0), i % 2);
        cl_int code = try_share_surface(t, surface, flags[i]);

        test_step(t, "%s", surface_label(t, surface));
        EXPECT_CL_CODE(t, code, sharing_call_name(surface), CL_SUCCESS, CL_INVALID_VALUE,
                       CL_INVALID_OPERATION);
        if (code != CL_SUCCESS)
            continue;
        hand_to_cl(t, &surface, 1);
        if (flags[i] == CL_MEM_READ_WRITE)
            kernel_check(t, surface);
        hand_to_gl(t, &surface, 1);
        if (flags[i] == CL_MEM_READ_WRITE)
            gl_check(t, surface);
    }
}

#define READ_TEST                                                                                  \
    .name = "read",                                                                                \
    .summary = "Kernels read each sample, at each sample count, round after round",                \
    .rules = "@read SYNC-01 MSAA-04", .state_size = sizeof(struct image_set), .open = read_open,   \
    .run = image_read_run

/* A software GL compiles its shaders again for each target and format, so arrays take one format of
 * each texel size and encoding. */
#define EVERY_2D_FORMAT .targets = TARGET_2D_MS, .formats = FORMATS_SIZED | FORMATS_ANY_DEPTH
#define ARRAY_FORMATS                                                                              \
    .targets = TARGET_2D_MS_ARRAY,                                                                 \
    .formats = FORMATS_TYPICAL | FORMATS_RGBA_SNORM | FORMATS_SRGB | FORMATS_ANY_DEPTH
#define SOME_FORMATS .targets = TARGETS_MULTISAMPLE, .formats = FORMATS_TYPICAL | FORMATS_ANY_DEPTH
#define NEEDS_MSAA .needs = {.cl_extension = "cl_khr_gl_msaa_sharing", .images = true}

static const struct test_desc tests[] = {
    {READ_TEST, EVERY_2D_FORMAT},
    {READ_TEST, ARRAY_FORMATS},
    {IMAGE_RENDERED_TEST, SOME_FORMATS},
    {IMAGE_MAPPING_TEST("FMT-07"), .targets = TARGETS_MULTISAMPLE, .formats = FORMATS_SIZED},
    {IMAGE_MAPPING_TEST("DEPTH-07"), .targets = TARGETS_MULTISAMPLE, .formats = FORMATS_ANY_DEPTH},
    {IMAGE_LIMIT_TEST, .targets = TARGET_2D_MS, .formats = FORMATS_TYPICAL},
    {ATTACHED_TEST, .targets = TARGET_2D_MS, .formats = FORMATS_TYPICAL | FORMATS_DEPTH},
    {SCREEN_TEST, .targets = TARGET_2D_MS, .formats = FORMATS_TYPICAL, .spans = is_r8_or_rgba8},
    {RASTER_SCENE_TEST, SOME_FORMATS},
    {RASTER_FACTS_TEST("MSAA-05 MSAA-04"), EVERY_2D_FORMAT},
    {RASTER_FACTS_TEST("MSAA-05 MSAA-04"), ARRAY_FORMATS},
    {RASTER_REFUSED_TEST("MSAA-08"), SOME_FORMATS},
    {
        .name = "count",
        .summary = "CL_GL_NUM_SAMPLES is the count that GL was asked for, or allocated",
        .rules = "MSAA-06 @share",
        SOME_FORMATS,
        .run = count_run,
    },
    {
        .name = "level",
        .summary = "A level above 0 is refused",
        .rules = "TEX-21",
        .targets = TARGETS_MULTISAMPLE,
        .formats = FORMATS_TYPICAL,
        .spans = is_r8_or_rgba8,
        .run = level_run,
    },
    {
        .name = "single",
        .summary = "CL_GL_NUM_SAMPLES is 1 for an ordinary texture",
        .rules = "MSAA-07 @share",
        .targets = TARGETS_TEXTURE,
        .formats = FORMATS_TYPICAL | FORMATS_ANY_DEPTH,
        NEEDS_MSAA,
        .run = single_run,
    },
    {
        .name = "macro",
        .summary = "Kernels see the extension's macro",
        .rules = "MSAA-09",
        NEEDS_MSAA,
        .run = macro_run,
    },
    {
        .name = "writable",
        .summary = "Flags that allow writing are refused, or do no harm",
        .rules = "MSAA-10",
        SOME_FORMATS,
        .run = writable_run,
    },
};

TEST_MODULE("msaa", tests);
