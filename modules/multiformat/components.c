#include "components.h"

static const struct {
    GLenum texture, renderbuffer;
    unsigned channel;
    bool legacy;
} gl_sizes[] = {
    {GL_TEXTURE_RED_SIZE, GL_RENDERBUFFER_RED_SIZE, 0, false},
    {GL_TEXTURE_GREEN_SIZE, GL_RENDERBUFFER_GREEN_SIZE, 1, false},
    {GL_TEXTURE_BLUE_SIZE, GL_RENDERBUFFER_BLUE_SIZE, 2, false},
    {GL_TEXTURE_ALPHA_SIZE, GL_RENDERBUFFER_ALPHA_SIZE, 3, false},
    {GL_TEXTURE_DEPTH_SIZE, GL_RENDERBUFFER_DEPTH_SIZE, 0, false},
    {GL_TEXTURE_LUMINANCE_SIZE, GL_NONE, 0, true},
    {GL_TEXTURE_INTENSITY_SIZE, GL_NONE, 0, true},
};

static GLint gl_size(const struct surface *surface, size_t row)
{
    const struct target *target = surface->target;
    GLint bits = 0;

    if (target->bit == TARGET_RENDERBUFFER) {
        glBindRenderbuffer(GL_RENDERBUFFER, surface->name);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, gl_sizes[row].renderbuffer, &bits);
        glBindRenderbuffer(GL_RENDERBUFFER, 0);
    } else {
        glBindTexture(target->gl_binding, surface->name);
        glGetTexLevelParameteriv(target->gl_target, 0, gl_sizes[row].texture, &bits);
        glBindTexture(target->gl_binding, 0);
    }
    return bits;
}

struct components gl_components(struct test *t, const struct surface *surface)
{
    const struct format *format = surface->format;
    struct components components = {.encoding = format->encoding};
    bool legacy = format->groups & FORMATS_LEGACY, es = test_gl_is_es(t);

    if (es && test_gl_version(t) < 31 && surface->target->bit != TARGET_RENDERBUFFER)
        test_skip(t, "OpenGL ES tells a texture's bits only from 3.1");
    for (size_t i = 0; i < COUNT_OF(gl_sizes); i++)
        if (!components.bits[gl_sizes[i].channel] && (!gl_sizes[i].legacy || (legacy && !es)))
            components.bits[gl_sizes[i].channel] = gl_size(surface, i);
    setup_gl(t, "asking for a format's bits");
    /* OpenGL ES cannot be asked about luminance, which has the bits of its upload. */
    if (legacy && es && format->gl_format != GL_ALPHA)
        components.bits[0] = 8;
    /* Some drivers count the padding of an RGB format. */
    if (format->gl_format == GL_RGB || format->gl_format == GL_RGB_INTEGER)
        components.bits[3] = 0;
    return components;
}

enum {
    R = 1,
    G = 2,
    B = 4,
    A = 8
};

static const struct {
    cl_channel_order order;
    unsigned channels;
    bool srgb;
} orders[] = {
    {CL_R, R, false},
    {CL_Rx, R, false},
    {CL_A, A, false},
    {CL_LUMINANCE, R, false},
    {CL_INTENSITY, R, false},
    {CL_DEPTH, R, false},
    {CL_DEPTH_STENCIL, R, false},
    {CL_RG, R | G, false},
    {CL_RGx, R | G, false},
    {CL_RA, R | A, false},
    {CL_RGB, R | G | B, false},
    {CL_RGBx, R | G | B, false},
    {CL_RGBA, R | G | B | A, false},
    {CL_BGRA, R | G | B | A, false},
    {CL_ARGB, R | G | B | A, false},
    {CL_ABGR, R | G | B | A, false},
    {CL_sRGB, R | G | B, true},
    {CL_sRGBx, R | G | B, true},
    {CL_sRGBA, R | G | B | A, true},
    {CL_sBGRA, R | G | B | A, true},
};

#define EACH(bits)                                                                                 \
    {                                                                                              \
        bits, bits, bits, bits                                                                     \
    }

static const struct {
    cl_channel_type type;
    struct components components;
} types[] = {
    {CL_UNORM_INT8, {EACH(8), ENCODING_UNORM}},
    {CL_UNORM_INT16, {EACH(16), ENCODING_UNORM}},
    {CL_UNORM_INT24, {EACH(24), ENCODING_UNORM}},
    {CL_UNORM_SHORT_565, {{5, 6, 5, 0}, ENCODING_UNORM}},
    {CL_UNORM_SHORT_555, {{5, 5, 5, 0}, ENCODING_UNORM}},
    {CL_UNORM_INT_101010, {{10, 10, 10, 0}, ENCODING_UNORM}},
    {CL_UNORM_INT_101010_2, {{10, 10, 10, 2}, ENCODING_UNORM}},
    {CL_SNORM_INT8, {EACH(8), ENCODING_SNORM}},
    {CL_SNORM_INT16, {EACH(16), ENCODING_SNORM}},
    {CL_SIGNED_INT8, {EACH(8), ENCODING_SINT}},
    {CL_SIGNED_INT16, {EACH(16), ENCODING_SINT}},
    {CL_SIGNED_INT32, {EACH(32), ENCODING_SINT}},
    {CL_UNSIGNED_INT8, {EACH(8), ENCODING_UINT}},
    {CL_UNSIGNED_INT16, {EACH(16), ENCODING_UINT}},
    {CL_UNSIGNED_INT32, {EACH(32), ENCODING_UINT}},
    {CL_HALF_FLOAT, {EACH(16), ENCODING_FLOAT}},
    {CL_FLOAT, {EACH(32), ENCODING_FLOAT}},
};

bool cl_components(cl_image_format format, struct components *components)
{
    size_t order = 0, type = 0;

    while (order < COUNT_OF(orders) && orders[order].order != format.image_channel_order)
        order++;
    while (type < COUNT_OF(types) && types[type].type != format.image_channel_data_type)
        type++;
    if (order == COUNT_OF(orders) || type == COUNT_OF(types))
        return false;
    *components = types[type].components;
    for (unsigned c = 0; c < 4; c++)
        if (!(orders[order].channels >> c & 1))
            components->bits[c] = 0;
    if (orders[order].srgb)
        components->encoding = ENCODING_SRGB;
    return true;
}
