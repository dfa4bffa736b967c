/* A buffer of hundreds of megabytes. The host models one window of it at a time, so that it holds
 * no copy of its own beside the drivers'. */
#include "buffer_tests.h"

#define WINDOW_BYTES ((size_t)4 << 20)

/* As in bytes.cl. */
#define BYTES_PER_ITEM 16

struct large {
    struct surface *buffer;
    cl_mem staging;
    void *actual;
};

typedef void window_step(struct test *t, const struct large *large, struct surface *window);

static void for_each_window(struct test *t, const struct large *large, uint64_t key,
                            window_step *step)
{
    size_t bytes = large->buffer->size.width;

    for (size_t offset = 0; offset < bytes; offset += WINDOW_BYTES) {
        size_t left = bytes - offset;
        struct surface *window =
            buffer_part(t, large->buffer, 0, left < WINDOW_BYTES ? left : WINDOW_BYTES);

        window->offset = offset;
        test_step(t, "from byte %zu of %zu", offset, bytes);
        texels_fill_pattern(&window->content, key + offset / sizeof(uint32_t));
        step(t, large, window);
    }
}

static void copy_bytes(struct test *t, cl_mem to, cl_ulong to_offset, cl_mem from,
                       cl_ulong from_offset, cl_ulong count)
{
    LAUNCH(t, load_kernel(t, "bytes.cl", NULL, "copy_bytes"),
           ((struct extent){(size_t)count / BYTES_PER_ITEM + 1, 1, 1}), ARG(to), ARG(to_offset),
           ARG(from), ARG(from_offset), ARG(count));
}

static void gl_stores(struct test *t, const struct large *large, struct surface *window)
{
    (void)large;
    gl_upload(t, window);
}

static void gl_reads(struct test *t, const struct large *large, struct surface *window)
{
    (void)large;
    gl_check(t, window);
    settle_checks(t);
}

static void kernel_reads(struct test *t, const struct large *large, struct surface *window)
{
    size_t bytes = window->size.width;

    copy_bytes(t, large->staging, 0, window->mem, window->offset, bytes);
    CHECK_CL(t, clEnqueueReadBuffer(t->queue, large->staging, CL_TRUE, 0, bytes, large->actual, 0,
                                    NULL, NULL));
    expect_bytes(t, large->actual, window->content.data, bytes, "a kernel read");
}

static void kernel_stores(struct test *t, const struct large *large, struct surface *window)
{
    SETUP_CL(t, clEnqueueWriteBuffer(t->queue, large->staging, CL_TRUE, 0, window->size.width,
                                     window->content.data, 0, NULL, NULL));
    copy_bytes(t, window->mem, window->offset, large->staging, 0, window->size.width);
}

/* Its model has room for one window only. */
static struct surface *windowed_buffer(struct test *t, size_t bytes)
{
    struct surface *buffer = gl_buffer(t, WINDOW_BYTES);

    buffer->size.width = bytes;
    glBindBuffer(GL_ARRAY_BUFFER, buffer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    setup_gl(t, "making a large buffer");
    return buffer;
}

static void pass_large(struct test *t, size_t bytes)
{
    void *zeros = test_alloc(t, WINDOW_BYTES);
    struct large large = {windowed_buffer(t, bytes), cl_plain_buffer(t, WINDOW_BYTES, zeros),
                          zeros};
    uint64_t from_gl = test_random(t), from_cl = test_random(t);

    test_rule(t, "BUF-01");
    for_each_window(t, &large, from_gl, gl_stores);
    set_share(t, (struct object_set){&large.buffer, 1}, CL_MEM_READ_WRITE);
    expect_store_size(t, large.buffer);
    test_rule(t, "BUF-01");
    hand_to_cl(t, &large.buffer, 1);
    for_each_window(t, &large, from_gl, kernel_reads);
    test_rule(t, "BUF-02");
    for_each_window(t, &large, from_cl, kernel_stores);
    hand_to_gl(t, &large.buffer, 1);
    for_each_window(t, &large, from_cl, gl_reads);
}

void large_run(struct test *t, void *state)
{
    struct shape_list shapes = test_shapes(t, "buffer_large", plain_buffer_target());

    (void)state;
    for (size_t i = 0; i < shapes.count; i++) {
        uint64_t mark = test_mark(t);

        pass_large(t, shapes.sizes[i].width);
        test_unwind(t, mark);
    }
}
