/* Depth and depth-stencil images: cl_khr_gl_depth_images. */
#include "common/raster_tests.h"
#include "common/render_targets.h"
#include "stencil.h"

#include <math.h>
#include <string.h>

/* GPUs keep a coarse copy of depth to reject fragments early. The first scene fills it, and a
 * kernel's write has to make it stale. */
static void occlude_run(struct test *t, void *state)
{
    struct shape_list shapes = test_shapes(t, "scene", t->target);

    (void)state;
    skip_unless_writable(t);
    for (size_t i = 0; i < shapes.count; i++) {
        struct surface *surface = filled_surface(t, shapes.sizes[i], i % 2);
        struct surface *twin = gl_twin(t, surface);

        share_surface(t, surface, i % 2 ? CL_MEM_READ_WRITE : CL_MEM_WRITE_ONLY);
        draw_scene(t, surface, twin, true);
        hand_to_cl(t, &surface, 1);
        surface_new_pattern(t, surface);
        kernel_write(t, surface);
        hand_to_gl(t, &surface, 1);
        memcpy(twin->content.data, surface->content.data, texels_bytes(&twin->content));
        gl_upload(t, twin);
        draw_scene(t, surface, twin, false);
        gl_check(t, surface);
    }
}

static bool is_normalised(const struct target *target, const struct format *format)
{
    (void)target;
    return format->encoding == ENCODING_UNORM;
}

static void convert_run(struct test *t, void *state)
{
    static const float edges[] = {-0.25f, 1.25f, -1e-6f, 1e10f, -1e10f, INFINITY, -INFINITY, NAN};

    (void)state;
    skip_unless_writable(t);
    struct surface *surface = filled_surface(t, nth_shape(target_shapes(t), 0), false);
    size_t count = extent_volume(surface->size);
    union value *values = test_alloc(t, 4 * count * sizeof *values);

    /* Most of the random values lie between two codes. */
    for (size_t i = 0; i < count; i++)
        values[4 * i].f =
            i < COUNT_OF(edges) ? edges[i] : (float)test_random_below(t, 1 << 24) * 0x1p-24f;
    share_surface(t, surface, CL_MEM_WRITE_ONLY);
    hand_to_cl(t, &surface, 1);
    kernel_write_values(t, surface, values);
    hand_to_gl(t, &surface, 1);
    gl_download(t, surface);
    expect_written_values(t, &surface->content, values, "a kernel write");
}

static void create_run(struct test *t, void *state)
{
    static const cl_mem_flags flags[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE};
    const cl_image_desc desc = {.image_type = t->target->cl_type,
                                .image_width = 16,
                                .image_height = 8,
                                .image_array_size = t->target->layered ? 2 : 0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        cl_int code = CL_SUCCESS;
        cl_mem image = clCreateImage(t->context, flags[i], &t->format->cl, &desc, NULL, &code);

        if (image && code == CL_SUCCESS)
            own_mem(t, image);
        EXPECT(t, code != CL_SUCCESS, "clCreateImage accepts %s",
               cl_image_format_name(t->format->cl));
        EXPECT(t, !image, "clCreateImage fails and yet gives an image");
    }
}

#define TEXTURES (TARGET_2D | TARGET_2D_ARRAY)
#define OBJECTS (TEXTURES | TARGET_RENDERBUFFER)
#define EVERY_DEPTH .targets = OBJECTS, .formats = FORMATS_ANY_DEPTH

static const struct test_desc tests[] = {
    {IMAGE_READ_TEST, EVERY_DEPTH},
    {IMAGE_WRITE_TEST, EVERY_DEPTH},
    {IMAGE_SAMPLED_TEST, EVERY_DEPTH},
    {IMAGE_COPY_TEST, EVERY_DEPTH},
    {IMAGE_UPDATE_TEST, EVERY_DEPTH},
    {IMAGE_RENDERED_TEST, EVERY_DEPTH},
    {IMAGE_MAPPING_TEST("DEPTH-07"), EVERY_DEPTH},
    {IMAGE_TRANSFER_TEST, .targets = OBJECTS, .formats = FORMATS_DEPTH},
    {IMAGE_FRAME_TEST, .targets = TARGET_2D, .formats = FORMATS_DEPTH},
    {IMAGE_LIMIT_TEST, .targets = TEXTURES, .formats = FORMATS_ANY_DEPTH},
    {ATTACHED_TEST, EVERY_DEPTH},
    {SCREEN_TEST, .targets = TARGET_2D, .formats = FORMATS_ANY_DEPTH},
    {RASTER_SCENE_TEST, EVERY_DEPTH},
    {RASTER_FACTS_TEST("DEPTH-08 DEPTH-07"), .targets = TEXTURES, .formats = FORMATS_ANY_DEPTH},
    {RASTER_REFUSED_TEST("DEPTH-09"), .targets = OBJECTS, .formats = FORMATS_DEPTH_STENCIL},
    {
        .name = "occlude",
        .summary = "GL's depth test uses the depth that a kernel wrote",
        .rules = "@write @share",
        EVERY_DEPTH,
        .run = occlude_run,
    },
    {
        .name = "convert",
        .summary = "Written 16-bit depth is rounded and saturated within the tolerance",
        .rules = "@write @share",
        .targets = OBJECTS,
        .formats = FORMATS_DEPTH,
        .spans = is_normalised,
        .run = convert_run,
    },
    {
        .name = "stencil",
        .summary = "Stencil stays as it was while kernels read or write depth",
        .rules = "DEPTH-06 @read @write",
        .variants = stencil_variants,
        .targets = OBJECTS,
        .formats = FORMATS_DEPTH_STENCIL,
        .run = stencil_run,
    },
    {
        .name = "create",
        .summary = "clCreateImage refuses depth-stencil formats",
        .rules = "DEPTH-10",
        .targets = TEXTURES,
        .formats = FORMATS_DEPTH_STENCIL,
        .needs = {.cl_extension = "cl_khr_gl_depth_images"},
        .run = create_run,
    },
};

TEST_MODULE("depth", tests);
