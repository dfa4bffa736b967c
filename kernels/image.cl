/* Moves a box of texels between an image and a buffer, or two images. Needs image_access.cl. */

/* Behind the texels goes the size that the kernel sees. */
#define DEFINE_READ(shape, image_type, height, depth)                                              \
    kernel void read_##shape(read_only image_type image, global uint4 *texels, int4 origin,        \
                             int4 size, int kind)                                                  \
    {                                                                                              \
        int4 at = item_position();                                                                 \
                                                                                                   \
        if (at.x >= size.x)                                                                        \
            return;                                                                                \
        int index = texel_index(at, size);                                                         \
                                                                                                   \
        texels[index] = load_##shape(image, origin + at, kind);                                    \
        if (index == 0)                                                                            \
            texels[size.x * size.y * size.z] =                                                     \
                (uint4)((uint)get_image_width(image), (uint)(height), (uint)(depth), 0u);          \
    }

#define DEFINE_WRITE_AND_COPY(shape, image_type)                                                   \
    kernel void write_##shape(write_only image_type image, global const uint4 *texels,             \
                              int4 origin, int4 size, int kind)                                    \
    {                                                                                              \
        int4 at = item_position();                                                                 \
                                                                                                   \
        if (at.x < size.x)                                                                         \
            store_##shape(image, origin + at, kind, texels[texel_index(at, size)]);                \
    }                                                                                              \
                                                                                                   \
    kernel void copy_##shape(read_only image_type from, write_only image_type to, int4 origin,     \
                             int4 size, int kind)                                                  \
    {                                                                                              \
        int4 at = item_position();                                                                 \
                                                                                                   \
        if (at.x < size.x)                                                                         \
            store_##shape(to, origin + at, kind, load_##shape(from, origin + at, kind & 3));       \
    }

DEFINE_READ(1d, image1d_t, 1, 1)
DEFINE_READ(buffer, image1d_buffer_t, 1, 1)
DEFINE_READ(1d_array, image1d_array_t, get_image_array_size(image), 1)
DEFINE_READ(2d, image2d_t, get_image_height(image), 1)
DEFINE_READ(2d_array, image2d_array_t, get_image_height(image), get_image_array_size(image))
DEFINE_READ(3d, image3d_t, get_image_height(image), get_image_depth(image))

DEFINE_WRITE_AND_COPY(1d, image1d_t)
DEFINE_WRITE_AND_COPY(buffer, image1d_buffer_t)
DEFINE_WRITE_AND_COPY(1d_array, image1d_array_t)
DEFINE_WRITE_AND_COPY(2d, image2d_t)
DEFINE_WRITE_AND_COPY(2d_array, image2d_array_t)
#ifdef cl_khr_3d_image_writes
DEFINE_WRITE_AND_COPY(3d, image3d_t)
#endif
