/* A block of texels first takes a quick test that accepts only what is plainly right. What fails
 * it is judged channel by channel, by the specification's rules. */
#include "kit/compare.h"

#include "kit/codes.h"
#include "kit/parallel.h"

#include <stdatomic.h>

#define BLOCK_TEXELS 256

static bool is_poison(const void *texel, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        if (((const unsigned char *)texel)[i] != POISON_BYTE)
            return false;
    return true;
}

/* Returns where the wrong texel's codes go, or NULL if there is no memory for evidence. */
static unsigned char *note_wrong(struct test *t, struct comparison *c, size_t index)
{
    if (c->wrong++ == 0)
        c->first_wrong = index;
    if (c->wrong == 1 && !c->counts_only) {
        c->actual = *c->expected;
        c->actual.data = g_try_malloc(texels_bytes(c->expected));
        own_text(t, (char *)c->actual.data);
        if (c->actual.data)
            memcpy(c->actual.data, c->expected->data, texels_bytes(c->expected));
    }
    return c->actual.data ? c->actual.data + index * format_texel_bytes(c->actual.format) : NULL;
}

static void judge_codes(struct test *t, struct comparison *c, const unsigned char *actual,
                        size_t index)
{
    const struct format *format = c->expected->format;
    size_t bytes = format_texel_bytes(format);
    const unsigned char *expected = c->expected->data + index * bytes;
    bool right = true;

    for (unsigned i = 0; i < format->channels; i++)
        right &= may_keep_as(format, code_at(format, expected, i), code_at(format, actual, i));
    if (right)
        return;
    unsigned char *evidence = note_wrong(t, c, index);

    if (evidence)
        memcpy(evidence, actual, bytes);
    c->untouched += is_poison(actual, bytes);
    if (c->wrong == 1) {
        describe_codes(format, expected, c->first_expected, sizeof c->first_expected);
        describe_codes(format, actual, c->first_actual, sizeof c->first_actual);
    }
}

static bool channel_is_right(struct test *t, const struct comparison *c, const void *codes,
                             unsigned channel, union value exact, union value actual)
{
    const struct format *format = c->expected->format;

    if (actual.u == exact.u)
        return true;
    if (channel >= format->channels)
        return !format_is_integer(format) && actual.f == exact.f;
    uint32_t code = code_at(format, codes, channel);

    if (c->reading == READING_SHADER_VALUES && !format_is_integer(format))
        return may_keep_as(format, code, nearest_code(format, channel, actual));
    return may_read_as(format, channel, code, actual, t->run->session->embedded_profile ? 2 : 1.5);
}

static void judge_values(struct test *t, struct comparison *c, const union value *exact,
                         const union value *actual, size_t index)
{
    const struct format *format = c->expected->format;
    const unsigned char *codes = c->expected->data + index * format_texel_bytes(format);
    bool right = true;

    for (unsigned i = 0; i < 4; i++)
        right &= channel_is_right(t, c, codes, i, exact[i], actual[i]);
    if (right)
        return;
    unsigned char *evidence = note_wrong(t, c, index);

    if (evidence)
        texels_encode(format, actual, 1, evidence);
    c->untouched += is_poison(actual, 4 * sizeof *actual);
    if (c->wrong == 1) {
        describe_values(format, exact, c->first_expected, sizeof c->first_expected);
        describe_values(format, actual, c->first_actual, sizeof c->first_actual);
    }
}

/* A neighbour of the nearest float is within 1.5 ulp. 0 and 1 of either sign must be exact. */
VECTORISED static bool all_within_one_float(const union value *exact, const union value *actual,
                                            size_t count)
{
    uint32_t beyond = 0;

    for (size_t i = 0; i < count; i++) {
        uint32_t magnitude = exact[i].u & 0x7fffffff;
        uint32_t slack = (magnitude != 0) & (magnitude != 0x3f800000);

        beyond |= actual[i].u - exact[i].u + slack > 2 * slack;
    }
    return !beyond;
}

static bool same_bits(const union value *a, const union value *b, size_t count)
{
    return memcmp(&a->u, &b->u, count * sizeof *a) == 0;
}

static void compare_values(struct test *t, struct comparison *c, const union value *actual,
                           size_t first, size_t count)
{
    const struct format *format = c->expected->format;
    bool rounded = !format_is_integer(format) && format->encoding != ENCODING_FLOAT;
    union value exact[4 * BLOCK_TEXELS];

    texels_decode(format, c->expected->data + first * format_texel_bytes(format), count, exact);
    if (rounded ? all_within_one_float(exact, actual, 4 * count)
                : same_bits(exact, actual, 4 * count))
        return;
    for (size_t i = 0; i < count; i++)
        if (!same_bits(exact + 4 * i, actual + 4 * i, 4))
            judge_values(t, c, exact + 4 * i, actual + 4 * i, first + i);
}

