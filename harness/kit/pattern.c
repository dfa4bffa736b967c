/* Test data. Each word is a hash of its position, so that the loops vectorise. */
#include "kit/codes.h"
#include "kit/parallel.h"

#include <glib.h>

/* Primes, so that special values fall in every column and channel. */
#define SPECIAL_STRIDE 13
#define SPARSE_SPECIAL_STRIDE 509
#define SPARSE_FROM_TEXELS 4096

static inline uint32_t hash_word(uint32_t index, uint64_t key)
{
    uint32_t x = index + (uint32_t)key;

    x = (x ^ (x >> 16)) * 0x7feb352du + (uint32_t)(key >> 32);
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

/* Flips an exponent bit where the exponent is all zeros or all ones. */
static inline uint32_t make_normal(uint32_t word, uint32_t exponent, uint32_t flip)
{
    uint32_t bits = word & exponent;

    return word ^ (bits == 0 || bits == exponent ? flip : 0);
}

static inline uint32_t pattern_word(uint32_t index, uint64_t key, unsigned float_bytes)
{
    uint32_t word = hash_word(index, key);

    if (float_bytes == 4)
        return make_normal(word, 0x7f800000, 0x40000000);
    if (float_bytes == 2)
        return make_normal(make_normal(word, 0x7c00, 0x4000), 0x7c000000, 0x40000000);
    return word;
}

struct filling {
    uint32_t *words;
    uint64_t key;
    unsigned float_bytes;
};

VECTORISED static void fill_words(struct filling filling, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        filling.words[i] = pattern_word((uint32_t)i, filling.key, filling.float_bytes);
}

static void fill_span(void *filling, size_t first, size_t count)
{
    fill_words(*(struct filling *)filling, first, count);
}

static uint32_t special_code(const struct format *format, uint32_t choice)
{
    /* Zeros, ones, infinities, the largest, the smallest normal, NaN; for floats, denormals. */
    static const uint32_t halves[] = {0,      0x8000, 0x3c00, 0xbc00, 0x7c00,
                                      0xfc00, 0x7bff, 0x400,  0x7e00};
    static const uint32_t floats[] = {0,          0x80000000, 0x3f800000, 0xbf800000,
                                      0x7f800000, 0xff800000, 0x7f7fffff, 0x00800000,
                                      0x7fc00000, 0x00000001, 0x807fffff};
    uint32_t all = code_mask(format);
    const uint32_t integers[] = {0, 1, all, all - 1, all / 2, all / 2 + 1, all / 2 + 2};

    if (format->encoding != ENCODING_FLOAT)
        return integers[choice % COUNT_OF(integers)];
    return format->channel_bytes == 2 ? halves[choice % COUNT_OF(halves)]
                                      : floats[choice % COUNT_OF(floats)];
}

/* Mostly one channel; sometimes the whole texel, as for transparent black. */
static void add_special_values(struct texels *texels, uint64_t key)
{
    const struct format *format = texels->format;
    size_t count = extent_volume(texels->size);

    for (size_t i = key % SPECIAL_STRIDE; i < count;
         i += i < SPARSE_FROM_TEXELS ? SPECIAL_STRIDE : SPARSE_SPECIAL_STRIDE) {
        uint32_t choice = hash_word((uint32_t)i, ~key);
        uint32_t code = special_code(format, choice >> 8);

        for (unsigned c = 0; c < format->channels; c++)
            if ((choice & 12) == 0 || c == (choice & 3) % format->channels)
                set_code(format, texels->data, i * format->channels + c, code);
    }
}

/* GL clamps depth to [0, 1]. Most values land in the eight octaves below 1; the special ones stay
 * at the ends of the range. */
static void confine_depths(uint32_t *words, size_t count)
{
    const uint32_t one = 0x3f800000, smallest = 0x00800000, octaves = 8 * smallest;

    for (size_t i = 0; i < count; i++)
        if (words[i] != 0 && words[i] != one && words[i] != smallest)
            words[i] = one - octaves + words[i] % octaves;
}

void texels_fill_pattern(struct texels *texels, uint64_t key)
{
    const struct format *format = texels->format;
    unsigned float_bytes = format->encoding == ENCODING_FLOAT ? format->channel_bytes : 0;
    size_t bytes = texels_bytes(texels);
    uint32_t last = pattern_word((uint32_t)(bytes / 4), key, float_bytes);

    in_parallel(bytes / 4, 4, fill_span,
                &(struct filling){(uint32_t *)(void *)texels->data, key, float_bytes});
    memcpy(texels->data + bytes / 4 * 4, &last, bytes % 4);
    add_special_values(texels, key);
    if (float_bytes && format_is_depth(format))
        confine_depths((uint32_t *)(void *)texels->data, bytes / 4);
}
