/* Uses of a shared buffer for which a driver has other paths than for a global pointer or a copy.
 */
#include "buffer_tests.h"
#include "common/exchange.h"

/* The smallest constant buffer that a device may offer has 1 KB. */
#define CONSTANT_WORDS 255
#define SUMS 7

void constant_atomic_run(struct test *t, void *state)
{
    cl_uint count = CONSTANT_WORDS, sum_count = SUMS;
    struct surface *pair[] = {filled_buffer(t, count * sizeof(cl_uint)),
                              filled_buffer(t, sum_count * sizeof(cl_uint))};
    struct surface *words = pair[0], *sums = pair[1];

    (void)state;
    share_buffers(t, (struct object_set){&words, 1}, CL_MEM_READ_ONLY);
    share_buffers(t, (struct object_set){&sums, 1}, CL_MEM_READ_WRITE);
    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        begin_round(t, round, "BUF-01", "SYNC-01");
        gl_upload_new(t, words);
        hand_to_cl(t, pair, 2);
        LAUNCH(t, load_kernel(t, "types.cl", NULL, "add_up"), ((struct extent){count, 1, 1}),
               ARG(sums->mem), ARG(sum_count), ARG(words->mem), ARG(count));
        hand_to_gl(t, pair, 2);
        for (size_t i = 0; i < count; i++)
            ((cl_uint *)(void *)sums->content.data)[i % SUMS] +=
                ((const cl_uint *)(void *)words->content.data)[i];
        gl_check(t, sums);
        settle_checks(t);
    }
}

void migrate_run(struct test *t, void *state)
{
    struct surface *buffer =
        gl_buffer(t, test_shapes(t, "buffer_stores", plain_buffer_target()).sizes[0].width);

    (void)state;
    share_buffers(t, (struct object_set){&buffer, 1}, CL_MEM_READ_WRITE);
    exchange_with_migrations(t, buffer, "BUF-06");
}

/* GL's allocation is longer than the store, and may hold other buffers. */
void bounds_run(struct test *t, void *state)
{
    struct object_set set = sized_buffers(t, "buffer_stores");
    unsigned char host[2] = {0};

    (void)state;
    set_each(t, set, gl_upload_new);
    share_buffers(t, set, CL_MEM_READ_WRITE);
    hand_to_cl(t, set.surfaces, set.count);
    for (size_t i = 0; i < set.count; i++) {
        cl_mem mem = set.surfaces[i]->mem;
        size_t last = set.surfaces[i]->size.width - 1;

        test_step(t, "one byte past the end of %s", surface_label(t, set.surfaces[i]));
        EXPECT_CL(t, clEnqueueReadBuffer(t->queue, mem, CL_TRUE, last, 2, host, 0, NULL, NULL),
                  CL_INVALID_VALUE);
        EXPECT_CL(t, clEnqueueWriteBuffer(t->queue, mem, CL_TRUE, last, 2, host, 0, NULL, NULL),
                  CL_INVALID_VALUE);
        EXPECT_CL(t, clEnqueueFillBuffer(t->queue, mem, host, 1, last, 2, 0, NULL, NULL),
                  CL_INVALID_VALUE);
    }
    hand_to_gl(t, set.surfaces, set.count);
    set_gl_check(t, set);
}
