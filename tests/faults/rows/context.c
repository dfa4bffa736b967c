/* Making a context, and asking which devices can share. */
#include "effects/effects.h"

#define SHARING (property(c, CL_GL_CONTEXT_KHR) != 0)
#define TWO_BINDINGS (count_bindings(c) > 1)
#define CGL_AND_GL (property(c, CL_CGL_SHAREGROUP_KHR) && SHARING)
#define FOREIGN_BINDING (count_bindings(c) == 1 && property(c, CL_WGL_HDC_KHR))
#define BAD_GROUP CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR

/* A sync object of the first GL context that shared marks its share group. */
static bool is_later_in_group(const struct object *o)
{
    static GLsync mark;

    if (!mark)
        mark = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    return is_not_first(gl_context_of(o->context)) && glIsSync(mark);
}

static gint live_objects;

static bool names_second_gl_context(const struct call *c)
{
    if (DONE(CREATE_ANY_CONTEXT) && SHARING)
        return is_not_first((void *)property(c, CL_GL_CONTEXT_KHR));
    return false;
}

static bool frees_queue_while_sharing(const struct call *c)
{
    g_atomic_int_add(&live_objects, DONE(SHARE) - (BEFORE(FREE_MEM) && c->object->handle));
    return BEFORE(FREE_QUEUE) && g_atomic_int_get(&live_objects) > 0;
}

static void share_nothing(struct call *c)
{
    drop_property(c, CL_GL_CONTEXT_KHR);
    drop_property(c, CL_GLX_DISPLAY_KHR);
    drop_property(c, CL_EGL_DISPLAY_KHR);
}

static void have_no_current_device(struct call *c)
{
    if (!DONE(GL_CONTEXT_INFO) || c->param != CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR)
        return;
    strike();
    if (c->value)
        reply(c, NULL, 0);
    else
        give(c, CL_DEVICE_NOT_FOUND);
}

/* clang-format off */
FAULT(properties_in_one_order, "CTX-01", "", "The display has to follow the GL context in the list",
      BEFORE(CREATE_CONTEXT) && SHARING && c->properties[0] == CL_GLX_DISPLAY_KHR,
      give(c, BAD_GROUP))
FAULT(from_type_refuses_gl, "CTX-02", "", "clCreateContextFromType does not know the GL properties",
      BEFORE(CONTEXT_FROM_TYPE) && SHARING, give(c, CL_INVALID_PROPERTY))
FAULT(from_type_ignores_gl, "CTX-02", "",
      "clCreateContextFromType makes a context that cannot share",
      BEFORE(CONTEXT_FROM_TYPE) && SHARING, share_nothing(c))
FAULT(creation_needs_current, "CTX-03", "", "Some GL context has to be current at creation",
      BEFORE(CREATE_ANY_CONTEXT) && SHARING && !current_gl_context(), give(c, BAD_GROUP))
FAULT(creation_takes_current, "CTX-03", "", "Creation fails while another GL context is current",
      DONE(CREATE_ANY_CONTEXT) && SHARING && current_gl_context() &&
      current_gl_context() != (void *)property(c, CL_GL_CONTEXT_KHR), give(c, BAD_GROUP))
FAULT(share_group_ignored, "CTX-04", "",
      "A later context of a share group finds none of the group's objects",
      DONE(SHARE) && is_later_in_group(o), give(c, CL_INVALID_GL_OBJECT))
FAULT(properties_echo_short, "CTX-05", "", "CL_CONTEXT_PROPERTIES leaves out the final 0",
      DONE(CONTEXT_INFO) && c->param == CL_CONTEXT_PROPERTIES && c->size_out && *c->size_out,
      *c->size_out -= sizeof(cl_context_properties))
FAULT(properties_echo_no_display, "CTX-05", "", "CL_CONTEXT_PROPERTIES has 0 for the third value",
      TOLD(CONTEXT_INFO, CL_CONTEXT_PROPERTIES) && c->capacity > 6 * sizeof(cl_context_properties),
      (&ANSWER(cl_context_properties))[5] = 0)
FAULT(bad_gl_context_wrong_code, "CTX-06", "", "An invalid GL context gives CL_INVALID_VALUE",
      GIVES(BAD_GROUP, CREATE_CONTEXT), give(c, CL_INVALID_VALUE))
FAULT(bad_gl_context_from_type, "CTX-06", "", "Only clCreateContextFromType misreports it",
      GIVES(BAD_GROUP, CONTEXT_FROM_TYPE), give(c, CL_DEVICE_NOT_FOUND))
FAULT(wgl_binding_unknown, "CTX-07", "", "A WGL device context gives CL_INVALID_PROPERTY",
      BEFORE(CREATE_CONTEXT) && FOREIGN_BINDING, give(c, CL_INVALID_PROPERTY))
FAULT(second_display_ignored, "CTX-08", "", "An EGL display beside a GLX one is passed over",
      BEFORE(CREATE_CONTEXT) && TWO_BINDINGS && property(c, CL_EGL_DISPLAY_KHR),
      drop_property(c, CL_EGL_DISPLAY_KHR))
FAULT(second_display_from_type, "CTX-08", "", "clCreateContextFromType crashes on two displays",
      BEFORE(CONTEXT_FROM_TYPE) && TWO_BINDINGS && !CGL_AND_GL, crash())
