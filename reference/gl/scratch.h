/* A framebuffer of the layer's own, with one GL_RGBA32UI attachment. */
#ifndef REFERENCE_GL_SCRATCH_H
#define REFERENCE_GL_SCRATCH_H

#include "gl/api.h"

struct scratch_target {
    GLuint framebuffer, renderbuffer;
};

struct scratch_target gl_bind_scratch_target(GLsizei width, GLsizei height);
void gl_delete_scratch_target(struct scratch_target target);

#endif
