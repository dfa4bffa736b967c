/* WGL. A display is a hidden window on a monitor of one adapter, since that decides which driver
 * and GPU get its contexts. They all draw to it: a window would die with the thread that made it.
 */
#include "binding/winsys.h"

#include <windows.h>

#include <GL/wglew.h>

struct native_display {
    HWND window;
    HDC dc;
    PFNWGLCREATECONTEXTATTRIBSARBPROC create;
};

struct native_context {
    HGLRC wgl;
};

/* A point on the desktop for each adapter that shows part of it, the primary one first. */
static GArray *list_adapters(void)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GArray *corners = g_array_new(FALSE, TRUE, sizeof(POINTL));
    DISPLAY_DEVICEA output = {.cb = sizeof output};

    for (DWORD i = 0; EnumDisplayDevicesA(NULL, i, &output, 0); i++) {
        DEVMODEA mode = {.dmSize = sizeof mode};

        if (!(output.StateFlags & DISPLAY_DEVICE_ATTACHED_TO_DESKTOP) ||
            !EnumDisplaySettingsA(output.DeviceName, ENUM_CURRENT_SETTINGS, &mode))
            continue;
        /* The outputs of one adapter differ in the last part of their registry key only. */
        if (!g_hash_table_add(seen, g_path_get_dirname(output.DeviceKey)))
            continue;
        bool primary = output.StateFlags & DISPLAY_DEVICE_PRIMARY_DEVICE;

        g_array_insert_val(corners, primary ? 0 : corners->len, mode.dmPosition);
    }
    /* A service sees no monitor, and may have OpenGL all the same. */
    return g_array_set_size(corners, MAX(corners->len, 1));
}

static unsigned count_displays(G_GNUC_UNUSED GError **error)
{
    g_autoptr(GArray) corners = list_adapters();

    return corners->len;
}

static void close_display(struct native_display *display)
{
    DestroyWindow(display->window);
    g_free(display);
}

static bool choose_pixel_format(HDC dc)
{
    const PIXELFORMATDESCRIPTOR wanted = {
        .nSize = sizeof wanted,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .iPixelType = PFD_TYPE_RGBA,
        .cColorBits = 32,
    };

    return SetPixelFormat(dc, ChoosePixelFormat(dc, &wanted), &wanted);
}

/* Only a current context can tell where the function is that makes modern ones. */
static void find_create(struct native_display *display)
{
    HGLRC old = wglGetCurrentContext(), legacy = wglCreateContext(display->dc);
    HDC old_dc = wglGetCurrentDC();

    if (legacy && wglMakeCurrent(display->dc, legacy))
        display->create = (void *)wglGetProcAddress("wglCreateContextAttribsARB");
    wglMakeCurrent(old_dc, old);
    wglDeleteContext(legacy);
}

static struct native_display *open_display(unsigned index, GError **error)
{
    const WNDCLASSW class = {
        .style = CS_OWNDC, .lpfnWndProc = DefWindowProcW, .lpszClassName = L"clgltst"};
    g_autoptr(GArray) corners = list_adapters();
    POINTL corner = g_array_index(corners, POINTL, MIN(index, corners->len - 1));
    struct native_display *display = g_new0(struct native_display, 1);

    RegisterClassW(&class);
    display->window = CreateWindowW(class.lpszClassName, L"clgltst", WS_POPUP, corner.x, corner.y,
                                    64, 64, NULL, NULL, NULL, NULL);
    display->dc = display->window ? GetDC(display->window) : NULL;
    if (!display->dc || !choose_pixel_format(display->dc)) {
        g_set_error(error, BINDING_ERROR, 0, "no window for OpenGL: error %lu", GetLastError());
    } else {
        find_create(display);
        if (display->create)
            return display;
        g_set_error(error, BINDING_ERROR, 0,
                    "the adapter has no OpenGL 3.3 driver, or Remote Desktop hides it");
    }
    close_display(display);
    return NULL;
}

static struct native_context *create_context(struct native_display *display,
                                             struct native_context *share, bool compatibility,
                                             GError **error)
{
    const int version[][2] = {
        {WGL_CONTEXT_MAJOR_VERSION_ARB, 3},
        {WGL_CONTEXT_MINOR_VERSION_ARB, 3},
        {WGL_CONTEXT_PROFILE_MASK_ARB, compatibility ? WGL_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB
                                                     : WGL_CONTEXT_CORE_PROFILE_BIT_ARB},
        {0},
    };
    struct native_context context = {
        display->create(display->dc, share ? share->wgl : NULL, (const int *)version)};

    if (context.wgl)
        return g_memdup2(&context, sizeof context);
    g_set_error(error, BINDING_ERROR, 0, "WGL refuses an OpenGL 3.3 context: error 0x%lx",
                GetLastError());
    return NULL;
}

static void destroy_context(G_GNUC_UNUSED struct native_display *display,
                            struct native_context *context)
{
    wglDeleteContext(context->wgl);
    g_free(context);
}

static bool make_current(struct native_display *display, struct native_context *context)
{
    return wglMakeCurrent(display->dc, context ? context->wgl : NULL);
}

static void show(struct native_display *display, G_GNUC_UNUSED struct native_context *context,
                 unsigned width, unsigned height)
{
    if (!IsWindowVisible(display->window))
        SetWindowPos(display->window, HWND_TOP, 0, 0, (int)width, (int)height,
                     SWP_NOMOVE | SWP_SHOWWINDOW);
}

/* Windows greys out a window whose messages are left unread. */
static void swap(struct native_display *display, G_GNUC_UNUSED struct native_context *context)
{
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);)
        DispatchMessageW(&message);
    SwapBuffers(display->dc);
}

static void *display_handle(struct native_display *display,
                            G_GNUC_UNUSED struct native_context *context)
{
    return display->dc;
}

static void *context_handle(struct native_context *context)
{
    return context->wgl;
}

const struct winsys winsys_wgl = {
    .name = "wgl",
    .display_property = CL_WGL_HDC_KHR,
    .count_displays = count_displays,
    .open_display = open_display,
    .close_display = close_display,
    .create_context = create_context,
    .destroy_context = destroy_context,
    .make_current = make_current,
    .show = show,
    .swap = swap,
    .display_handle = display_handle,
    .context_handle = context_handle,
};
