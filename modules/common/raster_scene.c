/* Content as a renderer leaves it. GPUs store depth as planes and ranges, and only as many colours
 * of a pixel as its edges need; OpenCL has to see through both. */
#include "common/raster_tests.h"

#include <string.h>

#define TRIANGLES 9

struct triangle {
    GLfloat corners[3][3];
    union value colour[4];
};

struct sample_counts case_sample_counts(struct test *t)
{
    if (t->target->bit & TARGETS_MULTISAMPLE)
        return gl_sample_counts(t, t->target, t->format);
    return (struct sample_counts){.length = 1};
}

GLuint use_triangle_program(struct test *t, const struct format *format)
{
    const char *defines = !format_is_integer(format)          ? "OUTPUT=vec4"
                          : format->encoding == ENCODING_SINT ? "OUTPUT=ivec4 INTEGER"
                                                              : "OUTPUT=uvec4 INTEGER";
    GLuint program = load_gl_program(t, "triangle.vert", "triangle.frag", defines);

    glUseProgram(program);
    return program;
}

static GLfloat random_within(struct test *t, GLfloat bound)
{
    return bound * ((GLfloat)test_random_below(t, 1 << 20) / (1 << 19) - 1);
}

static void choose_triangles(struct test *t, const struct format *format,
                             struct triangle *triangles)
{
    struct texels colours = texels_new(t, format, (struct extent){TRIANGLES, 1, 1});

    texels_fill_pattern(&colours, test_random(t));
    for (size_t i = 0; i < TRIANGLES; i++) {
        /* Some corners lie outside the viewport, and none outside the depth range. */
        for (size_t corner = 0; corner < 3; corner++)
            for (size_t axis = 0; axis < 3; axis++)
                triangles[i].corners[corner][axis] = random_within(t, axis < 2 ? 1.5f : 0.99f);
        texels_decode(format, texel_at(&colours, (struct position){i, 0, 0}), 1,
                      triangles[i].colour);
    }
    test_release(t, colours.data);
}

static void draw_triangles(struct test *t, const struct surface *surface, size_t layer,
                           const struct triangle *triangles)
{
    GLuint program = use_triangle_program(t, surface->format);

    gl_begin_drawing(t, surface, layer);
    glEnable(GL_DEPTH_TEST);
    for (size_t i = 0; i < TRIANGLES; i++) {
        glUniform3fv(glGetUniformLocation(program, "corners"), 3, &triangles[i].corners[0][0]);
        glUniform4uiv(glGetUniformLocation(program, "words"), 1, &triangles[i].colour[0].u);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_DEPTH_TEST);
    gl_end_drawing(t);
}

static void clear_both(struct test *t, struct surface *surface, struct surface *twin)
{
    const union value far[4] = {{.f = 1}};
    struct texels first = {surface->format, {1, 1, 1}, surface->content.data};

    if (format_is_depth(surface->format))
        texels_encode(surface->format, far, 1, first.data);
    else
        texels_fill_pattern(&first, test_random(t));
    memcpy(twin->content.data, first.data, texels_bytes(&first));
    gl_clear(t, surface);
    gl_clear(t, twin);
}

void draw_scene(struct test *t, struct surface *surface, struct surface *twin, bool clear)
{
    settle_checks(t);
    if (clear)
        clear_both(t, surface, twin);
    for (size_t layer = 0; layer < surface->size.depth; layer++) {
        struct triangle triangles[TRIANGLES];

        choose_triangles(t, surface->format, triangles);
        draw_triangles(t, twin, layer, triangles);
        draw_triangles(t, surface, layer, triangles);
    }
    setup_gl(t, "drawing triangles");
    gl_download(t, twin);
    memcpy(surface->content.data, twin->content.data, texels_bytes(&twin->content));
}

/* A scene from before sharing, more triangles over it, and then a new scene. */
static void read_frames(struct test *t, struct surface_desc desc)
{
    uint64_t mark = test_mark(t);
    struct surface *surface = gl_surface(t, desc), *twin = gl_twin(t, surface);

    test_rule(t, rule_for_reading(t->target, t->format));
    for (size_t frame = 0; frame < 3; frame++) {
        test_step(t, "frame %zu", frame + 1);
        draw_scene(t, surface, twin, frame != 1);
        if (frame == 0)
            share_surface(t, surface, CL_MEM_READ_ONLY);
        else
            test_rule_narrow(t, "SYNC-01");
        hand_to_cl(t, &surface, 1);
        kernel_check(t, surface);
        hand_to_gl(t, &surface, 1);
    }
    gl_check(t, surface);
    test_unwind(t, mark);
}

void raster_scene_run(struct test *t, void *state)
{
    struct shape_list shapes = test_shapes(t, "scene", t->target);
    struct sample_counts samples = case_sample_counts(t);

    (void)state;
    for (size_t s = 0; s < samples.length; s++)
        for (size_t i = 0; i < shapes.count; i++)
            read_frames(t, (struct surface_desc){t->target, t->format, shapes.sizes[i],
                                                 .immutable = (i + s) % 2,
                                                 .samples = samples.counts[s]});
}
