#include "common/redefine.h"

static void define_one(const struct image_spec *spec, GLenum target)
{
    const struct format *format = spec->format ? spec->format : format_named("rgba8");
    GLint internal = (GLint)format->gl_internal;
    GLsizei width = (GLsizei)spec->size.width, height = (GLsizei)spec->size.height;

    switch (spec->target->axes) {
    case 1:
        glTexImage1D(target, spec->level, internal, width, spec->border, format->gl_format,
                     format->gl_type, NULL);
        break;
    case 2:
        glTexImage2D(target, spec->level, internal, width, height, spec->border, format->gl_format,
                     format->gl_type, NULL);
        break;
    default:
        glTexImage3D(target, spec->level, internal, width, height, (GLsizei)spec->size.depth,
                     spec->border, format->gl_format, format->gl_type, NULL);
    }
}

void define_texture_image(struct image_spec spec)
{
    glBindTexture(spec.target->gl_binding, spec.name);
    if (spec.target->bit == TARGET_CUBE && !spec.one_face)
        for (GLenum face = 0; face < 6; face++)
            define_one(&spec, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face);
    else
        define_one(&spec, spec.target->gl_target);
    glBindTexture(spec.target->gl_binding, 0);
}

void set_texture_parameter(const struct target *target, GLuint name, GLenum parameter, GLint value)
{
    glBindTexture(target->gl_binding, name);
    glTexParameteri(target->gl_binding, parameter, value);
    glBindTexture(target->gl_binding, 0);
}

void set_texture_filter(const struct target *target, GLuint name, bool mipmaps)
{
    glBindTexture(target->gl_binding, name);
    glTexParameteri(target->gl_binding, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(target->gl_binding, GL_TEXTURE_MIN_FILTER,
                    mipmaps ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    glBindTexture(target->gl_binding, 0);
}

void define_buffer_store(GLuint name, GLsizeiptr bytes)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, name);
    if (bytes >= 0)
        glBufferData(GL_COPY_WRITE_BUFFER, bytes, NULL, GL_DYNAMIC_DRAW);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
}
