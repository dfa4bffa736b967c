/* Boxes of texels on the host. */
#include "kit/run.h"

#include <string.h>

struct texels texels_new(struct test *t, const struct format *format, struct extent size)
{
    struct texels texels = {format, size, NULL};

    texels.data = test_alloc_undefined(t, texels_bytes(&texels));
    return texels;
}

size_t texels_bytes(const struct texels *texels)
{
    return extent_volume(texels->size) * format_texel_bytes(texels->format);
}

unsigned char *texel_at(const struct texels *texels, struct position at)
{
    size_t index = (at.z * texels->size.height + at.y) * texels->size.width + at.x;

    return texels->data + index * format_texel_bytes(texels->format);
}

static unsigned char *row_at(const struct texels *texels, struct position origin, size_t y,
                             size_t z)
{
    return texel_at(texels, (struct position){origin.x, origin.y + y, origin.z + z});
}

void texels_fill(struct texels *texels, struct region region, const void *texel)
{
    size_t bytes = format_texel_bytes(texels->format);
    unsigned char *first_row = texel_at(texels, region.origin);

    /* `texel` may lie in the region. */
    memmove(first_row, texel, bytes);
    for (size_t x = 1; x < region.size.width; x++)
        memcpy(first_row + x * bytes, first_row, bytes);
    for (size_t z = 0; z < region.size.depth; z++)
        for (size_t y = z == 0; y < region.size.height; y++)
            memcpy(row_at(texels, region.origin, y, z), first_row, region.size.width * bytes);
}

void texels_copy(struct texels *to, struct position at, const struct texels *from,
                 struct region region)
{
    size_t row_bytes = region.size.width * format_texel_bytes(from->format);

    for (size_t z = 0; z < region.size.depth; z++)
        for (size_t y = 0; y < region.size.height; y++)
            memmove(row_at(to, at, y, z), row_at(from, region.origin, y, z), row_bytes);
}

void texels_swap_red_blue(struct texels *texels)
{
    for (unsigned char *texel = texels->data, *end = texel + texels_bytes(texels); texel < end;
         texel += 4) {
        unsigned char red = texel[0];

        texel[0] = texel[2];
        texel[2] = red;
    }
}
