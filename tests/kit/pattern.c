#include "rig.h"

#include <math.h>

static const struct extent size = {67, 35, 3};

static struct texels pattern(struct test *t, struct extent extent, uint64_t key)
{
    struct texels texels = texels_new(t, t->format, extent);

    texels_fill_pattern(&texels, key);
    return texels;
}

static size_t equal_texels(const struct format *format, const unsigned char *a,
                           const unsigned char *b, size_t count)
{
    size_t bytes = format_texel_bytes(format), equal = 0;

    for (size_t i = 0; i < count; i++)
        equal += memcmp(a + i * bytes, b + i * bytes, bytes) == 0;
    return equal;
}

/* Stale or displaced data has to be wrong nearly everywhere. */
static void depends_on_key_and_position(struct test *t, G_GNUC_UNUSED void *state)
{
    uint64_t key = test_random(t);
    const unsigned char *data = pattern(t, size, key).data;
    size_t count = extent_volume(size);
    const size_t shifts[] = {1, 2, 13, 64, 256, size.width, size.width * size.height};

    g_assert_cmpuint(equal_texels(t->format, data, pattern(t, size, key).data, count), ==, count);
    g_assert_cmpuint(equal_texels(t->format, data, pattern(t, size, test_random(t)).data, count), <,
                     count / 40);
    for (size_t i = 0; i < COUNT_OF(shifts); i++)
        g_assert_cmpuint(equal_texels(t->format, data,
                                      data + shifts[i] * format_texel_bytes(t->format),
                                      count - shifts[i]),
                         <, count / 40);
}

static void fills_exactly_its_bytes(struct test *t, G_GNUC_UNUSED void *state)
{
    for (size_t width = 1; width <= 9; width++) {
        _Alignas(4) unsigned char zeros[160] = {0}, ones[160];
        struct texels a = {t->format, {width, 1, 1}, zeros}, b = {t->format, a.size, ones};
        uint64_t key = test_random(t);

        memset(ones, 0xff, sizeof ones);
        texels_fill_pattern(&a, key);
        texels_fill_pattern(&b, key);
        g_assert_true(memcmp(zeros, ones, texels_bytes(&a)) == 0);
        for (size_t i = texels_bytes(&a); i < sizeof ones; i++)
            g_assert_true(zeros[i] == 0 && ones[i] == 0xff);
    }
}

/* Threads divide a large image among them, which must not show. */
static void does_not_depend_on_size(struct test *t, G_GNUC_UNUSED void *state)
{
    uint64_t key = test_random(t);
    struct texels large = pattern(t, (struct extent){2200003, 1, 1}, key);
    struct texels smaller = pattern(t, (struct extent){1500001, 1, 1}, key);

    g_assert_true(memcmp(large.data, smaller.data, texels_bytes(&smaller)) == 0);
}

static size_t occurrences(const struct texels *texels, unsigned channel, uint32_t mask,
                          uint32_t bits)
{
    const struct format *format = texels->format;
    size_t found = 0;

    for (size_t i = 0; i < extent_volume(texels->size); i++)
        found += (code_at(format, texels->data, i * format->channels + channel) & mask) == bits;
    return found;
}

static void spans_the_type(struct test *t, G_GNUC_UNUSED void *state)
{
    const struct format *format = t->format;
    struct texels texels = pattern(t, size, test_random(t));
    uint32_t all = code_mask(format);
    const uint32_t whole[] = {0, all / 2, all / 2 + 1, all};
    const uint32_t halves[] = {0, 0x8000, 0x7c00, 0x7e00};
    const uint32_t floats[] = {1, 0x80000000, 0x7f800000, 0x7fc00000};
    const uint32_t *specials = format->encoding != ENCODING_FLOAT ? whole
                               : format->channel_bytes == 2       ? halves
                                                                  : floats;

    for (unsigned c = 0; c < format->channels; c++) {
        for (unsigned bit = 0; bit < 8 * format->channel_bytes; bit++)
            g_assert_cmpfloat_with_epsilon((double)occurrences(&texels, c, 1u << bit, 0),
                                           (double)extent_volume(size) / 2, 500);
        for (size_t i = 0; i < COUNT_OF(whole); i++)
            g_assert_cmpuint(occurrences(&texels, c, all, specials[i]), >, 0);
        /* No denormals, which GL may flush. */
        if (format->gl_type == GL_HALF_FLOAT)
            g_assert_cmpuint(occurrences(&texels, c, 0x7c00, 0), ==,
                             occurrences(&texels, c, 0x7fff, 0));
    }
}

static void keeps_depth_in_range(struct test *t, G_GNUC_UNUSED void *state)
{
    struct texels texels = pattern(t, size, test_random(t));
    float least = INFINITY, most = -INFINITY;

    for (size_t i = 0; i < extent_volume(size); i++) {
        union value values[4];

        texels_decode(t->format, texel_at(&texels, position_of(size, i)), 1, values);
        g_assert_false(isnan(values[0].f));
        least = fminf(least, values[0].f);
        most = fmaxf(most, values[0].f);
    }
    g_assert_cmpfloat(least, ==, 0);
    g_assert_cmpfloat(most, ==, 1);
}

#ifdef G_OS_UNIX
static void fill_on_threads(struct test *t, G_GNUC_UNUSED void *notes)
{
    pattern(t, (struct extent){1024, 1024, 1}, SEED);
}

static void fills_in_a_step_apart(struct test *t, G_GNUC_UNUSED void *state)
{
    fill_on_threads(t, NULL);
    g_assert_true(
        test_survives_apart(t, (struct apart_desc){.step = fill_on_threads, .seconds = 10}));
}
#endif

void add_pattern_tests(void)
{
    unsigned every = FORMATS_COLOR | FORMATS_ANY_DEPTH;

    add_format_cases("/pattern/key-and-position", every, depends_on_key_and_position);
    add_format_cases("/pattern/bytes", every | FORMATS_OPTIONAL, fills_exactly_its_bytes);
    add_format_cases("/pattern/large", FORMATS_TYPICAL, does_not_depend_on_size);
#ifdef G_OS_UNIX
    add_format_cases("/pattern/apart", FORMATS_TYPICAL, fills_in_a_step_apart);
#endif
    add_format_cases("/pattern/range", FORMATS_COLOR, spans_the_type);
    add_format_cases("/pattern/depth", FORMATS_ANY_DEPTH, keeps_depth_in_range);
}
