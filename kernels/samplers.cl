/* Reads an image through a sampler at `count` places, from `first` on. The kind of value is as in
 * image_access.cl. */
#define DEFINE_SAMPLE(shape, image_type, coordinates)                                              \
    kernel void sample_##shape(read_only image_type image, sampler_t sampler, int kind,            \
                               global const float4 *places, global uint4 *values, int first,       \
                               int count)                                                          \
    {                                                                                              \
        int i = first + (int)get_global_id(0);                                                     \
                                                                                                   \
        if (i >= first + count)                                                                    \
            return;                                                                                \
        if (kind == 0)                                                                             \
            values[i] = as_uint4(read_imagef(image, sampler, places[i].coordinates));              \
        else if (kind == 1)                                                                        \
            values[i] = as_uint4(read_imagei(image, sampler, places[i].coordinates));              \
        else                                                                                       \
            values[i] = read_imageui(image, sampler, places[i].coordinates);                       \
    }

DEFINE_SAMPLE(1d, image1d_t, x)
DEFINE_SAMPLE(1d_array, image1d_array_t, xy)
DEFINE_SAMPLE(2d, image2d_t, xy)
DEFINE_SAMPLE(2d_array, image2d_array_t, xyzw)
DEFINE_SAMPLE(3d, image3d_t, xyzw)
