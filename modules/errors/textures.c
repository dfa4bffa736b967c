/* Targets, levels and textures that clCreateFromGLTexture must refuse. */
#include "cases.h"
#include "probe.h"

#include "common/redefine.h"

#include <limits.h>

#define TARGETS_WITH_IMAGES (TARGETS_MIPMAPPED | TARGET_RECTANGLE)

/* A driver may refuse any level above 0 with either of these. */
#define BAD_HIGHER_LEVEL CL_INVALID_MIP_LEVEL, CL_INVALID_OPERATION

/* Has the levels 0 to 3. */
static const struct extent cube_of_eight = {8, 8, 8};

const char *const level_faults[] = {"negative", "below_base", "above_max", "past_last", NULL};
const char *const incomplete_faults[] = {"missing_level", "level_size", "level_format", "cube_face",
                                         NULL};

static void for_each_target(struct test *t, unsigned bits,
                            void (*probe)(struct test *t, const struct target *target))
{
    size_t count;
    const struct target *targets = target_table(&count);

    for (size_t i = 0; i < count; i++) {
        if (targets[i].bit & bits && !why_unshareable(t, &targets[i], format_named("rgba8"))) {
            test_step(t, "%s", targets[i].name);
            probe(t, &targets[i]);
        }
    }
    expect_healthy(t, FROM_TEXTURE);
}

static struct request new_texture(struct test *t, GLenum target)
{
    return (struct request){
        FROM_TEXTURE, t->context, CL_MEM_READ_ONLY, new_gl_name(t, FROM_TEXTURE), target, 0};
}

static struct request new_chain(struct test *t, const struct target *target, int levels,
                                int base_level, bool immutable)
{
    return request_for(
        t, gl_surface(t, (struct surface_desc){target, format_named("rgba8"),
                                               size_for_target(target, cube_of_eight), levels,
                                               base_level, .immutable = immutable}));
}

/* Where the texture really has the target, no other error applies. */
static void refuse_matching_targets(struct test *t)
{
    struct request request = new_chain(t, target_named("cube_px"), 1, 0, false);

    request.target = GL_TEXTURE_CUBE_MAP;
    test_step(t, "GL_TEXTURE_CUBE_MAP");
    EXPECT_REFUSED(t, request, CL_INVALID_VALUE);
    if (test_gl_version(t) >= (test_gl_is_es(t) ? 32 : 40)) {
        struct target array = {.gl_target = GL_TEXTURE_CUBE_MAP_ARRAY,
                               .gl_binding = GL_TEXTURE_CUBE_MAP_ARRAY,
                               .axes = 3};

        request = new_texture(t, array.gl_target);
        set_texture_filter(&array, request.name, false);
        define_texture_image((struct image_spec){&array, request.name, .size = {8, 8, 6}});
        test_step(t, "GL_TEXTURE_CUBE_MAP_ARRAY");
        EXPECT_REFUSED(t, request, CL_INVALID_VALUE);
    }
    if (!test_gl_is_es(t) && !test_has_cl_extension(t, "cl_khr_gl_msaa_sharing")) {
        request = new_texture(t, GL_TEXTURE_2D_MULTISAMPLE);
        glBindTexture(request.target, request.name);
        glTexImage2DMultisample(request.target, 1, GL_RGBA8, 8, 8, GL_TRUE);
        glBindTexture(request.target, 0);
        test_step(t, "GL_TEXTURE_2D_MULTISAMPLE, without cl_khr_gl_msaa_sharing");
        EXPECT_REFUSED(t, request, CL_INVALID_VALUE);
    }
}

void texture_unlisted_target_run(struct test *t, void *state)
{
    /* The last three lie next to the cube faces, or share their low bits with a valid target. */
    static const GLenum targets[] = {GL_NONE,
                                     GL_RENDERBUFFER,
                                     GL_ARRAY_BUFFER,
                                     GL_PROXY_TEXTURE_2D,
                                     GL_TEXTURE_BINDING_CUBE_MAP,
                                     GL_PROXY_TEXTURE_CUBE_MAP,
                                     GL_TEXTURE_2D | 1U << 16};
    struct object_set list = small_surfaces(t, TARGET_2D | TARGET_CUBE);

    (void)state;
    refuse_matching_targets(t);
    for (size_t i = 0; i < 2 * COUNT_OF(targets); i++) {
        struct request request = request_for(t, list.surfaces[i % 2]);

        request.target = targets[i / 2];
        test_step(t, "target 0x%x", request.target);
        EXPECT_REFUSED(t, request, CL_INVALID_VALUE, CL_INVALID_GL_OBJECT);
    }
    expect_healthy(t, FROM_TEXTURE);
}

