/* What the files that work on GL's side of a surface have in common. */
#ifndef CLGLTST_KIT_GL_SURFACE_H
#define CLGLTST_KIT_GL_SURFACE_H

#include "kit/cache.h"
#include "kit/pending.h"

/* An unshared 2D texture for the kit's own use, whatever OpenCL lists. It has no model. */
struct surface gl_scratch_texture(const struct format *format, struct extent size);
void gl_scratch_free(struct surface *scratch);

/* Makes the texture, and gives the model room for the samples that GL allocates. */
void gl_create_multisample(struct test *t, struct surface *surface, int samples);

/* Draws reach only this sample, or all for -1. */
void gl_select_sample(int sample);

/* For the calls that take a texture by name, a cube's faces are its slices. */
GLint gl_first_slice(const struct surface *surface);

/* Sends tightly packed texels to the whole of a texture's level. */
void gl_send_texels(const struct surface *surface, const void *data);

/* Binds one of the kit's two framebuffers with a layer attached. Unbinding detaches it. */
void gl_bind_layer(struct test *t, GLenum framebuffer, const struct surface *surface, size_t layer);
void gl_unbind_layer(GLenum framebuffer);

/* Between two-dimensional surfaces of one size and format. */
void gl_blit(struct test *t, const struct surface *to, struct position at,
             const struct surface *from);

/* "", "i" or "u": what GLSL puts before the format's sampler and vector types. */
const char *glsl_prefix(const struct format *format);

#endif
