/* Reads a box of samples into a buffer. The box's z is layer * size.w + sample. Behind the samples
 * go the width, height and sample count that the kernel sees. */

#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable

/* As in image_access.cl. */
#define KIND_FLOAT 0
#define KIND_INT 1

#define COLOUR_SAMPLE(at)                                                                          \
    ((kind & 3) == KIND_FLOAT ? as_uint4(read_imagef(image, at, sample))                           \
     : (kind & 3) == KIND_INT ? as_uint4(read_imagei(image, at, sample))                           \
                              : read_imageui(image, at, sample))
#define DEPTH_SAMPLE(at) as_uint4((float4)(read_imagef(image, at, sample), 0.0f, 0.0f, 1.0f))

#define DEFINE_SAMPLE_READ(shape, image_type, coordinates, SAMPLE)                                 \
    kernel void read_##shape(read_only image_type image, global uint4 *texels, int4 origin,        \
                             int4 size, int kind)                                                  \
    {                                                                                              \
        int4 item = (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0);\
                                                                                                   \
        if (item.x >= size.x)                                                                      \
            return;                                                                                \
        int index = (item.z * size.y + item.y) * size.x + item.x;                                  \
        int4 at = origin + item;                                                                   \
        int sample = at.z % size.w;                                                                \
                                                                                                   \
        at.z /= size.w;                                                                            \
        texels[index] = SAMPLE(at.coordinates);                                                    \
        if (index == 0)                                                                            \
            texels[size.x * size.y * size.z] = as_uint4((int4)(                                    \
                get_image_width(image), get_image_height(image), get_image_num_samples(image), 0)); \
    }

DEFINE_SAMPLE_READ(2d_ms, image2d_msaa_t, xy, COLOUR_SAMPLE)
DEFINE_SAMPLE_READ(2d_ms_array, image2d_array_msaa_t, xyzw, COLOUR_SAMPLE)
DEFINE_SAMPLE_READ(2d_ms_depth, image2d_msaa_depth_t, xy, DEPTH_SAMPLE)
DEFINE_SAMPLE_READ(2d_ms_array_depth, image2d_array_msaa_depth_t, xyzw, DEPTH_SAMPLE)
