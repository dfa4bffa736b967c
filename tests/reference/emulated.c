/* What the layer adds to the device: RG, sRGB, depth and multisample images, seen by kernels. */
#include "rig.h"

enum {
    WIDTH = 3,
    HEIGHT = 2,
    TEXELS = WIDTH * HEIGHT
};

static const size_t origin[3], region[3] = {WIDTH, HEIGHT, 1};

static void assert_described(const char *kernel, cl_mem image, cl_image_format format)
{
    const cl_uint expected[4] = {WIDTH, HEIGHT, format.image_channel_order,
                                 format.image_channel_data_type};
    g_autofree cl_uint *seen = rig_read_with(kernel, image, 1, 1, sizeof expected);
    cl_image_format reported;

    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmphex(seen[i], ==, expected[i]);
    assert_cl(clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof reported, &reported, NULL));
    assert_bytes(&reported, &format, sizeof format);
}

static void write_with(const char *kernel, cl_mem image, const float *values, size_t size)
{
    cl_mem buffer = rig_buffer(values, size);

    rig_launch(kernel, image, buffer, WIDTH, HEIGHT);
    assert_cl(clReleaseMemObject(buffer));
}

static const struct colour_case {
    cl_image_format format;
    size_t size;
    /* What `colour` is stored as, and what that reads as. */
    guint8 stored[4];
    float read[4];
} rg8 = {{CL_RG, CL_UNORM_INT8}, 2, {51, 255}, {0.2F, 1, 0, 1}},
  r16f = {{CL_R, CL_HALF_FLOAT}, 2, {0x66, 0x32}, {0.19995F, 0, 0, 1}},
  srgb = {{CL_sRGBA, CL_UNORM_INT8}, 4, {124, 255, 0, 102}, {0.20156F, 1, 0, 0.4F}};
static const float colour[4] = {0.2F, 7, -1, 0.4F};

static void assert_filled(cl_mem image, const struct colour_case *test)
{
    guint8 stored[TEXELS * 4];
    g_autofree float *read =
        rig_read_with("read_colour", image, WIDTH, HEIGHT, TEXELS * sizeof colour);

    assert_cl(
        clEnqueueReadImage(rig.queue, image, CL_TRUE, origin, region, 0, 0, stored, 0, NULL, NULL));
    for (size_t i = 0; i < TEXELS; i++) {
        assert_bytes(stored + i * test->size, test->stored, test->size);
        for (size_t channel = 0; channel < 4; channel++)
            g_assert_cmpfloat_with_epsilon(read[4 * i + channel], test->read[channel], 2e-5);
    }
}

static void plain_colour_image_works(const void *data)
{
    const struct colour_case *test = data;
    float colours[TEXELS][4];
    cl_int status;

    g_assert_true(lists_format(test->format, CL_MEM_OBJECT_IMAGE2D));
    cl_mem image = clCreateImage(
        rig.context, CL_MEM_READ_WRITE, &test->format,
        &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, WIDTH, .image_height = HEIGHT}, NULL, &status);
    assert_cl(status);
    assert_described("describe_colour", image, test->format);

    assert_cl(clEnqueueFillImage(rig.queue, image, colour, origin, region, 0, NULL, NULL));
    assert_filled(image, test);

    assert_cl(clEnqueueFillImage(rig.queue, image, (float[4]){0}, origin, region, 0, NULL, NULL));
    for (size_t i = 0; i < TEXELS; i++)
        memcpy(colours[i], colour, sizeof colour);
    write_with("write_colour", image, colours[0], sizeof colours);
    assert_filled(image, test);
    assert_cl(clReleaseMemObject(image));
}

static void depth_is_written_and_stencil_kept(void)
{
    const GLuint packed[TEXELS] = {0x00000001, 0xffffff02, 0x33333303,
                                   0x00000104, 0x80000005, 0xfffffe06};
    const float written[TEXELS] = {1, 0, 2, -1, 0.2F, 0};
    const GLuint expected[TEXELS] = {0xffffff01, 0x00000002, 0xffffff03,
                                     0x00000004, 0x33333305, 0x00000006};
    GLuint texture = new_texture(GL_TEXTURE_2D), seen[TEXELS];

    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, WIDTH, HEIGHT, 0, GL_DEPTH_STENCIL,
                 GL_UNSIGNED_INT_24_8, packed);
    cl_mem image = share_texture(GL_TEXTURE_2D, 0, texture);
    acquire(image);
    assert_described("describe_depth", image, (cl_image_format){CL_DEPTH_STENCIL, CL_UNORM_INT24});
    assert_status(
        clEnqueueReadImage(rig.queue, image, CL_TRUE, origin, region, 0, 0, seen, 0, NULL, NULL),
        CL_INVALID_OPERATION);
    g_autofree float *read = rig_read_with("read_depth", image, WIDTH, HEIGHT, sizeof written);
    for (size_t i = 0; i < TEXELS; i++)
        g_assert_cmpfloat_with_epsilon(read[i], (packed[i] >> 8) / 16777215.0, 4e-8);
    write_with("write_depth", image, written, sizeof written);
    release(image);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, seen);
    assert_bytes(seen, expected, sizeof seen);
    assert_cl(clReleaseMemObject(image));
}

