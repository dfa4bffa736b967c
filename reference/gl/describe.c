/* Asks GL what an object is, and applies the rules on what may be shared. */
#include "gl/object.h"

#include <string.h>

const struct gl_target gl_buffer_target = {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER,
                                           CL_MEM_OBJECT_BUFFER, CL_GL_OBJECT_BUFFER, 0};
const struct gl_target gl_renderbuffer_target = {
    GL_RENDERBUFFER, GL_RENDERBUFFER, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_RENDERBUFFER, 0};

#define TEXTURE(name, image, object, axes)                                                         \
    {                                                                                              \
        name, name, CL_MEM_OBJECT_##image, CL_GL_OBJECT_##object, axes                             \
    }
#define FACE(side)                                                                                 \
    {                                                                                              \
        GL_TEXTURE_CUBE_MAP_##side, GL_TEXTURE_CUBE_MAP, CL_MEM_OBJECT_IMAGE2D,                    \
            CL_GL_OBJECT_TEXTURE2D, 2                                                              \
    }

static const struct gl_target texture_targets[] = {
    TEXTURE(GL_TEXTURE_1D, IMAGE1D, TEXTURE1D, 1),
    TEXTURE(GL_TEXTURE_1D_ARRAY, IMAGE1D_ARRAY, TEXTURE1D_ARRAY, 1),
    TEXTURE(GL_TEXTURE_BUFFER, IMAGE1D_BUFFER, TEXTURE_BUFFER, 0),
    TEXTURE(GL_TEXTURE_2D, IMAGE2D, TEXTURE2D, 2),
    TEXTURE(GL_TEXTURE_2D_ARRAY, IMAGE2D_ARRAY, TEXTURE2D_ARRAY, 2),
    TEXTURE(GL_TEXTURE_RECTANGLE, IMAGE2D, TEXTURE2D, 0),
    TEXTURE(GL_TEXTURE_3D, IMAGE3D, TEXTURE3D, 3),
    TEXTURE(GL_TEXTURE_2D_MULTISAMPLE, IMAGE2D, TEXTURE2D, 0),
    TEXTURE(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, IMAGE2D_ARRAY, TEXTURE2D_ARRAY, 0),
    FACE(POSITIVE_X),
    FACE(NEGATIVE_X),
    FACE(POSITIVE_Y),
    FACE(NEGATIVE_Y),
    FACE(POSITIVE_Z),
    FACE(NEGATIVE_Z),
};

const struct gl_target *gl_texture_target(GLenum name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(texture_targets); i++)
        if (texture_targets[i].name == name)
            return &texture_targets[i];
    return NULL;
}

bool gl_target_is_multisample(const struct gl_target *target)
{
    return target->name == GL_TEXTURE_2D_MULTISAMPLE ||
           target->name == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
}

/* The three parameter queries give 0 for a parameter that this version of GL does not have. */
static GLint level_parameter(GLenum target, GLint level, GLenum name)
{
    GLint value = 0;

    gl.GetTexLevelParameteriv(target, level, name, &value);
    return value;
}

static GLint texture_parameter(const struct gl_target *target, GLenum name)
{
    GLint value = 0;

    gl.GetTexParameteriv(target->binding, name, &value);
    return value;
}

static GLint renderbuffer_parameter(GLenum name)
{
    GLint value = 0;

    gl.GetRenderbufferParameteriv(GL_RENDERBUFFER, name, &value);
    return value;
}

static size_t buffer_size(GLuint name)
{
    GLint64 size = 0;

    if (!gl.IsBuffer(name))
        return 0;
    gl.BindBuffer(GL_COPY_READ_BUFFER, name);
    gl.GetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
    gl.BindBuffer(GL_COPY_READ_BUFFER, 0);
    return (size_t)size;
}

struct level {
    GLint size[3];
    GLint internal;
};

static struct level level_of(GLenum target, GLint level)
{
    return (struct level){{level_parameter(target, level, GL_TEXTURE_WIDTH),
                           level_parameter(target, level, GL_TEXTURE_HEIGHT),
                           level_parameter(target, level, GL_TEXTURE_DEPTH)},
                          level_parameter(target, level, GL_TEXTURE_INTERNAL_FORMAT)};
}

/* Whether the level, on every face of a cube, is as expected. */
static bool level_is(const struct gl_target *target, GLint level, const struct level *expected)
{
    bool cube = target->binding == GL_TEXTURE_CUBE_MAP;
    GLenum first = cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target->name;
    GLenum last = cube ? GL_TEXTURE_CUBE_MAP_NEGATIVE_Z : target->name;

    for (GLenum face = first; face <= last; face++) {
        struct level actual = level_of(face, level);

        if (memcmp(&actual, expected, sizeof actual) != 0)
            return false;
    }
    return true;
}

