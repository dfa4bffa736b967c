/* Mip levels and cube faces: each is shared apart from the rest of its texture. */
#include "levels.h"

#include "common/exchange.h"
#include "common/image_tests.h"
#include "common/redefine.h"

struct chain {
    struct surface **parts; /* every level from the base on, of every face */
    size_t count;
    int levels;
};

static struct surface_desc full_chain(struct test *t, struct extent size, int base_level)
{
    int levels = full_chain_length(t->target, size);

    return (struct surface_desc){t->target,
                                 t->format,
                                 size,
                                 levels,
                                 base_level < levels ? base_level : levels - 1,
                                 .immutable = test_random_below(t, 2)};
}

static struct chain filled_chain(struct test *t, struct surface_desc desc)
{
    struct chain chain = {.levels = desc.levels};
    size_t target_count;
    const struct target *targets = target_table(&target_count);
    struct surface *base = gl_surface(t, desc);
    int base_level = desc.base_level;

    /* Levels below the base need not exist, as in a texture that is streamed in from its tail. */
    if (base_level > 0 && !base->immutable && !test_gl_is_es(t))
        define_texture_image((struct image_spec){t->target, base->name, .format = t->format});
    chain.parts = test_alloc(t, 6 * (size_t)chain.levels * sizeof *chain.parts);
    for (size_t i = 0; i < target_count; i++) {
        for (int level = base_level; level < chain.levels && targets[i].bit == t->target->bit;
             level++) {
            chain.parts[chain.count] = gl_sibling(t, base, &targets[i], level);
            gl_upload_new(t, chain.parts[chain.count++]);
        }
    }
    glFinish();
    return chain;
}

/* False if the driver refuses a level above 0, as it may. */
static bool share_level(struct test *t, struct surface *part, cl_mem_flags access)
{
    if (part->level == 0) {
        test_rule(t, rule_for_sharing(part->target, part->format));
        share_surface(t, part, access);
        return true;
    }
    test_rule(t, "TEX-15");
    cl_int code = try_share_surface(t, part, access);

    if (code != CL_SUCCESS)
        test_warn(t, "a level above 0 is refused with %s", cl_error_name(code));
    return code == CL_SUCCESS;
}

static bool rewrite_level(struct test *t, struct surface *part)
{
    bool writable = !why_unwritable(t, t->target, t->format);

    if (!share_level(t, part, writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY))
        return false;
    test_rule(t, part->level > 0 ? "TEX-16" : rule_for_reading(t->target, t->format));
    hand_to_cl(t, &part, 1);
    kernel_check(t, part);
    if (writable)
        kernel_write_new(t, part);
    hand_to_gl(t, &part, 1);
    gl_check(t, part);
    settle_checks(t);
    unshare_surface(t, part);
    return true;
}

static void rewrite_some_levels(struct test *t, struct chain chain)
{
    int base_level = chain.parts[0]->level;
    int seeded = (int)test_random_below(t, (size_t)chain.levels);

    for (size_t i = 0; i < chain.count; i++) {
        struct surface *part = chain.parts[i];
        bool chosen = part->level <= base_level + 1 || part->level == seeded ||
                      part->level == chain.levels - 1;

        if (part->target != t->target || !chosen)
            continue;
        if (!rewrite_level(t, part))
            break;
        /* Before the next level is rewritten in its turn, which could hide the harm. */
        test_rule(t, "TEX-09");
        if (i + 1 < chain.count)
            gl_check(t, chain.parts[i + 1]);
    }
    test_rule(t, "TEX-09");
    for (size_t i = 0; i < chain.count; i++)
        gl_check(t, chain.parts[i]);
}

/* Two ways to be complete under a mipmap filter without the smallest levels: GL_TEXTURE_MAX_LEVEL,
 * and immutable storage alone. The specification goes by OpenGL ES 2.0, which has neither. */
static void rewrite_short_chains(struct test *t)
{
    struct surface_desc desc = full_chain(t, nth_shape(target_shapes(t), 0), 0);

    if (desc.levels <= 2 || test_gl_is_es(t))
        return;
    for (desc.levels = 2; desc.levels > 0; desc.levels--) {
        desc.immutable = desc.levels == 1;
        struct chain chain = filled_chain(t, desc);

        test_step(t, "in a chain that ends with level %d", desc.levels - 1);
        if (chain.parts[0]->immutable)
            set_texture_filter(t->target, chain.parts[0]->name, true);
        glFinish();
        rewrite_some_levels(t, chain);
    }
}

