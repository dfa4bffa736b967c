/* The format table. A new format is one row. */
#include <clgltst/format.h>

#include <string.h>

#define UNORM8 ENCODING_UNORM, 1, GL_UNSIGNED_BYTE, CL_UNORM_INT8
#define UNORM16 ENCODING_UNORM, 2, GL_UNSIGNED_SHORT, CL_UNORM_INT16
#define SNORM8 ENCODING_SNORM, 1, GL_BYTE, CL_SNORM_INT8
#define SNORM16 ENCODING_SNORM, 2, GL_SHORT, CL_SNORM_INT16
#define SRGB8 ENCODING_SRGB, 1, GL_UNSIGNED_BYTE, CL_UNORM_INT8
#define PACKED8 ENCODING_UNORM, 1, GL_UNSIGNED_INT_8_8_8_8_REV, CL_UNORM_INT8
#define FLOAT16 ENCODING_FLOAT, 2, GL_HALF_FLOAT, CL_HALF_FLOAT
#define FLOAT32 ENCODING_FLOAT, 4, GL_FLOAT, CL_FLOAT
#define SINT8 ENCODING_SINT, 1, GL_BYTE, CL_SIGNED_INT8
#define SINT16 ENCODING_SINT, 2, GL_SHORT, CL_SIGNED_INT16
#define SINT32 ENCODING_SINT, 4, GL_INT, CL_SIGNED_INT32
#define UINT8 ENCODING_UINT, 1, GL_UNSIGNED_BYTE, CL_UNSIGNED_INT8
#define UINT16 ENCODING_UINT, 2, GL_UNSIGNED_SHORT, CL_UNSIGNED_INT16
#define UINT32 ENCODING_UINT, 4, GL_UNSIGNED_INT, CL_UNSIGNED_INT32
#define UNORM24 ENCODING_UNORM, 4, GL_UNSIGNED_INT, CL_UNORM_INT24
#define UNORM24_STENCIL ENCODING_UNORM, 4, GL_UNSIGNED_INT_24_8, CL_UNORM_INT24
#define FLOAT32_STENCIL ENCODING_FLOAT, 4, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, CL_FLOAT

/* clang-format off */
#define ROW(...) EXPANDED_ROW(__VA_ARGS__)
#define EXPANDED_ROW(name, groups, internal, channels, gl_format, order, encoding, bytes, gl_type, cl_type) \
    {name, groups, encoding, channels, bytes, internal, gl_format, gl_type, {order, cl_type}}
#define OPTIONAL(...) EXPANDED_OPTIONAL(__VA_ARGS__)
#define EXPANDED_OPTIONAL(name, groups, internal, channels, gl_format, encoding, bytes, gl_type, cl_type) \
    {name, FORMATS_OPTIONAL | (groups), encoding, channels, bytes, internal, gl_format, gl_type, {0, 0}}
#define PACKED(name, internal, gl_format, encoding, bytes, gl_type) \
    EXPANDED_OPTIONAL(name, 0, internal, 1, gl_format, encoding, bytes, gl_type, 0)

#define R_FLOAT    1, GL_RED,          CL_R
#define R_INT      1, GL_RED_INTEGER,  CL_R
#define RG_FLOAT   2, GL_RG,           CL_RG
#define RG_INT     2, GL_RG_INTEGER,   CL_RG
#define RGBA_FLOAT 4, GL_RGBA,         CL_RGBA
#define RGBA_INT   4, GL_RGBA_INTEGER, CL_RGBA
#define DEPTH         1, GL_DEPTH_COMPONENT, CL_DEPTH
#define DEPTH_STENCIL 1, GL_DEPTH_STENCIL,   CL_DEPTH_STENCIL

