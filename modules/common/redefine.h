/* GL calls that define a store by hand, for objects that the kit would not make. */
#ifndef CLGLTST_COMMON_REDEFINE_H
#define CLGLTST_COMMON_REDEFINE_H

#include <clgltst/test.h>

struct image_spec {
    const struct target *target;
    GLuint name;
    struct extent size;
    GLint level;
    GLint border;
    const struct format *format; /* NULL for RGBA8 */
    bool one_face;               /* of a cube; otherwise all six */
};

/* glTexImage without data. The texture is left unbound. */
void define_texture_image(struct image_spec spec);

/* The texture is left unbound. */
void set_texture_parameter(const struct target *target, GLuint name, GLenum parameter, GLint value);

/* Nearest filtering, with or without mipmaps. The texture is left unbound. */
void set_texture_filter(const struct target *target, GLuint name, bool mipmaps);

/* A negative size only makes the object. The buffer is left unbound. */
void define_buffer_store(GLuint name, GLsizeiptr bytes);

#endif
