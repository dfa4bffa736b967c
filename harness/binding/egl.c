/* EGL without a window, for OpenGL and OpenGL ES: one display for each EGL device. */
#include "binding/winsys.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

struct native_display {
    EGLDisplay egl;
    EGLConfig config;
    EGLenum api;
};

struct native_context {
    EGLContext egl;
};

static GArray *list_devices(void)
{
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    GArray *devices = g_array_new(FALSE, TRUE, sizeof(EGLDeviceEXT));
    EGLint count = 0;

    if (query && query(0, NULL, &count) && count > 0) {
        g_array_set_size(devices, (guint)count);
        query(count, &g_array_index(devices, EGLDeviceEXT, 0), &count);
    }
    return devices;
}

static unsigned count_displays(GError **error)
{
    g_autoptr(GArray) devices = list_devices();

    if (devices->len == 0)
        g_set_error(error, BINDING_ERROR, 0, "EGL lists no device");
    return devices->len;
}

static struct native_display *open_display(unsigned index, EGLenum api, GError **error)
{
    g_autoptr(GArray) devices = list_devices();
    EGLDisplay egl = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT,
                                           g_array_index(devices, EGLDeviceEXT, index), NULL);

    if (!eglInitialize(egl, NULL, NULL)) {
        g_set_error(error, BINDING_ERROR, 0, "eglInitialize gives error 0x%x", eglGetError());
        return NULL;
    }
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             api == EGL_OPENGL_API ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT, EGL_NONE};
    struct native_display display = {.egl = egl, .api = api};
    EGLint count = 0;

    if (!eglChooseConfig(egl, wanted, &display.config, 1, &count) || count == 0) {
        g_set_error(error, BINDING_ERROR, 0, "EGL has no configuration for this API");
        eglTerminate(egl);
        return NULL;
    }
    return g_memdup2(&display, sizeof display);
}

static struct native_display *open_gl_display(unsigned index, GError **error)
{
    return open_display(index, EGL_OPENGL_API, error);
}

static struct native_display *open_es_display(unsigned index, GError **error)
{
    return open_display(index, EGL_OPENGL_ES_API, error);
}

static void close_display(struct native_display *display)
{
    eglTerminate(display->egl);
    g_free(display);
}

static struct native_context *create_context(struct native_display *display,
                                             struct native_context *share, bool compatibility,
                                             GError **error)
{
    static const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION,
                              3,
                              EGL_CONTEXT_MINOR_VERSION,
                              3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                            : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_NONE};

    eglBindAPI(display->api);
    struct native_context context = {
        eglCreateContext(display->egl, display->config, share ? share->egl : EGL_NO_CONTEXT,
                         display->api == EGL_OPENGL_API ? desktop : es)};

    if (context.egl == EGL_NO_CONTEXT) {
        g_set_error(error, BINDING_ERROR, 0, "eglCreateContext gives error 0x%x", eglGetError());
        return NULL;
    }
    return g_memdup2(&context, sizeof context);
}

static void destroy_context(struct native_display *display, struct native_context *context)
{
    eglDestroyContext(display->egl, context->egl);
    g_free(context);
}

static bool make_current(struct native_display *display, struct native_context *context)
{
    eglBindAPI(display->api);
    return eglMakeCurrent(display->egl, EGL_NO_SURFACE, EGL_NO_SURFACE,
                          context ? context->egl : EGL_NO_CONTEXT);
}

static void *display_handle(struct native_display *display,
                            G_GNUC_UNUSED struct native_context *context)
{
    return display->egl;
}

static void *context_handle(struct native_context *context)
{
    return context->egl;
}

#define EGL_WINSYS                                                                                 \
    .display_property = CL_EGL_DISPLAY_KHR, .count_displays = count_displays,                      \
    .close_display = close_display, .create_context = create_context,                              \
    .destroy_context = destroy_context, .make_current = make_current,                              \
    .display_handle = display_handle, .context_handle = context_handle

const struct winsys winsys_egl = {.name = "egl", .open_display = open_gl_display, EGL_WINSYS};
const struct winsys winsys_gles = {
    .name = "gles", .es = true, .open_display = open_es_display, EGL_WINSYS};
