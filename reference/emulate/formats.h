/* Image formats that the layer provides on top of the device's own.
 *
 * The program's handle is an image of a native format with the same texel size, so that transfer
 * commands move the right bytes unaided. Kernels get a shadow image in a format that reads alike.
 */
#ifndef REFERENCE_EMULATE_FORMATS_H
#define REFERENCE_EMULATE_FORMATS_H

#include "driver.h"

struct emulation {
    cl_image_format format, stored, shadow;
    size_t texel_size, shadow_texel_size;
    /* Convert a row to and from the shadow. NULL if kernels can use the stored image. */
    void (*expand)(const struct emulation *emulation, const char *stored, char *shadow,
                   size_t count);
    void (*pack)(const struct emulation *emulation, char *stored, const char *shadow, size_t count);
    /* The bits of an alpha of 1. */
    cl_uint opaque;
};

extern const struct emulation emulations[];
extern const size_t emulation_count;

/* Turns the colour of clEnqueueFillImage into one that stores the same texel. */
cl_uint4 emulation_fill_colour(const struct emulation *emulation, const void *colour);

#endif
