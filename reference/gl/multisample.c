#include "gl/multisample.h"

#include "embedded.h"
#include "emulate/texel.h"
#include "gl/scratch.h"
#include "gl/shader.h"

#include <math.h>

enum {
    ROWS_PER_DRAW = 64
};

static size_t sample_count(const struct gl_object *object)
{
    return object->size[0] * object->size[1] * object->size[2] * (size_t)object->samples;
}

cl_image_desc sample_list_shape(const struct gl_object *object)
{
    size_t rows = (sample_count(object) + SAMPLES_PER_ROW - 1) / SAMPLES_PER_ROW;

    return (cl_image_desc){CL_MEM_OBJECT_IMAGE2D, SAMPLES_PER_ROW, .image_height = 1 + rows};
}

static GLuint use_sample_shader(const struct gl_object *object)
{
    bool layered = object->target->name == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
    g_autofree char *macros = g_strdup_printf("#define LAYERED %d\n#define SAMPLES_PER_ROW %d\n",
                                              layered, SAMPLES_PER_ROW);

    return gl_use_shader(embedded_samples_frag, object->format,
                         layered ? "sampler2DMSArray" : "sampler2DMS", macros);
}

/* Texture state that changes what a shader reads, with the values that leave it as stored. */
struct view {
    GLint values[5];
};
static const GLenum view_parameters[] = {GL_TEXTURE_SWIZZLE_R, GL_TEXTURE_SWIZZLE_G,
                                         GL_TEXTURE_SWIZZLE_B, GL_TEXTURE_SWIZZLE_A,
                                         GL_DEPTH_STENCIL_TEXTURE_MODE};
static const struct view plain_view = {{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_DEPTH_COMPONENT}};

/* Returns the view that it replaces. */
static struct view set_view(GLenum target, struct view view)
{
    struct view old = view;

    for (size_t i = 0; i < G_N_ELEMENTS(view_parameters); i++) {
        gl.GetTexParameteriv(target, view_parameters[i], &old.values[i]);
        if (!gl_failed() && old.values[i] != view.values[i])
            gl.TexParameteri(target, view_parameters[i], view.values[i]);
    }
    return old;
}

static void draw_samples(const struct gl_object *object, struct pixels to)
{
    GLuint program = use_sample_shader(object);
    GLsizei width = (GLsizei)MIN(sample_count(object), SAMPLES_PER_ROW);
    GLsizei rows = (GLsizei)sample_list_shape(object).image_height - 1;
    struct scratch_target target = gl_bind_scratch_target(width, MIN(rows, ROWS_PER_DRAW));

    gl.Uniform4i(gl.GetUniformLocation(program, "shape"), (GLint)object->size[0],
                 (GLint)object->size[1], (GLint)object->size[2], object->samples);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, (GLint)(to.row_pitch / sizeof(cl_uint4)));
    for (GLsizei row = 0; row < rows; row += ROWS_PER_DRAW) {
        GLsizei height = MIN(rows - row, ROWS_PER_DRAW);

        gl.Uniform1i(gl.GetUniformLocation(program, "first_row"), row);
        gl_cover(width, height);
        gl.ReadPixels(0, 0, width, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                      to.data + (size_t)row * to.row_pitch);
    }
    gl_delete_scratch_target(target);
}

/* 0 unless the format is normalised, with few enough bits to tell codes from GL's result. */
static float top_code(cl_image_format format)
{
    switch (format.image_channel_data_type) {
    case CL_UNORM_INT8:
        return G_MAXUINT8;
    case CL_SNORM_INT8:
        return G_MAXINT8;
    case CL_UNORM_INT16:
        return G_MAXUINT16;
    case CL_SNORM_INT16:
        return G_MAXINT16;
    default:
        return 0;
    }
}

/* GL converts to float less accurately than CL must, so each value is redone from its code. */
static void sharpen(cl_image_format format, float *values, size_t count)
{
    float top = top_code(format);

    for (size_t i = 0; top > 0 && i < count; i++) {
        if (format.image_channel_order == CL_sRGBA && i % 4 != 3)
            values[i] = srgb_decode(srgb_encode(values[i]));
        else
            values[i] = MAX(rintf(values[i] * top) / top, -1);
    }
}

void gl_read_samples(const struct gl_object *object, struct pixels to)
{
    GLenum target = object->target->name;
    cl_image_format format = object->format->cl;
    const cl_uint header[8] = {(cl_uint)object->size[0],   (cl_uint)object->size[1],
                               (cl_uint)object->size[2],   (cl_uint)object->samples,
                               format.image_channel_order, format.image_channel_data_type};

    memcpy(to.data, header, sizeof header);
    to.data += to.row_pitch;

    gl.BindTexture(target, object->name);
    struct view programs_view = set_view(target, plain_view);
    draw_samples(object, to);
    set_view(target, programs_view);
    gl.BindTexture(target, 0);

    for (size_t done = 0; done < sample_count(object); done += SAMPLES_PER_ROW) {
        sharpen(format, (float *)to.data, 4 * MIN(sample_count(object) - done, SAMPLES_PER_ROW));
        to.data += to.row_pitch;
    }
}