static const struct format formats[] = {
    ROW("r8",           FORMATS_R | FORMATS_TYPICAL,      GL_R8,           R_FLOAT,    UNORM8),
    ROW("r8_snorm",     FORMATS_R,                        GL_R8_SNORM,     R_FLOAT,    SNORM8),
    ROW("r8i",          FORMATS_R,                        GL_R8I,          R_INT,      SINT8),
    ROW("r8ui",         FORMATS_R,                        GL_R8UI,         R_INT,      UINT8),
    ROW("r16",          FORMATS_R,                        GL_R16,          R_FLOAT,    UNORM16),
    ROW("r16_snorm",    FORMATS_R,                        GL_R16_SNORM,    R_FLOAT,    SNORM16),
    ROW("r16f",         FORMATS_R,                        GL_R16F,         R_FLOAT,    FLOAT16),
    ROW("r16i",         FORMATS_R | FORMATS_TYPICAL,      GL_R16I,         R_INT,      SINT16),
    ROW("r16ui",        FORMATS_R,                        GL_R16UI,        R_INT,      UINT16),
    ROW("r32f",         FORMATS_R,                        GL_R32F,         R_FLOAT,    FLOAT32),
    ROW("r32i",         FORMATS_R,                        GL_R32I,         R_INT,      SINT32),
    ROW("r32ui",        FORMATS_R,                        GL_R32UI,        R_INT,      UINT32),

    ROW("rg8",          FORMATS_RG,                       GL_RG8,          RG_FLOAT,   UNORM8),
    ROW("rg8_snorm",    FORMATS_RG,                       GL_RG8_SNORM,    RG_FLOAT,   SNORM8),
    ROW("rg8i",         FORMATS_RG,                       GL_RG8I,         RG_INT,     SINT8),
    ROW("rg8ui",        FORMATS_RG,                       GL_RG8UI,        RG_INT,     UINT8),
    ROW("rg16",         FORMATS_RG,                       GL_RG16,         RG_FLOAT,   UNORM16),
    ROW("rg16_snorm",   FORMATS_RG,                       GL_RG16_SNORM,   RG_FLOAT,   SNORM16),
    ROW("rg16f",        FORMATS_RG,                       GL_RG16F,        RG_FLOAT,   FLOAT16),
    ROW("rg16i",        FORMATS_RG,                       GL_RG16I,        RG_INT,     SINT16),
    ROW("rg16ui",       FORMATS_RG,                       GL_RG16UI,       RG_INT,     UINT16),
    ROW("rg32f",        FORMATS_RG,                       GL_RG32F,        RG_FLOAT,   FLOAT32),
    ROW("rg32i",        FORMATS_RG,                       GL_RG32I,        RG_INT,     SINT32),
    ROW("rg32ui",       FORMATS_RG,                       GL_RG32UI,       RG_INT,     UINT32),

    ROW("rgba8",        FORMATS_COMMON | FORMATS_TYPICAL, GL_RGBA8,        RGBA_FLOAT, UNORM8),
    ROW("rgba8_snorm",  FORMATS_RGBA_SNORM,               GL_RGBA8_SNORM,  RGBA_FLOAT, SNORM8),
    ROW("rgba8i",       FORMATS_COMMON,                   GL_RGBA8I,       RGBA_INT,   SINT8),
    ROW("rgba8ui",      FORMATS_COMMON,                   GL_RGBA8UI,      RGBA_INT,   UINT8),
    ROW("rgba16",       FORMATS_COMMON,                   GL_RGBA16,       RGBA_FLOAT, UNORM16),
    ROW("rgba16_snorm", FORMATS_RGBA_SNORM,               GL_RGBA16_SNORM, RGBA_FLOAT, SNORM16),
    ROW("rgba16f",      FORMATS_COMMON | FORMATS_TYPICAL, GL_RGBA16F,      RGBA_FLOAT, FLOAT16),
    ROW("rgba16i",      FORMATS_COMMON,                   GL_RGBA16I,      RGBA_INT,   SINT16),
    ROW("rgba16ui",     FORMATS_COMMON,                   GL_RGBA16UI,     RGBA_INT,   UINT16),
    ROW("rgba32f",      FORMATS_COMMON,                   GL_RGBA32F,      RGBA_FLOAT, FLOAT32),
    ROW("rgba32i",      FORMATS_COMMON,                   GL_RGBA32I,      RGBA_INT,   SINT32),
    ROW("rgba32ui",     FORMATS_COMMON | FORMATS_TYPICAL, GL_RGBA32UI,     RGBA_INT,   UINT32),

    ROW("srgb8_alpha8",     FORMATS_SRGB, GL_SRGB8_ALPHA8, 4, GL_RGBA, CL_sRGBA, SRGB8),
    ROW("rgba_8_8_8_8_rev", FORMATS_REV,  GL_RGBA,         4, GL_RGBA, CL_RGBA,  PACKED8),
    ROW("bgra_8_8_8_8_rev", FORMATS_REV,  GL_RGBA,         4, GL_BGRA, CL_BGRA,  PACKED8),

    ROW("depth_component16",  FORMATS_DEPTH,         GL_DEPTH_COMPONENT16,  DEPTH,         UNORM16),
    ROW("depth_component32f", FORMATS_DEPTH,         GL_DEPTH_COMPONENT32F, DEPTH,         FLOAT32),
    ROW("depth24_stencil8",   FORMATS_DEPTH_STENCIL, GL_DEPTH24_STENCIL8,   DEPTH_STENCIL, UNORM24_STENCIL),
    ROW("depth32f_stencil8",  FORMATS_DEPTH_STENCIL, GL_DEPTH32F_STENCIL8,  DEPTH_STENCIL, FLOAT32_STENCIL),

    OPTIONAL("rgb8",         0, GL_RGB8,         3, GL_RGB,         UNORM8),
    OPTIONAL("rgb8_snorm",   0, GL_RGB8_SNORM,   3, GL_RGB,         SNORM8),
    OPTIONAL("rgb8i",        0, GL_RGB8I,        3, GL_RGB_INTEGER, SINT8),
    OPTIONAL("rgb8ui",       0, GL_RGB8UI,       3, GL_RGB_INTEGER, UINT8),
    OPTIONAL("rgb16",        0, GL_RGB16,        3, GL_RGB,         UNORM16),
    OPTIONAL("rgb16_snorm",  0, GL_RGB16_SNORM,  3, GL_RGB,         SNORM16),
    OPTIONAL("rgb16f",       0, GL_RGB16F,       3, GL_RGB,         FLOAT16),
    OPTIONAL("rgb16i",       0, GL_RGB16I,       3, GL_RGB_INTEGER, SINT16),
    OPTIONAL("rgb16ui",      0, GL_RGB16UI,      3, GL_RGB_INTEGER, UINT16),
    OPTIONAL("rgb32f",       0, GL_RGB32F,       3, GL_RGB,         FLOAT32),
    OPTIONAL("rgb32i",       0, GL_RGB32I,       3, GL_RGB_INTEGER, SINT32),
    OPTIONAL("rgb32ui",      0, GL_RGB32UI,      3, GL_RGB_INTEGER, UINT32),
    OPTIONAL("srgb8",        0, GL_SRGB8,        3, GL_RGB,         SRGB8),
    OPTIONAL("rgb10",        0, GL_RGB10,        3, GL_RGB,         UNORM16),
    OPTIONAL("rgba12",       0, GL_RGBA12,       4, GL_RGBA,        UNORM16),

    PACKED("r3_g3_b2",       GL_R3_G3_B2,       GL_RGB,          ENCODING_UNORM, 1, GL_UNSIGNED_BYTE_3_3_2),
    PACKED("rgb565",         GL_RGB565,         GL_RGB,          ENCODING_UNORM, 2, GL_UNSIGNED_SHORT_5_6_5),
    PACKED("rgba4",          GL_RGBA4,          GL_RGBA,         ENCODING_UNORM, 2, GL_UNSIGNED_SHORT_4_4_4_4),
    PACKED("rgb5_a1",        GL_RGB5_A1,        GL_RGBA,         ENCODING_UNORM, 2, GL_UNSIGNED_SHORT_5_5_5_1),
    PACKED("rgb10_a2",       GL_RGB10_A2,       GL_RGBA,         ENCODING_UNORM, 4, GL_UNSIGNED_INT_2_10_10_10_REV),
    PACKED("rgb10_a2ui",     GL_RGB10_A2UI,     GL_RGBA_INTEGER, ENCODING_UINT,  4, GL_UNSIGNED_INT_2_10_10_10_REV),
    PACKED("r11f_g11f_b10f", GL_R11F_G11F_B10F, GL_RGB,          ENCODING_FLOAT, 4, GL_UNSIGNED_INT_10F_11F_11F_REV),
    PACKED("rgb9_e5",        GL_RGB9_E5,        GL_RGB,          ENCODING_FLOAT, 4, GL_UNSIGNED_INT_5_9_9_9_REV),

    OPTIONAL("depth_component24", 0, GL_DEPTH_COMPONENT24, 1, GL_DEPTH_COMPONENT, UNORM24),

    OPTIONAL("alpha",           FORMATS_LEGACY, GL_ALPHA,           1, GL_ALPHA,           UNORM8),
    OPTIONAL("luminance",       FORMATS_LEGACY, GL_LUMINANCE,       1, GL_LUMINANCE,       UNORM8),
    OPTIONAL("luminance_alpha", FORMATS_LEGACY, GL_LUMINANCE_ALPHA, 2, GL_LUMINANCE_ALPHA, UNORM8),
    OPTIONAL("intensity16",     FORMATS_LEGACY, GL_INTENSITY16,     1, GL_LUMINANCE,       UNORM16),

    OPTIONAL("compressed_red_rgtc1",      FORMATS_COMPRESSED, GL_COMPRESSED_RED_RGTC1,          1, GL_RED,  UNORM8),
    OPTIONAL("compressed_rgba_s3tc_dxt5", FORMATS_COMPRESSED, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 4, GL_RGBA, UNORM8),
};
/* clang-format on */

