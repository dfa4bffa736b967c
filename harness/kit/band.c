#include "kit/band.h"

#include <glib.h>

struct region band_after(struct region whole, size_t done, size_t most)
{
    struct extent size = whole.size;
    struct position at = {done % size.width, done / size.width % size.height,
                          done / size.width / size.height};
    struct region band = {{whole.origin.x + at.x, whole.origin.y + at.y, whole.origin.z + at.z},
                          size};

    if (size.width > most)
        band.size = (struct extent){MIN(most, size.width - at.x), 1, 1};
    else if (size.width * size.height > most)
        band.size = (struct extent){size.width, MIN(most / size.width, size.height - at.y), 1};
    else
        band.size.depth = MIN(most / (size.width * size.height), size.depth - at.z);
    return band;
}
