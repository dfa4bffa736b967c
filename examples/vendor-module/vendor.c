#include <clgltst/test.h>

/* One case for each format, made of the kit's own steps. */
static void read_run(struct test *t, void *state)
{
    struct surface *image = gl_surface(
        t, (struct surface_desc){.target = t->target, .format = t->format, .size = {67, 35, 1}});

    (void)state;
    gl_upload_new(t, image);
    share_surface(t, image, CL_MEM_READ_ONLY);
    hand_to_cl(t, &image, 1);
    kernel_check(t, image);
    hand_to_gl(t, &image, 1);
}

/* A kernel of our own, with the same change made to the host's model. */
static void invert_run(struct test *t, void *state)
{
    const cl_uint count = 1000;
    struct surface *buffer = gl_buffer(t, count);
    cl_kernel invert = load_kernel(t, "invert.cl", NULL, "invert");

    (void)state;
    gl_upload_new(t, buffer);
    share_surface(t, buffer, CL_MEM_READ_WRITE);
    hand_to_cl(t, &buffer, 1);
    LAUNCH(t, invert, buffer->size, ARG(buffer->mem), ARG(count));
    hand_to_gl(t, &buffer, 1);
    for (size_t i = 0; i < count; i++)
        buffer->content.data[i] ^= 0xff;
    gl_check(t, buffer);
}

static const struct test_desc tests[] = {
    {
        .name = "read",
        .summary = "Kernels read what GL uploaded",
        .rules = "@read @share",
        .targets = TARGET_2D,
        .formats = FORMATS_TYPICAL,
        .run = read_run,
    },
    {
        .name = "invert",
        .summary = "GL sees a buffer that a kernel changed in place",
        .rules = "VENDOR-1",
        .run = invert_run,
    },
};

TEST_MODULE("vendor", tests);
