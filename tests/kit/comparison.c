#include "rig.h"

#include <CL/cl_half.h>
#include <math.h>

/* More than one block of the comparison, and not a whole number of them. */
static const struct extent size = {19, 5, 3};

static struct comparison compare(struct test *t, const struct texels *expected,
                                 enum reading reading, const void *actual)
{
    struct comparison comparison = {.expected = expected, .reading = reading};
    uint64_t mark = test_mark(t);

    compare_span(t, &comparison, actual, 0, extent_volume(expected->size));
    free_owned(t->run, mark);
    return comparison;
}

static union value *decoded(struct test *t, const struct texels *texels)
{
    union value *values = test_alloc(t, 4 * extent_volume(texels->size) * sizeof *values);

    texels_decode(texels->format, texels->data, extent_volume(texels->size), values);
    return values;
}

static void *copy_of(struct test *t, const struct texels *texels)
{
    return memcpy(test_alloc(t, texels_bytes(texels)), texels->data, texels_bytes(texels));
}

/* Every byte between 0x11 and 0x3f: no zero, denormal, NaN or lowest SNORM code, for which some
 * changes are lawful. */
static struct texels ordinary_texels(struct test *t)
{
    struct texels texels = texels_new(t, t->format, size);

    for (size_t i = 0; i < texels_bytes(&texels); i++)
        texels.data[i] = (unsigned char)(0x11 + test_random_below(t, 0x2f));
    return texels;
}

static void expect_only_wrong(struct comparison comparison, size_t index)
{
    g_assert_cmpuint(comparison.wrong, ==, 1);
    g_assert_cmpuint(comparison.first_wrong, ==, index);
}

static void finds_any_bit_of_a_code(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels expected = ordinary_texels(t);
    unsigned char *actual = copy_of(t, &expected);

    g_assert_cmpuint(compare(t, &expected, READING_CODES, actual).wrong, ==, 0);
    for (size_t bit = 0; bit < 8 * texels_bytes(&expected); bit++) {
        actual[bit / 8] ^= (unsigned char)(1 << bit % 8);
        expect_only_wrong(compare(t, &expected, READING_CODES, actual),
                          bit / 8 / format_texel_bytes(t->format));
        actual[bit / 8] = expected.data[bit / 8];
    }
}

/* The lowest bit of a value that is beyond the tolerance wherever it changes. */
static unsigned first_significant_bit(const struct format *format)
{
    if (format_is_integer(format) || format->encoding == ENCODING_FLOAT)
        return 0;
    return format->encoding == ENCODING_SRGB ? 21 : 2;
}

/* Every channel of every texel, the missing ones too, with each bit in turn. */
static void finds_any_bit_of_a_value(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels expected = ordinary_texels(t);
    union value *actual = decoded(t, &expected);
    unsigned first = first_significant_bit(t->format), bits = 32 - first;

    g_assert_cmpuint(compare(t, &expected, READING_KERNEL_VALUES, actual).wrong, ==, 0);
    for (size_t i = 0; i < 4 * extent_volume(size); i++) {
        uint32_t flip = 1u << (first + i / 4 % bits);

        /* A missing channel may read as -0. */
        if (actual[i].u == 0 && flip == 1u << 31 && !format_is_integer(t->format))
            continue;
        actual[i].u ^= flip;
        expect_only_wrong(compare(t, &expected, READING_KERNEL_VALUES, actual), i / 4);
        actual[i].u ^= flip;
    }
}

/* One texel at a time, so that the quick test decides wherever it can. */
static void agrees_with_the_exact_rule(struct test *t, G_GNUC_UNUSED void *state)
{
    const struct format *format = t->format;
    struct texels codes = every_code(t);
    /* For other formats the quick test is plain equality. */
    bool normalised = !format_is_integer(format) && format->encoding != ENCODING_FLOAT;

    for (size_t i = 0; i < code_count(format); i += normalised ? 1 : 61) {
        struct texels one = {format, {1, 1, 1}, texel_at(&codes, (struct position){i, 0, 0})};

        for (int32_t offset = -2; offset <= 2; offset++) {
            union value actual[4];

            texels_decode(format, one.data, 1, actual);
            actual[0].u += (uint32_t)offset;
            g_assert_cmpuint(compare(t, &one, READING_KERNEL_VALUES, actual).wrong, ==,
                             !may_read_as(format, 0, nth_code(format, i), actual[0], 1.5));
        }
    }
}

/* What real drivers do: multiply by a reciprocal, flush denormals, make every NaN the same. */
static union value read_as_a_driver_may(const struct format *format, uint32_t code,
                                        union value exact)
{
    if (format->cl.image_channel_data_type == CL_UNORM_INT24)
        return real((float)(code >> 8) * 0x1p-24f);
    if (format->encoding == ENCODING_UNORM)
        return code == code_mask(format) ? exact
                                         : real((float)code * (1.0f / (float)code_mask(format)));
    if (format->encoding == ENCODING_FLOAT && isnan(exact.f))
        return (union value){.u = 0x7fffffff};
    return format->encoding == ENCODING_FLOAT && fpclassify(exact.f) == FP_SUBNORMAL ? real(0)
                                                                                     : exact;
}

