/* Inverts each texel of an unsigned image through one read_write argument. Needs OpenCL C 2.0, or
 * 3.0 with that feature. */
#define DEFINE_INVERT(shape, image_type, coordinates)                                              \
    kernel void invert_##shape(read_write image_type image, int width)                             \
    {                                                                                              \
        int4 at = (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0);  \
                                                                                                   \
        if (at.x < width)                                                                          \
            write_imageui(image, at.coordinates, ~read_imageui(image, at.coordinates));            \
    }

DEFINE_INVERT(2d, image2d_t, xy)
DEFINE_INVERT(2d_array, image2d_array_t, xyzw)
