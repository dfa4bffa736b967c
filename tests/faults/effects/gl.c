#include "effects.h"

#ifdef _WIN32
#include <windows.h>

void *current_gl_context(void)
{
    return wglGetCurrentContext();
}
#else
#include <EGL/egl.h>
#include <GL/glx.h>

void *current_gl_context(void)
{
    void *context = glXGetCurrentContext();

    return context ? context : eglGetCurrentContext();
}
#endif

/* Some targets and levels cannot be asked, and the program must not see the layer's error. */
static GLint quietly(GLint value)
{
    glGetError();
    return value;
}

GLint texture_state(GLuint texture, GLenum name)
{
    GLint value = 0;

    if (!current_gl_context() || !glIsTexture(texture))
        return 0;
    glGetTextureParameteriv(texture, name, &value);
    return quietly(value);
}

GLint level_state(GLuint texture, GLint level, GLenum name)
{
    GLint value = 0;

    if (!current_gl_context() || !glIsTexture(texture))
        return 0;
    glGetTextureLevelParameteriv(texture, level, name, &value);
    return quietly(value);
}

GLint buffer_state(GLuint buffer, GLenum name)
{
    GLint value = 0;

    if (current_gl_context() && glIsBuffer(buffer))
        glGetNamedBufferParameteriv(buffer, name, &value);
    return value;
}

GLint internal_format(const struct call *c)
{
    GLint format = 0;

    if (c->entry != SHARE_RENDERBUFFER)
        return level_state(c->name, c->level, GL_TEXTURE_INTERNAL_FORMAT);
    if (current_gl_context() && glIsRenderbuffer(c->name))
        glGetNamedRenderbufferParameteriv(c->name, GL_RENDERBUFFER_INTERNAL_FORMAT, &format);
    return format;
}

GLint gl_state(GLenum name)
{
    GLint values[4] = {0};

    if (current_gl_context())
        glGetIntegerv(name, values);
    return values[0];
}

bool is_deleted(const struct object *o)
{
    if (!o->name || current_gl_context() != gl_context_of(o->context))
        return false;
    return !(IS_BUFFER ? glIsBuffer : IS_TEXTURE ? glIsTexture : glIsRenderbuffer)(o->name);
}

bool waits_for_deleted_sync(const struct call *c)
{
    for (cl_uint i = 0; current_gl_context() && c->waits && i < c->wait_count; i++)
        if (event_type(c->waits[i]) == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR &&
            !glIsSync(memo_get(MEMO_SYNC, c->waits[i])))
            return true;
    return false;
}

void delete_gl_object(const struct object *o)
{
    (IS_BUFFER    ? glDeleteBuffers
     : IS_TEXTURE ? glDeleteTextures
                  : glDeleteRenderbuffers)(1, &o->name);
}

void wipe_gl_object(const struct object *o)
{
    if (IS_BUFFER)
        glClearNamedBufferData(o->name, GL_R8, GL_RED, GL_UNSIGNED_BYTE, NULL);
    else
        glClearTexImage(o->name, o->level, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

void clear_stencil(const struct object *o)
{
    GLuint framebuffer;

    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, o->name, o->level);
    glClearNamedFramebufferiv(framebuffer, GL_STENCIL, 0, &(GLint){0});
    glDeleteFramebuffers(1, &framebuffer);
}

bool is_blank(const struct object *buffer)
{
    g_autofree guint8 *data = g_malloc0(buffer->bytes);
    guint8 bits = 0;

    glGetNamedBufferSubData(buffer->name, 0, (GLsizeiptr)buffer->bytes, data);
    for (size_t i = 0; i < buffer->bytes; i++)
        bits |= data[i];
    return !bits;
}
