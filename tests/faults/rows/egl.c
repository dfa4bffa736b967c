/* EGL images and fences. */
#include "effects/effects.h"

#define EGL "--winsys egl"
#define EGL_SYNC_TYPE CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR
#define FENCED waits_for(c, EGL_SYNC_TYPE)
#define FENCE_TOLD(name) (TOLD(EVENT_INFO, name) && event_type(c->event) == EGL_SYNC_TYPE)

/* A second import fails once the program has destroyed the EGLImage. */
static bool source_is_gone(const struct object *o)
{
    cl_mem again = next.clCreateFromEGLImageKHR(o->context, o->egl_display, o->egl_image,
                                                CL_MEM_READ_ONLY, NULL, NULL);

    if (again)
        next.clReleaseMemObject(again);
    return !again;
}

static void deny_images_yet_import(struct call *c)
{
    if (BEFORE(DEVICE_INFO) && c->param == CL_DEVICE_IMAGE_SUPPORT)
        REPLY(c, cl_bool, CL_FALSE);
    if (DONE(SHARE_EGL))
        strike();
}

/* clang-format off */
DATA_FAULT(egl_image_flipped, "EGL-01", EGL, "Kernels see EGL images upside down",
           TO_CL && IS_EGL, flip_rows)
DATA_FAULT(egl_copies_once, "EGL-01", EGL, "An EGL image is copied at its first acquire only",
           TO_CL && IS_EGL && o->cycle > 1, keep_old)
FAULT(egl_null_properties_crash, "EGL-01", EGL, "A NULL property list crashes",
      BEFORE(SHARE_EGL) && !c->properties, crash())
FAULT(egl_no_access_refused, "EGL-02", EGL, "CL_MEM_HOST_NO_ACCESS is refused",
      BEFORE(SHARE_EGL) && c->flags & CL_MEM_HOST_NO_ACCESS, give(c, CL_INVALID_VALUE))
FAULT(egl_null_context_code, "EGL-04", EGL, "A NULL context gives CL_INVALID_VALUE",
      BEFORE(SHARE_EGL) && !c->context, give(c, CL_INVALID_VALUE))
FAULT(egl_properties_ignored, "EGL-05", EGL, "Unknown properties are passed over",
      BEFORE(SHARE_EGL) && c->properties && *c->properties, c->properties = NULL)
FAULT(egl_bad_image_code, "EGL-06", EGL, "An invalid EGLImage gives CL_INVALID_GL_OBJECT",
      GIVES(CL_INVALID_EGL_OBJECT_KHR, SHARE_EGL), give(c, CL_INVALID_GL_OBJECT))
FAULT(egl_unusable_image_code, "EGL-07", EGL,
      "An unusable format gives CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
      GIVES(CL_IMAGE_FORMAT_NOT_SUPPORTED, SHARE_EGL) || (DONE(SHARE_EGL) && o->texel != 4),
      give(c, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR))
ROW(egl_import_without_images, "EGL-08", EGL, "A device without images imports one all the same",
    deny_images_yet_import(c))
FAULT(egl_empty_release_refused, "EGL-09", EGL, "An empty release gives CL_INVALID_VALUE",
      BEFORE(RELEASE_EGL) && !c->count && !c->list, give(c, CL_INVALID_VALUE))
FAULT(egl_acquire_ignores_waits, "EGL-09", EGL, "Acquire does not wait for user events",
      BEFORE(ACQUIRE_EGL) && waits_for(c, CL_COMMAND_USER), drop_waits(c, CL_COMMAND_USER))
FAULT(egl_plain_object_accepted, "EGL-10", EGL, "Release passes over an object that is not EGL's",
      GIVES(CL_INVALID_EGL_OBJECT_KHR, RELEASE_EGL), give(c, CL_SUCCESS))
FAULT(egl_event_has_gl_type, "EGL-11", EGL, "An acquire's event has the type of a GL acquire",
      TOLD(EVENT_INFO, CL_EVENT_COMMAND_TYPE) &&
      ANSWER(cl_uint) == CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR,
      ANSWER(cl_uint) = CL_COMMAND_ACQUIRE_GL_OBJECTS)
DATA_FAULT(egl_image_not_held, "EGL-12", EGL, "The data goes when the EGLImage is destroyed",
           TO_CL && IS_EGL && source_is_gone(o), zero_all)
FAULT(egl_fence_not_awaited, "EGL-14", EGL, "Acquire does not wait for an EGL fence",
      BEFORE(ACQUIRE, ACQUIRE_EGL) && FENCED, (c->without_gl = true, drop_waits(c, EGL_SYNC_TYPE)))
FAULT(egl_fence_refused_by_release, "EGL-14", EGL, "Release refuses an EGL fence's event",
      BEFORE(RELEASE, RELEASE_EGL) && FENCED, give(c, CL_INVALID_EVENT))
FAULT(egl_fence_has_gl_type, "EGL-15", EGL, "An EGL fence's event has the type of a GL fence",
      FENCE_TOLD(CL_EVENT_COMMAND_TYPE), ANSWER(cl_uint) = CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR)
FAULT(egl_bad_sync_code, "EGL-16", EGL, "An invalid sync gives CL_INVALID_VALUE",
      GIVES(CL_INVALID_EGL_OBJECT_KHR, EGL_FENCE), give(c, CL_INVALID_VALUE))
FAULT(egl_fence_accepted_by_marker, "EGL-17", EGL, "A marker may wait for an EGL fence",
      BEFORE(MARKER) && FENCED, drop_waits(c, EGL_SYNC_TYPE))
/* clang-format on */
