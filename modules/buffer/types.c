/* Kernels that see a shared buffer as scalars and vectors. */
#include "buffer_tests.h"

#include <string.h>

/* In the order of types.cl: each size signed, then unsigned. */
const char *const type_names[] = {"char", "uchar", "short", "ushort", "int",
                                  "uint", "long",  "ulong", "float",  NULL};
#define TYPE_FLOAT 8

static const cl_uint widths[] = {1, 2, 4, 8, 16};

enum role {
    ROLE_SOURCE,
    ROLE_RESULT,
    ROLE_BOTH,
    ROLE_COUNT
};

static size_t scalar_bytes(unsigned type)
{
    return type == TYPE_FLOAT ? sizeof(float) : (size_t)1 << type / 2;
}

/* Floats whose halves are exact, even where denormals are flushed. */
static void make_ordinary_floats(struct surface *buffer)
{
    uint32_t *words = (void *)buffer->content.data;

    for (size_t i = 0; i < buffer->size.width / sizeof *words; i++)
        words[i] = (words[i] & 0xbfffffff) | 0x20000000;
}

static void halve_on_host(unsigned type, void *to, const struct surface *from)
{
    size_t size = scalar_bytes(type);
    uint64_t sign = type % 2 ? 0 : UINT64_C(1) << (8 * size - 1);

    for (size_t at = 0; at < from->size.width; at += size) {
        union {
            uint64_t bits; /* little-endian, as every device that shares with its host */
            float real;
        } scalar = {0};

        memcpy(&scalar, from->content.data + at, size);
        if (type == TYPE_FLOAT)
            scalar.real *= 0.5f;
        else
            scalar.bits = scalar.bits >> 1 | (scalar.bits & sign);
        memcpy((unsigned char *)to + at, &scalar, size);
    }
}

static void halve_on_device(struct test *t, cl_mem to, cl_mem from, cl_uint width)
{
    cl_uint type = t->variant, count = (cl_uint)test_count(t, "typed_elements");

    LAUNCH(t, load_kernel(t, "types.cl", NULL, "halve"), ((struct extent){count, 1, 1}), ARG(to),
           ARG(from), ARG(type), ARG(width), ARG(count));
}

static struct surface *typed_buffer(struct test *t, cl_uint width)
{
    struct surface *buffer =
        gl_buffer(t, test_count(t, "typed_elements") * width * scalar_bytes(t->variant));

    surface_new_pattern(t, buffer);
    if (t->variant == TYPE_FLOAT)
        make_ordinary_floats(buffer);
    gl_upload(t, buffer);
    return buffer;
}

/* Each direction has a plain buffer at its other end, so that no two errors can cancel. */
static void run_width(struct test *t, struct surface *const *buffers, cl_uint width)
{
    struct surface *source = buffers[ROLE_SOURCE], *result = buffers[ROLE_RESULT];
    struct surface *both = buffers[ROLE_BOTH];
    size_t bytes = source->size.width;
    cl_mem plain = cl_plain_buffer(t, bytes, source->content.data);
    void *actual = test_alloc(t, bytes);

    halve_on_device(t, result->mem, plain, width);
    halve_on_device(t, both->mem, both->mem, width);
    halve_on_device(t, plain, source->mem, width);
    halve_on_host(t->variant, result->content.data, source);
    halve_on_host(t->variant, both->content.data, both);
    CHECK_CL(t, clEnqueueReadBuffer(t->queue, plain, CL_TRUE, 0, bytes, actual, 0, NULL, NULL));
    expect_bytes(t, actual, result->content.data, bytes, "a kernel read");
}

void types_run(struct test *t, void *state)
{
    static const char *const rules[] = {"BUF-03", "BUF-02", "BUF-03"};
    struct object_set set = set_new(t, COUNT_OF(widths) * ROLE_COUNT);

    (void)state;
    for (size_t i = 0; i < set.count; i++)
        set.surfaces[i] = typed_buffer(t, widths[i / ROLE_COUNT]);
    for (size_t i = 0; i < set.count; i++)
        share_buffers(t, set_part(set, i, 1), every_access[i % ROLE_COUNT]);
    hand_to_cl(t, set.surfaces, set.count);
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        test_step(t, "width %u", widths[i]);
        run_width(t, set.surfaces + i * ROLE_COUNT, widths[i]);
    }
    hand_to_gl(t, set.surfaces, set.count);
    for (size_t i = 0; i < set.count; i++) {
        test_step(t, "width %u", widths[i / ROLE_COUNT]);
        test_rule(t, rules[i % ROLE_COUNT]);
        gl_check(t, set.surfaces[i]);
    }
}
