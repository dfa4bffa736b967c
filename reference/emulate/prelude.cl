/* Goes before the source of every program, and adds the kernel side of the layer's extensions. */
#ifndef CLREF_PRELUDE
#define CLREF_PRELUDE

/* The compiler warns of extensions that its device does not have. */
#pragma clang diagnostic ignored "-Wignored-pragmas"

#ifdef __IMAGE_SUPPORT__
#ifndef cl_khr_depth_images
#define cl_khr_depth_images 1
#endif
#ifndef cl_khr_gl_depth_images
#define cl_khr_gl_depth_images 1
#endif
#ifndef cl_khr_gl_msaa_sharing
#define cl_khr_gl_msaa_sharing 1
#endif
#ifndef cl_khr_srgb_image_writes
#define cl_khr_srgb_image_writes 1
#endif
#ifndef CLK_sRGBA
#define CLK_sRGBA 0x10C1
#endif
#endif

/* The layer defines this only for programs that need the rest. */
#if defined(CLREF_IMAGE_TYPES) && defined(__IMAGE_SUPPORT__)

/* Depth and multisample images are ordinary ones underneath. An image is always a parameter, so an
 * alignment on its declaration can tell the macros below, while compiling, which kind it is. */
#define CLREF_DEPTH 64
#define CLREF_SAMPLES 128
#define CLREF_DEPTH_SAMPLES 256
#define image2d_depth_t image2d_t __attribute__((aligned(CLREF_DEPTH)))
#define image2d_array_depth_t image2d_array_t __attribute__((aligned(CLREF_DEPTH)))
#define image2d_msaa_t image2d_t __attribute__((aligned(CLREF_SAMPLES)))
#define image2d_array_msaa_t image2d_msaa_t
#define image2d_msaa_depth_t image2d_t __attribute__((aligned(CLREF_DEPTH_SAMPLES)))
#define image2d_array_msaa_depth_t image2d_msaa_depth_t
#define CLREF_IS_DEPTH(image) ((__alignof__(image) & (CLREF_DEPTH | CLREF_DEPTH_SAMPLES)) != 0)
#define CLREF_HAS_SAMPLES(image) (__alignof__(image) >= CLREF_SAMPLES)

#define CLREF_FUNCTION __attribute__((overloadable, always_inline, unused)) static inline

/* A list of samples is laid out as multisample.h describes. */
CLREF_FUNCTION uint4 clref_sample(read_only image2d_t image, int4 place, int sample)
{
    uint4 shape = read_imageui(image, (int2)(0, 0));
    uint index = ((place.z * shape.y + place.y) * shape.x + place.x) * shape.w + sample;

    return read_imageui(image, (int2)(index % CLREF_SAMPLES_PER_ROW,
                                      index / CLREF_SAMPLES_PER_ROW + 1));
}

/* A launch with colour shadows runs a build that knows their channel types: see variant.h. */
CLREF_FUNCTION int2 clref_colour_format(int2 stored)
{
#ifdef CLREF_RG_TYPES
    int type_bit = stored.x == CLK_RGBA ? 1 << (stored.y - CLK_SNORM_INT8) : 0;

    if (type_bit & CLREF_R_TYPES)
        return (int2)(CLK_R, stored.y);
    if (type_bit & CLREF_SRGB_TYPES)
        return (int2)(CLK_sRGBA, CLK_UNORM_INT8);
    if (type_bit & CLREF_RG_TYPES)
        return (int2)(CLK_RG, stored.y);
#endif
    return stored;
}

/* An image without alpha reads it as 1 in its border too, where its CL_RGBA shadow has 0. */
#define CLREF_SAMPLED_READ(result, suffix, type, place_type)                                       \
    CLREF_FUNCTION result clref_read##suffix(type image, sampler_t sampler, place_type place)      \
    {                                                                                              \
        result texel = read_image##suffix(image, sampler, place);                                  \
        int2 stored = (int2)(get_image_channel_order(image), get_image_channel_data_type(image));  \
        int order = clref_colour_format(stored).x;                                                 \
                                                                                                   \
        if (order != stored.x && order != CLK_sRGBA)                                               \
            texel.w = 1;                                                                           \
        return texel;                                                                              \
    }
