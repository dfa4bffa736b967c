/* Needs image_access.cl. A layout is an image's size, then the kind of its values. */

/* Copies an image, and keeps the values that went from the one to the other. */
kernel void pass_on(read_only image2d_t from, write_only image2d_t to, global uint4 *passed,
                    int4 layout)
{
    int4 at = item_position();

    if (at.x >= layout.x)
        return;
    uint4 texel = load_2d(from, at, layout.w & 3);

    passed[texel_index(at, layout)] = texel;
    store_2d(to, at, layout.w, texel);
}

constant sampler_t linear =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

/* Half way between the first two texels. */
kernel void blend_two(read_only image2d_t image, global float4 *blend)
{
    if (get_global_id(0) == 0)
        *blend = read_imagef(image, linear, (float2)(1.0f, 0.5f));
}

#ifndef IMAGES
#define IMAGES 15
#endif

#define HAS_TEXEL(n) (index < layouts[n].x * layouts[n].y * layouts[n].z)
#define POSITION(n)                                                                                \
    (int4)(index % layouts[n].x, index / layouts[n].x % layouts[n].y,                              \
           index / layouts[n].x / layouts[n].y, 0)
#define READ_IMAGE(n, shape)                                                                       \
    if (HAS_TEXEL(n))                                                                              \
    read[n * stride + index] = load_##shape(image##n, POSITION(n), layouts[n].w & 3)
#define WRITE_IMAGE(n, shape)                                                                      \
    if (HAS_TEXEL(n))                                                                              \
    store_##shape(image##n, POSITION(n), layouts[n].w, to_write[n * stride + index])

/* Each work item moves one texel of every image. Image n has the buffers from n * stride on. */
kernel void use_all(global const int4 *layouts, int stride, global uint4 *read,
                    global const uint4 *to_write, read_only image2d_t image0,
                    read_only image2d_t image1, read_only image2d_t image2,
                    read_only image2d_array_t image3, read_only image3d_t image4,
                    write_only image2d_t image5, write_only image2d_t image6,
                    write_only image2d_t image7, write_only image2d_array_t image8
#if IMAGES > 9
                    ,
                    read_only image1d_buffer_t image9, write_only image1d_buffer_t image10
#endif
#if IMAGES > 11
                    ,
                    read_only image1d_t image11, write_only image1d_t image12,
                    read_only image1d_array_t image13, write_only image1d_array_t image14
#endif
)
{
    int index = (int)get_global_id(0);

    READ_IMAGE(0, 2d);
    READ_IMAGE(1, 2d);
    READ_IMAGE(2, 2d);
    READ_IMAGE(3, 2d_array);
    READ_IMAGE(4, 3d);
    WRITE_IMAGE(5, 2d);
    WRITE_IMAGE(6, 2d);
    WRITE_IMAGE(7, 2d);
    WRITE_IMAGE(8, 2d_array);
#if IMAGES > 9
    READ_IMAGE(9, buffer);
    WRITE_IMAGE(10, buffer);
#endif
#if IMAGES > 11
    READ_IMAGE(11, 1d);
    WRITE_IMAGE(12, 1d);
    READ_IMAGE(13, 1d_array);
    WRITE_IMAGE(14, 1d_array);
#endif
}
