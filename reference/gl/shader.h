/* Draws that read a texture of the given format, and cover the viewport. */
#ifndef REFERENCE_GL_SHADER_H
#define REFERENCE_GL_SHADER_H

#include "gl/format.h"

/* Makes a program with this fragment shader current. The shader gets the macros SAMPLER (`sampler`
 * with the format's prefix), TEXEL and INTEGER, and then `macros`. */
GLuint gl_use_shader(const char *source, const struct gl_format *format, const char *sampler,
                     const char *macros);
void gl_cover(GLsizei width, GLsizei height);

/* Deletes the programs that this thread has made. */
void gl_forget_shaders(void);

#endif
