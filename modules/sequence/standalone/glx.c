/* GL contexts through GLX. */
#include "prelude.h"

#include <GL/glx.h>

static Display *display;
static GLXContext gl_contexts[2];
static GLXPbuffer drawables[2];

static void create_gl_context(unsigned index)
{
    static const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    static const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    static const int version[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB,
                                  3, None};
    PFNGLXCREATECONTEXTATTRIBSARBPROC create = (PFNGLXCREATECONTEXTATTRIBSARBPROC)glXGetProcAddress(
        (const GLubyte *)"glXCreateContextAttribsARB");
    int count = 0;

    if (!display && XInitThreads())
        display = XOpenDisplay(NULL);
    require(display, "open the X display");
    GLXFBConfig *configs = glXChooseFBConfig(display, XDefaultScreen(display), wanted, &count);

    require(count > 0, "find a GLX configuration");
    gl_contexts[index] = create(display, configs[0], gl_contexts[0], True, version);
    drawables[index] = glXCreatePbuffer(display, configs[0], size);
    XFree(configs);
}

void window_system_use(unsigned context)
{
    if (!gl_contexts[context])
        create_gl_context(context);
    require(glXMakeCurrent(display, drawables[context], gl_contexts[context]), "use a GL context");
}

void window_system_describe(cl_context_properties properties[4])
{
    properties[0] = CL_GL_CONTEXT_KHR;
    properties[1] = (cl_context_properties)gl_contexts[0];
    properties[2] = CL_GLX_DISPLAY_KHR;
    properties[3] = (cl_context_properties)display;
}