#define CLREF_READS_AT(type, place_type)                                                           \
    CLREF_SAMPLED_READ(float4, f, type, place_type)                                                \
    CLREF_SAMPLED_READ(int4, i, type, place_type)                                                  \
    CLREF_SAMPLED_READ(uint4, ui, type, place_type)

/* The built-in functions under new names, which leaves the old ones free to be macros. */
#define CLREF_READ(parameters, ...)                                                                \
    CLREF_FUNCTION float4 clref_readf parameters { return read_imagef(__VA_ARGS__); }              \
    CLREF_FUNCTION int4 clref_readi parameters { return read_imagei(__VA_ARGS__); }                \
    CLREF_FUNCTION uint4 clref_readui parameters { return read_imageui(__VA_ARGS__); }
#define CLREF_SAMPLED_READS(type, integer, real)                                                   \
    CLREF_READS_AT(type, integer) CLREF_READS_AT(type, real)
#define CLREF_UNSAMPLED_READS(access)                                                              \
    CLREF_READ((access image1d_t image, int place), image, place)                                  \
    CLREF_READ((access image1d_buffer_t image, int place), image, place)                           \
    CLREF_READ((access image1d_array_t image, int2 place), image, place)                           \
    CLREF_READ((access image2d_t image, int2 place), image, place)                                 \
    CLREF_READ((access image2d_array_t image, int4 place), image, place)                           \
    CLREF_READ((access image3d_t image, int4 place), image, place)
#define CLREF_SAMPLE_READS(result, name)                                                           \
    CLREF_FUNCTION result name(read_only image2d_t image, int4 place, int sample)                  \
    {                                                                                              \
        return as_##result(clref_sample(image, place, sample));                                    \
    }                                                                                              \
    CLREF_FUNCTION result name(read_only image2d_t image, int2 place, int sample)                  \
    {                                                                                              \
        return name(image, (int4)(place, 0, 0), sample);                                           \
    }

/* clref_size is (width, height, layers). clref_first_texel gives bits, and only of 2D images. */
#define CLREF_QUERIES(type, height, layers, peek)                                                  \
    CLREF_FUNCTION int4 clref_size(type image)                                                     \
    {                                                                                              \
        return (int4)(get_image_width(image), height, (int)layers, 0);                             \
    }                                                                                              \
    CLREF_FUNCTION int4 clref_first_texel(type image) { return peek; }                             \
    CLREF_FUNCTION int2 clref_format(type image)                                                   \
    {                                                                                              \
        return (int2)(get_image_channel_order(image), get_image_channel_data_type(image));         \
    }
#define CLREF_DIMENSIONS(result, type)                                                             \
    CLREF_FUNCTION result clref_dim(type image) { return get_image_dim(image); }
#define CLREF_FLAT_QUERIES(access, peek_2d, peek_array)                                            \
    CLREF_QUERIES(access image1d_t, 0, 0, 0)                                                       \
    CLREF_QUERIES(access image1d_buffer_t, 0, 0, 0)                                                \
    CLREF_QUERIES(access image1d_array_t, 0, get_image_array_size(image), 0)                       \
    CLREF_QUERIES(access image2d_t, get_image_height(image), 0, peek_2d)                           \
    CLREF_QUERIES(access image2d_array_t, get_image_height(image), get_image_array_size(image),    \
                  peek_array)                                                                      \
    CLREF_DIMENSIONS(int2, access image2d_t)                                                       \
    CLREF_DIMENSIONS(int2, access image2d_array_t)
#define CLREF_3D_QUERIES(access)                                                                   \
    CLREF_QUERIES(access image3d_t, get_image_height(image), 0, 0)                                 \
    CLREF_DIMENSIONS(int4, access image3d_t)
