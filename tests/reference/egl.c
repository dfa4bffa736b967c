/* EGL images and fences. */
#include "rig.h"

#include <EGL/egl.h>

enum {
    SIDE = 4,
    SIZE = SIDE * SIDE * 4
};

static const size_t origin[3], region[3] = {SIDE, SIDE, 1};

static EGLImage new_image(const void *texels, GLuint *texture)
{
    *texture = new_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    EGLImage image = eglCreateImage(rig.display, rig.gl_context, EGL_GL_TEXTURE_2D,
                                    (EGLClientBuffer)(size_t)*texture, NULL);
    g_assert_nonnull(image);
    return image;
}

static void image_outlives_its_source(void)
{
    g_autofree guint8 *texels = random_bytes(SIZE);
    GLuint texture;
    EGLImage source = new_image(texels, &texture);
    cl_int status;
    cl_mem image = clCreateFromEGLImageKHR(rig.context, rig.display, source,
                                           CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS, NULL, &status);

    assert_cl(status);
    EGLSync sync = eglCreateSync(rig.display, EGL_SYNC_FENCE, NULL);
    cl_event fence = clCreateEventFromEGLSyncKHR(rig.context, sync, rig.display, &status);
    assert_cl(status);
    g_assert_cmphex(event_type(fence), ==, CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR);
    eglDestroySync(rig.display, sync);
    eglDestroyImage(rig.display, source);
    glDeleteTextures(1, &texture);

    assert_status(clEnqueueAcquireGLObjects(rig.queue, 1, &image, 0, NULL, NULL),
                  CL_INVALID_GL_OBJECT);
    assert_cl(clEnqueueAcquireEGLObjectsKHR(rig.queue, 1, &image, 1, &fence, NULL));
    assert_status(
        clEnqueueReadImage(rig.queue, image, CL_TRUE, origin, region, 0, 0, texels, 0, NULL, NULL),
        CL_INVALID_OPERATION);
    g_autofree float *read = rig_read_with("read_colour", image, SIDE, SIDE, SIZE * sizeof(float));
    for (size_t i = 0; i < SIZE; i++)
        g_assert_cmpfloat_with_epsilon(read[i] * 255, texels[i], 1e-3);
    assert_cl(clEnqueueReleaseEGLObjectsKHR(rig.queue, 1, &image, 0, NULL, NULL));
    assert_cl(clFinish(rig.queue));
    assert_cl(clReleaseEvent(fence));
    assert_cl(clReleaseMemObject(image));
}

static const struct face_format {
    GLenum internal, layout;
} rgba8 = {GL_RGBA8, GL_RGBA}, rgba8ui = {GL_RGBA8UI, GL_RGBA_INTEGER};

static void level_of_a_face_passes_both_ways(const void *data)
{
    const struct face_format *format = data;
    const GLenum face = GL_TEXTURE_CUBE_MAP_NEGATIVE_Y;
    g_autofree guint8 *before = random_bytes(SIZE);
    g_autofree guint8 *after = random_bytes(SIZE);
    guint8 seen[SIZE];
    GLuint texture = new_texture(GL_TEXTURE_CUBE_MAP);

    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 4, format->internal, 2 * SIDE, 2 * SIDE);
    glTexSubImage2D(face, 1, 0, 0, SIDE, SIDE, format->layout, GL_UNSIGNED_BYTE, before);
    EGLImage source = eglCreateImage(
        rig.display, rig.gl_context, EGL_GL_TEXTURE_CUBE_MAP_NEGATIVE_Y,
        (EGLClientBuffer)(size_t)texture, (EGLAttrib[]){EGL_GL_TEXTURE_LEVEL, 1, EGL_NONE});
    cl_mem image =
        clCreateFromEGLImageKHR(rig.context, rig.display, source, CL_MEM_READ_WRITE, NULL, NULL);

    glFinish();
    assert_cl(clEnqueueAcquireEGLObjectsKHR(rig.queue, 1, &image, 0, NULL, NULL));
    assert_cl(
        clEnqueueReadImage(rig.queue, image, CL_TRUE, origin, region, 0, 0, seen, 0, NULL, NULL));
    assert_bytes(seen, before, SIZE);
    assert_cl(
        clEnqueueWriteImage(rig.queue, image, CL_TRUE, origin, region, 0, 0, after, 0, NULL, NULL));
    assert_cl(clEnqueueReleaseEGLObjectsKHR(rig.queue, 1, &image, 0, NULL, NULL));
    assert_cl(clFinish(rig.queue));
    glGetTexImage(face, 1, format->layout, GL_UNSIGNED_BYTE, seen);
    assert_bytes(seen, after, SIZE);
    assert_cl(clReleaseMemObject(image));
    eglDestroyImage(rig.display, source);
}

static void bad_images_are_refused(void)
{
    GLuint texture;
    EGLImage image = new_image(NULL, &texture);
    cl_int status;

    g_assert_null(
        clCreateFromEGLImageKHR(rig.context, NULL, image, CL_MEM_READ_ONLY, NULL, &status));
    assert_status(status, CL_INVALID_VALUE);
    eglDestroyImage(rig.display, image);
    g_assert_null(
        clCreateFromEGLImageKHR(rig.context, rig.display, image, CL_MEM_READ_ONLY, NULL, &status));
    assert_status(status, CL_INVALID_EGL_OBJECT_KHR);
    g_assert_null(clCreateEventFromEGLSyncKHR(rig.context, NULL, rig.display, &status));
    assert_status(status, CL_INVALID_EGL_OBJECT_KHR);
}

void add_egl_tests(void)
{
    if (rig.properties[4] != CL_EGL_DISPLAY_KHR)
        return;
    g_test_add_func("/egl/image", image_outlives_its_source);
    g_test_add_func("/egl/errors", bad_images_are_refused);
    if (rig.es)
        return;
    g_test_add_data_func("/egl/face/rgba8", &rgba8, level_of_a_face_passes_both_ways);
    g_test_add_data_func("/egl/face/rgba8ui", &rgba8ui, level_of_a_face_passes_both_ways);
}
