/* The kernels of image.cl, for depth images. Needs that file. */

#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

#define DEFINE_DEPTH_ACCESS(shape, image_type, coordinates)                                        \
    uint4 load_##shape(read_only image_type image, int4 at, int kind)                              \
    {                                                                                              \
        float depth = kind & WITH_SAMPLER ? read_imagef(image, nearest, at.coordinates)            \
                                          : read_imagef(image, at.coordinates);                    \
                                                                                                   \
        return as_uint4((float4)(depth, 0.0f, 0.0f, 1.0f));                                        \
    }                                                                                              \
                                                                                                   \
    void store_##shape(write_only image_type image, int4 at, int kind, uint4 texel)                \
    {                                                                                              \
        write_imagef(image, at.coordinates, as_float(texel.x));                                    \
    }

DEFINE_DEPTH_ACCESS(2d_depth, image2d_depth_t, xy)
DEFINE_DEPTH_ACCESS(2d_array_depth, image2d_array_depth_t, xyzw)

DEFINE_READ(2d_depth, image2d_depth_t, get_image_height(image), 1)
DEFINE_READ(2d_array_depth, image2d_array_depth_t, get_image_height(image),
            get_image_array_size(image))

DEFINE_WRITE_AND_COPY(2d_depth, image2d_depth_t)
DEFINE_WRITE_AND_COPY(2d_array_depth, image2d_array_depth_t)
