/* OpenCL's transfer commands on shared buffers. The access flags bind kernels only, so every
 * command is tried with each of them. */
#include "buffer_tests.h"

#include <string.h>

#define TURNS 8

/* A shared buffer, and the other end of a copy: in turn a second shared buffer and a plain one. */
struct transfer {
    struct surface *buffer, *other;
    size_t turn;
};

/* Rows and slices within a buffer. */
struct rect {
    size_t origin[3], region[3];
    size_t row_pitch, slice_pitch;
};

static unsigned char *poisoned(struct test *t, size_t bytes)
{
    return memset(test_alloc(t, bytes), POISON_BYTE, bytes);
}

static void finish_unless(struct test *t, cl_bool blocking)
{
    if (!blocking)
        CHECK_CL(t, clFinish(t->queue));
}

static void read_range(struct test *t, struct transfer x)
{
    struct region range = pick_range(t, x.buffer, x.turn);
    size_t bytes = range.size.width;
    unsigned char *actual = poisoned(t, bytes + 2), *expected = poisoned(t, bytes + 2);
    cl_bool blocking = x.turn % 2;

    memcpy(expected + 1, x.buffer->content.data + range.origin.x, bytes);
    CHECK_CL(t, clEnqueueReadBuffer(t->queue, x.buffer->mem, blocking, range.origin.x, bytes,
                                    actual + 1, 0, NULL, NULL));
    finish_unless(t, blocking);
    expect_bytes(t, actual, expected, bytes + 2, "clEnqueueReadBuffer");
}

static void write_range(struct test *t, struct transfer x)
{
    struct region range = pick_range(t, x.buffer, x.turn);
    cl_bool blocking = x.turn % 2;

    renew_range(t, x.buffer, range);
    CHECK_CL(t, clEnqueueWriteBuffer(t->queue, x.buffer->mem, blocking, range.origin.x,
                                     range.size.width, x.buffer->content.data + range.origin.x, 0,
                                     NULL, NULL));
    finish_unless(t, blocking);
}

static void copy_between(struct test *t, struct surface *to, size_t to_offset, struct surface *from,
                         size_t from_offset, size_t bytes)
{
    memcpy(to->content.data + to_offset, from->content.data + from_offset, bytes);
    CHECK_CL(t, clEnqueueCopyBuffer(t->queue, from->mem, to->mem, from_offset, to_offset, bytes, 0,
                                    NULL, NULL));
}

static void copy_range(struct test *t, struct transfer x)
{
    struct region range = pick_range(t, x.buffer, x.turn);
    size_t size = x.buffer->size.width, at = range.origin.x, bytes = range.size.width;
    size_t other_at = test_random_below(t, size - bytes + 1);

    if (x.turn / 2 % 2)
        copy_between(t, x.buffer, at, x.other, other_at, bytes);
    else
        copy_between(t, x.other, other_at, x.buffer, at, bytes);
    if (bytes <= at)
        copy_between(t, x.buffer, test_random_below(t, at - bytes + 1), x.buffer, at, bytes);
}

static void fill_range(struct test *t, struct transfer x)
{
    unsigned char pattern[128];
    size_t unit = (size_t)1 << x.turn % 8;

    while (unit > x.buffer->size.width)
        unit /= 2;
    struct region units = test_random_region(t, (struct extent){x.buffer->size.width / unit, 1, 1});

    /* Long fills take another path, which has to end on the last byte. */
    if (x.turn == 0 && x.buffer->access == CL_MEM_READ_ONLY)
        units = (struct region){.size = x.buffer->size};
    for (size_t i = 0; i < unit; i++)
        pattern[i] = (unsigned char)test_random(t);
    for (size_t i = 0; i < units.size.width; i++)
        memcpy(x.buffer->content.data + (units.origin.x + i) * unit, pattern, unit);
    CHECK_CL(t, clEnqueueFillBuffer(t->queue, x.buffer->mem, pattern, unit, units.origin.x * unit,
                                    units.size.width * unit, 0, NULL, NULL));
}

