/* Names the pattern in wrong data, by trying explanations on a sample of the wrong texels. */
#include "kit/codes.h"
#include "kit/compare.h"

#include <stdlib.h>

#define SAMPLE_LIMIT 512

/* Fewer bytes than this could agree by chance. */
#define LEAST_EVIDENCE 6

struct evidence {
    struct test *t;
    const struct comparison *comparison;
    const struct texels *expected, *actual;
    size_t bytes; /* of a texel */
    struct position wrong[SAMPLE_LIMIT];
    size_t count;
};

static void sample_wrong_texels(struct evidence *e)
{
    size_t stride = e->comparison->wrong / SAMPLE_LIMIT + 1, seen = 0;
    size_t total = extent_volume(e->expected->size);

    for (size_t i = e->comparison->first_wrong; i < total && e->count < SAMPLE_LIMIT; i++) {
        size_t offset = i * e->bytes;

        if (memcmp(e->expected->data + offset, e->actual->data + offset, e->bytes) != 0 &&
            seen++ % stride == 0)
            e->wrong[e->count++] = position_of(e->expected->size, i);
    }
}

/* Not all: a NaN or a denormal may have changed lawfully on its way. */
static bool most_agree(const struct evidence *e, size_t agreeing)
{
    return agreeing * e->bytes >= LEAST_EVIDENCE && agreeing * 10 >= e->count * 9;
}

static bool holds(const struct evidence *e, struct position at, const struct texels *source,
                  struct position from)
{
    return from.x < source->size.width && from.y < source->size.height &&
           from.z < source->size.depth &&
           memcmp(texel_at(e->actual, at), texel_at(source, from), e->bytes) == 0;
}

/* Either at the same coordinates, or at the same offset in memory. */
static bool comes_from(const struct evidence *e, const struct texels *source)
{
    size_t same_place = 0, same_offset = 0;

    for (size_t i = 0; i < e->count; i++) {
        size_t index = (size_t)(texel_at(e->actual, e->wrong[i]) - e->actual->data) / e->bytes;

        same_place += holds(e, e->wrong[i], source, e->wrong[i]);
        same_offset += holds(e, e->wrong[i], source, position_of(source->size, index));
    }
    /* A smaller level can have supplied only a corner. */
    size_t agreeing = MAX(same_place, same_offset);
    size_t share = extent_volume(e->actual->size) / extent_volume(source->size);

    return agreeing * e->bytes >= LEAST_EVIDENCE && most_agree(e, agreeing * MAX(2 * share, 2) / 2);
}

static const char *previous_round(const struct evidence *e)
{
    const struct surface *surface = e->comparison->surface;

    if (!surface || !surface->previous_pattern)
        return NULL;
    struct texels previous = texels_new(e->t, surface->format, surface->size);

    texels_fill_pattern(&previous, surface->previous_pattern);
    return comes_from(e, &previous) ? "the previous round's data" : NULL;
}

static const char *zeros(const struct evidence *e)
{
    static const unsigned char zero[16];
    size_t agreeing = 0;

    for (size_t i = 0; i < e->count; i++)
        agreeing += memcmp(texel_at(e->actual, e->wrong[i]), zero, e->bytes) == 0;
    return most_agree(e, agreeing) ? "zeros" : NULL;
}

static const char *flipped_rows(const struct evidence *e)
{
    size_t agreeing = 0;

    for (size_t i = 0; i < e->count; i++) {
        struct position from = e->wrong[i];

        from.y = e->expected->size.height - 1 - from.y;
        agreeing += holds(e, e->wrong[i], e->expected, from);
    }
    return most_agree(e, agreeing) ? "flipped rows" : NULL;
}

static bool layers_are_rows(const struct evidence *e)
{
    return e->comparison->surface && e->comparison->surface->target->bit == TARGET_1D_ARRAY;
}

static const char *another_layer(const struct evidence *e)
{
    size_t layers = layers_are_rows(e) ? e->expected->size.height : e->expected->size.depth;
    size_t agreeing = 0;

    /* Among many layers, one would hold a short texel by chance. */
    if (e->bytes == 1 && layers > 64)
        return NULL;
    for (size_t i = 0; i < e->count; i++) {
        struct position from = e->wrong[i];
        size_t *layer = layers_are_rows(e) ? &from.y : &from.z;

        for (*layer = 0; *layer < layers && !holds(e, e->wrong[i], e->expected, from); ++*layer)
            continue;
        agreeing += *layer < layers;
    }
    return most_agree(e, agreeing) ? "another layer's data" : NULL;
}

