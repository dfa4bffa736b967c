/* The bytes of each kind of image, in each direction on its own. */
#include "rig.h"

static const struct format {
    GLenum internal, layout, type;
    size_t size;
    cl_image_format cl;
} formats[] = {
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, {CL_R, CL_UNORM_INT8}},
    {GL_RG16I, GL_RG_INTEGER, GL_SHORT, 4, {CL_RG, CL_SIGNED_INT16}},
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, {CL_RGBA, CL_UNORM_INT8}},
    {GL_RGBA16_SNORM, GL_RGBA, GL_SHORT, 8, {CL_RGBA, CL_SNORM_INT16}},
    {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, {CL_RGBA, CL_UNSIGNED_INT32}},
};

static const struct target {
    const char *name;
    GLenum target;
    GLint level;
    GLsizei size[3];
} targets[] = {
    {"1d", GL_TEXTURE_1D, 1, {37, 1, 1}},
    {"1d-array", GL_TEXTURE_1D_ARRAY, 1, {37, 5, 1}},
    {"2d", GL_TEXTURE_2D, 1, {37, 5, 1}},
    {"2d-array", GL_TEXTURE_2D_ARRAY, 1, {37, 5, 3}},
    {"3d", GL_TEXTURE_3D, 1, {37, 5, 3}},
    {"rectangle", GL_TEXTURE_RECTANGLE, 0, {37, 5, 1}},
    {"cube", GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 1, {9, 9, 1}},
};

static GLuint fill_texture(const struct target *target, const struct format *format,
                           const void *data)
{
    GLenum name = target->target;
    GLenum binding = name == GL_TEXTURE_CUBE_MAP_NEGATIVE_Y ? GL_TEXTURE_CUBE_MAP : name;
    GLuint texture = new_texture(binding);
    GLint level = target->level;
    GLsizei width = target->size[0], height = target->size[1], depth = target->size[2];

    if (name == GL_TEXTURE_1D) {
        glTexStorage1D(name, level + 1, format->internal, width << level);
        glTexSubImage1D(name, level, 0, width, format->layout, format->type, data);
    } else if (depth > 1) {
        glTexStorage3D(name, level + 1, format->internal, width << level, height << level,
                       name == GL_TEXTURE_3D ? depth << level : depth);
        glTexSubImage3D(name, level, 0, 0, 0, width, height, depth, format->layout, format->type,
                        data);
    } else {
        glTexStorage2D(binding, level + 1, format->internal, width << level,
                       name == GL_TEXTURE_1D_ARRAY ? height : height << level);
        glTexSubImage2D(name, level, 0, 0, width, height, format->layout, format->type, data);
    }
    g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
    return texture;
}

/* Checks that CL sees `before`, then leaves `after` and lets go of the image. */
static void exchange(cl_mem image, const size_t region[3], size_t size, const guint8 *before,
                     const guint8 *after)
{
    g_autofree guint8 *seen = g_malloc(size);
    const size_t origin[3] = {0};

    acquire(image);
    assert_cl(
        clEnqueueReadImage(rig.queue, image, CL_TRUE, origin, region, 0, 0, seen, 0, NULL, NULL));
    assert_bytes(seen, before, size);
    assert_cl(
        clEnqueueWriteImage(rig.queue, image, CL_TRUE, origin, region, 0, 0, after, 0, NULL, NULL));
    release(image);
    assert_cl(clReleaseMemObject(image));
}

static void check_texture(const struct target *target, const struct format *format)
{
    size_t region[3] = {(size_t)target->size[0], (size_t)target->size[1], (size_t)target->size[2]};
    size_t size = region[0] * region[1] * region[2] * format->size;
    g_autofree guint8 *before = random_bytes(size);
    g_autofree guint8 *after = random_bytes(size);
    cl_mem image =
        share_texture(target->target, target->level, fill_texture(target, format, before));
    cl_image_format reported;

    assert_cl(clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof reported, &reported, NULL));
    assert_bytes(&reported, &format->cl, sizeof reported);
    exchange(image, region, size, before, after);
    glGetTexImage(target->target, target->level, format->layout, format->type, before);
    assert_bytes(before, after, size);
}

