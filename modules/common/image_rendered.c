/* Content that GL cleared or drew. GPUs keep such images compressed, or only note the colour, and
 * have to resolve that for OpenCL. */
#include "common/image_tests.h"

#include <string.h>

enum way {
    WAY_CLEAR_TO_ZERO,
    WAY_DRAW,
    WAY_CLEAR,
    WAY_UPLOAD,
    WAY_COUNT
};

static const char *const way_names[] = {"a clear to zero", "a draw", "a clear", "an upload"};

/* How GL rounds what it draws is outside OpenCL's rules, so the same goes to an unshared twin, and
 * that is read back. Reading the surface itself would resolve it and hide the fault. */
static void store(struct test *t, struct surface *surface, struct surface *twin, enum way way)
{
    void (*render)(struct test *, struct surface *) = way == WAY_DRAW ? gl_draw : gl_clear;
    size_t bytes = texels_bytes(&surface->content);

    surface_new_pattern(t, surface);
    if (way == WAY_UPLOAD) {
        gl_upload(t, surface);
        return;
    }
    if (way == WAY_CLEAR_TO_ZERO)
        memset(surface->content.data, 0, bytes);
    memcpy(twin->content.data, surface->content.data, bytes);
    render(t, twin);
    render(t, surface);
    gl_download(t, twin);
    memcpy(surface->content.data, twin->content.data, bytes);
}

void image_rendered_run(struct test *t, void *state)
{
    struct shape_list shapes = target_shapes(t);
    struct surface *surfaces[3], *twins[3];

    (void)state;
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        struct surface_desc desc = {t->target, t->format, nth_shape(shapes, i == 2 ? 1 : i),
                                    .immutable = i % 2};

        surfaces[i] = gl_surface(t, desc);
        twins[i] = i == 2 ? twins[1] : gl_surface(t, desc);
        if (!gl_can_render(t, twins[i]))
            test_skip(t, "GL cannot render to %s", t->format->name);
        /* The first is shared before GL has stored anything in it. */
        if (i > 0)
            store(t, surfaces[i], twins[i], (enum way)i);
        glFinish();
        share_surface(t, surfaces[i], i % 2 ? widest_access(t) : CL_MEM_READ_ONLY);
    }
    for (size_t round = 0; round < WAY_COUNT; round++) {
        for (size_t i = 0; i < COUNT_OF(surfaces); i++)
            if (round > 0 || i == 0)
                store(t, surfaces[i], twins[i], (enum way)((i + round) % WAY_COUNT));
        hand_to_cl(t, surfaces, COUNT_OF(surfaces));
        for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
            test_rule(t, round == 0 && i > 0 ? rule_for_reading(t->target, t->format) : "SYNC-01");
            test_step(t, "round %zu, after %s", round + 1, way_names[(i + round) % WAY_COUNT]);
            kernel_check(t, surfaces[i]);
        }
        hand_to_gl(t, surfaces, COUNT_OF(surfaces));
    }
}

static void rewrite_box(struct test *t, struct surface *surface, struct texels *fresh)
{
    struct region box = test_random_region(t, surface->size);

    texels_fill_pattern(fresh, test_random(t));
    texels_copy(&surface->content, box.origin, fresh, box);
    kernel_write_region(t, surface, box);
}

void image_update_run(struct test *t, void *state)
{
    struct shape_list shapes = target_shapes(t);
    struct surface *surfaces[2], *twins[2];

    (void)state;
    skip_unless_writable(t);
    test_rule(t, rule_for_writing(t->target, t->format));
    test_rule_narrow(t, "TEX-12");
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        surfaces[i] = filled_surface(t, nth_shape(shapes, i), i % 2);
        twins[i] = filled_surface(t, nth_shape(shapes, i), i % 2);
        share_surface(t, surfaces[i], CL_MEM_READ_WRITE);
    }
    bool renderable = gl_can_render(t, twins[0]);

    for (enum way way = renderable ? WAY_DRAW : WAY_UPLOAD; way < WAY_COUNT; way++) {
        test_step(t, "after %s", way_names[way]);
        for (size_t i = 0; i < COUNT_OF(surfaces); i++)
            store(t, surfaces[i], twins[i], way);
        hand_to_cl(t, surfaces, COUNT_OF(surfaces));
        for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
            rewrite_box(t, surfaces[i], &twins[i]->content);
            kernel_check(t, surfaces[i]);
        }
        hand_to_gl(t, surfaces, COUNT_OF(surfaces));
        for (size_t i = 0; i < COUNT_OF(surfaces); i++)
            gl_check(t, surfaces[i]);
    }
}
