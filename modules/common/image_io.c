/* Whole images, each direction on its own. All of a case's shapes go in one acquire. */
#include "common/image_tests.h"

static bool is_large(const struct surface *surface)
{
    return texels_bytes(&surface->content) > LARGE_SURFACE_BYTES;
}

/* Every shape with the narrow flag, then the first few as read-write with the other storage. */
static void open_shapes(struct test *t, struct image_set *set, cl_mem_flags narrow,
                        void (*fill)(struct test *t, struct surface *surface))
{
    struct shape_list shapes = target_shapes(t);
    size_t copies = test_count(t, "read_write_shapes");
    cl_mem_flags wide = narrow == CL_MEM_READ_ONLY ? widest_access(t) : CL_MEM_READ_WRITE;

    for (size_t i = 0; i < shapes.count + copies && i < 2 * shapes.count; i++) {
        bool immutable = (i % shapes.count + i / shapes.count) % 2;

        image_set_add(
            t, set,
            gl_surface(t, (struct surface_desc){t->target, t->format, nth_shape(shapes, i),
                                                .immutable = immutable}));
        if (!is_large(set->surfaces[i]))
            fill(t, set->surfaces[i]);
    }
    glFinish();
    for (size_t i = 0; i < set->count; i++)
        share_surface(t, set->surfaces[i], i < shapes.count ? narrow : wide);
    /* The frame and limit tests fill large images before they share them. */
    for (size_t i = 0; i < set->count; i++)
        if (is_large(set->surfaces[i]))
            fill(t, set->surfaces[i]);
}

/* What a failure would be new evidence of: checks are settled in order, so the same shape has
 * already passed with the narrow flag, or in the first round. */
static const char *rule_at_stake(const struct surface *surface, size_t round, const char *first,
                                 const char *later)
{
    if (round > 0)
        return later;
    return surface->access == CL_MEM_READ_WRITE ? "TEX-12" : first;
}

void image_read_open(struct test *t, void *state)
{
    open_shapes(t, state, CL_MEM_READ_ONLY, gl_upload_new);
}

void image_read_run(struct test *t, void *state)
{
    struct image_set *set = state;
    const char *rule = rule_for_reading(t->target, t->format);

    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        test_step(t, "round %zu", round + 1);
        for (size_t i = 0; i < set->count && round > 0; i++)
            gl_upload_new(t, set->surfaces[i]);
        hand_to_cl(t, set->surfaces, set->count);
        for (size_t i = 0; i < set->count; i++) {
            test_rule(t, rule_at_stake(set->surfaces[i], round, rule, "SYNC-01"));
            kernel_check(t, set->surfaces[i]);
        }
        test_rule(t, rule);
        hand_to_gl(t, set->surfaces, set->count);
        settle_checks(t);
    }
    set->verified = true;
}

void image_write_open(struct test *t, void *state)
{
    skip_unless_writable(t);
    open_shapes(t, state, CL_MEM_WRITE_ONLY, gl_poison);
}

void image_write_run(struct test *t, void *state)
{
    struct image_set *set = state;
    const char *rule = rule_for_writing(t->target, t->format);

    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        test_step(t, "round %zu", round + 1);
        test_rule(t, rule);
        hand_to_cl(t, set->surfaces, set->count);
        for (size_t i = 0; i < set->count; i++)
            kernel_write_new(t, set->surfaces[i]);
        hand_to_gl(t, set->surfaces, set->count);
        for (size_t i = 0; i < set->count; i++) {
            test_rule(t, rule);
            test_rule_narrow(t, rule_at_stake(set->surfaces[i], round, rule, "SYNC-02"));
            gl_check(t, set->surfaces[i]);
        }
        settle_checks(t);
    }
    set->verified = true;
}

void image_sampled_run(struct test *t, void *state)
{
    struct shape_list shapes = target_shapes(t);
    struct surface *surfaces[2];

    (void)state;
    skip_unless_writable(t);
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        surfaces[i] = filled_surface(t, nth_shape(shapes, i), i % 2);
        share_surface(t, surfaces[i], i % 2 ? CL_MEM_READ_WRITE : CL_MEM_WRITE_ONLY);
    }
    /* The first round's sampling leaves old texels in GL's caches. */
    for (size_t round = 0; round < 2; round++) {
        test_step(t, "round %zu", round + 1);
        if (round > 0)
            test_rule_narrow(t, "SYNC-02");
        hand_to_cl(t, surfaces, COUNT_OF(surfaces));
        for (size_t i = 0; i < COUNT_OF(surfaces); i++)
            kernel_write_new(t, surfaces[i]);
        hand_to_gl(t, surfaces, COUNT_OF(surfaces));
        for (size_t i = 0; i < COUNT_OF(surfaces); i++)
            gl_check_sampled(t, surfaces[i]);
    }
}

void image_copy_run(struct test *t, void *state)
{
    struct shape_list shapes = target_shapes(t);
    struct surface *surfaces[4]; /* source, destination, source, destination */

    (void)state;
    skip_unless_writable(t);
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        cl_mem_flags narrow = i % 2 ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;

        surfaces[i] = filled_surface(t, nth_shape(shapes, i / 2), i == 1 || i == 2);
        share_surface(t, surfaces[i], i < 2 ? narrow : CL_MEM_READ_WRITE);
    }
    hand_to_cl(t, surfaces, COUNT_OF(surfaces));
    for (size_t i = 0; i < COUNT_OF(surfaces); i += 2)
        kernel_copy(t, surfaces[i + 1], surfaces[i]);
    hand_to_gl(t, surfaces, COUNT_OF(surfaces));
    for (size_t i = 0; i < COUNT_OF(surfaces); i++)
        gl_check(t, surfaces[i]);
}