static void depth_renderbuffer_passes_both_ways(void)
{
    const float written[TEXELS] = {1, 0, 0.5F, 0.125F, 0.2F, 1e-9F};
    float seen[TEXELS];
    GLuint renderbuffer, framebuffer;

    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, WIDTH, HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, renderbuffer);
    glClearBufferfv(GL_DEPTH, 0, &(float){0.3F});

    cl_mem image = clCreateFromGLRenderbuffer(rig.context, CL_MEM_READ_WRITE, renderbuffer, NULL);
    acquire(image);
    assert_described("describe_depth", image, (cl_image_format){CL_DEPTH, CL_FLOAT});
    g_autofree float *read = rig_read_with("read_depth", image, WIDTH, HEIGHT, sizeof written);
    g_assert_cmpfloat(read[TEXELS - 1], ==, 0.3F);
    write_with("write_depth", image, written, sizeof written);
    release(image);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_DEPTH_COMPONENT, GL_FLOAT, seen);
    for (size_t i = 0; i < TEXELS; i++)
        g_assert_cmpfloat(seen[i], ==, written[i]);
    assert_cl(clReleaseMemObject(image));
    glDeleteFramebuffers(1, &framebuffer);
}

/* Gives each sample of the layer its own number, in 255ths, as its red. */
static void number_samples(GLuint texture, GLint layer, GLsizei samples)
{
    GLuint framebuffer;

    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
    glEnable(GL_SAMPLE_MASK);
    glViewport(0, 0, WIDTH, HEIGHT);
    for (GLsizei i = 0; i < samples; i++) {
        glSampleMaski(0, 1U << i);
        glColor3ub((GLubyte)(i + 1), 0, 0);
        glRecti(-1, -1, 1, 1);
    }
    glDisable(GL_SAMPLE_MASK);
    glDeleteFramebuffers(1, &framebuffer);
}

static void each_sample_is_read(void)
{
    GLuint texture = new_texture(GL_TEXTURE_2D_MULTISAMPLE_ARRAY);
    GLsizei samples;
    GLint swizzle;

    glTexImage3DMultisample(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 4, GL_RG8, WIDTH, HEIGHT, 3, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_SWIZZLE_R, GL_ONE);
    cl_mem image = share_texture(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 0, texture);
    assert_cl(clGetGLTextureInfo(image, CL_GL_NUM_SAMPLES, sizeof samples, &samples, NULL));
    g_assert_cmpint(samples, ==, 4);
    number_samples(texture, 2, samples);

    acquire(image);
    assert_described("describe_samples", image, rg8.format);
    assert_status(clEnqueueFillImage(rig.queue, image, colour, origin, region, 0, NULL, NULL),
                  CL_INVALID_OPERATION);
    size_t count = TEXELS * (size_t)samples;
    g_autofree float *read =
        rig_read_with("read_last_layer", image, WIDTH, HEIGHT, count * sizeof colour);
    for (size_t i = 0; i < count; i++) {
        g_assert_cmpfloat(read[4 * i], ==, (float)(i % 4 + 1) / 255);
        g_assert_cmpfloat(read[4 * i + 3], ==, 1);
    }
    release(image);
    glGetTexParameteriv(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_SWIZZLE_R, &swizzle);
    g_assert_cmpint(swizzle, ==, GL_ONE);
    assert_cl(clReleaseMemObject(image));
}

void add_emulation_tests(void)
{
    g_test_add_data_func("/emulated/rg", &rg8, plain_colour_image_works);
    g_test_add_data_func("/emulated/r-half", &r16f, plain_colour_image_works);
    g_test_add_data_func("/emulated/srgb", &srgb, plain_colour_image_works);
    /* These check with calls that OpenGL ES does not have. */
    if (rig.es)
        return;
    g_test_add_func("/emulated/depth-stencil", depth_is_written_and_stencil_kept);
    g_test_add_func("/emulated/depth-renderbuffer", depth_renderbuffer_passes_both_ways);
    g_test_add_func("/emulated/multisample", each_sample_is_read);
}