static void accepts_lawful_reads(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels codes = every_code(t);
    union value *values = decoded(t, &codes);

    for (size_t i = 0; i < code_count(t->format); i++)
        values[4 * i] = read_as_a_driver_may(t->format, nth_code(t->format, i), values[4 * i]);
    expect_read_values(t, values, &codes, "a driver");
}

/* Halves that round toward zero and flush. */
static void write_halves(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels floats = texels_new(t, format_named("rgba32f"), size);
    struct texels stored = texels_new(t, t->format, size);

    texels_fill_pattern(&floats, test_random(t));
    const union value *written = decoded(t, &floats);

    for (size_t i = 0; i < 4 * extent_volume(size); i++) {
        uint32_t half = cl_half_from_float(written[i].f, CL_HALF_RTZ);

        set_code(t->format, stored.data, i, half & 0x7c00 ? half : half & 0x8000);
    }
    expect_written_values(t, &stored, written, "a driver");
}

static const char *text_at(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void accepts_lawful_writes(void)
{
    json_t *result = run_as_case(format_named("rgba16f"), write_halves);

    g_assert_cmpstr(text_at(result, "status"), ==, "Pass");
    json_decref(result);
}

static struct texels spoiled(struct test *t, const struct texels *texels)
{
    struct texels copy = {texels->format, size, copy_of(t, texels)};

    *texel_at(&copy, (struct position){17, 3, 1}) ^= 1;
    *texel_at(&copy, (struct position){18, 4, 2}) ^= 1;
    return copy;
}

static void copy_wrongly(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels expected = ordinary_texels(t);

    expect_texels(t, spoiled(t, &expected).data, &expected, "a driver");
}

static void read_wrongly(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels expected = ordinary_texels(t), actual = spoiled(t, &expected);

    expect_read_values(t, decoded(t, &actual), &expected, "a driver");
}

static void write_wrongly(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels expected = ordinary_texels(t), actual = spoiled(t, &expected);

    expect_written_values(t, &actual, decoded(t, &expected), "a driver");
}

static void reports_the_first_wrong_texel(void)
{
    void (*const ways[])(struct test *, void *) = {copy_wrongly, read_wrongly, write_wrongly};
    const char *const formats[] = {"r8", "rg16_snorm", "rgba16f", "rgba32i", "srgb8_alpha8"};

    for (size_t i = 0; i < COUNT_OF(ways) * COUNT_OF(formats); i++) {
        json_t *result =
            run_as_case(format_named(formats[i / COUNT_OF(ways)]), ways[i % COUNT_OF(ways)]);
        int x = 0, y = 0, z = 0, wrong = 0;

        g_assert_cmpstr(text_at(result, "status"), ==, "Fail");
        json_unpack(result, "{s{s[iii]si}}", "texel", "position", &x, &y, &z, "wrong", &wrong);
        g_assert_true(x == 17 && y == 3 && z == 1);
        g_assert_cmpint(wrong, ==, 2);
        json_decref(result);
    }
}

/* Several megabytes, which threads divide among them: each end of each one's part is covered. */
static void finds_a_texel_in_any_span(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels expected = texels_new(t, t->format, (struct extent){1021, 523, 1});
    size_t count = extent_volume(expected.size);

    texels_fill_pattern(&expected, test_random(t));
    unsigned char *codes = copy_of(t, &expected);
    union value *values = decoded(t, &expected);

    g_assert_cmpuint(compare(t, &expected, READING_CODES, codes).wrong, ==, 0);
    g_assert_cmpuint(compare(t, &expected, READING_KERNEL_VALUES, values).wrong, ==, 0);
    for (size_t end = 0; end < 24; end++) {
        size_t index = count * ((end + 1) / 2) / 12 - end % 2;

        codes[index * format_texel_bytes(t->format)] ^= 1;
        values[4 * index].u ^= 1;
        expect_only_wrong(compare(t, &expected, READING_CODES, codes), index);
        expect_only_wrong(compare(t, &expected, READING_KERNEL_VALUES, values), index);
        codes[index * format_texel_bytes(t->format)] ^= 1;
        values[4 * index].u ^= 1;
    }
}

static void divides_large_images(void)
{
    json_decref(run_as_case(format_named("rgba8ui"), finds_a_texel_in_any_span));
}

void add_comparison_tests(void)
{
    unsigned exact = FORMATS_COLOR | FORMATS_DEPTH, every = exact | FORMATS_DEPTH_STENCIL;

    add_format_cases("/comparison/code-bit", exact, finds_any_bit_of_a_code);
    add_format_cases("/comparison/value-bit", exact, finds_any_bit_of_a_value);
    add_format_cases("/comparison/quick-and-exact", FORMATS_R | FORMATS_SRGB | FORMATS_ANY_DEPTH,
                     agrees_with_the_exact_rule);
    add_format_cases("/comparison/lawful-read", every, accepts_lawful_reads);
    g_test_add_func("/comparison/lawful-write", accepts_lawful_writes);
    g_test_add_func("/comparison/large", divides_large_images);
    g_test_add_func("/comparison/report", reports_the_first_wrong_texel);
}
