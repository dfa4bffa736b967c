/* Whole buffers and ranges of them, each direction on its own. */
#include "buffer_tests.h"

#include <string.h>

#define QUEUES 4
#define RANGE_TURNS 5

struct surface *filled_buffer(struct test *t, size_t bytes)
{
    struct surface *buffer = gl_buffer(t, bytes);

    gl_upload_new(t, buffer);
    return buffer;
}

struct object_set sized_buffers(struct test *t, const char *key)
{
    struct shape_list shapes = test_shapes(t, key, plain_buffer_target());
    struct object_set set = set_new(t, shapes.count);

    for (size_t i = 0; i < set.count; i++)
        set.surfaces[i] = gl_buffer(t, shapes.sizes[i].width);
    return set;
}

struct surface *buffer_part(struct test *t, const struct surface *buffer, size_t offset,
                            size_t bytes)
{
    struct surface *part = test_alloc(t, sizeof *part);

    *part = *buffer;
    part->offset += offset;
    part->size.width = part->content.size.width = bytes;
    part->content.data += offset;
    return part;
}

struct region pick_range(struct test *t, const struct surface *buffer, size_t turn)
{
    struct region range = test_random_region(t, buffer->size);
    size_t bytes = buffer->size.width;

    if (turn % RANGE_TURNS == 1 || turn % RANGE_TURNS == 4)
        range.size.width = 1;
    if (turn % RANGE_TURNS == 2)
        range.origin.x = 0;
    if (turn % RANGE_TURNS >= 3)
        range.origin.x = bytes - range.size.width;
    return range;
}

void renew_range(struct test *t, struct surface *buffer, struct region range)
{
    unsigned char *byte = texel_at(&buffer->content, range.origin);
    size_t step = 1 + test_random_below(t, 255); /* every byte changes */

    settle_checks(t);
    for (size_t i = 0; i < range.size.width; i++)
        byte[i] = (unsigned char)(byte[i] + step);
}

void share_buffers(struct test *t, struct object_set set, cl_mem_flags access)
{
    cl_mem_flags other = access == CL_MEM_READ_WRITE ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;

    glFinish();
    for (size_t i = 0; i < set.count; i++) {
        struct surface *buffer = set.surfaces[i], retry = *buffer;
        cl_int code = try_share_surface(t, buffer, access);

        if (code != CL_SUCCESS) {
            test_rule(t, try_share_surface(t, &retry, other) == CL_SUCCESS ? "BUF-03" : "BUF-01");
            test_step(t, "%s", surface_label(t, buffer));
            check_cl(t, code, sharing_call_name(buffer));
        }
    }
}

void begin_round(struct test *t, size_t round, const char *first_rule, const char *later)
{
    test_step(t, "round %zu", round + 1);
    test_rule(t, round == 0 ? first_rule : later);
}

void read_run(struct test *t, void *state)
{
    struct object_set set = sized_buffers(t, "buffer");

    (void)state;
    set_each(t, set, gl_upload_new);
    share_buffers(t, set, t->variant == 0 ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE);
    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        begin_round(t, round, "BUF-01", "SYNC-01");
        if (round > 0)
            set_each(t, set, gl_upload_new);
        hand_to_cl(t, set.surfaces, set.count);
        set_each(t, set, kernel_check);
        hand_to_gl(t, set.surfaces, set.count);
    }
    test_step(t, "after kernels have only read");
    test_rule(t, "BUF-03");
    set_each(t, set, gl_check);
}

void write_rounds(struct test *t, struct object_set set, cl_mem_flags access,
                  void (*check)(struct test *t, struct surface *buffer))
{
    set_each(t, set, gl_poison);
    share_buffers(t, set, access);
    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        begin_round(t, round, "BUF-02", "SYNC-02");
        hand_to_cl(t, set.surfaces, set.count);
        set_each(t, set, kernel_write_new);
        hand_to_gl(t, set.surfaces, set.count);
        set_each(t, set, check);
    }
}

void write_run(struct test *t, void *state)
{
    (void)state;
    write_rounds(t, sized_buffers(t, "buffer"),
                 t->variant == 0 ? CL_MEM_WRITE_ONLY : CL_MEM_READ_WRITE, gl_check);
}

