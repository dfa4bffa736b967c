/* The GL functions of the hidden context that is current on this thread. The layer loads its own,
 * since the calling program may use any loader, or none. */
#ifndef REFERENCE_GL_API_H
#define REFERENCE_GL_API_H

#include "gl/winsys.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#ifdef _WIN32 /* Only Mesa's headers declare it. */
void APIENTRY glEGLImageTargetRenderbufferStorageOES(GLenum target, void *image);
#endif

// clang-format off
#define GL_FUNCTIONS(X) \
    X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) X(BindTexture) \
    X(BindVertexArray) X(BlitFramebuffer) X(BufferData) X(BufferSubData) X(ClampColor) \
    X(ClearBufferuiv) X(ClientWaitSync) X(CompileShader) X(CopyBufferSubData) X(CreateProgram) \
    X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) \
    X(DeleteRenderbuffers) X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(Disable) \
    X(DrawArrays) X(DrawBuffer) X(EGLImageTargetRenderbufferStorageOES) X(Finish) \
    X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers) \
    X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) X(GetBufferParameteri64v) \
    X(GetBufferSubData) X(GetError) X(GetFramebufferAttachmentParameteriv) \
    X(GetRenderbufferParameteriv) X(GetTexImage) X(GetTexLevelParameteriv) X(GetTexParameteriv) \
    X(GetUniformLocation) X(IsBuffer) X(IsRenderbuffer) X(IsSync) X(IsTexture) X(LinkProgram) \
    X(PixelStorei) X(ReadBuffer) X(ReadPixels) X(RenderbufferStorage) X(ShaderSource) \
    X(TexImage2D) X(TexParameteri) X(TexSubImage1D) X(TexSubImage2D) X(TexSubImage3D) \
    X(Uniform1i) X(Uniform4i) X(UseProgram) X(Viewport)
// clang-format on

struct gl_api {
#define DECLARE(name) __typeof__(gl##name) *(name);
    GL_FUNCTIONS(DECLARE)
#undef DECLARE
};

extern _Thread_local struct gl_api gl;

void gl_load(const struct winsys *winsys);

/* Whether a call has failed since the last time of asking. */
bool gl_failed(void);

/* These act on the program's own context, if one is current on this thread. */
bool caller_has_gl(void);
void caller_gl_flush(void);
void caller_gl_finish(void);

#endif
