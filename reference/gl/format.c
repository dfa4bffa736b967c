#include "gl/format.h"

#define COLOUR(suffix, integer, type, size, cl_type)                                               \
    {GL_R##suffix, GL_RED##integer, type, size, {CL_R, cl_type}, false},                           \
        {GL_RG##suffix, GL_RG##integer, type, (size_t)2 * (size), {CL_RG, cl_type}, false},        \
    {                                                                                              \
        GL_RGBA##suffix, GL_RGBA##integer, type, (size_t)4 * (size), {CL_RGBA, cl_type}, false     \
    }

static const struct gl_format formats[] = {
    COLOUR(8, , GL_UNSIGNED_BYTE, 1, CL_UNORM_INT8),
    COLOUR(16, , GL_UNSIGNED_SHORT, 2, CL_UNORM_INT16),
    COLOUR(8_SNORM, , GL_BYTE, 1, CL_SNORM_INT8),
    COLOUR(16_SNORM, , GL_SHORT, 2, CL_SNORM_INT16),
    COLOUR(8I, _INTEGER, GL_BYTE, 1, CL_SIGNED_INT8),
    COLOUR(16I, _INTEGER, GL_SHORT, 2, CL_SIGNED_INT16),
    COLOUR(32I, _INTEGER, GL_INT, 4, CL_SIGNED_INT32),
    COLOUR(8UI, _INTEGER, GL_UNSIGNED_BYTE, 1, CL_UNSIGNED_INT8),
    COLOUR(16UI, _INTEGER, GL_UNSIGNED_SHORT, 2, CL_UNSIGNED_INT16),
    COLOUR(32UI, _INTEGER, GL_UNSIGNED_INT, 4, CL_UNSIGNED_INT32),
    COLOUR(16F, , GL_HALF_FLOAT, 2, CL_HALF_FLOAT),
    COLOUR(32F, , GL_FLOAT, 4, CL_FLOAT),
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, {CL_sRGBA, CL_UNORM_INT8}, false},

    /* Optional formats. GL_BGRA is an internal format in OpenGL ES. */
    {GL_BGRA, GL_BGRA, GL_UNSIGNED_BYTE, 4, {CL_BGRA, CL_UNORM_INT8}, false},
    {GL_RGB8, GL_RGBA, GL_UNSIGNED_BYTE, 4, {CL_RGBA, CL_UNORM_INT8}, true},
    {GL_RGB16, GL_RGBA, GL_UNSIGNED_SHORT, 8, {CL_RGBA, CL_UNORM_INT16}, true},
    {GL_RGB16F, GL_RGBA, GL_HALF_FLOAT, 8, {CL_RGBA, CL_HALF_FLOAT}, true},
    {GL_RGB32F, GL_RGBA, GL_FLOAT, 16, {CL_RGBA, CL_FLOAT}, true},

    {GL_DEPTH_COMPONENT16,
     GL_DEPTH_COMPONENT,
     GL_UNSIGNED_SHORT,
     2,
     {CL_DEPTH, CL_UNORM_INT16},
     false},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4, {CL_DEPTH, CL_FLOAT}, false},
    {GL_DEPTH24_STENCIL8,
     GL_DEPTH_STENCIL,
     GL_UNSIGNED_INT_24_8,
     4,
     {CL_DEPTH_STENCIL, CL_UNORM_INT24},
     false},
    {GL_DEPTH32F_STENCIL8,
     GL_DEPTH_STENCIL,
     GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
     8,
     {CL_DEPTH_STENCIL, CL_FLOAT},
     false},
};

const struct gl_format *gl_format_find(GLenum internal)
{
    if (internal == GL_SRGB_ALPHA)
        internal = GL_SRGB8_ALPHA8;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].internal == internal)
            return &formats[i];
    return NULL;
}

bool gl_format_is_unsized(GLenum internal)
{
    /* 3 and 4 are OpenGL 1.0's names for RGB and RGBA. */
    return internal == GL_RED || internal == GL_RG || internal == GL_RGB || internal == GL_RGBA ||
           internal == 3 || internal == 4 || internal == GL_DEPTH_COMPONENT ||
           internal == GL_DEPTH_STENCIL;
}

GLint gl_format_kind(const struct gl_format *format)
{
    switch (format->cl.image_channel_data_type) {
    case CL_SNORM_INT8:
    case CL_SNORM_INT16:
        return GL_SIGNED_NORMALIZED;
    case CL_SIGNED_INT8:
    case CL_SIGNED_INT16:
    case CL_SIGNED_INT32:
        return GL_INT;
    case CL_UNSIGNED_INT8:
    case CL_UNSIGNED_INT16:
    case CL_UNSIGNED_INT32:
        return GL_UNSIGNED_INT;
    case CL_HALF_FLOAT:
    case CL_FLOAT:
        return GL_FLOAT;
    default:
        return GL_UNSIGNED_NORMALIZED;
    }
}

static struct gl_components components_of(const struct gl_format *format)
{
    GLint bits = 8 * (GLint)format->texel_size;
    GLint kind = gl_format_kind(format);

    switch (format->cl.image_channel_order) {
    case CL_R:
        return (struct gl_components){bits, .kind = kind};
    case CL_RG:
        return (struct gl_components){bits / 2, bits / 2, .kind = kind};
    case CL_DEPTH:
        return (struct gl_components){.depth = bits, .kind = kind};
    case CL_DEPTH_STENCIL:
        return (struct gl_components){.depth = kind == GL_FLOAT ? 32 : 24, 8, kind};
    default:
        bits /= 4;
        return (struct gl_components){bits, bits, bits, format->padded ? 0 : bits, .kind = kind};
    }
}

const struct gl_format *gl_format_match(const struct gl_components *components)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        struct gl_components candidate = components_of(&formats[i]);

        if (memcmp(&candidate, components, sizeof candidate) == 0)
            return &formats[i];
    }
    return NULL;
}