static void gl_rewrite_range(struct test *t, struct surface *buffer, size_t turn)
{
    struct region range = pick_range(t, buffer, turn);

    renew_range(t, buffer, range);
    gl_upload(t, buffer_part(t, buffer, range.origin.x, range.size.width));
}

static void kernels_rewrite_ranges(struct test *t, struct object_set set, size_t turn)
{
    for (size_t i = 0; i < set.count; i++) {
        struct region range = pick_range(t, set.surfaces[i], turn);

        renew_range(t, set.surfaces[i], range);
        kernel_write_region(t, set.surfaces[i], range);
    }
}

/* A driver may treat a store of one repeated byte as cleared, and not copy it. */
static void pass_uniform_bytes(struct test *t, struct object_set set, int from_gl, int from_cl)
{
    settle_checks(t);
    test_step(t, "bytes of 0x%02x from GL, then 0x%02x from a kernel", from_gl, from_cl);
    for (size_t i = 0; i < set.count; i++)
        memset(set.surfaces[i]->content.data, from_gl, set.surfaces[i]->size.width);
    set_each(t, set, gl_upload);
    hand_to_cl(t, set.surfaces, set.count);
    set_each(t, set, kernel_check);
    settle_checks(t);
    for (size_t i = 0; i < set.count; i++)
        memset(set.surfaces[i]->content.data, from_cl, set.surfaces[i]->size.width);
    set_each(t, set, kernel_write);
    hand_to_gl(t, set.surfaces, set.count);
    set_each(t, set, gl_check);
}

void update_run(struct test *t, void *state)
{
    struct object_set set = sized_buffers(t, "buffer_few");

    (void)state;
    set_each(t, set, gl_upload_new);
    share_buffers(t, set, CL_MEM_READ_WRITE);
    for (size_t turn = 0; turn <= RANGE_TURNS; turn++) {
        begin_round(t, turn, "BUF-03", "SYNC-01");
        for (size_t i = 0; i < set.count; i++)
            gl_rewrite_range(t, set.surfaces[i], turn);
        hand_to_cl(t, set.surfaces, set.count);
        set_each(t, set, kernel_check);
        test_rule(t, "BUF-03");
        kernels_rewrite_ranges(t, set, turn + 2);
        hand_to_gl(t, set.surfaces, set.count);
        set_each(t, set, gl_check);
    }
    pass_uniform_bytes(t, set, 0x00, 0xff);
    pass_uniform_bytes(t, set, 0xff, 0x00);
    pass_uniform_bytes(t, set, 0x55, 0x00);
    pass_uniform_bytes(t, set, 0x00, 0x55);
}

void write_only_part_run(struct test *t, void *state)
{
    struct object_set set = sized_buffers(t, "buffer_few");
    struct object_set parts = set_new(t, set.count);

    (void)state;
    set_each(t, set, gl_upload_new);
    share_buffers(t, set, CL_MEM_WRITE_ONLY);
    hand_to_cl(t, set.surfaces, set.count);
    for (size_t i = 0; i < set.count; i++) {
        struct region range = pick_range(t, set.surfaces[i], i);

        renew_range(t, set.surfaces[i], range);
        kernel_write_region(t, set.surfaces[i], range);
        parts.surfaces[i] = buffer_part(t, set.surfaces[i], range.origin.x, range.size.width);
    }
    hand_to_gl(t, set.surfaces, set.count);
    set_each(t, parts, gl_check);
    /* The specification does not say whether a write-only object keeps what it held. */
    test_rule_disputed(t, "BUF-03");
    set_each(t, set, gl_check);
}

void copy_run(struct test *t, void *state)
{
    struct object_set sources = sized_buffers(t, "buffer_few");

    (void)state;
    set_each(t, sources, gl_upload_new);
    share_buffers(t, sources, CL_MEM_READ_ONLY);
    for (size_t i = 0; i < sources.count; i++) {
        struct surface *pair[] = {filled_buffer(t, sources.surfaces[i]->size.width),
                                  sources.surfaces[i]};

        share_buffers(t, (struct object_set){pair, 1}, CL_MEM_WRITE_ONLY);
        hand_to_cl(t, pair, 2);
        kernel_copy(t, pair[0], pair[1]);
        hand_to_gl(t, pair, 2);
        set_each(t, (struct object_set){pair, 2}, gl_check);
    }
}

