/* The numeric rules, for every code. A 32-bit channel has too many, so its upper half takes every
 * value: that is every sign and exponent. */
#include "multiformat.h"

#include <string.h>

#define ROW_TEXELS 256

/* For each sign and exponent, the power of two and its two neighbours; then the same for integers.
 */
#define FLOAT_EDGES ((size_t)512 * 3)
#define INTEGER_EDGES ((size_t)64 * 3)

/* Between two codes. 0.39 and 0.61 are the nearest that the bound of 0.6 leaves one answer for. */
static const float fractions[] = {0, 0.39f, 0.5f, 0.61f};

static size_t code_count(const struct format *format)
{
    return format->channel_bytes == 1 ? 256 : 65536;
}

static uint32_t nth_code(const struct format *format, size_t index)
{
    uint32_t code = (uint32_t)(index % code_count(format));

    return format->channel_bytes < 4 ? code : code << 16 | (code * 40503 & 0xffff);
}

/* The channels of a texel differ, and each goes through the whole list. */
static size_t channel_index(size_t texel, unsigned channel, size_t count)
{
    return (texel + channel * (count / 5)) % count;
}

/* A surface that takes `texels` in as few equal batches as the device's limits allow. */
static struct surface *batch_surface(struct test *t, size_t texels)
{
    const char *reason = why_unshareable(t, t->target, t->format);

    if (reason)
        test_skip(t, "%s", reason);
    struct extent limit = surface_limit(t, t->target);
    size_t rows = (texels + ROW_TEXELS - 1) / ROW_TEXELS;
    size_t most = t->target->axes == 1 ? limit.width / ROW_TEXELS : limit.height;
    size_t batches = (rows + most - 1) / most;
    struct extent size = {ROW_TEXELS, (rows + batches - 1) / batches, 1};

    if (t->target->axes == 1)
        size = (struct extent){extent_volume(size), 1, 1};
    return gl_surface(t, (struct surface_desc){t->target, t->format, .size = size});
}

static void upload_codes(struct test *t, struct surface *surface, size_t first)
{
    const struct format *format = t->format;
    unsigned char *next = surface->content.data;

    for (size_t i = first; i < first + extent_volume(surface->size); i++) {
        for (unsigned c = 0; c < format->channels; c++, next += format->channel_bytes) {
            uint32_t code = nth_code(format, channel_index(i, c, code_count(format)));

            memcpy(next, &code, format->channel_bytes);
        }
    }
    gl_upload(t, surface);
    /* OpenCL must read half denormals exactly, but GL may flush them, on the way in or on the way
     * out. Only codes that survive both are known to be there. */
    if (format->gl_type == GL_HALF_FLOAT) {
        gl_download(t, surface);
        gl_upload(t, surface);
    }
}

void read_codes_run(struct test *t, void *state)
{
    size_t count = code_count(t->format);
    struct surface *surface = batch_surface(t, count);

    (void)state;
    for (size_t first = 0; first < count; first += extent_volume(surface->size)) {
        upload_codes(t, surface, first);
        if (first == 0)
            share_surface(t, surface, CL_MEM_READ_ONLY);
        hand_to_cl(t, &surface, 1);
        /* The lowest bit of the pattern's key chooses a read with a sampler or without. */
        for (surface->pattern = 0; surface->pattern < 2; surface->pattern++)
            kernel_check(t, surface);
        hand_to_gl(t, &surface, 1);
        settle_checks(t);
    }
}

static union value value_of(const struct format *format, uint32_t code, unsigned channel)
{
    unsigned char texel[16] = {0};
    union value values[4];

    memcpy(texel + (size_t)channel * format->channel_bytes, &code, format->channel_bytes);
    texels_decode(format, texel, 1, values);
    return values[channel];
}

static size_t steps_per_code(const struct format *format)
{
    return format_is_integer(format) || format->channel_bytes == 4 ? 1 : COUNT_OF(fractions);
}

static size_t value_count(const struct format *format)
{
    return code_count(format) * steps_per_code(format) +
           (format_is_integer(format) ? INTEGER_EDGES : FLOAT_EDGES);
}

/* These hold the limits of every type, the values just past them, denormals, infinities and NaN. */
static union value nth_edge(const struct format *format, uint32_t index)
{
    uint32_t power = index / 3, centre = power << 23;

    if (format_is_integer(format))
        centre = power < 32 ? 1u << power : 0u - (1u << (power - 32));
    return (union value){.u = centre + index % 3 - 1};
}

static void list_values(const struct format *format, unsigned channel, union value *values)
{
    size_t steps = steps_per_code(format), count = 0;
    union value low = value_of(format, nth_code(format, 0), channel);

    for (size_t i = 1; i <= code_count(format); i++) {
        union value high = value_of(format, nth_code(format, i), channel);

        values[count++] = low;
        for (size_t step = 1; step < steps; step++)
            values[count++].f = low.f + fractions[step] * (high.f - low.f);
        low = high;
    }
    for (uint32_t edge = 0; count < value_count(format); edge++)
        values[count++] = nth_edge(format, edge);
}

/* Four for each texel. Channels that the format lacks get values too, which must go nowhere. */
static union value *values_to_write(struct test *t, size_t texels)
{
    size_t count = value_count(t->format);
    union value *list = test_alloc(t, count * sizeof *list);
    union value *values = test_alloc(t, 4 * texels * sizeof *values);

    for (unsigned c = 0; c < 4; c++) {
        if (c == 0 || (c == 3 && t->format->encoding == ENCODING_SRGB))
            list_values(t->format, c, list);
        for (size_t i = 0, next = channel_index(0, c, count); i < texels; i++) {
            values[4 * i + c] = list[next];
            next = next + 1 < count ? next + 1 : 0;
        }
    }
    return values;
}

void write_codes_run(struct test *t, void *state)
{
    size_t count = value_count(t->format);

    (void)state;
    skip_unless_writable(t);
    test_rule(t, rule_for_writing(t->target, t->format));
    test_rule_narrow(t, "FMT-08");
    struct surface *surface = batch_surface(t, count);
    size_t batch = extent_volume(surface->size), batches = (count + batch - 1) / batch;
    const union value *values = values_to_write(t, batches * batch);

    share_surface(t, surface, CL_MEM_WRITE_ONLY);
    for (size_t i = 0; i < batches; i++, values += 4 * batch) {
        gl_poison(t, surface);
        hand_to_cl(t, &surface, 1);
        kernel_write_values(t, surface, values);
        hand_to_gl(t, &surface, 1);
        gl_download(t, surface);
        expect_written_values(t, &surface->content, values, "a kernel write");
    }
}