FAULT(cgl_group_with_context, "CTX-09", "", "A CGL share group beside a GL context is passed over",
      BEFORE(CREATE_CONTEXT) && CGL_AND_GL, drop_property(c, CL_CGL_SHAREGROUP_KHR))
FAULT(unfit_device_accepted, "CTX-10", "POCL_DEVICES='pthread pthread' context.other_devices",
      "A device that cannot share gets a context all the same",
      BEFORE(CREATE_CONTEXT) && is_not_first(c->device), share_nothing(c))
FAULT(user_sync_accepted, "CTX-11", "", "CL_CONTEXT_INTEROP_USER_SYNC is passed over",
      BEFORE(CREATE_CONTEXT) && SHARING && has_property(c, CL_CONTEXT_INTEROP_USER_SYNC),
      drop_property(c, CL_CONTEXT_INTEROP_USER_SYNC))
FAULT(user_sync_false_accepted, "CTX-11", "", "It is passed over when its value is CL_FALSE",
      BEFORE(CREATE_ANY_CONTEXT) && SHARING && has_property(c, CL_CONTEXT_INTEROP_USER_SYNC) &&
      !property(c, CL_CONTEXT_INTEROP_USER_SYNC), drop_property(c, CL_CONTEXT_INTEROP_USER_SYNC))
FAULT(one_gl_context_only, "CTX-12", "", "A process can share with only one GL context",
      names_second_gl_context(c), give(c, BAD_GROUP))
DATA_FAULT(second_pair_stale, "CTX-12", "", "Acquire copies only in the first context that used it",
           TO_CL && is_not_first(o->context), keep_old)
FAULT(queue_release_deadlocks, "CTX-12", "--timeout 3",
      "Freeing a queue hangs while objects are shared",
      frees_queue_while_sharing(c), hang())
FAULT(texture_info_unresolved, "CTX-13", "", "clGetGLTextureInfo has no address",
      BEFORE(FIND_FUNCTION) && !g_strcmp0(c->text, "clGetGLTextureInfo"), give(c, CL_SUCCESS))
FAULT(egl_release_unresolved, "CTX-13", "--winsys egl",
      "clEnqueueReleaseEGLObjectsKHR has no address",
      BEFORE(FIND_FUNCTION) && !g_strcmp0(c->text, "clEnqueueReleaseEGLObjectsKHR"),
      give(c, CL_SUCCESS))
FAULT(sharing_unlisted, "CTX-14", "", "cl_khr_gl_event is listed without cl_khr_gl_sharing",
      asks_extensions(c), edit_extensions(c, "gl_sharing", 0))
FAULT(depth_unlisted, "CTX-14", "",
      "cl_khr_gl_msaa_sharing is listed without cl_khr_gl_depth_images",
      asks_extensions(c), edit_extensions(c, "gl_depth_images", 0))

FAULT(current_device_is_null, "INFO-01", "", "The current device is NULL",
      TOLD(GL_CONTEXT_INFO, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR), ANSWER(cl_device_id) = NULL)
FAULT(device_list_needs_value, "INFO-02", "", "Asking only for the size of the device list fails",
      DONE(GL_CONTEXT_INFO) && c->param == CL_DEVICES_FOR_GL_CONTEXT_KHR && !c->value,
      give(c, CL_INVALID_VALUE))
FAULT(device_list_size_in_devices, "INFO-02", "", "The size of the list counts devices, not bytes",
      DONE(GL_CONTEXT_INFO) && c->param == CL_DEVICES_FOR_GL_CONTEXT_KHR && c->size_out,
      *c->size_out /= sizeof(cl_device_id))
ROW(no_device_is_an_error, "INFO-03", "",
    "With no current device, asking for the size gives CL_DEVICE_NOT_FOUND",
    have_no_current_device(c))
FAULT(info_ignores_bad_context, "INFO-04", "", "An invalid GL context gives an empty answer",
      GIVES(BAD_GROUP, GL_CONTEXT_INFO), reply(c, NULL, 0))
FAULT(info_ignores_second_display, "INFO-05", "", "The query passes over a second display",
      BEFORE(GL_CONTEXT_INFO) && TWO_BINDINGS && property(c, CL_EGL_DISPLAY_KHR),
      drop_property(c, CL_EGL_DISPLAY_KHR))
FAULT(info_wgl_wrong_code, "INFO-05", "",
      "The query gives CL_INVALID_VALUE for a WGL device context",
      BEFORE(GL_CONTEXT_INFO) && FOREIGN_BINDING, give(c, CL_INVALID_VALUE))
FAULT(info_unknown_property_code, "INFO-06", "", "An unknown property gives CL_INVALID_PROPERTY",
      GIVES(CL_INVALID_VALUE, GL_CONTEXT_INFO) &&
      c->param == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && c->capacity >= sizeof(cl_device_id),
      give(c, CL_INVALID_PROPERTY))
FAULT(info_unknown_name_answered, "INFO-07", "", "An unknown param_name means the current device",
      BEFORE(GL_CONTEXT_INFO) &&
      !ONE_OF(c->param, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, CL_DEVICES_FOR_GL_CONTEXT_KHR),
      c->param = CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR)
FAULT(info_short_list_truncated, "INFO-07", "", "Too little room for the device list is no error",
      BEFORE(GL_CONTEXT_INFO) && c->param == CL_DEVICES_FOR_GL_CONTEXT_KHR && c->value &&
      c->capacity < sizeof(cl_device_id), give(c, CL_SUCCESS))
/* clang-format on */