void texture_wrong_target_run(struct test *t, void *state)
{
    struct object_set list = small_surfaces(t, TARGETS_TEXTURE);

    (void)state;
    for (size_t i = 0; i < 2 * list.count * list.count; i++) {
        struct surface *surface = list.surfaces[i / list.count % list.count];
        const struct target *claimed = list.surfaces[i % list.count]->target;
        struct request request = request_for(t, surface);

        if (claimed->gl_binding == surface->target->gl_binding)
            continue;
        request.target = claimed->gl_target;
        test_step(t, "%s given as %s", surface->target->name, claimed->name);
        if (i < list.count * list.count)
            EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
        else
            expect_refused_while_shared(t, surface, request);
    }
    expect_healthy(t, FROM_TEXTURE);
}

/* A level that no texture can have is not defined either. */
static void refuse_negative(struct test *t, const struct target *target)
{
    struct request request =
        new_chain(t, target, target->bit == TARGET_RECTANGLE ? 1 : 4, 0, false);

    request.level = -1;
    EXPECT_REFUSED(t, request, CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT);
    request.level = INT_MIN;
    EXPECT_REFUSED(t, request, CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT);
}

static void refuse_below_base(struct test *t, const struct target *target)
{
    for (int immutable = 0; immutable < 2; immutable++) {
        struct request request = new_chain(t, target, 4, 1 + immutable, immutable);

        request.level = 0;
        EXPECT_REFUSED(t, request, CL_INVALID_MIP_LEVEL);
        request.level = 1;
        if (immutable)
            EXPECT_REFUSED(t, request, BAD_HIGHER_LEVEL);
    }
}

static void refuse_above_max(struct test *t, const struct target *target)
{
    for (int immutable = 0; immutable < 2; immutable++) {
        struct request request = new_chain(t, target, 4, 0, immutable);

        set_texture_parameter(target, request.name, GL_TEXTURE_MAX_LEVEL, 1);
        for (request.level = 2; request.level < 4; request.level++)
            EXPECT_REFUSED(t, request, BAD_HIGHER_LEVEL);
    }
}

static void refuse_past_last(struct test *t, const struct target *target)
{
    static const GLint beyond[] = {0, 1, 28, 252, 65532, INT_MAX - 4};
    int levels = target->bit == TARGET_RECTANGLE ? 1 : 4;

    for (size_t i = 0; i < COUNT_OF(beyond); i++) {
        struct request request = new_chain(t, target, levels, 0, i % 2);

        if (levels > 1)
            set_texture_parameter(target, request.name, GL_TEXTURE_MAX_LEVEL, 1000);
        request.level = levels + beyond[i];
        test_step(t, "%s, level %d", target->name, request.level);
        EXPECT_REFUSED(t, request, BAD_HIGHER_LEVEL, CL_INVALID_GL_OBJECT);
    }
}

void texture_level_run(struct test *t, void *state)
{
    static const struct {
        void (*probe)(struct test *t, const struct target *target);
        unsigned targets;
    } faults[] = {{refuse_negative, TARGETS_WITH_IMAGES},
                  {refuse_below_base, TARGETS_MIPMAPPED},
                  {refuse_above_max, TARGETS_MIPMAPPED},
                  {refuse_past_last, TARGETS_WITH_IMAGES}};
    void (*probe)(struct test *, const struct target *) = faults[t->variant].probe;

    (void)state;
    if (probe == refuse_negative && test_has_cl_extension(t, "cl_khr_mipmap_image"))
        test_skip(t, "the device lists cl_khr_mipmap_image, which allows a negative level");
    /* The specification takes the last level from OpenGL ES 2.0, which has neither setting. */
    if ((probe == refuse_below_base || probe == refuse_above_max) && test_gl_is_es(t))
        test_skip(t, "under OpenGL ES the base and maximum levels are no limits to sharing");
    for_each_target(t, faults[t->variant].targets, probe);
}

void texture_buffer_level_run(struct test *t, void *state)
{
    static const GLint levels[] = {1, 2, -1, 256, INT_MAX};
    struct request request = request_for(t, small_surfaces(t, TARGET_BUFFER).surfaces[0]);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        request.level = levels[i];
        test_step(t, "level %d", request.level);
        EXPECT_REFUSED(t, request, BAD_HIGHER_LEVEL, CL_INVALID_GL_OBJECT, CL_INVALID_VALUE);
    }
    expect_healthy(t, FROM_TEXTURE);
}

static void refuse_empty_buffer_texture(struct test *t)
{
    for (GLsizeiptr size = -1; size <= 0; size++) {
        struct request request = new_texture(t, GL_TEXTURE_BUFFER);
        GLuint buffer = size < 0 ? 0 : new_gl_name(t, FROM_BUFFER);

        if (buffer)
            define_buffer_store(buffer, size);
        glBindTexture(GL_TEXTURE_BUFFER, request.name);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, buffer);
        glBindTexture(GL_TEXTURE_BUFFER, 0);
        test_step(t, "a buffer texture with %s buffer", buffer ? "an empty" : "no");
        EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
    }
}

