/* The formats and targets that cases span. Nothing here touches a driver. */
#ifndef CLGLTST_FORMAT_H
#define CLGLTST_FORMAT_H

#include <clgltst/api.h>

enum format_group {
    FORMATS_COMMON = 1 << 0, /* RGBA without SNORM: every device with images has them */
    FORMATS_R = 1 << 1,
    FORMATS_RG = 1 << 2,
    FORMATS_RGBA_SNORM = 1 << 3,
    FORMATS_SRGB = 1 << 4,
    FORMATS_REV = 1 << 5, /* the two 8_8_8_8_REV uploads */
    FORMATS_DEPTH = 1 << 6,
    FORMATS_DEPTH_STENCIL = 1 << 7,
    FORMATS_OPTIONAL = 1 << 8, /* not in the specification's table */
    FORMATS_TYPICAL = 1 << 9,  /* one for each texel size, for tests where the rest add nothing */
    FORMATS_LEGACY = 1 << 10,  /* optional, and not in OpenGL's core profile */
    FORMATS_COMPRESSED = 1 << 11,

    FORMATS_SIZED = FORMATS_COMMON | FORMATS_R | FORMATS_RG | FORMATS_RGBA_SNORM | FORMATS_SRGB,
    FORMATS_COLOR = FORMATS_SIZED | FORMATS_REV,
    FORMATS_ANY_DEPTH = FORMATS_DEPTH | FORMATS_DEPTH_STENCIL,
};

enum encoding {
    ENCODING_UNORM,
    ENCODING_SNORM,
    ENCODING_SRGB,
    ENCODING_FLOAT,
    ENCODING_SINT,
    ENCODING_UINT
};

/* On the host a texel is `channels` codes of `channel_bytes` each, in R, G, B, A order.
 *
 * A depth texel is one code. 24-bit depth lies in the upper bytes of a word. Stencil is not
 * modelled: uploads and clears store the lowest byte of the code in it.
 *
 * For an optional format this is only what GL is given, and a packed texel is one code. GL decides
 * what it keeps: see gl_read_values(). */
struct format {
    const char *name;
    unsigned groups;
    enum encoding encoding;
    unsigned channels;
    unsigned channel_bytes;
    GLenum gl_internal;
    GLenum gl_format; /* with gl_type, how GL is given texels and asked for them */
    GLenum gl_type;
    cl_image_format cl; /* zero for an optional format */
};

enum target_bit {
    TARGET_1D = 1 << 0,
    TARGET_1D_ARRAY = 1 << 1,
    TARGET_2D = 1 << 2,
    TARGET_2D_ARRAY = 1 << 3,
    TARGET_3D = 1 << 4,
    TARGET_RECTANGLE = 1 << 5,
    TARGET_CUBE = 1 << 6, /* six targets, one for each face */
    TARGET_BUFFER = 1 << 7,
    TARGET_RENDERBUFFER = 1 << 8,
    TARGET_2D_MS = 1 << 9,
    TARGET_2D_MS_ARRAY = 1 << 10,

    TARGETS_MIPMAPPED =
        TARGET_1D | TARGET_1D_ARRAY | TARGET_2D | TARGET_2D_ARRAY | TARGET_3D | TARGET_CUBE,
    TARGETS_TEXTURE = TARGETS_MIPMAPPED | TARGET_RECTANGLE | TARGET_BUFFER,
    TARGETS_MULTISAMPLE = TARGET_2D_MS | TARGET_2D_MS_ARRAY,
};

struct target {
    const char *name;
    unsigned bit;
    GLenum gl_target;  /* what is shared: the face, for a cube */
    GLenum gl_binding; /* what is bound */
    cl_mem_object_type cl_type;
    cl_gl_object_type cl_gl_type; /* zero where the specification names none */
    unsigned axes;                /* an array's layers count as its last axis */
    bool layered;
    const char *shapes; /* its key in a profile */
    const char *rule;
};

/* The tables, in the order that reports use. */
const struct format *format_table(size_t *count);
const struct target *target_table(size_t *count);

/* NULL for an unknown name. */
const struct format *format_named(const char *name);
const struct target *target_named(const char *name);

size_t format_texel_bytes(const struct format *format);
bool format_is_integer(const struct format *format);
bool format_is_depth(const struct format *format);

/* False for a pair that no version of GL can create, such as an sRGB buffer texture. */
bool format_fits_target(const struct format *format, const struct target *target);

/* Whether the specification's table lets `format` be shared as `reported`. */
bool format_maps_to(const struct format *format, cl_image_format reported);

/* The requirement that makes the pair shareable, readable by kernels, and writable by them. */
const char *rule_for_sharing(const struct target *target, const struct format *format);
const char *rule_for_reading(const struct target *target, const struct format *format);
const char *rule_for_writing(const struct target *target, const struct format *format);

#endif
