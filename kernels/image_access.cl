/* Reading and writing a texel of any image as four 32-bit words: load_2d(), store_2d() and so on.
 * The kind of value is an argument, so that one compiled kernel serves every format. */

#define KIND_FLOAT 0
#define KIND_INT 1
#define KIND_UINT 2
#define WITH_SAMPLER 4

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

#define READ_UNSAMPLED(type, image, at) read_image##type(image, at)
#define READ_SAMPLED(type, image, at) read_image##type(image, nearest, at)

#define RETURN_TEXEL(READ, image, at, kind)                                                        \
    if ((kind & 3) == KIND_FLOAT)                                                                  \
        return as_uint4(READ(f, image, at));                                                       \
    if ((kind & 3) == KIND_INT)                                                                    \
        return as_uint4(READ(i, image, at));                                                       \
    return READ(ui, image, at);

#define DEFINE_LOAD(shape, image_type, coordinates, SAMPLED)                                       \
    uint4 load_##shape(read_only image_type image, int4 at, int kind)                              \
    {                                                                                              \
        if (kind & WITH_SAMPLER) {                                                                 \
            RETURN_TEXEL(SAMPLED, image, at.coordinates, kind)                                     \
        }                                                                                          \
        RETURN_TEXEL(READ_UNSAMPLED, image, at.coordinates, kind)                                  \
    }

#define DEFINE_STORE(shape, image_type, coordinates)                                               \
    void store_##shape(write_only image_type image, int4 at, int kind, uint4 texel)                \
    {                                                                                              \
        if (kind == KIND_FLOAT)                                                                    \
            write_imagef(image, at.coordinates, as_float4(texel));                                 \
        else if (kind == KIND_INT)                                                                 \
            write_imagei(image, at.coordinates, as_int4(texel));                                   \
        else                                                                                       \
            write_imageui(image, at.coordinates, texel);                                           \
    }

DEFINE_LOAD(1d, image1d_t, x, READ_SAMPLED)
DEFINE_LOAD(buffer, image1d_buffer_t, x, READ_UNSAMPLED)
DEFINE_LOAD(1d_array, image1d_array_t, xy, READ_SAMPLED)
DEFINE_LOAD(2d, image2d_t, xy, READ_SAMPLED)
DEFINE_LOAD(2d_array, image2d_array_t, xyzw, READ_SAMPLED)
DEFINE_LOAD(3d, image3d_t, xyzw, READ_SAMPLED)

DEFINE_STORE(1d, image1d_t, x)
DEFINE_STORE(buffer, image1d_buffer_t, x)
DEFINE_STORE(1d_array, image1d_array_t, xy)
DEFINE_STORE(2d, image2d_t, xy)
DEFINE_STORE(2d_array, image2d_array_t, xyzw)

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
DEFINE_STORE(3d, image3d_t, xyzw)
#endif

int4 item_position(void)
{
    return (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0);
}

int texel_index(int4 at, int4 size)
{
    return (at.z * size.y + at.y) * size.x + at.x;
}