void expect_store_size(struct test *t, struct surface *buffer)
{
    size_t size = 0;

    test_rule_narrow(t, "BUF-04");
    CHECK_CL(t, clGetMemObjectInfo(buffer->mem, CL_MEM_SIZE, sizeof size, &size, NULL));
    EXPECT_EQUAL(t, size, buffer->size.width, "CL_MEM_SIZE");
}

void size_run(struct test *t, void *state)
{
    struct object_set set = sized_buffers(t, "buffer");

    (void)state;
    set_each(t, set, gl_poison);
    for (size_t i = 0; i < COUNT_OF(every_access); i++) {
        share_buffers(t, set, every_access[i]);
        set_each(t, set, expect_store_size);
        hand_to_cl(t, set.surfaces, set.count);
        set_each(t, set, expect_store_size);
        hand_to_gl(t, set.surfaces, set.count);
        set_each(t, set, unshare_surface);
    }
}

static struct object_set shared_while_empty(struct test *t, cl_mem_flags access)
{
    struct object_set set = sized_buffers(t, "buffer_few");

    glFinish();
    for (size_t i = 0; i < set.count; i++)
        check_cl(t, try_share_surface(t, set.surfaces[i], access), "clCreateFromGLBuffer");
    return set;
}

void uninitialised_run(struct test *t, void *state)
{
    struct object_set for_cl = shared_while_empty(t, CL_MEM_WRITE_ONLY);
    struct object_set for_gl = shared_while_empty(t, CL_MEM_READ_WRITE);

    (void)state;
    test_step(t, "first filled by a kernel");
    hand_to_cl(t, for_cl.surfaces, for_cl.count);
    set_each(t, for_cl, kernel_write_new);
    hand_to_gl(t, for_cl.surfaces, for_cl.count);
    set_each(t, for_cl, gl_check);
    test_step(t, "first filled by GL");
    set_each(t, for_gl, gl_upload_new);
    set_pass_both_ways(t, for_gl);
}

/* GL packs small buffers into one allocation, which a driver may then export whole. */
void neighbours_run(struct test *t, void *state)
{
    static const size_t sizes[] = {4, 16, 61, 64, 256, 1000};
    struct object_set all = set_new(t, test_count(t, "small_buffers"));

    (void)state;
    for (size_t i = 0; i < all.count; i++)
        all.surfaces[i] = filled_buffer(t, sizes[i * COUNT_OF(sizes) / all.count]);
    for (size_t i = 0; i < all.count; i += 2 + test_random_below(t, 8)) {
        struct object_set one = set_part(all, i, 1);

        set_share(t, one, CL_MEM_READ_WRITE);
        hand_to_cl(t, one.surfaces, 1);
        test_rule(t, "BUF-01");
        set_check_and_rewrite(t, one);
        /* The next buffer is still GL's, and the release must not undo this. */
        if (i + 1 < all.count)
            gl_upload_new(t, all.surfaces[i + 1]);
        hand_to_gl(t, one.surfaces, 1);
    }
    test_rule(t, "BUF-02");
    set_each(t, all, gl_check);
}

void queues_run(struct test *t, void *state)
{
    struct object_set set = shared_set(t, KIND_BUFFER, QUEUES, 33);
    struct test *views[QUEUES];

    (void)state;
    for (size_t i = 0; i < QUEUES; i++)
        views[i] = test_using_queue(t, cl_queue_new(t, t->context, 0));
    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        test_step(t, "round %zu", round + 1);
        set_each(t, set, gl_upload_new);
        for (size_t i = 0; i < QUEUES; i++)
            hand_to_cl(views[(i + round) % QUEUES], &set.surfaces[i], 1);
        for (size_t i = 0; i < QUEUES; i++)
            set_check_and_rewrite(views[(i + round) % QUEUES], set_part(set, i, 1));
        for (size_t i = QUEUES; i-- > 0;)
            hand_to_gl(views[(i + round) % QUEUES], &set.surfaces[i], 1);
        set_each(t, set, gl_check);
    }
}