/* What lies before `end`, mapped for reading while another range is mapped too. */
static void map_beside(struct test *t, const struct surface *buffer, size_t end)
{
    cl_int code = CL_SUCCESS;
    void *seen = test_alloc(t, end);
    void *mapped = clEnqueueMapBuffer(t->queue, buffer->mem, CL_TRUE, CL_MAP_READ, 0, end, 0, NULL,
                                      NULL, &code);

    check_cl(t, code, "a second clEnqueueMapBuffer");
    memcpy(seen, mapped, end);
    CHECK_CL(t, clEnqueueUnmapMemObject(t->queue, buffer->mem, mapped, 0, NULL, NULL));
    expect_bytes(t, seen, buffer->content.data, end, "a second clEnqueueMapBuffer");
}

static void map_range(struct test *t, struct transfer x)
{
    static const cl_map_flags ways[] = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE,
                                        CL_MAP_WRITE_INVALIDATE_REGION};
    cl_map_flags way = ways[x.turn % COUNT_OF(ways)];
    struct region range = pick_range(t, x.buffer, x.turn);
    size_t bytes = range.size.width;
    unsigned char *model = x.buffer->content.data + range.origin.x;
    unsigned char *seen = test_alloc(t, bytes), *before = test_alloc(t, bytes);
    cl_bool blocking = x.turn / COUNT_OF(ways) % 2;
    cl_int code = CL_SUCCESS;
    void *mapped = clEnqueueMapBuffer(t->queue, x.buffer->mem, blocking, way, range.origin.x, bytes,
                                      0, NULL, NULL, &code);

    check_cl(t, code, "clEnqueueMapBuffer");
    EXPECT(t, mapped, "clEnqueueMapBuffer gives NULL with CL_SUCCESS");
    finish_unless(t, blocking);
    memcpy(seen, mapped, bytes);
    memcpy(before, model, bytes);
    if (way != CL_MAP_READ) {
        renew_range(t, x.buffer, range);
        memcpy(mapped, model, bytes);
    }
    /* While a buffer is mapped for writing, a command that reads it may be undefined. */
    if (way == CL_MAP_READ && range.origin.x > 0 && x.buffer->access == CL_MEM_READ_WRITE)
        map_beside(t, x.buffer, range.origin.x);
    CHECK_CL(t, clEnqueueUnmapMemObject(t->queue, x.buffer->mem, mapped, 0, NULL, NULL));
    if (way != CL_MAP_WRITE_INVALIDATE_REGION)
        expect_bytes(t, seen, before, bytes, "clEnqueueMapBuffer");
}

/* The buffer as a block of rows and slices, and a box in that. */
static struct rect pick_rect(struct test *t, size_t bytes)
{
    size_t rows = 1 + test_random_below(t, bytes < 8 ? bytes : 8);
    size_t slices = 1 + test_random_below(t, bytes / rows < 4 ? bytes / rows : 4);
    size_t pitch = bytes / rows / slices;
    struct region box = test_random_region(t, (struct extent){pitch, rows, slices});

    return (struct rect){{box.origin.x, box.origin.y, box.origin.z},
                         {box.size.width, box.size.height, box.size.depth},
                         pitch,
                         pitch * rows};
}

/* The same box in a tighter block, at another origin. */
static struct rect repack(struct test *t, struct rect rect)
{
    rect.origin[0] = test_random_below(t, rect.row_pitch - rect.region[0] + 1);
    rect.origin[1] = rect.origin[2] = 0;
    rect.row_pitch = rect.origin[0] + rect.region[0];
    rect.slice_pitch = rect.row_pitch * rect.region[1];
    return rect;
}

static size_t row_offset(const struct rect *rect, size_t y, size_t z)
{
    return (rect->origin[2] + z) * rect->slice_pitch + (rect->origin[1] + y) * rect->row_pitch +
           rect->origin[0];
}

static void copy_rows(unsigned char *to, const struct rect *to_rect, const unsigned char *from,
                      const struct rect *from_rect)
{
    for (size_t z = 0; z < to_rect->region[2]; z++)
        for (size_t y = 0; y < to_rect->region[1]; y++)
            memcpy(to + row_offset(to_rect, y, z), from + row_offset(from_rect, y, z),
                   to_rect->region[0]);
}

