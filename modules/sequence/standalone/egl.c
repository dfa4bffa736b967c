/* GL contexts through EGL, on its first device. */
#include "prelude.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

static EGLDisplay display;
static EGLContext gl_contexts[2];

static void open_display(void)
{
    PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT gl_device = NULL;
    EGLint count = 0;

    require(list_devices && list_devices(1, &gl_device, &count) && count, "find an EGL device");
    display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, gl_device, NULL);
    require(eglInitialize(display, NULL, NULL), "start EGL");
    eglBindAPI(sequence_uses_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
}

void window_system_use(unsigned context)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                              sequence_uses_es ? 0 : 3, EGL_NONE};

    if (!display)
        open_display();
    if (!gl_contexts[context])
        gl_contexts[context] = eglCreateContext(display, NULL, gl_contexts[0], version);
    require(gl_contexts[context] && eglMakeCurrent(display, NULL, NULL, gl_contexts[context]),
            "use a GL context");
}

void window_system_describe(cl_context_properties properties[4])
{
    properties[0] = CL_GL_CONTEXT_KHR;
    properties[1] = (cl_context_properties)gl_contexts[0];
    properties[2] = CL_EGL_DISPLAY_KHR;
    properties[3] = (cl_context_properties)display;
}
