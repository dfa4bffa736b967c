/* What a kernel's queries say about a depth or multisample image. */

#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

#define UNNAMED (-1)

struct facts {
    int width, height, dim[2], layers, samples;
    int order, right_order, type, right_type;
};

/* From the host's CL_ constant to this compiler's. Some are only in later versions of OpenCL C. */
int kernel_constant(uint host_constant)
{
    switch (host_constant) {
    case 0x10B0: return CLK_R;
    case 0x10B2: return CLK_RG;
    case 0x10B5: return CLK_RGBA;
    case 0x10B6: return CLK_BGRA;
#ifdef CLK_DEPTH
    case 0x10BD: return CLK_DEPTH;
#endif
#ifdef CLK_DEPTH_STENCIL
    case 0x10BE: return CLK_DEPTH_STENCIL;
#endif
#ifdef CLK_sRGBA
    case 0x10C1: return CLK_sRGBA;
#endif
    case 0x10D0: return CLK_SNORM_INT8;
    case 0x10D1: return CLK_SNORM_INT16;
    case 0x10D2: return CLK_UNORM_INT8;
    case 0x10D3: return CLK_UNORM_INT16;
    case 0x10D7: return CLK_SIGNED_INT8;
    case 0x10D8: return CLK_SIGNED_INT16;
    case 0x10D9: return CLK_SIGNED_INT32;
    case 0x10DA: return CLK_UNSIGNED_INT8;
    case 0x10DB: return CLK_UNSIGNED_INT16;
    case 0x10DC: return CLK_UNSIGNED_INT32;
    case 0x10DD: return CLK_HALF_FLOAT;
    case 0x10DE: return CLK_FLOAT;
#ifdef CLK_UNORM_INT24
    case 0x10DF: return CLK_UNORM_INT24;
#endif
    default: return UNNAMED;
    }
}

#define DEFINE_FACTS(shape, layer_count, sample_count)                                             \
    kernel void facts_##shape(read_only image##shape##_t image, global struct facts *facts,        \
                              uint host_order, uint host_type)                                     \
    {                                                                                              \
        if (get_global_id(0) > 0)                                                                  \
            return;                                                                                \
        facts->width = get_image_width(image);                                                     \
        facts->height = get_image_height(image);                                                   \
        facts->dim[0] = get_image_dim(image).x;                                                    \
        facts->dim[1] = get_image_dim(image).y;                                                    \
        facts->layers = (int)(layer_count);                                                        \
        facts->samples = sample_count;                                                             \
        facts->order = get_image_channel_order(image);                                             \
        facts->right_order = kernel_constant(host_order);                                          \
        facts->type = get_image_channel_data_type(image);                                          \
        facts->right_type = kernel_constant(host_type);                                            \
    }

DEFINE_FACTS(2d_depth, 0, 0)
DEFINE_FACTS(2d_array_depth, get_image_array_size(image), 0)

#ifdef cl_khr_gl_msaa_sharing
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable
DEFINE_FACTS(2d_msaa, 0, get_image_num_samples(image))
DEFINE_FACTS(2d_array_msaa, 0, get_image_num_samples(image))
DEFINE_FACTS(2d_msaa_depth, 0, get_image_num_samples(image))
DEFINE_FACTS(2d_array_msaa_depth, get_image_array_size(image), get_image_num_samples(image))
#endif

kernel void has_msaa_macro(global int *answer)
{
    if (get_global_id(0) > 0)
        return;
#ifdef cl_khr_gl_msaa_sharing
    *answer = 1;
#else
    *answer = 0;
#endif
}