static void compare_codes(struct test *t, struct comparison *c, const unsigned char *actual,
                          size_t first, size_t count)
{
    size_t bytes = format_texel_bytes(c->expected->format);

    if (memcmp(c->expected->data + first * bytes, actual, count * bytes) == 0)
        return;
    for (size_t i = 0; i < count; i++)
        if (memcmp(c->expected->data + (first + i) * bytes, actual + i * bytes, bytes) != 0)
            judge_codes(t, c, actual + i * bytes, first + i);
}

struct arrival {
    struct test *t;
    struct comparison *comparison;
    const unsigned char *data;
    size_t first, texel_bytes;
    atomic_size_t wrong_at; /* the index of a wrong texel, or SIZE_MAX */
};

static void compare_blocks(const struct arrival *arrival, struct comparison *c, size_t from,
                           size_t count)
{
    for (size_t done = from; done < from + count; done += BLOCK_TEXELS) {
        size_t block = MIN(BLOCK_TEXELS, from + count - done);
        const void *data = arrival->data + done * arrival->texel_bytes;

        if (c->reading == READING_CODES)
            compare_codes(arrival->t, c, data, arrival->first + done, block);
        else
            compare_values(arrival->t, c, data, arrival->first + done, block);
        if (c->counts_only && c->wrong > 0)
            return;
    }
}

static void look_for_wrong(void *context, size_t from, size_t count)
{
    struct arrival *arrival = context;
    struct comparison trial = {.expected = arrival->comparison->expected,
                               .reading = arrival->comparison->reading,
                               .counts_only = true};

    compare_blocks(arrival, &trial, from, count);
    if (trial.wrong > 0)
        arrival->wrong_at = trial.first_wrong;
}

/* Evidence is gathered in order, so data with a wrong texel is gone through again. */
void compare_span(struct test *t, struct comparison *comparison, const void *data, size_t first,
                  size_t count)
{
    size_t bytes = read_texel_bytes(comparison->expected->format, comparison->reading);
    struct arrival arrival = {t, comparison, data, first, bytes, SIZE_MAX};

    in_parallel(count, bytes, look_for_wrong, &arrival);
    if (arrival.wrong_at == SIZE_MAX)
        return;
    compare_blocks(&arrival, comparison, 0, count);
    /* The driver was still writing what it had called complete. */
    if (comparison->wrong == 0) {
        note_wrong(t, comparison, arrival.wrong_at);
        g_strlcpy(comparison->first_expected, "finished data", sizeof comparison->first_expected);
        g_strlcpy(comparison->first_actual, "data that changed while it was compared",
                  sizeof comparison->first_actual);
    }
}

void conclude_comparison(struct test *t, struct comparison *comparison)
{
    count_texels(t, extent_volume(comparison->expected->size));
    if (comparison->wrong > 0)
        report_mismatch(t, comparison);
}

static void compare_whole(struct test *t, const void *actual, const struct texels *expected,
                          enum reading reading, const char *what)
{
    struct comparison comparison = {.expected = expected, .reading = reading, .reader = what};

    compare_span(t, &comparison, actual, 0, extent_volume(expected->size));
    conclude_comparison(t, &comparison);
}

void expect_texels(struct test *t, const void *actual, const struct texels *expected,
                   const char *what)
{
    compare_whole(t, actual, expected, READING_CODES, what);
}

void expect_bytes(struct test *t, const void *actual, const void *expected, size_t bytes,
                  const char *what)
{
    expect_texels(t, actual,
                  &(struct texels){format_named("r8ui"), {bytes, 1, 1}, (void *)expected}, what);
}

void expect_read_values(struct test *t, const union value *actual, const struct texels *stored,
                        const char *what)
{
    compare_whole(t, actual, stored, READING_KERNEL_VALUES, what);
}

void expect_written_values(struct test *t, const struct texels *stored, const union value *written,
                           const char *what)
{
    const struct format *format = stored->format;
    struct texels lawful = texels_new(t, format, stored->size);
    struct comparison comparison = {.expected = &lawful, .reader = what, .actual = *stored};

    for (size_t i = 0; i < extent_volume(stored->size); i++) {
        bool right = true;

        for (unsigned c = 0; c < format->channels; c++) {
            size_t channel = i * format->channels + c;
            uint32_t code = code_at(format, stored->data, channel);
            bool allowed = may_write_as(format, c, written[4 * i + c], code);

            set_code(format, lawful.data, channel,
                     allowed ? code : nearest_code(format, c, written[4 * i + c]));
            right &= allowed;
        }
        if (!right && comparison.wrong++ == 0)
            comparison.first_wrong = i;
    }
    if (comparison.wrong > 0) {
        size_t first = comparison.first_wrong, offset = first * format_texel_bytes(format);
        char input[96];

        describe_values(format, written + 4 * first, input, sizeof input);
        test_step(t, "the kernel wrote %s", input);
        describe_codes(format, lawful.data + offset, comparison.first_expected,
                       sizeof comparison.first_expected);
        describe_codes(format, stored->data + offset, comparison.first_actual,
                       sizeof comparison.first_actual);
    }
    conclude_comparison(t, &comparison);
    test_release(t, lawful.data);
}
