/* Sizes and boxes, in texels. An array's layers are its last axis, as in both APIs. */
#ifndef CLGLTST_EXTENT_H
#define CLGLTST_EXTENT_H

#include <stddef.h>

struct extent {
    size_t width, height, depth;
};

struct position {
    size_t x, y, z;
};

struct region {
    struct position origin;
    struct extent size;
};

static inline size_t extent_volume(struct extent size)
{
    return size.width * size.height * size.depth;
}

/* Of the texel with this index, in tightly packed order. */
static inline struct position position_of(struct extent size, size_t index)
{
    return (struct position){index % size.width, index / size.width % size.height,
                             index / size.width / size.height};
}

#endif