static void rewrite_full_chain(struct test *t, struct shape_list shapes, int base_level)
{
    rewrite_some_levels(t, filled_chain(t, full_chain(t, nth_shape(shapes, 0), base_level)));
}

void levels_run(struct test *t, void *state)
{
    (void)state;
    rewrite_full_chain(t, target_shapes(t), 0);
    if (!is_rgba8(t->format))
        return;
    /* Here the levels above 0 are large enough to be tiled. */
    if (t->target->bit == TARGET_2D)
        rewrite_full_chain(t, test_shapes(t, "screen", t->target), 0);
    rewrite_short_chains(t);
}

void base_level_run(struct test *t, void *state)
{
    (void)state;
    rewrite_full_chain(t, target_shapes(t), 2);
}

static void pass_parts(struct test *t, struct surface *const *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gl_upload_new(t, parts[i]);
    hand_to_cl(t, parts, count);
    for (size_t i = 0; i < count; i++)
        use_as_allowed(t, parts[i]);
    hand_to_gl(t, parts, count);
    for (size_t i = 0; i < count; i++)
        gl_check(t, parts[i]);
    settle_checks(t);
}

static const size_t corner[3] = {0, 0, 0};

/* A row of the first part goes to the second level, and to the last level of the last face. */
static void copy_within_texture(struct test *t, struct chain chain)
{
    struct surface *parts[] = {chain.parts[0], chain.parts[1], chain.parts[chain.count - 1]};
    size_t count = chain.count > 2 ? 3 : 2;

    hand_to_cl(t, parts, count);
    for (size_t i = 1; i < count; i++) {
        const size_t row[3] = {parts[i]->size.width, 1, 1};

        /* A write-only part need not keep the rest, and RGBA8 may have either order. */
        if (parts[i]->access == CL_MEM_WRITE_ONLY)
            kernel_write_new(t, parts[i]);
        if (reported_format(t, parts[i]).image_channel_order !=
            reported_format(t, parts[0]).image_channel_order)
            continue;
        texels_copy(&parts[i]->content, (struct position){0}, &parts[0]->content,
                    (struct region){.size = {row[0], 1, 1}});
        CHECK_CL(t, clEnqueueCopyImage(t->queue, parts[0]->mem, parts[i]->mem, corner, corner, row,
                                       0, NULL, NULL));
    }
    test_rule(t, "TEX-16");
    const size_t too_wide[3] = {parts[1]->size.width + 1, 1, 1};
    void *host = test_alloc(t, too_wide[0] * format_texel_bytes(t->format));

    EXPECT_CL(t,
              clEnqueueReadImage(t->queue, parts[1]->mem, CL_TRUE, corner, too_wide, 0, 0, host, 0,
                                 NULL, NULL),
              CL_INVALID_VALUE);
    test_rule(t, "TEX-14");
    hand_to_gl(t, parts, count);
    set_gl_check(t, (struct object_set){parts, count});
}

void chain_run(struct test *t, void *state)
{
    const char *key = t->target->bit == TARGET_CUBE ? "cube" : "chain";
    struct chain chain =
        filled_chain(t, full_chain(t, nth_shape(test_shapes(t, key, t->target), 0), 0));
    bool writable = !why_unwritable(t, t->target, t->format);

    (void)state;
    for (size_t i = 0; i < chain.count; i++)
        if (!share_level(t, chain.parts[i], writable ? every_access[i % 3] : CL_MEM_READ_ONLY))
            return;
    test_rule(t, "TEX-16");
    for (size_t i = 0; i < 2 * chain.count; i++)
        pass_parts(t, &chain.parts[i % chain.count], 1);
    test_rule(t, "ACQ-01");
    test_step(t, "in one list");
    pass_parts(t, chain.parts, chain.count);
    test_rule(t, "TEX-14");
    test_step(t, "by commands");
    for (size_t i = 0; i < chain.count; i++)
        if (chain.parts[i]->access == CL_MEM_READ_WRITE)
            exchange_by_commands(t, chain.parts[i]);
    test_step(t, "with two levels in a command, or a box beyond a level");
    if (chain.levels > 1)
        copy_within_texture(t, chain);
}
