#ifndef REFERENCE_PIXELS_H
#define REFERENCE_PIXELS_H

#include <stddef.h>

/* A mapped buffer or image. The layers of a 1D array are its rows. */
struct pixels {
    char *data;
    size_t row_pitch, slice_pitch;
};

static inline char *pixels_row(struct pixels pixels, size_t row, size_t slice)
{
    return pixels.data + row * pixels.row_pitch + slice * pixels.slice_pitch;
}

#endif
