#include "gl/winsys.h"

#include <windows.h>

#include <GL/gl.h>
#include <GL/wglext.h>

/* The hidden context has a window of its own, since the program may destroy its one. */
static _Thread_local HWND hidden_window;

/* wglGetProcAddress() knows nothing of OpenGL 1.1. */
static gl_function lookup(const char *name)
{
    PROC function = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);

    return (gl_function)(function ? function : wglGetProcAddress(name));
}

static PFNWGLCREATECONTEXTATTRIBSARBPROC find_create(HDC dc)
{
    HGLRC stopgap = wglGetCurrentContext() ? NULL : wglCreateContext(dc);

    if (stopgap)
        wglMakeCurrent(dc, stopgap);
    gl_function function = lookup("wglCreateContextAttribsARB");

    if (stopgap) {
        wglMakeCurrent(dc, NULL);
        wglDeleteContext(stopgap);
    }
    return (PFNWGLCREATECONTEXTATTRIBSARBPROC)function;
}

static HGLRC create(HDC dc, HGLRC share)
{
    PFNWGLCREATECONTEXTATTRIBSARBPROC create_context = find_create(dc);
    HGLRC context = NULL;

    for (int attempt = 0; attempt < ATTEMPT_COUNT && create_context && !context; attempt++) {
        const int attributes[][2] = {
            {WGL_CONTEXT_MAJOR_VERSION_ARB, 3},
            {WGL_CONTEXT_MINOR_VERSION_ARB, 3},
            {WGL_CONTEXT_PROFILE_MASK_ARB, attempt & ATTEMPT_CORE
                                               ? WGL_CONTEXT_CORE_PROFILE_BIT_ARB
                                               : WGL_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB},
            {attempt & ATTEMPT_ROBUST ? WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB : 0,
             WGL_LOSE_CONTEXT_ON_RESET_ARB},
            {0},
        };

        context = create_context(dc, share, (const int *)attributes);
    }
    return context;
}

/* WGL has no query, but refuses to share with what is not a context. */
static bool is_context(void *dc, void *context)
{
    if (!GetPixelFormat(dc))
        return false;
    if (context == wglGetCurrentContext())
        return true;
    HGLRC trial = create(dc, context);

    return trial && wglDeleteContext(trial);
}

static bool is_es(void *dc G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    return false;
}

/* In the same place and format as the program's, so that the same driver serves it. */
static HDC open_window_like(HDC dc)
{
    const WNDCLASSW class = {
        .style = CS_OWNDC, .lpfnWndProc = DefWindowProcW, .lpszClassName = L"clgltst-reference"};
    PIXELFORMATDESCRIPTOR description;
    int format = GetPixelFormat(dc);
    RECT place = {0};

    RegisterClassW(&class);
    GetWindowRect(WindowFromDC(dc), &place);
    hidden_window = CreateWindowW(class.lpszClassName, L"", WS_POPUP, place.left, place.top, 1, 1,
                                  NULL, NULL, NULL, NULL);
    HDC own = hidden_window ? GetDC(hidden_window) : NULL;

    DescribePixelFormat(dc, format, sizeof description, &description);
    return own && SetPixelFormat(own, format, &description) ? own : NULL;
}

static void close_context(void *dc G_GNUC_UNUSED, void *context)
{
    wglMakeCurrent(NULL, NULL);
    wglDeleteContext(context);
    DestroyWindow(hidden_window);
}

static void *open_context(void *dc, void *share)
{
    HDC own = open_window_like(dc);
    HGLRC context = own ? create(own, share) : NULL;
    HMODULE self;

    /* The layer's threads can outlive a loader that unloads it at exit. */
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       (const void *)window_systems, &self);
    if (context && wglMakeCurrent(own, context))
        return context;
    close_context(dc, context);
    return NULL;
}

static bool has_current(void)
{
    return wglGetCurrentContext() != NULL;
}

static const struct winsys winsys_wgl = {
    .display_property = CL_WGL_HDC_KHR,
    .is_context = is_context,
    .is_es = is_es,
    .open = open_context,
    .close = close_context,
    .has_current = has_current,
    .lookup = lookup,
};

const struct winsys *const window_systems[] = {&winsys_wgl, NULL};
