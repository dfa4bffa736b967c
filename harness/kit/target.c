/* The target table, and the requirements that a target and a format bring with them. */
#include <clgltst/surface.h>

#include <string.h>

/* clang-format off */
#define FACE(name, face) \
    {name, TARGET_CUBE, face, GL_TEXTURE_CUBE_MAP, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D, \
     2, false, "cube", "TEX-07"}

static const struct target targets[] = {
    {"1d", TARGET_1D, GL_TEXTURE_1D, GL_TEXTURE_1D,
     CL_MEM_OBJECT_IMAGE1D, CL_GL_OBJECT_TEXTURE1D, 1, false, "1d", "TEX-02"},
    {"1d_array", TARGET_1D_ARRAY, GL_TEXTURE_1D_ARRAY, GL_TEXTURE_1D_ARRAY,
     CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_GL_OBJECT_TEXTURE1D_ARRAY, 2, true, "1d_array", "TEX-03"},
    {"2d", TARGET_2D, GL_TEXTURE_2D, GL_TEXTURE_2D,
     CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D, 2, false, "2d", "TEX-01"},
    {"2d_array", TARGET_2D_ARRAY, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_ARRAY,
     CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_GL_OBJECT_TEXTURE2D_ARRAY, 3, true, "2d_array", "TEX-04"},
    {"3d", TARGET_3D, GL_TEXTURE_3D, GL_TEXTURE_3D,
     CL_MEM_OBJECT_IMAGE3D, CL_GL_OBJECT_TEXTURE3D, 3, false, "3d", "TEX-05"},
    {"rectangle", TARGET_RECTANGLE, GL_TEXTURE_RECTANGLE, GL_TEXTURE_RECTANGLE,
     CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D, 2, false, "rectangle", "TEX-08"},
    FACE("cube_px", GL_TEXTURE_CUBE_MAP_POSITIVE_X),
    FACE("cube_nx", GL_TEXTURE_CUBE_MAP_NEGATIVE_X),
    FACE("cube_py", GL_TEXTURE_CUBE_MAP_POSITIVE_Y),
    FACE("cube_ny", GL_TEXTURE_CUBE_MAP_NEGATIVE_Y),
    FACE("cube_pz", GL_TEXTURE_CUBE_MAP_POSITIVE_Z),
    FACE("cube_nz", GL_TEXTURE_CUBE_MAP_NEGATIVE_Z),
    {"buffer", TARGET_BUFFER, GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER,
     CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_GL_OBJECT_TEXTURE_BUFFER, 1, false, "buffer_texture", "TEX-06"},
    {"renderbuffer", TARGET_RENDERBUFFER, GL_RENDERBUFFER, GL_RENDERBUFFER,
     CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_RENDERBUFFER, 2, false, "renderbuffer", "RB-01"},
    {"2d_ms", TARGET_2D_MS, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE,
     CL_MEM_OBJECT_IMAGE2D, 0, 2, false, "2d_ms", "MSAA-01"},
    {"2d_ms_array", TARGET_2D_MS_ARRAY, GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_2D_MULTISAMPLE_ARRAY,
     CL_MEM_OBJECT_IMAGE2D_ARRAY, 0, 3, true, "2d_ms_array", "MSAA-02"},
};

static const struct target plain_buffer =
    {"plain buffer", 0, GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER,
     CL_MEM_OBJECT_BUFFER, CL_GL_OBJECT_BUFFER, 1, false, "buffer", "BUF-01"};
/* clang-format on */

const struct target *target_table(size_t *count)
{
    *count = COUNT_OF(targets);
    return targets;
}

const struct target *target_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}

const struct target *plain_buffer_target(void)
{
    return &plain_buffer;
}

const char *rule_for_sharing(const struct target *target, const struct format *format)
{
    if (target == &plain_buffer)
        return "BUF-03";
    if (format->groups & FORMATS_OPTIONAL)
        return "FMT-09";
    if (format_is_depth(format) || (target && target->bit & TARGETS_MULTISAMPLE))
        return rule_for_reading(target, format);
    if (target && target->bit == TARGET_RENDERBUFFER)
        return format->groups & FORMATS_COMMON && !format_is_integer(format) ? "RB-01" : "RB-04";
    if (format->groups & FORMATS_R)
        return "FMT-02";
    if (format->groups & FORMATS_RG)
        return "FMT-03";
    if (format->groups & FORMATS_RGBA_SNORM)
        return "FMT-04";
    if (format->groups & FORMATS_SRGB)
        return "FMT-05";
    return format->groups & FORMATS_REV ? "FMT-06" : "FMT-01";
}

const char *rule_for_reading(const struct target *target, const struct format *format)
{
    bool stencil = format->groups & FORMATS_DEPTH_STENCIL;

    if (format->groups & FORMATS_OPTIONAL)
        return "FMT-10";
    if (format->encoding == ENCODING_SRGB && !(target->bit & TARGETS_MULTISAMPLE))
        return target->bit == TARGET_RENDERBUFFER ? "RB-04" : "FMT-05";
    if (!format_is_depth(format))
        return target->rule;
    if (target->bit & TARGETS_MULTISAMPLE)
        return "MSAA-03";
    if (target->bit == TARGET_RENDERBUFFER)
        return stencil ? "DEPTH-12" : "DEPTH-11";
    if (target->layered)
        return "DEPTH-03";
    return stencil ? "DEPTH-02" : "DEPTH-01";
}

const char *rule_for_writing(const struct target *target, const struct format *format)
{
    if (target == &plain_buffer)
        return "BUF-02";
    if (format->groups & FORMATS_OPTIONAL)
        return "FMT-10";
    if (format_is_depth(format))
        return format->groups & FORMATS_DEPTH_STENCIL ? "DEPTH-05" : "DEPTH-04";
    if (format->encoding == ENCODING_SRGB)
        return "FMT-12";
    return target->bit == TARGET_RENDERBUFFER ? "RB-02" : target->rule;
}