const struct format *format_table(size_t *count)
{
    *count = COUNT_OF(formats);
    return formats;
}

const struct format *format_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(formats[i].name, name) == 0)
            return &formats[i];
    return NULL;
}

size_t format_texel_bytes(const struct format *format)
{
    return (size_t)format->channels * format->channel_bytes;
}

bool format_is_integer(const struct format *format)
{
    return format->encoding == ENCODING_SINT || format->encoding == ENCODING_UINT;
}

bool format_is_depth(const struct format *format)
{
    return format->gl_format == GL_DEPTH_COMPONENT || format->gl_format == GL_DEPTH_STENCIL;
}

bool format_fits_target(const struct format *format, const struct target *target)
{
    if (format_is_depth(format))
        return target->bit &
               (TARGET_2D | TARGET_2D_ARRAY | TARGET_RENDERBUFFER | TARGETS_MULTISAMPLE);
    if (format->groups & FORMATS_REV)
        return target->bit & TARGETS_TEXTURE & ~(unsigned)TARGET_BUFFER;
    if (format->groups & (FORMATS_LEGACY | FORMATS_COMPRESSED))
        return target->bit == TARGET_2D;
    if (target->bit == TARGET_BUFFER && format->groups & FORMATS_OPTIONAL)
        return format->channels == 3 && format->channel_bytes == 4;
    if (target->bit == TARGET_BUFFER)
        return format->encoding != ENCODING_SNORM && format->encoding != ENCODING_SRGB;
    return true;
}

bool format_maps_to(const struct format *format, cl_image_format reported)
{
    cl_channel_order order = reported.image_channel_order;

    if (reported.image_channel_data_type != format->cl.image_channel_data_type)
        return false;
    /* GL may store either REV upload as GL_RGBA8, which may take either order. */
    if (format->gl_internal == GL_RGBA8 || format->groups & FORMATS_REV)
        return order == CL_RGBA || order == CL_BGRA;
    return order == format->cl.image_channel_order;
}
