/* Single channels: their codes, and what the specification lets a driver do to them. */
#ifndef CLGLTST_KIT_CODES_H
#define CLGLTST_KIT_CODES_H

#include <clgltst/texels.h>
#include <string.h>

/* Compiles a hot loop for AVX2 as well; the loader picks. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/* The code of a channel, zero-extended. Hosts are little-endian. */
static inline uint32_t code_at(const struct format *format, const void *codes, size_t index)
{
    uint32_t code = 0;

    memcpy(&code, (const unsigned char *)codes + index * format->channel_bytes,
           format->channel_bytes);
    return code;
}

static inline void set_code(const struct format *format, void *codes, size_t index, uint32_t code)
{
    memcpy((unsigned char *)codes + index * format->channel_bytes, &code, format->channel_bytes);
}

static inline uint32_t code_mask(const struct format *format)
{
    return UINT32_MAX >> (32 - 8 * format->channel_bytes);
}

static inline int32_t signed_code(const struct format *format, uint32_t code)
{
    uint32_t sign = code_mask(format) / 2 + 1;

    return (int32_t)((code ^ sign) - sign);
}

/* The code that stands for 1. */
static inline double unit_code(const struct format *format)
{
    return code_mask(format) >> (format->encoding == ENCODING_SNORM);
}

/* Alpha is linear in an sRGB texel. */
static inline enum encoding channel_encoding(const struct format *format, unsigned channel)
{
    return format->encoding == ENCODING_SRGB && channel == 3 ? ENCODING_UNORM : format->encoding;
}

double srgb_to_linear(double encoded);

/* Where a float falls on a normalised channel's scale, saturated but not rounded. */
double unrounded_code(const struct format *format, unsigned channel, float value);
uint32_t nearest_code(const struct format *format, unsigned channel, union value value);

/* A copy through GL or OpenCL may turn `expected` into `actual`. */
bool may_keep_as(const struct format *format, uint32_t expected, uint32_t actual);

/* A kernel may read `code` as `actual`, with normalised values within `ulps`. */
bool may_read_as(const struct format *format, unsigned channel, uint32_t code, union value actual,
                 double ulps);

/* A kernel that writes `value` may store `code`. */
bool may_write_as(const struct format *format, unsigned channel, union value value, uint32_t code);

#endif
