#include "binding/gl_context.h"

#include <string.h>

static _Thread_local struct gl_context *current;

static void learn_capabilities(struct gl_context *gl)
{
    GLint major = 0, minor = 0, count = 0;

    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    gl->version = major * 10 + minor;
    gl->extensions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (GLuint i = 0; i < (GLuint)count; i++)
        g_hash_table_add(gl->extensions, g_strdup((const char *)glGetStringi(GL_EXTENSIONS, i)));
}

static bool load_entry_points(GError **error)
{
    /* GLEW knows no OpenGL ES versions: have it load whatever is there. */
    glewExperimental = GL_TRUE;
    GLenum code = glewInit();

    /* Under EGL it misses an X display, after it has loaded GL. */
    if (code != GLEW_OK && code != GLEW_ERROR_NO_GLX_DISPLAY) {
        g_set_error(error, BINDING_ERROR, 0, "glewInit: %s", glewGetErrorString(code));
        return false;
    }
    glGetError();
    return true;
}

struct gl_context *gl_context_open(const struct winsys *winsys, unsigned display, GError **error)
{
    struct gl_context first = {.winsys = winsys, .display = winsys->open_display(display, error)};

    if (!first.display)
        return NULL;
    struct gl_context *gl = gl_context_beside(&first, (struct gl_context_desc){0}, error);

    if (!gl) {
        winsys->close_display(first.display);
        return NULL;
    }
    gl->owns_display = true;
    gl_context_switch(NULL);
    if (!winsys->make_current(gl->display, gl->native)) {
        g_set_error(error, BINDING_ERROR, 0, "the GL context cannot be made current");
    } else if (load_entry_points(error)) {
        current = gl;
        learn_capabilities(gl);
        return gl;
    }
    gl_context_free(gl);
    return NULL;
}

struct gl_context *gl_context_beside(const struct gl_context *first, struct gl_context_desc desc,
                                     GError **error)
{
    struct gl_context gl = {.winsys = first->winsys, .display = first->display};

    gl.native = gl.winsys->create_context(gl.display, desc.share ? desc.share->native : NULL,
                                          desc.compatibility, error);
    return gl.native ? g_memdup2(&gl, sizeof gl) : NULL;
}

void gl_context_free(struct gl_context *gl)
{
    if (current == gl)
        gl_context_switch(NULL);
    gl->winsys->destroy_context(gl->display, gl->native);
    if (gl->owns_display)
        gl->winsys->close_display(gl->display);
    g_clear_pointer(&gl->extensions, g_hash_table_unref);
    g_free(gl);
}

static bool leave_current(void)
{
    if (current && !current->winsys->make_current(current->display, NULL))
        return false;
    current = NULL;
    return true;
}

bool gl_context_switch(struct gl_context *gl)
{
    if (gl == current)
        return true;
    /* A thread has a context of one window system at most. */
    if ((!gl || (current && current->winsys != gl->winsys)) && !leave_current())
        return false;
    if (gl && !gl->winsys->make_current(gl->display, gl->native))
        return false;
    current = gl;
    if (gl && !gl->extensions)
        learn_capabilities(gl);
    return true;
}

struct gl_context *gl_context_current(void)
{
    return current;
}

struct context_properties sharing_properties(const struct gl_context *gl, cl_platform_id platform)
{
    const struct winsys *winsys = gl->winsys;
    struct context_properties properties = {
        .list = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform}, .length = 2};

    if (winsys->context_handle) {
        properties.list[properties.length++] = CL_GL_CONTEXT_KHR;
        properties.list[properties.length++] =
            (cl_context_properties)winsys->context_handle(gl->native);
    }
    properties.list[properties.length++] = winsys->display_property;
    properties.list[properties.length++] =
        (cl_context_properties)winsys->display_handle(gl->display, gl->native);
    return properties;
}
