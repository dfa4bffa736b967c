/* Images too large to keep several of: one at a time, one way and then the other. */
#include "common/image_tests.h"

static void pass_both_ways(struct test *t, struct extent size)
{
    uint64_t mark = test_mark(t);
    bool writable = !why_unwritable(t, t->target, t->format);

    test_rule(t, rule_for_reading(t->target, t->format));
    struct surface *surface = filled_surface(t, size, test_random_below(t, 2));

    share_surface(t, surface, writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    hand_to_cl(t, &surface, 1);
    kernel_check(t, surface);
    if (writable) {
        test_rule(t, rule_for_writing(t->target, t->format));
        surface_new_pattern(t, surface);
        kernel_write(t, surface);
    }
    hand_to_gl(t, &surface, 1);
    gl_check(t, surface);
    test_unwind(t, mark);
}

void image_frame_run(struct test *t, void *state)
{
    struct shape_list shapes = test_shapes(t, "frame", t->target);

    (void)state;
    for (size_t i = 0; i < shapes.count; i++)
        pass_both_ways(t, shapes.sizes[i]);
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
