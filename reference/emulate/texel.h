/* OpenCL's conversions from colours to stored values. */
#ifndef REFERENCE_EMULATE_TEXEL_H
#define REFERENCE_EMULATE_TEXEL_H

#include "driver.h"

union texel {
    cl_uint words[4];
    cl_ushort halves[8];
    cl_uchar bytes[16];
};

/* Stores the colour of clEnqueueFillImage. Returns the texel's size, or 0 for an unknown format. */
size_t texel_encode(cl_image_format format, const void *colour, union texel *texel);

/* Clamps to lowest..1, scales and rounds. NaN gives 0. */
long quantise(double value, double lowest, double scale);

/* The sRGB curve. Encoding gives the nearest code. */
float srgb_decode(cl_uchar code);
cl_uchar srgb_encode(float linear);

#endif