static void refuse_undefined(struct test *t, const struct target *target)
{
    static const struct extent sizes[] = {{0, 8, 8}, {8, 0, 8}};

    if (target->bit == TARGET_BUFFER) {
        refuse_empty_buffer_texture(t);
        return;
    }
    struct request request = new_texture(t, target->gl_target);

    set_texture_filter(target, request.name, false);
    test_step(t, "%s, with no image", target->name);
    EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
    for (size_t i = 0; i < COUNT_OF(sizes) && i < target->axes; i++) {
        struct extent size = target->bit == TARGET_CUBE ? (struct extent){0} : sizes[i];

        define_texture_image((struct image_spec){target, request.name, .size = size});
        test_step(t, "%s, with a %s of 0", target->name, i ? "height" : "width");
        EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
    }
    if (target->bit & TARGETS_MIPMAPPED) {
        request = new_chain(t, target, 1, 0, false);
        request.level = 1;
        test_step(t, "%s, complete without its level 1", target->name);
        EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT, BAD_HIGHER_LEVEL);
    }
}

void texture_undefined_run(struct test *t, void *state)
{
    (void)state;
    for_each_target(t, TARGETS_TEXTURE, refuse_undefined);
}

static void refuse_missing_level(struct test *t, const struct target *target)
{
    for (int levels = 1; levels < 4; levels += 2) {
        struct request request = new_chain(t, target, levels, 0, false);

        set_texture_filter(target, request.name, true);
        set_texture_parameter(target, request.name, GL_TEXTURE_MAX_LEVEL, 1000);
        test_step(t, "%s, with %d of 4 levels", target->name, levels);
        EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
    }
}

static void refuse_odd_level(struct test *t, const struct target *target, size_t side,
                             const char *format)
{
    struct request request = new_chain(t, target, 4, 0, false);
    struct extent size = {side, side, side};

    if (target->layered)
        *(target->axes == 2 ? &size.height : &size.depth) = cube_of_eight.depth;
    define_texture_image(
        (struct image_spec){target, request.name, size, 2, .format = format_named(format)});
    EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
}

static void refuse_level_size(struct test *t, const struct target *target)
{
    refuse_odd_level(t, target, 3, "rgba8");
}

static void refuse_level_format(struct test *t, const struct target *target)
{
    refuse_odd_level(t, target, 2, "rgba16f");
}

/* The face that is asked for is sound; the opposite one is missing, or of another size. */
static void refuse_cube_face(struct test *t, const struct target *target)
{
    struct target opposite = *target;
    GLenum index = target->gl_target - GL_TEXTURE_CUBE_MAP_POSITIVE_X;

    opposite.gl_target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + (index ^ 1);
    for (size_t side = 0; side <= 4; side += 4) {
        struct request request = new_chain(t, target, 1, 0, false);

        define_texture_image(
            (struct image_spec){&opposite, request.name, {side, side, 1}, .one_face = true});
        EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
    }
}

void texture_incomplete_run(struct test *t, void *state)
{
    static void (*const probes[])(struct test *, const struct target *) = {
        refuse_missing_level, refuse_level_size, refuse_level_format, refuse_cube_face};

    (void)state;
    for_each_target(t, probes[t->variant] == refuse_cube_face ? TARGET_CUBE : TARGETS_MIPMAPPED,
                    probes[t->variant]);
}

static struct request bordered_texture(struct test *t, const struct target *target)
{
    struct request request = new_texture(t, target->gl_target);
    GLint border = 0;

    set_texture_filter(target, request.name, false);
    define_texture_image((struct image_spec){target, request.name, {10, 10, 10}, .border = 1});
    glBindTexture(target->gl_binding, request.name);
    glGetTexLevelParameteriv(target->gl_target, 0, GL_TEXTURE_BORDER, &border);
    glBindTexture(target->gl_binding, 0);
    if (glGetError() != GL_NO_ERROR || border == 0)
        test_skip(t, "GL keeps no borders: GL_TEXTURE_BORDER is 0");
    return request;
}

static void refuse_border(struct test *t, const struct target *target)
{
    EXPECT_REFUSED(t, bordered_texture(t, target), CL_INVALID_OPERATION);
}

void texture_border_run(struct test *t, void *state)
{
    struct test *view =
        test_using_gl(t, gl_context_new(t, (struct gl_context_desc){.compatibility = true}));

    (void)state;
    bordered_texture(view, target_named("2d"));
    for_each_target(test_using_context(view, cl_context_new(view, view->gl)),
                    TARGET_1D | TARGET_2D | TARGET_3D | TARGET_CUBE, refuse_border);
}
