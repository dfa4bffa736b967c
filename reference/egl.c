/* cl_khr_egl_image and cl_khr_egl_event. */
#include "device.h"
#include "fence.h"
#include "share.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

struct import {
    void *image;
    GLuint renderbuffer;
    GLenum error;
};

/* The renderbuffer keeps the image's storage alive. A texture would too, but Mesa copies those from
 * the first level and layer of that storage, whichever the image names. */
static void import_image(void *data)
{
    struct import *import = data;

    gl.GenRenderbuffers(1, &import->renderbuffer);
    gl.BindRenderbuffer(GL_RENDERBUFFER, import->renderbuffer);
    gl.EGLImageTargetRenderbufferStorageOES(GL_RENDERBUFFER, import->image);
    gl.BindRenderbuffer(GL_RENDERBUFFER, 0);
    import->error = gl.GetError();
    if (import->error != GL_NO_ERROR)
        gl.DeleteRenderbuffers(1, &import->renderbuffer);
}

static bool flags_are_valid(cl_mem_flags flags)
{
    return !(flags & ~(cl_mem_flags)(DEVICE_ACCESS_FLAGS | HOST_ACCESS_FLAGS)) &&
           has_at_most_one(flags & DEVICE_ACCESS_FLAGS) &&
           has_at_most_one(flags & HOST_ACCESS_FLAGS);
}

/* Mesa's software renderer does not check the image that GL is given, but an export that asks for
 * nothing does. */
static bool may_be_image(EGLDisplay display, EGLImage image)
{
    g_auto(GStrv) extensions = g_strsplit(eglQueryString(display, EGL_EXTENSIONS), " ", -1);

    if (!image || !g_strv_contains((const char *const *)extensions, "EGL_MESA_drm_image"))
        return image != NULL;
    PFNEGLEXPORTDRMIMAGEMESAPROC export =
        (PFNEGLEXPORTDRMIMAGEMESAPROC)eglGetProcAddress("eglExportDRMImageMESA");
    return export(display, image, NULL, NULL, NULL) || eglGetError() != EGL_BAD_PARAMETER;
}

static cl_int share_image(struct memory *memory, void *image)
{
    struct import import = {image, 0, GL_INVALID_VALUE};

    if (!memory->worker)
        return CL_OUT_OF_RESOURCES;
    if (may_be_image(worker_home(memory->worker).display, image))
        worker_call(memory->worker, import_image, &import);
    if (import.error != GL_NO_ERROR)
        return import.error == GL_INVALID_VALUE ? CL_INVALID_EGL_OBJECT_KHR
                                                : CL_IMAGE_FORMAT_NOT_SUPPORTED;
    memory->gl =
        (struct gl_object){&gl_renderbuffer_target, .name = import.renderbuffer, .imported = true};

    cl_int status = share_object(memory);
    if (status == CL_SUCCESS)
        return CL_SUCCESS;
    memory_delete_import(memory);
    return status == CL_INVALID_IMAGE_FORMAT_DESCRIPTOR || status == CL_INVALID_GL_OBJECT
               ? CL_IMAGE_FORMAT_NOT_SUPPORTED
               : status;
}

static cl_mem CL_API_CALL from_image(cl_context handle, CLeglDisplayKHR display,
                                     CLeglImageKHR image, cl_mem_flags flags,
                                     const cl_egl_image_properties_khr *properties,
                                     cl_int *status_out)
{
    struct context *context = registry_find(&contexts, handle);

    if (!context)
        return created(NULL, CL_INVALID_CONTEXT, status_out);
    if (!context_has_images(handle))
        return created(NULL, CL_INVALID_OPERATION, status_out);
    if ((properties && *properties) || !flags_are_valid(flags) || !display ||
        !eglQueryString(display, EGL_VERSION))
        return created(NULL, CL_INVALID_VALUE, status_out);

    struct memory memory = {
        .context = handle,
        .origin = FROM_EGL,
        .flags = flags & DEVICE_ACCESS_FLAGS ? flags : flags | CL_MEM_READ_WRITE,
        .worker = context_display_worker(context, &winsys_egl, display),
    };
    cl_int status = share_image(&memory, image);
    return created(memory.handle, status, status_out);
}

static enum fence_state wait_for_egl(const struct fence *fence, bool block)
{
    EGLAttrib type = 0;

    if (!eglGetSyncAttrib(fence->display, fence->sync, EGL_SYNC_TYPE, &type) ||
        type != EGL_SYNC_FENCE)
        return FENCE_INVALID;
    switch (eglClientWaitSync(fence->display, fence->sync, 0, block ? EGL_FOREVER : 0)) {
    case EGL_CONDITION_SATISFIED:
        return FENCE_ENDED;
    case EGL_TIMEOUT_EXPIRED:
        return FENCE_PENDING;
    default:
        return FENCE_INVALID;
    }
}

static cl_event CL_API_CALL from_sync(cl_context context, CLeglSyncKHR sync,
                                      CLeglDisplayKHR display, cl_int *status_out)
{
    return fence_link(context, (struct fence){sync, display, .wait = wait_for_egl},
                      CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR, CL_INVALID_EGL_OBJECT_KHR, status_out);
}

void egl_install(cl_icd_dispatch *table)
{
    table->clCreateFromEGLImageKHR = from_image;
    table->clCreateEventFromEGLSyncKHR = from_sync;
}
