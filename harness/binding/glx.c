/* GLX. The first context is a freeglut window's, as in most programs that share; further ones
 * draw to a pixel buffer, since freeglut serves one thread only. */
#include "binding/winsys.h"

#include <GL/freeglut.h>
#include <GL/glxew.h>

struct native_display {
    Display *x11; /* freeglut's, once it has a window */
    bool has_window;
};

struct native_context {
    GLXContext glx;
    GLXDrawable drawable;
    int window; /* freeglut's number, or 0 */
    bool shown;
};

/* freeglut ends the process when it cannot connect, so ask first. */
static unsigned count_displays(GError **error)
{
    XInitThreads();
    Display *x11 = XOpenDisplay(NULL);

    if (!x11) {
        if (*XDisplayName(NULL))
            g_set_error(error, BINDING_ERROR, 0, "cannot open the X display \"%s\"",
                        XDisplayName(NULL));
        else
            g_set_error(error, BINDING_ERROR, 0, "no X display: DISPLAY is not set");
        return 0;
    }
    int unused;
    bool has_glx = XQueryExtension(x11, "GLX", &unused, &unused, &unused);

    /* Left open: a server whose last client leaves resets itself, and refuses the next. */
    if (!has_glx)
        g_set_error(error, BINDING_ERROR, 0, "the X display \"%s\" has no GLX", XDisplayName(NULL));
    return has_glx;
}

static struct native_display *open_display(G_GNUC_UNUSED unsigned index,
                                           G_GNUC_UNUSED GError **error)
{
    char program[] = "clgltst";
    char *arguments[] = {program, NULL};
    int count = 1;

    glutInit(&count, arguments);
    return g_new0(struct native_display, 1);
}

static void close_display(struct native_display *display)
{
    glutExit();
    g_free(display);
}

static struct native_context *create_window(struct native_display *display, bool compatibility)
{
    struct native_context *context = g_new0(struct native_context, 1);

    glutInitContextVersion(3, 3);
    glutInitContextProfile(compatibility ? GLUT_COMPATIBILITY_PROFILE : GLUT_CORE_PROFILE);
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE);
    glutInitWindowSize(64, 64);
    context->window = glutCreateWindow("clgltst");
    glutHideWindow();
    context->glx = glXGetCurrentContext();
    context->drawable = glXGetCurrentDrawable();

    /* GLEW has not loaded the GLX entry points yet. */
    PFNGLXGETCURRENTDISPLAYPROC current_display =
        (PFNGLXGETCURRENTDISPLAYPROC)glXGetProcAddressARB((const GLubyte *)"glXGetCurrentDisplay");

    display->x11 = current_display();
    display->has_window = true;
    return context;
}

static int ignore_x_error(G_GNUC_UNUSED Display *x11, G_GNUC_UNUSED XErrorEvent *event)
{
    return 0;
}

static struct native_context *create_offscreen(Display *x11, GLXContext share, bool compatibility,
                                               GError **error)
{
    static const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    static const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    const int version[] = {GLX_CONTEXT_MAJOR_VERSION_ARB,
                           3,
                           GLX_CONTEXT_MINOR_VERSION_ARB,
                           3,
                           GLX_CONTEXT_PROFILE_MASK_ARB,
                           compatibility ? GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB
                                         : GLX_CONTEXT_CORE_PROFILE_BIT_ARB,
                           None};
    int count = 0;
    GLXFBConfig *configs = glXChooseFBConfig(x11, DefaultScreen(x11), wanted, &count);

    if (count == 0) {
        g_set_error(error, BINDING_ERROR, 0, "GLX has no configuration with pixel buffers");
        return NULL;
    }
    /* A refusal comes as an X error, which would end the process. */
    XErrorHandler handler = XSetErrorHandler(ignore_x_error);
    GLXContext glx = glXCreateContextAttribsARB(x11, configs[0], share, True, version);
    struct native_context *context = NULL;

    XSync(x11, False);
    XSetErrorHandler(handler);
    if (glx) {
        context = g_new0(struct native_context, 1);
        context->glx = glx;
        context->drawable = glXCreatePbuffer(x11, configs[0], size);
    } else {
        g_set_error(error, BINDING_ERROR, 0, "GLX refuses an OpenGL 3.3 context");
    }
    XFree(configs);
    return context;
}

static struct native_context *create_context(struct native_display *display,
                                             struct native_context *share, bool compatibility,
                                             GError **error)
{
    if (!display->has_window)
        return create_window(display, compatibility);
    return create_offscreen(display->x11, share ? share->glx : NULL, compatibility, error);
}

static void destroy_context(struct native_display *display, struct native_context *context)
{
    if (context->window) {
        glutDestroyWindow(context->window);
    } else {
        glXDestroyContext(display->x11, context->glx);
        glXDestroyPbuffer(display->x11, context->drawable);
    }
    g_free(context);
}

static bool make_current(struct native_display *display, struct native_context *context)
{
    return glXMakeCurrent(display->x11, context ? context->drawable : None,
                          context ? context->glx : NULL);
}

/* Not through freeglut, which does this only from its own event loop. */
static void show(struct native_display *display, struct native_context *context, unsigned width,
                 unsigned height)
{
    if (context->shown)
        return;
    XResizeWindow(display->x11, context->drawable, width, height);
    XMapRaised(display->x11, context->drawable);
    XSync(display->x11, False);
    context->shown = true;
}

static void swap(struct native_display *display, struct native_context *context)
{
    glXSwapBuffers(display->x11, context->drawable);
}

static void *display_handle(struct native_display *display,
                            G_GNUC_UNUSED struct native_context *context)
{
    return display->x11;
}

static void *context_handle(struct native_context *context)
{
    return context->glx;
}

const struct winsys winsys_glx = {
    .name = "glx",
    .display_property = CL_GLX_DISPLAY_KHR,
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
