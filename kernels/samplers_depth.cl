/* The kernels of samplers.cl, for depth images. Needs that file. */

#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

#define READ_DEPTH(image, sampler, at)                                                             \
    as_uint4((float4)(read_imagef(image, sampler, at), 0.0f, 0.0f, 1.0f))

DEFINE_SAMPLE(2d_depth, image2d_depth_t, xy, READ_DEPTH)
DEFINE_SAMPLE(2d_array_depth, image2d_array_depth_t, xyzw, READ_DEPTH)
