/* Images of sizes that the other tests leave out: one way and then the other. */
#include "common/image_tests.h"

#include <stdio.h>

#define TEXELS_TOGETHER 100000

/* The shapes go in one acquire, and are freed afterwards. */
static void pass_rounds(struct test *t, struct shape_list shapes, size_t rounds)
{
    uint64_t mark = test_mark(t);
    bool writable = !why_unwritable(t, t->target, t->format);
    struct object_set set = set_new(t, shapes.count);

    test_rule(t, rule_for_reading(t->target, t->format));
    for (size_t i = 0; i < set.count; i++)
        set.surfaces[i] = filled_surface(t, shapes.sizes[i], test_random_below(t, 2));
    for (size_t i = 0; i < set.count; i++)
        share_surface(t, set.surfaces[i], writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    for (size_t round = 0; round < rounds; round++) {
        if (round > 0) {
            test_rule(t, "SYNC-01");
            set_each(t, set, gl_upload_new);
        }
        hand_to_cl(t, set.surfaces, set.count);
        set_each(t, set, kernel_check);
        if (writable) {
            test_rule(t, rule_for_writing(t->target, t->format));
            if (round > 0)
                test_rule_narrow(t, "SYNC-02");
            set_each(t, set, kernel_write_new);
        }
        hand_to_gl(t, set.surfaces, set.count);
        set_each(t, set, gl_check);
    }
    test_unwind(t, mark);
}

static void pass_both_ways(struct test *t, struct extent size)
{
    pass_rounds(t, (struct shape_list){.sizes = &size, .count = 1}, 1);
}

/* Small shapes go together, since a hand-over takes longer than they do. */
static void pass_shapes(struct test *t, const char *prefix, const char *suffix, size_t rounds)
{
    char key[64];

    snprintf(key, sizeof key, "%s%s", prefix, suffix);
    struct shape_list shapes = test_shapes(t, key, t->target);

    for (size_t first = 0, end = 0; first < shapes.count; first = end) {
        size_t texels = extent_volume(shapes.sizes[end++]);

        while (end < shapes.count && texels + extent_volume(shapes.sizes[end]) <= TEXELS_TOGETHER)
            texels += extent_volume(shapes.sizes[end++]);
        pass_rounds(t, (struct shape_list){.sizes = shapes.sizes + first, .count = end - first},
                    rounds);
    }
}

void image_frame_run(struct test *t, void *state)
{
    (void)state;
    pass_shapes(t, "frame", "", 1);
}

void image_sweep_run(struct test *t, void *state)
{
    (void)state;
    pass_shapes(t, t->target->shapes, "_sweep", 1);
}

void image_large_run(struct test *t, void *state)
{
    (void)state;
    pass_shapes(t, t->target->shapes, "_large", test_count(t, "rounds"));
}

bool is_r8_or_rgba8(const struct target *target, const struct format *format)
{
    return (format->gl_internal == GL_R8 || format->gl_internal == GL_RGBA8) &&
           is_last_face_or_other(target, format);
}

bool is_last_face_or_other(const struct target *target, const struct format *format)
{
    (void)format;
    return target->bit != TARGET_CUBE || target->gl_target == GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

void image_limit_run(struct test *t, void *state)
{
    const char *reason = why_unshareable(t, t->target, t->format);

    (void)state;
    if (reason)
        test_skip(t, "%s", reason);
    struct extent limit = surface_limit(t, t->target);
    struct extent thin = {3, lesser(limit.height, 3), lesser(limit.depth, 2)};
    /* Only a buffer texture's limit is so far out that memory ends first. */
    size_t most_bytes = lesser(test_count(t, "limit_megabytes") << 20,
                               surface_limit(t, plain_buffer_target()).width);

    pass_both_ways(t,
                   (struct extent){lesser(limit.width, most_bytes / format_texel_bytes(t->format)),
                                   thin.height, thin.depth});
    if (t->target->axes >= 2)
        pass_both_ways(t, (struct extent){thin.width, limit.height, thin.depth});
    if (t->target->axes == 3)
        pass_both_ways(t, (struct extent){thin.width, thin.height, limit.depth});
}
