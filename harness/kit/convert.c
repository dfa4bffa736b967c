/* Exact conversions between codes and values. */
#include "kit/codes.h"

#include <CL/cl_half.h>
#include <glib.h>
#include <math.h>

/* Small enough to stay in the first-level cache. */
#define CHUNK_TEXELS 512

static float srgb_values[256];

double srgb_to_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double linear_to_srgb(double linear)
{
    return linear < 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

__attribute__((constructor)) static void tabulate_srgb(void)
{
    for (int code = 0; code < 256; code++)
        srgb_values[code] = (float)srgb_to_linear(code / 255.0);
}

/* cl_half_to_float() without branches, so that it vectorises. */
static inline uint32_t half_as_float_bits(uint32_t half)
{
    uint32_t magnitude = half & 0x7fff;
    uint32_t rebias = magnitude >= 0x7c00 ? 224u << 23 : 112u << 23;
    union value denormal = {.f = (float)(int32_t)magnitude * 0x1p-24f};
    uint32_t is_denormal = 0u - (magnitude < 0x400);

    return (half & 0x8000) << 16 | (denormal.u & is_denormal) |
           (((magnitude << 13) + rebias) & ~is_denormal);
}

#define EACH_CODE(type, member, expression)                                                        \
    for (size_t i = 0; i < count; i++) {                                                           \
        const type code = ((const type *)codes)[i];                                                \
        values[i].member = (expression);                                                           \
    }                                                                                              \
    return

#define KIND(encoding, bytes) ((encoding)*8 + (bytes))

VECTORISED static void decode_channels(const struct format *format, const void *restrict codes,
                                       size_t count, union value *restrict values)
{
    switch (KIND(format->encoding, format->channel_bytes)) {
    case KIND(ENCODING_UNORM, 1):
        EACH_CODE(uint8_t, f, (float)code / 255.0f);
    case KIND(ENCODING_UNORM, 2):
        EACH_CODE(uint16_t, f, (float)code / 65535.0f);
    case KIND(ENCODING_UNORM, 4):
        EACH_CODE(uint32_t, f, (float)(code >> 8) / 16777215.0f);
    case KIND(ENCODING_SNORM, 1):
        EACH_CODE(int8_t, f, (float)MAX(code, -127) / 127.0f);
    case KIND(ENCODING_SNORM, 2):
        EACH_CODE(int16_t, f, (float)MAX(code, -32767) / 32767.0f);
    case KIND(ENCODING_SRGB, 1):
        EACH_CODE(uint8_t, f,
                  format->channels == 4 && i % 4 == 3 ? (float)code / 255.0f : srgb_values[code]);
    case KIND(ENCODING_FLOAT, 2):
        EACH_CODE(uint16_t, u, half_as_float_bits(code));
    case KIND(ENCODING_SINT, 1):
        EACH_CODE(int8_t, i, (int32_t)code);
    case KIND(ENCODING_SINT, 2):
        EACH_CODE(int16_t, i, code);
    case KIND(ENCODING_UINT, 1):
        EACH_CODE(uint8_t, u, code);
    case KIND(ENCODING_UINT, 2):
        EACH_CODE(uint16_t, u, code);
    default:
        memcpy(values, codes, count * sizeof *values);
    }
}

static inline void spread(const union value *restrict packed, unsigned channels, size_t count,
                          uint32_t one, union value *restrict values)
{
    for (size_t i = 0; i < count; i++)
        for (unsigned c = 0; c < 4; c++)
            values[4 * i + c].u = c < channels ? packed[channels * i + c].u : c == 3 ? one : 0;
}

/* Missing channels read as 0, and a missing alpha as 1. */
VECTORISED static void add_missing_channels(const struct format *format, const union value *packed,
                                            size_t count, union value *values)
{
    uint32_t one = format_is_integer(format) ? 1 : (union value){.f = 1}.u;

    if (format->channels == 1)
        spread(packed, 1, count, one, values);
    else if (format->channels == 2)
        spread(packed, 2, count, one, values);
    else
        spread(packed, 3, count, one, values);
}

void texels_decode(const struct format *format, const void *codes, size_t count,
                   union value *values)
{
    if (format->channels == 4) {
        decode_channels(format, codes, 4 * count, values);
        return;
    }
    for (size_t done = 0; done < count; done += CHUNK_TEXELS) {
        static _Thread_local union value packed[3 * CHUNK_TEXELS];
        size_t chunk = MIN(CHUNK_TEXELS, count - done);

        decode_channels(format, (const unsigned char *)codes + done * format_texel_bytes(format),
                        chunk * format->channels, packed);
        add_missing_channels(format, packed, chunk, values + 4 * done);
    }
}

double unrounded_code(const struct format *format, unsigned channel, float value)
{
    double unit = unit_code(format);

    if (isnan(value))
        return 0;
    if (format->encoding == ENCODING_SNORM)
        return CLAMP(value * unit, -unit - 1, unit);
    double clamped = CLAMP(value, 0.0f, 1.0f);

    return unit *
           (channel_encoding(format, channel) == ENCODING_SRGB ? linear_to_srgb(clamped) : clamped);
}

uint32_t nearest_code(const struct format *format, unsigned channel, union value value)
{
    uint32_t mask = code_mask(format);
    int32_t top = (int32_t)(mask / 2);

    switch (format->encoding) {
    case ENCODING_UINT:
        return MIN(value.u, mask);
    case ENCODING_SINT:
        return (uint32_t)CLAMP(value.i, -top - 1, top) & mask;
    case ENCODING_FLOAT:
        return format->channel_bytes == 2 ? cl_half_from_float(value.f, CL_HALF_RTE) : value.u;
    default:
        return (uint32_t)llrint(unrounded_code(format, channel, value.f)) & mask;
    }
}

void texels_encode(const struct format *format, const union value *values, size_t count,
                   void *codes)
{
    for (size_t i = 0; i < count; i++)
        for (unsigned c = 0; c < format->channels; c++)
            set_code(format, codes, i * format->channels + c,
                     nearest_code(format, c, values[4 * i + c]));
}