#define CLREF_READABLE_QUERIES(access)                                                             \
    CLREF_FLAT_QUERIES(access, as_int4(read_imagef(image, (int2)(0))),                             \
                       as_int4(read_imagef(image, (int4)(0))))                                     \
    CLREF_3D_QUERIES(access)

CLREF_SAMPLED_READS(image1d_t, int, float)
CLREF_SAMPLED_READS(image1d_array_t, int2, float2)
CLREF_SAMPLED_READS(image2d_t, int2, float2)
CLREF_SAMPLED_READS(image2d_array_t, int4, float4)
CLREF_SAMPLED_READS(image3d_t, int4, float4)
CLREF_UNSAMPLED_READS(read_only)
CLREF_SAMPLE_READS(float4, clref_readf)
CLREF_SAMPLE_READS(int4, clref_readi)
CLREF_SAMPLE_READS(uint4, clref_readui)
CLREF_READABLE_QUERIES(read_only)
CLREF_FLAT_QUERIES(write_only, 0, 0)
#ifdef cl_khr_3d_image_writes
CLREF_3D_QUERIES(write_only)
#endif
#if __OPENCL_C_VERSION__ >= 200 && defined(__opencl_c_read_write_images)
CLREF_UNSAMPLED_READS(read_write)
CLREF_READABLE_QUERIES(read_write)
#endif

/* Only lists of samples reach this at run time, but it has to compile for every image. */
CLREF_FUNCTION int4 clref_header(read_only image2d_t image, int x)
{
    return as_int4(read_imageui(image, (int2)(x, 0)));
}
CLREF_FUNCTION int4 clref_header(int other_image, int x)
{
    return 0;
}
#define CLREF_HEADER(image, x)                                                                     \
    clref_header(__builtin_choose_expr(CLREF_HAS_SAMPLES(image), image, 0), x)

/* CL_DEPTH is stored as CL_R. The shadow of CL_DEPTH_STENCIL has a green of 1 for 24 bits. */
CLREF_FUNCTION int2 clref_depth_format(int2 stored, int4 texel)
{
    if (stored.x == CLK_R)
        return (int2)(CLK_DEPTH, stored.y);
    return (int2)(CLK_DEPTH_STENCIL, texel.y ? CLK_UNORM_INT24 : CLK_FLOAT);
}

#define CLREF_SIZE(image)                                                                          \
    __builtin_choose_expr(CLREF_HAS_SAMPLES(image), CLREF_HEADER(image, 0), clref_size(image))
#define CLREF_FORMAT(image)                                                                        \
    (CLREF_HAS_SAMPLES(image) ? CLREF_HEADER(image, 1).xy                                          \
     : CLREF_IS_DEPTH(image)  ? clref_depth_format(clref_format(image), clref_first_texel(image))  \
                              : clref_colour_format(clref_format(image)))

#undef read_imagef
#undef read_imagei
#undef read_imageui
#undef get_image_width
#undef get_image_height
#undef get_image_array_size
#undef get_image_dim
#undef get_image_channel_order
#undef get_image_channel_data_type

/* Writes need no macro: a depth widens to the vector that write_imagef takes. */
#define read_imagef(image, ...)                                                                    \
    __builtin_choose_expr(CLREF_IS_DEPTH(image), clref_readf(image, __VA_ARGS__).x,                \
                          clref_readf(image, __VA_ARGS__))
#define read_imagei clref_readi
#define read_imageui clref_readui
#define get_image_width(image) (CLREF_SIZE(image).x)
#define get_image_height(image) (CLREF_SIZE(image).y)
#define get_image_array_size(image) ((size_t)CLREF_SIZE(image).z)
#define get_image_num_samples(image) (CLREF_SIZE(image).w)
#define get_image_dim(image)                                                                       \
    __builtin_choose_expr(CLREF_HAS_SAMPLES(image), CLREF_SIZE(image).xy, clref_dim(image))
#define get_image_channel_order(image) (CLREF_FORMAT(image).x)
#define get_image_channel_data_type(image) (CLREF_FORMAT(image).y)

#endif
#endif
#line 1
