/* A GL buffer, texture image or renderbuffer. Apart from the look-ups of targets, everything here
 * runs on a worker. */
#ifndef REFERENCE_GL_OBJECT_H
#define REFERENCE_GL_OBJECT_H

#include "gl/format.h"
#include "pixels.h"

struct gl_target {
    GLenum name;
    /* Differs from the name for cube faces. */
    GLenum binding;
    cl_mem_object_type memory_type;
    cl_gl_object_type object_type;
    /* How many of width, height and depth halve from one level to the next. 0 without mipmaps. */
    int halving_axes;
};

extern const struct gl_target gl_buffer_target, gl_renderbuffer_target;

/* NULL for a target that cannot be shared. */
const struct gl_target *gl_texture_target(GLenum name);
bool gl_target_is_multisample(const struct gl_target *target);

struct gl_object {
    const struct gl_target *target;
    GLuint name;
    GLint level;
    bool es;
    /* A renderbuffer of the layer's own, over an EGL image. */
    bool imported;

    /* The rest is filled in by gl_describe. Layers count as GL counts them: as the height of a 1D
     * array and as the depth of a 2D one. */
    const struct gl_format *format;
    GLenum internal;
    size_t size[3];
    /* 0 unless the target is a multisample one. */
    GLint samples;
    /* The store of a buffer or buffer texture. */
    GLuint buffer;
    size_t offset, bytes;
};

/* Returns the error that sharing the object must give, if any. */
cl_int gl_describe(struct gl_object *object);

/* Whether the object still exists with the size and format that it was described with. */
bool gl_is_unchanged(const struct gl_object *object);

void gl_read(const struct gl_object *object, struct pixels to);
void gl_write(const struct gl_object *object, struct pixels from);

#endif
