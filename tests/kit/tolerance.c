/* Each bound from both sides: the last lawful result, and the first that is not. */
#include "rig.h"

#include <math.h>

struct row {
    const char *format;
    uint32_t code;
    union value value;
    bool lawful;
};

static void check_rows(const struct row *rows, size_t count, bool (*allows)(const struct row *row))
{
    for (size_t i = 0; i < count; i++)
        if (allows(&rows[i]) != rows[i].lawful)
            g_test_fail_printf("row %zu: %s, code 0x%x, value 0x%x", i, rows[i].format,
                               rows[i].code, rows[i].value.u);
}

static bool allows_read(const struct row *row)
{
    return may_read_as(format_named(row->format), 0, row->code, row->value, 1.5);
}

static void bounds_reads(void)
{
    /* 51 / 255 is 0.2, which lies 0.2 ulp below the float 0x3e4ccccd. */
    const struct row rows[] = {
        {"r8", 51, {.u = 0x3e4cccce}, true},
        {"r8", 51, {.u = 0x3e4ccccf}, false},
        {"r8", 51, {.u = 0x3e4ccccc}, true},
        {"r8", 51, {.u = 0x3e4ccccb}, false},
        {"r8", 51, {.f = NAN}, false},
        {"r8", 255, {.u = 0x3f7fffff}, false},
        {"r16", 0, {.u = 1}, false},
        {"r8_snorm", 0x80, {.f = -1}, true},
        {"r8_snorm", 0x80, {.f = -128.0f / 127}, false},
        {"r16_snorm", 0x8001, {.f = -1}, true},
        /* Codes 187.5 and 188.5 are 0.49990 and 0.50588. */
        {"srgb8_alpha8", 188, {.f = 0.5000f}, true},
        {"srgb8_alpha8", 188, {.f = 0.4998f}, false},
        {"srgb8_alpha8", 188, {.f = 0.5058f}, true},
        {"srgb8_alpha8", 188, {.f = 0.5060f}, false},
        {"r16f", 0x0001, {.f = 0x1p-24f}, true},
        {"r16f", 0x0001, {.f = 0}, false},
        {"r16f", 0x8000, {.f = 0}, false},
        {"r16f", 0x7e00, {.u = 0xffc00001}, true},
        {"r16f", 0x7e00, {.f = INFINITY}, false},
        {"r32f", 0x007fffff, {.f = 0}, true},
        {"r32f", 0x00800000, {.f = 0}, false},
        {"r32f", 0x3f800000, {.u = 0x3f800001}, false},
        {"r8i", 0xff, {.i = -1}, true},
        {"r8i", 0xff, {.i = 255}, false},
        {"r16ui", 0xffff, {.i = -1}, false},
        {"depth24_stencil8", 0xc00000ff, {.f = 0.75f}, true},
        {"depth24_stencil8", 0xc0000800, {.f = 0.75f}, false},
        {"depth24_stencil8", 0xffffff00, {.u = 0x3f800001}, false},
        {"depth24_stencil8", 0, {.f = NAN}, false},
    };

    check_rows(rows, COUNT_OF(rows), allows_read);
    g_assert_true(may_read_as(format_named("srgb8_alpha8"), 3, 51, real(0.2f), 1.5));
}

static bool allows_write(const struct row *row)
{
    return may_write_as(format_named(row->format), 0, row->value, row->code);
}

static void bounds_writes(void)
{
    const struct row rows[] = {
        {"r8", 100, {.f = 100.59f / 255}, true},
        {"r8", 100, {.f = 100.61f / 255}, false},
        {"r8", 101, {.f = 100.41f / 255}, true},
        {"r8", 101, {.f = 100.39f / 255}, false},
        {"r8", 0, {.f = NAN}, true},
        {"r8", 255, {.f = NAN}, false},
        {"r16", 65535, {.f = 7}, true},
        {"r16", 65534, {.f = 7}, false},
        {"r8_snorm", 0x81, {.f = -1}, true},
        {"r8_snorm", 0x80, {.f = -1}, false},
        {"r8_snorm", 0x80, {.f = -2}, true},
        {"r8_snorm", 0x81, {.f = -2}, true},
        {"r8_snorm", 0x82, {.f = -2}, false},
        /* 0.5 is code 187.52. */
        {"srgb8_alpha8", 187, {.f = 0.5f}, true},
        {"srgb8_alpha8", 188, {.f = 0.5f}, true},
        {"srgb8_alpha8", 128, {.f = 0.5f}, false},
        /* To nearest even, or toward zero. */
        {"r16f", 0x3c01, {.f = 1 + 0x1.8p-11f}, true},
        {"r16f", 0x3c00, {.f = 1 + 0x1.8p-11f}, true},
        {"r16f", 0x3c01, {.f = 1 + 0x1p-11f}, false},
        {"r16f", 0x7bff, {.f = 1e9f}, true},
        {"r16f", 0x7c00, {.f = 1e9f}, true},
        {"r16f", 0x7bff, {.f = INFINITY}, false},
        {"r16f", 0x7c00, {.f = NAN}, false},
        {"r16f", 0, {.f = 0x1p-15f}, true},
        {"r16f", 0, {.f = 0x1p-14f}, false},
        {"r8i", 0x7f, {.i = 300}, true},
        {"r8i", 300 & 0xff, {.i = 300}, false},
        {"r16ui", 0, {.u = 65536}, false},
    };

    check_rows(rows, COUNT_OF(rows), allows_write);
}

static bool allows_copy(const struct row *row)
{
    return may_keep_as(format_named(row->format), row->code, row->value.u);
}

static void bounds_copies(void)
{
    const struct row rows[] = {
        {"r8_snorm", 0x80, {.u = 0x81}, true},
        {"r8_snorm", 0x81, {.u = 0x80}, false},
        {"r8i", 0x80, {.u = 0x81}, false},
        {"r16f", 0x03ff, {.u = 0}, true},
        {"r16f", 0, {.u = 0x03ff}, false},
        {"r16f", 0x7e00, {.u = 0xfe01}, true},
        {"r16f", 0x7c00, {.u = 0x7e00}, false},
        {"r32f", 0x80000000, {.u = 0}, false},
        {"r32ui", 1, {.u = 0}, false},
        {"depth24_stencil8", 0x100, {.u = 0x5ff}, true},
        {"depth24_stencil8", 0x100, {.u = 0x600}, false},
        {"depth24_stencil8", 0, {.u = 0xffffff00}, false},
    };

    check_rows(rows, COUNT_OF(rows), allows_copy);
}

void add_tolerance_tests(void)
{
    g_test_add_func("/tolerance/read", bounds_reads);
    g_test_add_func("/tolerance/write", bounds_writes);
    g_test_add_func("/tolerance/copy", bounds_copies);
}
