/* Hundreds of unlike objects in one list. A driver that applies one object's format, size or
 * direction to its neighbour, or stops at some length, shows here. */
#include "multiformat.h"

static bool joins_crowd(const struct target *target, const struct format *format)
{
    /* GL need offer no samples for most formats, and takes long to draw each. */
    if (target->bit & TARGETS_MULTISAMPLE)
        return is_rgba8(format);
    /* A renderbuffer with stencil is optional. */
    if (format->groups & FORMATS_DEPTH_STENCIL)
        return target->bit != TARGET_RENDERBUFFER;
    return format->groups & (FORMATS_COLOR | FORMATS_DEPTH);
}

static void add_target(struct test *t, struct object_set *crowd, const struct target *target)
{
    size_t count;
    const struct format *formats = format_table(&count);

    for (const struct format *format = formats; format < formats + count; format++) {
        if (!joins_crowd(target, format))
            continue;
        bool writable = !why_unwritable(t, target, format) && format->encoding != ENCODING_SRGB &&
                        !(format->groups & FORMATS_DEPTH_STENCIL);
        struct surface *surface =
            shared_if_possible(t, target, format, mixed_size(t, target),
                               every_access[writable ? test_random_below(t, 3) : 0]);

        if (surface)
            crowd->surfaces[crowd->count++] = surface;
    }
}

static struct object_set gather_crowd(struct test *t)
{
    size_t target_count, format_count;
    const struct target *targets = target_table(&target_count);

    format_table(&format_count);
    skip_unless_room(t, target_named("3d"), target_count * format_count);
    struct object_set crowd = {
        .surfaces = test_alloc(t, target_count * (format_count + 1) * sizeof *crowd.surfaces)};

    for (size_t i = 0; i < target_count; i++) {
        struct surface *buffer = gl_buffer(t, 1 + test_random_below(t, 1000));

        gl_upload_new(t, buffer);
        share_surface(t, buffer, CL_MEM_READ_WRITE);
        crowd.surfaces[crowd.count++] = buffer;
        add_target(t, &crowd, &targets[i]);
    }
    EXPECT(t, crowd.count > target_count, "no image of any format could be shared");
    return crowd;
}

void crowd_run(struct test *t, void *state)
{
    struct object_set crowd = gather_crowd(t);

    (void)state;
    for (size_t round = 0; round < 2; round++) {
        test_step(t, "round %zu, among %zu objects", round + 1, crowd.count);
        /* What GL stored before sharing may have arrived without any acquire. */
        for (size_t i = 0; i < crowd.count && round > 0; i++)
            gl_upload_new(t, crowd.surfaces[i]);
        set_shuffle(t, crowd);
        hand_to_cl(t, crowd.surfaces, crowd.count);
        set_each(t, crowd, use_as_allowed);
        set_shuffle(t, crowd);
        hand_to_gl(t, crowd.surfaces, crowd.count);
        set_each(t, crowd, gl_check);
    }
}
