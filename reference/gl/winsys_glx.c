#include "gl/winsys.h"

#include <GL/glx.h>

/* Xlib ends the process on an error unless the one, global, handler is replaced. */
static GMutex trap_lock;
static XErrorHandler program_handler;
static Display *trapped_display;

static int ignore_error(Display *display, XErrorEvent *error)
{
    return display == trapped_display ? 0 : program_handler(display, error);
}

static void trap_errors(Display *display)
{
    g_mutex_lock(&trap_lock);
    XSync(display, False);
    trapped_display = display;
    program_handler = XSetErrorHandler(ignore_error);
}

static void untrap_errors(void)
{
    XSync(trapped_display, False);
    XSetErrorHandler(program_handler);
    g_mutex_unlock(&trap_lock);
}

/* Negative if the context is not valid. */
static int screen_of(Display *display, GLXContext context)
{
    int screen = -1;

    trap_errors(display);
    if (glXQueryContext(display, context, GLX_SCREEN, &screen) != Success)
        screen = -1;
    untrap_errors();
    return screen;
}

static bool is_context(void *display, void *context)
{
    return screen_of(display, context) >= 0;
}

static bool is_es(void *display G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    return false;
}

static gl_function lookup(const char *name)
{
    return glXGetProcAddressARB((const GLubyte *)name);
}

static GLXContext create(Display *display, GLXFBConfig config, GLXContext share, int attempt)
{
    PFNGLXCREATECONTEXTATTRIBSARBPROC create_context =
        (PFNGLXCREATECONTEXTATTRIBSARBPROC)lookup("glXCreateContextAttribsARB");
    const int attributes[][2] = {
        {GLX_CONTEXT_MAJOR_VERSION_ARB, 3},
        {GLX_CONTEXT_MINOR_VERSION_ARB, 3},
        {GLX_CONTEXT_PROFILE_MASK_ARB, attempt & ATTEMPT_CORE
                                           ? GLX_CONTEXT_CORE_PROFILE_BIT_ARB
                                           : GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB},
        {attempt & ATTEMPT_ROBUST ? GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB : None,
         GLX_LOSE_CONTEXT_ON_RESET_ARB},
        {None},
    };

    return create_context(display, config, share, True, (const int *)attributes);
}

static void *open_context(void *display, void *share)
{
    int count = 0;
    GLXFBConfig *configs =
        glXChooseFBConfig(display, screen_of(display, share), (int[]){None}, &count);
    GLXContext context = NULL;

    if (!configs)
        return NULL;
    trap_errors(display);
    for (int attempt = 0; attempt < ATTEMPT_COUNT && !context; attempt++)
        context = create(display, configs[0], share, attempt);
    if (context && !glXMakeContextCurrent(display, None, None, context)) {
        glXDestroyContext(display, context);
        context = NULL;
    }
    untrap_errors();
    XFree(configs);
    return context;
}

static void close_context(void *display, void *context)
{
    glXMakeContextCurrent(display, None, None, NULL);
    glXDestroyContext(display, context);
}

static bool has_current(void)
{
    return glXGetCurrentContext() != NULL;
}

const struct winsys winsys_glx = {
    .display_property = CL_GLX_DISPLAY_KHR,
    .is_context = is_context,
    .is_es = is_es,
    .open = open_context,
    .close = close_context,
    .has_current = has_current,
    .lookup = lookup,
};
