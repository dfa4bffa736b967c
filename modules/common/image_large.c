/* Images too large or too many to keep: one at a time, one way and then the other. */
#include "common/image_tests.h"

#include <stdio.h>

static void pass_rounds(struct test *t, struct extent size, size_t rounds)
{
    uint64_t mark = test_mark(t);
    bool writable = !why_unwritable(t, t->target, t->format);

    test_rule(t, rule_for_reading(t->target, t->format));
    struct surface *surface = filled_surface(t, size, test_random_below(t, 2));

    share_surface(t, surface, writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    for (size_t round = 0; round < rounds; round++) {
        if (round > 0) {
            test_rule(t, "SYNC-01");
            gl_upload_new(t, surface);
        }
        hand_to_cl(t, &surface, 1);
        kernel_check(t, surface);
        if (writable) {
            test_rule(t, rule_for_writing(t->target, t->format));
            if (round > 0)
                test_rule_narrow(t, "SYNC-02");
            kernel_write_new(t, surface);
        }
        hand_to_gl(t, &surface, 1);
        gl_check(t, surface);
    }
    test_unwind(t, mark);
}

static void pass_both_ways(struct test *t, struct extent size)
{
    pass_rounds(t, size, 1);
}

static void pass_shapes(struct test *t, const char *prefix, const char *suffix, size_t rounds)
{
    char key[64];

    snprintf(key, sizeof key, "%s%s", prefix, suffix);
    struct shape_list shapes = test_shapes(t, key, t->target);

    for (size_t i = 0; i < shapes.count; i++)
        pass_rounds(t, shapes.sizes[i], rounds);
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
