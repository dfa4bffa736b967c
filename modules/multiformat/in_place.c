/* One kernel argument that is both read and written, for which a driver has a third way of
 * describing an image to the device. */
#include "multiformat.h"

static void skip_unless_offered(struct test *t)
{
    cl_uint arguments = 0;

    if (test_cl_version(t) >= 20)
        SETUP_CL(t, clGetDeviceInfo(t->device, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
                                    sizeof arguments, &arguments, NULL));
    if (arguments == 0)
        test_skip(t, "the device has no read_write images");
    if (!test_lists_image_format(t, t->format->cl, t->target->cl_type,
                                 CL_MEM_KERNEL_READ_AND_WRITE))
        test_skip(t, "the device does not list %s for read_write images",
                  cl_image_format_name(t->format->cl));
}

void in_place_run(struct test *t, void *state)
{
    (void)state;
    skip_unless_offered(t);
    cl_kernel kernel =
        load_kernel(t, "in_place.cl", test_cl_version(t) >= 30 ? "-cl-std=CL3.0" : "-cl-std=CL2.0",
                    t->target->layered ? "invert_2d_array" : "invert_2d");
    struct surface *image = filled_surface(t, nth_shape(target_shapes(t), 0), false);
    cl_int width = (cl_int)image->size.width;

    glFinish();
    share_surface(t, image, CL_MEM_READ_WRITE);
    hand_to_cl(t, &image, 1);
    LAUNCH(t, kernel, image->size, ARG(image->mem), ARG(width));
    hand_to_gl(t, &image, 1);
    for (size_t i = 0; i < texels_bytes(&image->content); i++)
        image->content.data[i] ^= 0xff;
    gl_check(t, image);
}
