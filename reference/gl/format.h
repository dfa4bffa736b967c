/* The GL formats that can be shared. */
#ifndef REFERENCE_GL_FORMAT_H
#define REFERENCE_GL_FORMAT_H

#include "gl/api.h"

struct gl_format {
    GLenum internal;
    /* The pixel format and type in which GL moves texels laid out as CL has them. */
    GLenum layout, type;
    size_t texel_size;
    cl_image_format cl;
    /* CL has a channel that GL does not store. */
    bool padded;
};

/* What GL says it stores, for formats whose name does not tell. */
struct gl_components {
    GLint red, green, blue, alpha, depth, stencil;
    /* GL_UNSIGNED_NORMALIZED, GL_FLOAT and so on. */
    GLint kind;
};

/* Both return NULL for a format that cannot be shared. */
const struct gl_format *gl_format_find(GLenum internal);
const struct gl_format *gl_format_match(const struct gl_components *components);

bool gl_format_is_unsized(GLenum internal);

/* The kind of value that the format's channels hold, as in struct gl_components. */
GLint gl_format_kind(const struct gl_format *format);

#endif