static bool is_complete(const struct gl_target *target, GLint base, GLint last)
{
    GLint filter = texture_parameter(target, GL_TEXTURE_MIN_FILTER);
    struct level expected = level_of(target->name, base);

    if (filter == GL_NEAREST || filter == GL_LINEAR)
        last = base;
    for (GLint level = base; level <= last; level++) {
        if (!level_is(target, level, &expected))
            return false;
        for (int axis = 0; axis < target->halving_axes; axis++)
            expected.size[axis] = MAX(expected.size[axis] / 2, 1);
    }
    return base <= last;
}

static cl_int check_mipmaps(const struct gl_object *object)
{
    const struct gl_target *target = object->target;
    GLint base = texture_parameter(target, GL_TEXTURE_BASE_LEVEL);
    GLint last = texture_parameter(target, GL_TEXTURE_MAX_LEVEL);
    GLint immutable_levels = texture_parameter(target, GL_TEXTURE_IMMUTABLE_LEVELS);

    if (immutable_levels) {
        base = MIN(base, immutable_levels - 1);
        last = CLAMP(last, base, immutable_levels - 1);
    }
    if (object->level < (object->es ? 0 : base))
        return CL_INVALID_MIP_LEVEL;

    struct level first = level_of(target->name, base);
    GLint longest = 0;
    for (int axis = 0; axis < target->halving_axes; axis++)
        longest = MAX(longest, first.size[axis]);
    if (longest == 0)
        return CL_INVALID_GL_OBJECT;
    last = MIN(last, base + g_bit_nth_msf((gulong)longest, -1));
    if (object->level > last)
        return CL_INVALID_MIP_LEVEL;
    return is_complete(target, base, last) ? CL_SUCCESS : CL_INVALID_GL_OBJECT;
}

static const struct gl_format *texture_format(const struct gl_object *object)
{
    GLenum target = object->target->name;
    GLint level = object->level;

    if (!gl_format_is_unsized(object->internal))
        return gl_format_find(object->internal);
    struct gl_components components = {
        .red = level_parameter(target, level, GL_TEXTURE_RED_SIZE),
        .green = level_parameter(target, level, GL_TEXTURE_GREEN_SIZE),
        .blue = level_parameter(target, level, GL_TEXTURE_BLUE_SIZE),
        .alpha = level_parameter(target, level, GL_TEXTURE_ALPHA_SIZE),
        .depth = level_parameter(target, level, GL_TEXTURE_DEPTH_SIZE),
        .stencil = level_parameter(target, level, GL_TEXTURE_STENCIL_SIZE),
    };
    components.kind = level_parameter(
        target, level, components.depth ? GL_TEXTURE_DEPTH_TYPE : GL_TEXTURE_RED_TYPE);
    return gl_format_match(&components);
}

static cl_int describe_buffer_texture(struct gl_object *object)
{
    object->buffer =
        (GLuint)level_parameter(GL_TEXTURE_BUFFER, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
    object->offset = (size_t)level_parameter(GL_TEXTURE_BUFFER, 0, GL_TEXTURE_BUFFER_OFFSET);
    size_t store = buffer_size(object->buffer);

    if (store <= object->offset)
        return CL_INVALID_GL_OBJECT;
    if (!object->format || object->format->padded)
        return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
    /* A range may reach past the end of the store. */
    object->size[0] = MIN(object->size[0], (store - object->offset) / object->format->texel_size);
    object->bytes = object->size[0] * object->format->texel_size;
    return object->bytes ? CL_SUCCESS : CL_INVALID_GL_OBJECT;
}

static cl_int describe_bound_texture(struct gl_object *object)
{
    GLenum target = object->target->name;

    if (level_parameter(target, object->level, GL_TEXTURE_BORDER) > 0)
        return CL_INVALID_OPERATION;
    if (object->target->halving_axes) {
        cl_int status = check_mipmaps(object);

        if (status != CL_SUCCESS)
            return status;
    } else if (object->level != 0) {
        return CL_INVALID_MIP_LEVEL;
    }

    struct level level = level_of(target, object->level);
    for (int axis = 0; axis < 3; axis++) {
        if (level.size[axis] <= 0)
            return CL_INVALID_GL_OBJECT;
        object->size[axis] = (size_t)level.size[axis];
    }
    object->internal = (GLenum)level.internal;
    if (gl_target_is_multisample(object->target))
        object->samples = MAX(level_parameter(target, 0, GL_TEXTURE_SAMPLES), 1);
    object->format = texture_format(object);
    if (target == GL_TEXTURE_BUFFER)
        return describe_buffer_texture(object);
    return object->format ? CL_SUCCESS : CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
}

static cl_int describe_texture(struct gl_object *object)
{
    if (!gl.IsTexture(object->name))
        return CL_INVALID_GL_OBJECT;
    gl.BindTexture(object->target->binding, object->name);
    if (gl_failed())
        return CL_INVALID_GL_OBJECT;
    cl_int status = describe_bound_texture(object);
    gl.BindTexture(object->target->binding, 0);
    return status;
}

/* GL tells what kind of values a renderbuffer holds only once it is attached. */
static GLint attachment_parameter(GLuint renderbuffer, GLenum point, GLenum name)
{
    GLuint framebuffer;
    GLint value = 0;

    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
    gl.GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point, name, &value);
    gl.DeleteFramebuffers(1, &framebuffer);
    return value;
}

