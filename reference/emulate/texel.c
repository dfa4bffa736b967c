#include "emulate/texel.h"

#include <CL/cl_half.h>
#include <math.h>

long quantise(double value, double lowest, double scale)
{
    return isnan((float)value) ? 0 : lrint(CLAMP(value, lowest, 1.0) * scale);
}

float srgb_decode(cl_uchar code)
{
    double encoded = code / 255.0;

    return (float)(encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4));
}

cl_uchar srgb_encode(float linear)
{
    double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;

    return (cl_uchar)quantise(encoded, 0, 255);
}

union channel {
    cl_float real;
    cl_int integer;
    cl_uint bits;
};

/* 0 for the packed types. */
static size_t channel_size(cl_channel_type type)
{
    switch (type) {
    case CL_UNORM_INT8:
    case CL_SNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
        return 1;
    case CL_UNORM_INT16:
    case CL_SNORM_INT16:
    case CL_SIGNED_INT16:
    case CL_UNSIGNED_INT16:
    case CL_HALF_FLOAT:
        return 2;
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
    case CL_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static cl_long encode_channel(cl_channel_type type, union channel value)
{
    cl_long top = ((cl_long)1 << 8 * channel_size(type)) - 1, signed_top = top / 2;

    switch (type) {
    case CL_UNORM_INT8:
    case CL_UNORM_INT16:
        return quantise(value.real, 0, (double)top);
    case CL_SNORM_INT8:
    case CL_SNORM_INT16:
        return quantise(value.real, -1, (double)signed_top);
    case CL_SIGNED_INT8:
    case CL_SIGNED_INT16:
        return CLAMP(value.integer, -signed_top - 1, signed_top);
    case CL_HALF_FLOAT:
        return cl_half_from_float(value.real, CL_HALF_RTE);
    default:
        return MIN(value.bits, top);
    }
}

/* The stored channels, as digits that index red, green, blue and alpha. */
static const char *channels_of(cl_channel_order order)
{
    switch (order) {
    case CL_R:
        return "0";
    case CL_A:
        return "3";
    case CL_RG:
        return "01";
    case CL_RGBA:
    case CL_sRGBA:
        return "0123";
    case CL_BGRA:
        return "2103";
    case CL_ARGB:
        return "3012";
    default:
        return "";
    }
}

size_t texel_encode(cl_image_format format, const void *colour, union texel *texel)
{
    const char *channels = channels_of(format.image_channel_order);
    size_t size = channel_size(format.image_channel_data_type), count = 0;

    for (; channels[count]; count++) {
        union channel value = ((const union channel *)colour)[channels[count] - '0'];
        cl_long code = format.image_channel_order == CL_sRGBA && count < 3
                           ? srgb_encode(value.real)
                           : encode_channel(format.image_channel_data_type, value);

        if (size == 1)
            texel->bytes[count] = (cl_uchar)code;
        else if (size == 2)
            texel->halves[count] = (cl_ushort)code;
        else
            texel->words[count] = (cl_uint)code;
    }
    return count * size;
}
