/* The numeric rules of OpenCL's image conversions. */
#include "kit/codes.h"

#include <CL/cl_half.h>
#include <glib.h>
#include <math.h>

/* The bound on a normalised write, in codes. */
#define WRITE_ERROR 0.6

/* The specification gives no formula or bound for 24-bit depth. This many of its codes cover a
 * divisor of 2^24, a float's rounding, and the same again on GL's side. */
#define DEPTH24_ERROR 4

static bool is_depth24(const struct format *format)
{
    return format->encoding == ENCODING_UNORM && format->channel_bytes == 4;
}

static float float_of(const struct format *format, uint32_t code)
{
    return format->channel_bytes == 2 ? cl_half_to_float((cl_half)code)
                                      : (union value){.u = code}.f;
}

static bool is_denormal(const struct format *format, uint32_t code)
{
    uint32_t magnitude = code & code_mask(format) / 2;

    return magnitude != 0 && magnitude < (format->channel_bytes == 2 ? 0x400 : 0x800000);
}

static bool is_zero(const struct format *format, uint32_t code)
{
    return (code & code_mask(format) / 2) == 0;
}

bool may_keep_as(const struct format *format, uint32_t expected, uint32_t actual)
{
    if (actual == expected)
        return true;
    if (is_depth24(format))
        return (MAX(actual, expected) >> 8) - (MIN(actual, expected) >> 8) <= DEPTH24_ERROR;
    /* The two lowest codes both mean -1, which is stored as the higher. */
    if (format->encoding == ENCODING_SNORM)
        return expected == code_mask(format) / 2 + 1 && actual == expected + 1;
    if (format->encoding != ENCODING_FLOAT)
        return false;
    if (isnan(float_of(format, expected)))
        return isnan(float_of(format, actual));
    return is_denormal(format, expected) && is_zero(format, actual);
}

static bool within_ulps(double exact, float actual, double ulps)
{
    /* 0, 1 and -1 have to be exact. */
    if (exact == 0 || fabs(exact) == 1)
        return actual == exact;
    return fabs(actual - exact) <= ldexp(ulps, ilogb(exact) - 23);
}

/* Encoded again, the value lies within half a code. */
static bool within_srgb_code(uint32_t code, float actual)
{
    static double bounds[257];
    static gsize tabulated;

    if (g_once_init_enter(&tabulated)) {
        for (int i = 0; i <= 256; i++)
            bounds[i] = srgb_to_linear((i - 0.5) / 255);
        g_once_init_leave(&tabulated, 1);
    }
    return actual >= bounds[code] && actual <= bounds[code + 1];
}

bool may_read_as(const struct format *format, unsigned channel, uint32_t code, union value actual,
                 double ulps)
{
    if (is_depth24(format))
        return actual.f >= 0 && actual.f <= 1 &&
               may_keep_as(format, code, nearest_code(format, channel, actual));
    switch (channel_encoding(format, channel)) {
    case ENCODING_UNORM:
        return within_ulps(code / unit_code(format), actual.f, ulps);
    case ENCODING_SNORM:
        return within_ulps(fmax(signed_code(format, code) / unit_code(format), -1), actual.f, ulps);
    case ENCODING_SRGB:
        return within_srgb_code(code, actual.f);
    case ENCODING_SINT:
        return actual.i == signed_code(format, code);
    case ENCODING_UINT:
        return actual.u == code;
    default:
        break;
    }
    if (format->channel_bytes == 4)
        return may_keep_as(format, code, actual.u);
    union value exact = {.f = float_of(format, code)};

    return isnan(exact.f) ? isnan(actual.f) : actual.u == exact.u;
}

bool may_write_as(const struct format *format, unsigned channel, union value value, uint32_t code)
{
    if (format_is_integer(format))
        return code == nearest_code(format, channel, value);
    if (format->encoding == ENCODING_FLOAT || is_depth24(format))
        return may_keep_as(format, nearest_code(format, channel, value), code) ||
               (format->channel_bytes == 2 &&
                may_keep_as(format, cl_half_from_float(value.f, CL_HALF_RTZ), code));
    double exact = unrounded_code(format, channel, value.f);

    if (format->encoding != ENCODING_SNORM)
        return fabs(code - exact) <= WRITE_ERROR;
    /* Below -1 the result saturates to either of the codes that mean -1. */
    double stored = signed_code(format, code);

    return fabs(stored - exact) <= WRITE_ERROR || (value.f < -1 && stored == -unit_code(format));
}
