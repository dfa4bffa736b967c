/* Each entry point resolves, and does its work when called through that address. */
#include "calls.h"
#include "cases.h"

#include "common/events.h"

#define RESOLVED(t, name) ((__typeof__(name) *)test_cl_function(t, #name))

static cl_mem share_by_address(struct test *t, const struct surface *surface)
{
    cl_int code = CL_SUCCESS;
    cl_mem mem;

    if (surface->target == plain_buffer_target())
        mem =
            RESOLVED(t, clCreateFromGLBuffer)(t->context, CL_MEM_READ_WRITE, surface->name, &code);
    else if (surface->target->bit == TARGET_RENDERBUFFER)
        mem = RESOLVED(t, clCreateFromGLRenderbuffer)(t->context, CL_MEM_READ_WRITE, surface->name,
                                                      &code);
    else
        mem = RESOLVED(t, clCreateFromGLTexture)(t->context, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0,
                                                 surface->name, &code);
    EXPECT_CL_CODE(t, code, sharing_call_name(surface), CL_SUCCESS);
    return own_mem(t, mem);
}

static void query_by_address(struct test *t, const struct surface *surface)
{
    GLuint name = 0;
    GLenum target = GL_NONE;

    check_cl(t, RESOLVED(t, clGetGLObjectInfo)(surface->mem, NULL, &name), "clGetGLObjectInfo");
    EXPECT_EQUAL(t, name, surface->name, "the GL name");
    if (surface->target->bit != TARGET_2D)
        return;
    check_cl(t,
             RESOLVED(t, clGetGLTextureInfo)(surface->mem, CL_GL_TEXTURE_TARGET, sizeof target,
                                             &target, NULL),
             "clGetGLTextureInfo");
    EXPECT_EQUAL(t, target, GL_TEXTURE_2D, "CL_GL_TEXTURE_TARGET");
}

static void hand_over_by_address(struct test *t, struct surface *surface)
{
    __typeof__(clEnqueueReleaseGLObjects) *release = RESOLVED(t, clEnqueueReleaseGLObjects);

    check_cl(t, RESOLVED(t, clEnqueueAcquireGLObjects)(t->queue, 1, &surface->mem, 0, NULL, NULL),
             "clEnqueueAcquireGLObjects");
    kernel_check(t, surface);
    kernel_write_new(t, surface);
    check_cl(t, release(t->queue, 1, &surface->mem, 0, NULL, NULL), "clEnqueueReleaseGLObjects");
    CHECK_CL(t, clFinish(t->queue));
    gl_check(t, surface);
}

void entry_points_run(struct test *t, void *state)
{
    struct object_set list = small_surfaces(t, KINDS_BASIC);

    (void)state;
    devices_for_gl(t, CL_DEVICES_FOR_GL_CONTEXT_KHR);
    /* A device without images still has these. */
    test_cl_function(t, "clCreateFromGLTexture");
    test_cl_function(t, "clCreateFromGLRenderbuffer");
    test_cl_function(t, "clGetGLTextureInfo");
    for (size_t i = 0; i < list.count; i++) {
        list.surfaces[i]->mem = share_by_address(t, list.surfaces[i]);
        query_by_address(t, list.surfaces[i]);
        hand_over_by_address(t, list.surfaces[i]);
    }
}

void event_entry_point_run(struct test *t, void *state)
{
    GLsync fence = gl_fence(t);

    (void)state;
    glFinish();
    event_from_fence(t, fence);
    test_checked(t);
}

/* Calling them takes EGL objects, which is the egl module's work. */
void egl_entry_points_run(struct test *t, void *state)
{
    static const char *const calls[][2] = {
        {"cl_khr_egl_image", "clCreateFromEGLImageKHR"},
        {"cl_khr_egl_image", "clEnqueueAcquireEGLObjectsKHR"},
        {"cl_khr_egl_image", "clEnqueueReleaseEGLObjectsKHR"},
        {"cl_khr_egl_event", "clCreateEventFromEGLSyncKHR"},
    };

    (void)state;
    if (!test_has_cl_extension(t, "cl_khr_egl_image") &&
        !test_has_cl_extension(t, "cl_khr_egl_event"))
        test_skip(t, "the device lists neither cl_khr_egl_image nor cl_khr_egl_event");
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (test_has_cl_extension(t, calls[i][0])) {
            test_cl_function(t, calls[i][1]);
            test_checked(t);
        }
    }
}