static const struct gl_format *renderbuffer_format(const struct gl_object *object)
{
    if (!gl_format_is_unsized(object->internal))
        return gl_format_find(object->internal);
    struct gl_components components = {
        .red = renderbuffer_parameter(GL_RENDERBUFFER_RED_SIZE),
        .green = renderbuffer_parameter(GL_RENDERBUFFER_GREEN_SIZE),
        .blue = renderbuffer_parameter(GL_RENDERBUFFER_BLUE_SIZE),
        .alpha = renderbuffer_parameter(GL_RENDERBUFFER_ALPHA_SIZE),
        .depth = renderbuffer_parameter(GL_RENDERBUFFER_DEPTH_SIZE),
        .stencil = renderbuffer_parameter(GL_RENDERBUFFER_STENCIL_SIZE),
    };
    GLenum point = components.depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;

    /* Mesa loses track of which level and layer an sRGB EGL image names. */
    if (attachment_parameter(object->name, point, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) ==
        GL_SRGB)
        return components.alpha && !object->imported ? gl_format_find(GL_SRGB8_ALPHA8) : NULL;
    components.kind =
        attachment_parameter(object->name, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    return gl_format_match(&components);
}

static cl_int describe_renderbuffer(struct gl_object *object)
{
    if (!gl.IsRenderbuffer(object->name))
        return CL_INVALID_GL_OBJECT;
    gl.BindRenderbuffer(GL_RENDERBUFFER, object->name);
    object->size[0] = (size_t)renderbuffer_parameter(GL_RENDERBUFFER_WIDTH);
    object->size[1] = (size_t)renderbuffer_parameter(GL_RENDERBUFFER_HEIGHT);
    object->size[2] = 1;
    object->samples = renderbuffer_parameter(GL_RENDERBUFFER_SAMPLES);
    object->internal = (GLenum)renderbuffer_parameter(GL_RENDERBUFFER_INTERNAL_FORMAT);
    object->format = renderbuffer_format(object);
    gl.BindRenderbuffer(GL_RENDERBUFFER, 0);

    if (!object->size[0] || !object->size[1])
        return CL_INVALID_GL_OBJECT;
    if (object->samples)
        return CL_INVALID_OPERATION;
    return object->format ? CL_SUCCESS : CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
}

static cl_int describe_buffer(struct gl_object *object)
{
    object->buffer = object->name;
    object->bytes = buffer_size(object->name);
    return object->bytes ? CL_SUCCESS : CL_INVALID_GL_OBJECT;
}

cl_int gl_describe(struct gl_object *object)
{
    cl_int status;

    if (object->target == &gl_buffer_target)
        status = describe_buffer(object);
    else if (object->target == &gl_renderbuffer_target)
        status = describe_renderbuffer(object);
    else
        status = describe_texture(object);
    gl_failed();
    return status;
}

/* A texture that was complete when it was shared need not stay so: its filter may change. */
static bool texture_is_unchanged(const struct gl_object *object)
{
    if (!gl.IsTexture(object->name))
        return false;
    gl.BindTexture(object->target->binding, object->name);
    struct level now = level_of(object->target->name, object->level);
    gl.BindTexture(object->target->binding, 0);

    for (int axis = 0; axis < 3; axis++)
        if ((size_t)now.size[axis] != object->size[axis])
            return false;
    return !gl_failed() && (GLenum)now.internal == object->internal;
}

bool gl_is_unchanged(const struct gl_object *object)
{
    if (object->buffer)
        return buffer_size(object->buffer) >= object->offset + object->bytes;
    if (object->target != &gl_renderbuffer_target)
        return texture_is_unchanged(object);

    struct gl_object now = *object;
    return gl_describe(&now) == CL_SUCCESS && now.internal == object->internal &&
           memcmp(now.size, object->size, sizeof now.size) == 0;
}
