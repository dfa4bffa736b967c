/* Reads an image through a sampler at `count` places, from `first` on. The kind of value is as in
 * image_access.cl. */
#define DEFINE_SAMPLE(shape, image_type, coordinates, READ)                                        \
    kernel void sample_##shape(read_only image_type image, sampler_t sampler, int kind,            \
                               global const float4 *places, global uint4 *values, int first,       \
                               int count)                                                          \
    {                                                                                              \
        int i = first + (int)get_global_id(0);                                                     \
                                                                                                   \
        if (i >= first + count)                                                                    \
            return;                                                                                \
        values[i] = READ(image, sampler, places[i].coordinates);                                   \
    }

#define READ_COLOUR(image, sampler, at)                                                            \
    (kind == 0   ? as_uint4(read_imagef(image, sampler, at))                                       \
     : kind == 1 ? as_uint4(read_imagei(image, sampler, at))                                       \
                 : read_imageui(image, sampler, at))

DEFINE_SAMPLE(1d, image1d_t, x, READ_COLOUR)
DEFINE_SAMPLE(1d_array, image1d_array_t, xy, READ_COLOUR)
DEFINE_SAMPLE(2d, image2d_t, xy, READ_COLOUR)
DEFINE_SAMPLE(2d_array, image2d_array_t, xyzw, READ_COLOUR)
DEFINE_SAMPLE(3d, image3d_t, xyzw, READ_COLOUR)
