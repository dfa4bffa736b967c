#include "gl/winsys.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

/* EGL_NONE if the context is not valid. */
static EGLint api_of(EGLDisplay display, EGLContext context)
{
    EGLint api = EGL_NONE;

    return eglQueryContext(display, context, EGL_CONTEXT_CLIENT_TYPE, &api) ? api : EGL_NONE;
}

static bool is_context(void *display, void *context)
{
    return api_of(display, context) != EGL_NONE;
}

static bool is_es(void *display, void *context)
{
    return api_of(display, context) == EGL_OPENGL_ES_API;
}

static EGLContext create(EGLDisplay display, EGLContext share, int attempt)
{
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
    const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 3},
        {EGL_CONTEXT_MINOR_VERSION, 3},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, attempt & ATTEMPT_CORE
                                              ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                              : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT},
        {attempt & ATTEMPT_ROBUST ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
         EGL_LOSE_CONTEXT_ON_RESET},
        {EGL_NONE},
    };
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;

    eglChooseConfig(display, wanted, &config, 1, &count);
    return eglCreateContext(display, config, share, (const EGLint *)attributes);
}

static void *open_context(void *display, void *share)
{
    EGLContext context = EGL_NO_CONTEXT;

    eglBindAPI(EGL_OPENGL_API);
    for (int attempt = 0; attempt < ATTEMPT_COUNT && !context; attempt++)
        context = create(display, share, attempt);
    if (context && !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return NULL;
    }
    return context;
}

static void close_context(void *display, void *context)
{
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglReleaseThread();
}

static bool has_current(void)
{
    return eglGetCurrentContext() != EGL_NO_CONTEXT;
}

static gl_function lookup(const char *name)
{
    return eglGetProcAddress(name);
}

const struct winsys winsys_egl = {
    .display_property = CL_EGL_DISPLAY_KHR,
    .is_context = is_context,
    .is_es = is_es,
    .open = open_context,
    .close = close_context,
    .has_current = has_current,
    .lookup = lookup,
};