static const char *kinship(const struct surface *surface, const struct surface *other)
{
    if (other->name != surface->name || other->target->bit != surface->target->bit)
        return "another object's data";
    return other->level != surface->level ? "another level's data" : "another face's data";
}

static const char *another_surface(const struct evidence *e)
{
    const struct surface *surface = e->comparison->surface;
    struct run *run = e->t->run;
    const char *found = NULL;

    g_rec_mutex_lock(&run->lock);
    for (guint i = 0; surface && !found && i < run->surfaces->len; i++) {
        const struct surface *other = run->surfaces->pdata[i];

        if (other != surface && other->format == surface->format && other->pattern &&
            comes_from(e, &other->content))
            found = own_text(e->t, g_strdup_printf("%s: %s", kinship(surface, other),
                                                   surface_label(e->t, other)));
    }
    g_rec_mutex_unlock(&run->lock);
    return found;
}

static bool channel_comes_from(const struct evidence *e, unsigned channel, unsigned source)
{
    const struct format *format = e->expected->format;
    size_t agreeing = 0;

    for (size_t i = 0; i < e->count; i++)
        agreeing += code_at(format, texel_at(e->actual, e->wrong[i]), channel) ==
                    code_at(format, texel_at(e->expected, e->wrong[i]), source);
    return most_agree(e, agreeing);
}

static const char *swapped_channels(const struct evidence *e)
{
    unsigned channels = e->expected->format->channels;
    char order[5] = "";

    for (unsigned c = 0; c < channels; c++) {
        for (unsigned source = 0; source < channels; source++)
            if (channel_comes_from(e, c, source))
                order[c] = "RGBA"[source];
        if (!order[c])
            return NULL;
    }
    if (strncmp(order, "RGBA", channels) == 0)
        return NULL;
    return own_text(e->t, g_strdup_printf("swapped channels: %s", order));
}

/* Whether the second row or layer of `a` turns up in `b`, but not where it belongs. */
static bool second_is_displaced(const struct texels *a, const struct texels *b, size_t pitch)
{
    size_t total = texels_bytes(a);
    size_t length = MIN(MIN(pitch / 2, 16), total - MIN(total, pitch));

    /* A run of one byte, such as zeros, is found in many places. */
    if (length < LEAST_EVIDENCE || memcmp(a->data + pitch, a->data + pitch + 1, length - 1) == 0)
        return false;
    for (size_t offset = 1; offset + length <= MIN(total, 2 * pitch + 4096); offset++)
        if (offset != pitch && memcmp(a->data + pitch, b->data + offset, length) == 0)
            return true;
    return false;
}

static const char *wrong_pitch(const struct evidence *e)
{
    size_t row = e->expected->size.width * e->bytes, layer = row * e->expected->size.height;
    size_t first = e->comparison->first_wrong * e->bytes;
    size_t pitch = first < 2 * row ? row : layer;

    /* The first row is right whatever the pitch. */
    if (first < row / 2 || first >= 2 * pitch)
        return NULL;
    if (second_is_displaced(e->actual, e->expected, pitch) ||
        second_is_displaced(e->expected, e->actual, pitch))
        return pitch == row ? "a wrong pitch between rows" : "a wrong pitch between layers";
    return NULL;
}

static const char *lost_low_bits(const struct evidence *e)
{
    const struct format *format = e->expected->format;
    long long largest = 0;

    for (size_t i = 0; i < e->count; i++) {
        for (unsigned c = 0; c < format->channels; c++) {
            long long expected = code_at(format, texel_at(e->expected, e->wrong[i]), c);
            long long error =
                llabs(code_at(format, texel_at(e->actual, e->wrong[i]), c) - expected);

            largest = MAX(largest, error);
        }
    }
    if (largest >> (4 * format->channel_bytes) || !most_agree(e, e->count))
        return NULL;
    return own_text(e->t, g_strdup_printf("lost low bits: off by at most %lld", largest));
}

const char *diagnose(struct test *t, const struct comparison *comparison)
{
    static const char *(*const explanations[])(const struct evidence *) = {
        previous_round,   zeros,       flipped_rows, another_layer, another_surface,
        swapped_channels, wrong_pitch, lost_low_bits};
    struct evidence e = {.t = t,
                         .comparison = comparison,
                         .expected = comparison->expected,
                         .actual = &comparison->actual,
                         .bytes = format_texel_bytes(comparison->expected->format)};

    if (comparison->untouched == comparison->wrong)
        return "untouched output";
    if (!e.actual->data)
        return NULL;
    sample_wrong_texels(&e);
    for (size_t i = 0; i < COUNT_OF(explanations); i++) {
        const char *explanation = explanations[i](&e);

        if (explanation)
            return explanation;
    }
    return NULL;
}
