/* Hundreds of unlike objects in one list. A driver that applies one object's format, size or
 * direction to its neighbour, or stops at some length, shows here. */
#include "multiformat.h"

static void add_target(struct test *t, struct image_set *crowd, const struct target *target)
{
    size_t count;
    const struct format *formats = format_table(&count);

    for (const struct format *format = formats; format < formats + count; format++) {
        bool writable = !why_unwritable(t, target, format) && format->encoding != ENCODING_SRGB;
        const cl_mem_flags flags[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE};
        struct surface *surface = shared_if_possible(t, target, format, mixed_size(t, target),
                                                     flags[writable ? test_random_below(t, 3) : 0]);

        if (surface)
            crowd->surfaces[crowd->count++] = surface;
    }
}

static struct image_set gather_crowd(struct test *t)
{
    size_t target_count, format_count;
    const struct target *targets = target_table(&target_count);

    format_table(&format_count);
    struct image_set crowd = {
        .surfaces = test_alloc(t, target_count * (format_count + 1) * sizeof *crowd.surfaces)};

    for (size_t i = 0; i < target_count; i++) {
        struct surface *buffer = gl_buffer(t, 1 + test_random_below(t, 1000));

        gl_upload_new(t, buffer);
        share_surface(t, buffer, CL_MEM_READ_WRITE);
        crowd.surfaces[crowd.count++] = buffer;
        if (!(targets[i].bit & TARGETS_MULTISAMPLE))
            add_target(t, &crowd, &targets[i]);
    }
    EXPECT(t, crowd.count > target_count, "no image of any format could be shared");
    return crowd;
}

static void shuffle(struct test *t, struct image_set *crowd)
{
    for (size_t i = crowd->count; i > 1; i--) {
        size_t other = test_random_below(t, i);
        struct surface *last = crowd->surfaces[i - 1];

        crowd->surfaces[i - 1] = crowd->surfaces[other];
        crowd->surfaces[other] = last;
    }
}

static void use(struct test *t, struct surface *surface)
{
    if (surface->access != CL_MEM_WRITE_ONLY)
        kernel_check(t, surface);
    if (surface->access != CL_MEM_READ_ONLY) {
        surface_new_pattern(t, surface);
        kernel_write(t, surface);
    }
}

void crowd_run(struct test *t, void *state)
{
    struct image_set crowd = gather_crowd(t);

    (void)state;
    for (size_t round = 0; round < 2; round++) {
        test_step(t, "round %zu, among %zu objects", round + 1, crowd.count);
        /* What GL stored before sharing may have arrived without any acquire. */
        for (size_t i = 0; i < crowd.count && round > 0; i++)
            gl_upload_new(t, crowd.surfaces[i]);
        shuffle(t, &crowd);
        hand_to_cl(t, crowd.surfaces, crowd.count);
        for (size_t i = 0; i < crowd.count; i++)
            use(t, crowd.surfaces[i]);
        shuffle(t, &crowd);
        hand_to_gl(t, crowd.surfaces, crowd.count);
        for (size_t i = 0; i < crowd.count; i++)
            gl_check(t, crowd.surfaces[i]);
    }
}
