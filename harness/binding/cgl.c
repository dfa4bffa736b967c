/* CGL and cl_APPLE_gl_sharing: one display for each accelerated renderer. OpenCL is told of a share
 * group, not of a context. */
#include "binding/winsys.h"

#include <OpenGL/OpenGL.h>

/* From <OpenCL/cl_gl_ext.h>, which cannot be included beside Khronos's headers. */
#define CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE 0x10000000
#define CL_CGL_DEVICE_FOR_CURRENT_VIRTUAL_SCREEN_APPLE 0x10000002
#define CL_CGL_DEVICES_FOR_SUPPORTED_VIRTUAL_SCREENS_APPLE 0x10000003
cl_int clGetGLContextInfoAPPLE(cl_context context, void *gl_context, cl_uint name, size_t capacity,
                               void *value, size_t *size);

struct native_display {
    CGLPixelFormatObj format;
};

struct native_context {
    CGLContextObj cgl;
};

static GArray *list_renderers(void)
{
    const GLuint every_display = 0xffffffff;
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(GLint));
    CGLRendererInfoObj info;
    GLint count = 0;

    if (CGLQueryRendererInfo(every_display, &info, &count) != kCGLNoError)
        return ids;
    for (GLint i = 0; i < count; i++) {
        GLint accelerated = 0, id = 0;

        CGLDescribeRenderer(info, i, kCGLRPAccelerated, &accelerated);
        CGLDescribeRenderer(info, i, kCGLRPRendererID, &id);
        if (accelerated)
            g_array_append_val(ids, id);
    }
    CGLDestroyRendererInfo(info);
    return ids;
}

static unsigned count_displays(GError **error)
{
    g_autoptr(GArray) ids = list_renderers();

    if (ids->len == 0)
        g_set_error(error, BINDING_ERROR, 0, "CGL lists no accelerated renderer");
    return ids->len;
}

static struct native_display *open_display(unsigned index, GError **error)
{
    g_autoptr(GArray) ids = list_renderers();
    /* This profile gives the latest version that the renderer has. */
    const CGLPixelFormatAttribute wanted[] = {
        kCGLPFAOpenGLProfile,
        (CGLPixelFormatAttribute)kCGLOGLPVersion_3_2_Core,
        kCGLPFARendererID,
        (CGLPixelFormatAttribute)g_array_index(ids, GLint, index),
        kCGLPFAAllowOfflineRenderers,
        (CGLPixelFormatAttribute)0};
    struct native_display display = {NULL};
    GLint screens;

    if (CGLChoosePixelFormat(wanted, &display.format, &screens) == kCGLNoError && display.format)
        return g_memdup2(&display, sizeof display);
    g_set_error(error, BINDING_ERROR, 0, "CGL has no pixel format with the core profile");
    return NULL;
}

static void close_display(struct native_display *display)
{
    CGLReleasePixelFormat(display->format);
    g_free(display);
}

static struct native_context *create_context(struct native_display *display,
                                             struct native_context *share, bool compatibility,
                                             GError **error)
{
    struct native_context context;

    if (compatibility) {
        g_set_error(error, BINDING_ERROR, 0, "CGL has no compatibility profile");
        return NULL;
    }
    CGLError code = CGLCreateContext(display->format, share ? share->cgl : NULL, &context.cgl);

    if (code == kCGLNoError)
        return g_memdup2(&context, sizeof context);
    g_set_error(error, BINDING_ERROR, 0, "CGLCreateContext: %s", CGLErrorString(code));
    return NULL;
}

static void destroy_context(G_GNUC_UNUSED struct native_display *display,
                            struct native_context *context)
{
    CGLReleaseContext(context->cgl);
    g_free(context);
}

static bool make_current(G_GNUC_UNUSED struct native_display *display,
                         struct native_context *context)
{
    return CGLSetCurrentContext(context ? context->cgl : NULL) == kCGLNoError;
}

static void *share_group(G_GNUC_UNUSED struct native_display *display,
                         struct native_context *context)
{
    return CGLGetShareGroup(context->cgl);
}

/* Apple asks an OpenCL context, and one that is made with no devices has all of the group's. */
static cl_int name_devices(struct native_context *context, cl_gl_context_info question,
                           size_t capacity, cl_device_id *devices, size_t *size)
{
    const cl_context_properties properties[] = {CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE,
                                                (cl_context_properties)share_group(NULL, context),
                                                0};
    cl_uint name = question == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR
                       ? CL_CGL_DEVICE_FOR_CURRENT_VIRTUAL_SCREEN_APPLE
                       : CL_CGL_DEVICES_FOR_SUPPORTED_VIRTUAL_SCREENS_APPLE;
    cl_int code = CL_SUCCESS;
    cl_context all = clCreateContext(properties, 0, NULL, NULL, NULL, &code);

    if (!all)
        return code;
    code = clGetGLContextInfoAPPLE(all, context->cgl, name, capacity, devices, size);
    clReleaseContext(all);
    return code;
}

const struct winsys winsys_cgl = {
    .name = "cgl",
    .display_property = CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE,
    .count_displays = count_displays,
    .open_display = open_display,
    .close_display = close_display,
    .create_context = create_context,
    .destroy_context = destroy_context,
    .make_current = make_current,
    .display_handle = share_group,
    .name_devices = name_devices,
};
