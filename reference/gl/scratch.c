#include "gl/scratch.h"

struct scratch_target gl_bind_scratch_target(GLsizei width, GLsizei height)
{
    struct scratch_target target;

    gl.GenRenderbuffers(1, &target.renderbuffer);
    gl.BindRenderbuffer(GL_RENDERBUFFER, target.renderbuffer);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32UI, width, height);
    gl.GenFramebuffers(1, &target.framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                               target.renderbuffer);
    return target;
}

void gl_delete_scratch_target(struct scratch_target target)
{
    gl.DeleteFramebuffers(1, &target.framebuffer);
    gl.DeleteRenderbuffers(1, &target.renderbuffer);
}
