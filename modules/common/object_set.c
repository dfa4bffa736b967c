#include "common/object_set.h"

#define LAYERS 3
#define BATCH 16

const cl_mem_flags every_access[3] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE};

const char *const object_kind_names[] = {"buffer", "texture", "renderbuffer", "mixed", NULL};

struct object_set set_new(struct test *t, size_t count)
{
    return (struct object_set){test_alloc(t, count * sizeof(struct surface *)), count};
}

struct object_set set_part(struct object_set set, size_t first, size_t count)
{
    return (struct object_set){set.surfaces + first, count};
}

struct target_list {
    const struct target *targets[16];
    size_t count;
};

static struct target_list targets_of_kind(struct test *t, enum object_kind kind)
{
    const struct format *format = format_named("rgba32ui");
    struct target_list list = {{plain_buffer_target()}, 1};
    size_t table_count;
    const struct target *table = target_table(&table_count);
    unsigned wanted = TARGETS_TEXTURE | TARGET_RENDERBUFFER;

    if (kind == KIND_TEXTURE || kind == KIND_RENDERBUFFER)
        list.targets[0] = target_named(kind == KIND_TEXTURE ? "2d" : "renderbuffer");
    for (size_t i = 0; kind == KIND_MIXED && i < table_count; i++) {
        if (table[i].bit & wanted && !why_unshareable(t, &table[i], format) &&
            !why_unwritable(t, &table[i], format))
            list.targets[list.count++] = &table[i];
        wanted &= ~table[i].bit; /* one face stands for the cube */
    }
    return list;
}

size_t kind_count(struct test *t, enum object_kind kind)
{
    return targets_of_kind(t, kind).count;
}

static struct extent square_size(const struct target *target, size_t side)
{
    struct extent size = {side, target->axes >= 2 ? side : 1, target->axes == 3 ? LAYERS : 1};

    if (target == plain_buffer_target())
        size.width *= side * format_texel_bytes(format_named("rgba32ui"));
    if (target->bit == TARGET_BUFFER)
        size.width *= side;
    if (target->bit == TARGET_1D_ARRAY)
        size.height = LAYERS;
    return size;
}

static bool is_within(struct extent size, struct extent limit)
{
    return size.width <= limit.width && size.height <= limit.height;
}

size_t side_within_limits(struct test *t, enum object_kind kind, size_t side)
{
    struct target_list list = targets_of_kind(t, kind);
    const struct format *format = format_named("rgba32ui");

    for (size_t i = 0; i < list.count; i++) {
        const struct target *target = list.targets[i];

        if (why_unshareable(t, target, format))
            continue;
        struct extent limit = surface_limit(t, target);

        while (side > 1 && !is_within(square_size(target, side), limit))
            side--;
    }
    return side;
}

static struct surface *square_object(struct test *t, const struct target *target, size_t side)
{
    struct extent size = square_size(target, side);

    if (target == plain_buffer_target())
        return gl_buffer(t, size.width);
    return gl_surface(t, (struct surface_desc){
                             .target = target, .format = format_named("rgba32ui"), .size = size});
}

struct object_set set_of_kind(struct test *t, enum object_kind kind, size_t count, size_t side)
{
    struct target_list list = targets_of_kind(t, kind);
    struct object_set set = set_new(t, count);

    for (size_t i = 0; i < count; i++)
        set.surfaces[i] = square_object(t, list.targets[i % list.count], side);
    set_each(t, set, gl_upload_new);
    return set;
}

struct object_set shared_set(struct test *t, enum object_kind kind, size_t count, size_t side)
{
    struct object_set set = set_of_kind(t, kind, count, side);

    set_share(t, set, CL_MEM_READ_WRITE);
    return set;
}

struct object_set basic_set(struct test *t, size_t side)
{
    struct object_set set = set_new(t, KIND_MIXED);

    for (enum object_kind kind = KIND_BUFFER; kind < KIND_MIXED; kind++)
        set.surfaces[kind] =
            set_of_kind(t, test_has_images(t) ? kind : KIND_BUFFER, 1, side).surfaces[0];
    return set;
}

struct object_set shared_basic_set(struct test *t, size_t side)
{
    struct object_set set = basic_set(t, side);

    set_share(t, set, CL_MEM_READ_WRITE);
    return set;
}

void set_share(struct test *t, struct object_set set, cl_mem_flags access)
{
    glFinish();
    for (size_t i = 0; i < set.count; i++)
        share_surface(t, set.surfaces[i], access);
}

void set_each(struct test *t, struct object_set set,
              void (*action)(struct test *t, struct surface *surface))
{
    for (size_t i = 0; i < set.count; i++)
        action(t, set.surfaces[i]);
}

void kernel_write_new(struct test *t, struct surface *surface)
{
    surface_new_pattern(t, surface);
    kernel_write(t, surface);
}

void set_shuffle(struct test *t, struct object_set set)
{
    for (size_t i = set.count; i > 1; i--) {
        size_t other = test_random_below(t, i);
        struct surface *last = set.surfaces[i - 1];

        set.surfaces[i - 1] = set.surfaces[other];
        set.surfaces[other] = last;
    }
}

void use_as_allowed(struct test *t, struct surface *surface)
{
    if (surface->access != CL_MEM_WRITE_ONLY)
        kernel_check(t, surface);
    if (surface->access != CL_MEM_READ_ONLY)
        kernel_write_new(t, surface);
}

/* Each outstanding check takes transfer memory, which is slow to make. */
static void in_batches(struct test *t, struct object_set set,
                       void (*check)(struct test *t, struct surface *surface),
                       void (*then)(struct test *t, struct surface *surface))
{
    for (size_t first = 0; first < set.count; first += BATCH) {
        struct object_set batch =
            set_part(set, first, set.count - first < BATCH ? set.count - first : BATCH);

        set_each(t, batch, check);
        settle_checks(t);
        if (then)
            set_each(t, batch, then);
    }
}

void set_check_and_rewrite(struct test *t, struct object_set set)
{
    in_batches(t, set, kernel_check, kernel_write_new);
}

void set_gl_check(struct test *t, struct object_set set)
{
    in_batches(t, set, gl_check, NULL);
}

void set_pass_both_ways(struct test *t, struct object_set set)
{
    hand_to_cl(t, set.surfaces, set.count);
    set_check_and_rewrite(t, set);
    hand_to_gl(t, set.surfaces, set.count);
    set_gl_check(t, set);
}

void set_cycle(struct test *t, struct object_set set)
{
    test_rule(t, "SYNC-01");
    set_each(t, set, gl_upload_new);
    hand_to_cl(t, set.surfaces, set.count);
    set_check_and_rewrite(t, set);
    test_rule(t, "SYNC-02");
    hand_to_gl(t, set.surfaces, set.count);
    set_gl_check(t, set);
}