static void read_rect(struct test *t, struct transfer x)
{
    size_t bytes = x.buffer->size.width;
    struct rect rect = pick_rect(t, bytes), host = repack(t, rect);
    unsigned char *actual = poisoned(t, bytes), *expected = poisoned(t, bytes);

    copy_rows(expected, &host, x.buffer->content.data, &rect);
    CHECK_CL(t, clEnqueueReadBufferRect(t->queue, x.buffer->mem, CL_TRUE, rect.origin, host.origin,
                                        rect.region, rect.row_pitch, rect.slice_pitch,
                                        host.row_pitch, host.slice_pitch, actual, 0, NULL, NULL));
    expect_bytes(t, actual, expected, bytes, "clEnqueueReadBufferRect");
}

static void write_rect(struct test *t, struct transfer x)
{
    struct rect rect = pick_rect(t, x.buffer->size.width), host = repack(t, rect);
    const unsigned char *data = x.other->content.data;

    copy_rows(x.buffer->content.data, &rect, data, &host);
    CHECK_CL(t, clEnqueueWriteBufferRect(t->queue, x.buffer->mem, CL_TRUE, rect.origin, host.origin,
                                         rect.region, rect.row_pitch, rect.slice_pitch,
                                         host.row_pitch, host.slice_pitch, data, 0, NULL, NULL));
}

static void copy_rect(struct test *t, struct transfer x)
{
    struct surface *ends[] = {x.buffer, x.other};
    struct rect rects[2] = {pick_rect(t, x.buffer->size.width)};
    size_t to = x.turn / 2 % 2, from = 1 - to;

    rects[1] = repack(t, rects[0]);
    copy_rows(ends[to]->content.data, &rects[to], ends[from]->content.data, &rects[from]);
    CHECK_CL(t, clEnqueueCopyBufferRect(t->queue, ends[from]->mem, ends[to]->mem,
                                        rects[from].origin, rects[to].origin, rects[to].region,
                                        rects[from].row_pitch, rects[from].slice_pitch,
                                        rects[to].row_pitch, rects[to].slice_pitch, 0, NULL, NULL));
}

const char *const command_names[] = {"read",      "write",      "copy",      "fill", "map",
                                     "read_rect", "write_rect", "copy_rect", NULL};
static void (*const commands[])(struct test *t, struct transfer x) = {
    read_range, write_range, copy_range, fill_range, map_range, read_rect, write_rect, copy_rect};

/* A plain OpenCL buffer with a model, which only OpenCL's side may check. */
static struct surface *plain_twin(struct test *t, const struct surface *buffer)
{
    struct surface *twin = buffer_part(t, buffer, 0, buffer->size.width);

    twin->content = texels_new(t, buffer->format, buffer->size);
    surface_new_pattern(t, twin);
    twin->mem = cl_plain_buffer(t, twin->size.width, twin->content.data);
    twin->access = CL_MEM_READ_WRITE;
    return twin;
}

static void run_turns(struct test *t, size_t bytes, cl_mem_flags access)
{
    struct surface *pair[] = {filled_buffer(t, bytes), filled_buffer(t, bytes)};
    struct surface *plain = plain_twin(t, pair[0]);

    share_buffers(t, (struct object_set){pair, 1}, access);
    share_buffers(t, (struct object_set){pair + 1, 1}, CL_MEM_READ_WRITE);
    test_step(t, "%s", surface_label(t, pair[0]));
    hand_to_cl(t, pair, 2);
    /* A write-only object need not keep what it held. */
    if (access == CL_MEM_WRITE_ONLY)
        kernel_write_new(t, pair[0]);
    for (size_t turn = 0; turn < TURNS; turn++)
        commands[t->variant](t, (struct transfer){pair[0], turn % 2 ? plain : pair[1], turn});
    kernel_check(t, plain);
    if (access != CL_MEM_WRITE_ONLY)
        kernel_check(t, pair[0]);
    hand_to_gl(t, pair, 2);
    set_each(t, (struct object_set){pair, 2}, gl_check);
}

void commands_run(struct test *t, void *state)
{
    static const cl_mem_flags flags[] = {CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY};
    struct shape_list shapes = test_shapes(t, "buffer_few", plain_buffer_target());

    (void)state;
    for (size_t i = 0; i < COUNT_OF(flags) * shapes.count; i++) {
        uint64_t mark = test_mark(t);

        run_turns(t, shapes.sizes[i % shapes.count].width, flags[i / shapes.count]);
        test_unwind(t, mark);
    }
}
