#include "gl/api.h"

_Thread_local struct gl_api gl;

void gl_load(const struct winsys *winsys)
{
#define LOAD(name) gl.name = (__typeof__(gl.name))winsys->lookup("gl" #name);
    GL_FUNCTIONS(LOAD)
#undef LOAD
}

bool gl_failed(void)
{
    bool failed = false;

    for (GLenum error; (error = gl.GetError()) != GL_NO_ERROR;) {
        failed = true;
        if (error == GL_CONTEXT_LOST)
            break;
    }
    return failed;
}

static const struct winsys *caller_winsys(void)
{
    /* The program's event callbacks can run on one of the layer's threads. */
    bool context_is_hidden = gl.Finish != NULL;

    for (size_t i = 0; window_systems[i] && !context_is_hidden; i++)
        if (window_systems[i]->has_current())
            return window_systems[i];
    return NULL;
}

bool caller_has_gl(void)
{
    return caller_winsys() != NULL;
}

static void call_in_caller(const char *name)
{
    const struct winsys *winsys = caller_winsys();

    if (winsys)
        winsys->lookup(name)();
}

void caller_gl_flush(void)
{
    call_in_caller("glFlush");
}

void caller_gl_finish(void)
{
    call_in_caller("glFinish");
}