static void texture_passes_both_ways(const void *target)
{
    g_assert_true(lists_format(formats[0].cl, CL_MEM_OBJECT_IMAGE2D));
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (lists_format(formats[i].cl, CL_MEM_OBJECT_IMAGE2D))
            check_texture(target, &formats[i]);
}

static void renderbuffer_passes_both_ways(void)
{
    enum {
        WIDTH = 13,
        HEIGHT = 7,
        SIZE = WIDTH * HEIGHT * 4
    };
    g_autofree guint8 *before = random_bytes(SIZE);
    g_autofree guint8 *after = random_bytes(SIZE);
    GLuint texture = fill_texture(&(struct target){"", GL_TEXTURE_2D, 0, {WIDTH, HEIGHT, 1}},
                                  &formats[2], before);
    GLuint renderbuffer, framebuffer;

    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    glCopyImageSubData(texture, GL_TEXTURE_2D, 0, 0, 0, 0, renderbuffer, GL_RENDERBUFFER, 0, 0, 0,
                       0, WIDTH, HEIGHT, 1);
    exchange(clCreateFromGLRenderbuffer(rig.context, CL_MEM_READ_WRITE, renderbuffer, NULL),
             (size_t[]){WIDTH, HEIGHT, 1}, SIZE, before, after);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, before);
    assert_bytes(before, after, SIZE);
    glDeleteFramebuffers(1, &framebuffer);
}

static void buffer_texture_keeps_to_its_range(void)
{
    enum {
        OFFSET = 256,
        RANGE = 400,
        SIZE = 1024
    };
    g_autofree guint8 *store = random_bytes(SIZE);
    g_autofree guint8 *after = random_bytes(RANGE);
    GLuint buffer = new_buffer(store, SIZE);
    GLuint texture = new_texture(GL_TEXTURE_BUFFER);

    glTexBufferRange(GL_TEXTURE_BUFFER, GL_RGBA8, buffer, OFFSET, RANGE);
    exchange(share_texture(GL_TEXTURE_BUFFER, 0, texture), (size_t[]){RANGE / 4, 1, 1}, RANGE,
             store + OFFSET, after);
    memcpy(store + OFFSET, after, RANGE);
    assert_buffer_holds(buffer, store, SIZE);
}

static void CL_CALLBACK push_handle(cl_mem image, void *queue)
{
    g_async_queue_push(queue, image);
}

static void buffer_texture_calls_its_destructor(void)
{
    g_autoptr(GAsyncQueue) destroyed = g_async_queue_new();
    GLuint texture = new_texture(GL_TEXTURE_BUFFER);

    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, new_buffer(NULL, 64));
    cl_mem image = share_texture(GL_TEXTURE_BUFFER, 0, texture);
    assert_cl(clSetMemObjectDestructorCallback(image, push_handle, destroyed));
    g_assert_null(g_async_queue_try_pop(destroyed));
    assert_cl(clReleaseMemObject(image));
    g_assert_true(g_async_queue_pop(destroyed) == image);
}

void add_image_tests(void)
{
    g_test_add_func("/image/destructor", buffer_texture_calls_its_destructor);
    g_test_add_func("/image/renderbuffer", renderbuffer_passes_both_ways);
    g_test_add_func("/image/buffer-texture", buffer_texture_keeps_to_its_range);
    /* These read back with glGetTexImage, which OpenGL ES does not have. */
    for (size_t i = 0; i < G_N_ELEMENTS(targets) && !rig.es; i++) {
        g_autofree char *path = g_strconcat("/image/", targets[i].name, NULL);

        g_test_add_data_func(path, &targets[i], texture_passes_both_ways);
    }
}
