/* Creating CL objects from GL objects, and asking where they came from. */
#include "share.h"

#include "device.h"
#include "gl/multisample.h"
#include "image.h"

static cl_int create_buffer(struct memory *memory)
{
    cl_int status;

    memory->handle =
        next.clCreateBuffer(memory->context, memory->flags, memory->gl.bytes, NULL, &status);
    memory->store = mappable_buffer(memory->handle, memory->gl.bytes);
    return status;
}

static cl_image_desc shape_of(const struct gl_object *object)
{
    cl_image_desc shape = {.image_type = object->target->memory_type,
                           .image_width = object->size[0]};

    switch (shape.image_type) {
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
        shape.image_array_size = object->size[1];
        break;
    case CL_MEM_OBJECT_IMAGE2D:
        shape.image_height = object->size[1];
        break;
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
        shape.image_height = object->size[1];
        shape.image_array_size = object->size[2];
        break;
    case CL_MEM_OBJECT_IMAGE3D:
        shape.image_height = object->size[1];
        shape.image_depth = object->size[2];
        break;
    default:
        break;
    }
    return shape;
}

static cl_int create_image(struct memory *memory)
{
    const struct gl_format *format = memory->gl.format;
    cl_mem_flags flags = memory->flags & DEVICE_ACCESS_FLAGS;

    memory->shape = shape_of(&memory->gl);
    if (!context_has_images(memory->context))
        return CL_INVALID_OPERATION;
    if (!image_supported(memory->context, flags, memory->shape.image_type, format->cl,
                         &memory->emulation))
        return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
    if (memory->gl.samples) {
        memory->emulation = NULL;
        return image_allocate(memory->context, flags, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT32},
                              sizeof(cl_uint4), sample_list_shape(&memory->gl), &memory->handle,
                              &memory->store);
    }
    return image_allocate(memory->context, flags,
                          memory->emulation ? memory->emulation->stored : format->cl,
                          format->texel_size, memory->shape, &memory->handle, &memory->store);
}

struct description {
    struct gl_object *object;
    cl_int status;
};

static void describe(void *data)
{
    struct description *description = data;

    description->status = gl_describe(description->object);
}

cl_int share_object(struct memory *memory)
{
    struct description description = {&memory->gl, CL_SUCCESS};

    worker_call(memory->worker, describe, &description);
    if (description.status != CL_SUCCESS)
        return description.status;
    cl_int status = memory->gl.format ? create_image(memory) : create_buffer(memory);
    if (status == CL_SUCCESS)
        memory_add(memory);
    return status;
}

static cl_mem share(cl_context handle, cl_mem_flags flags, struct gl_object object,
                    cl_int *status_out)
{
    struct context *context = gl_context_find(handle);

    if (!context)
        return created(NULL, CL_INVALID_CONTEXT, status_out);
    if (!flags)
        flags = CL_MEM_READ_WRITE;
    if (!object.target ||
        (flags != CL_MEM_READ_WRITE && flags != CL_MEM_READ_ONLY && flags != CL_MEM_WRITE_ONLY))
        return created(NULL, CL_INVALID_VALUE, status_out);

    object.es = context->es;
    struct memory memory = {
        .context = handle, .origin = FROM_GL, .flags = flags, .gl = object, .worker = context->gl};

    caller_gl_flush();
    cl_int status = share_object(&memory);
    return created(memory.handle, status, status_out);
}

static cl_mem CL_API_CALL from_buffer(cl_context context, cl_mem_flags flags, cl_GLuint name,
                                      cl_int *status_out)
{
    return share(context, flags, (struct gl_object){&gl_buffer_target, .name = name}, status_out);
}

static cl_mem CL_API_CALL from_renderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint name,
                                            cl_int *status_out)
{
    return share(context, flags, (struct gl_object){&gl_renderbuffer_target, .name = name},
                 status_out);
}

static cl_mem CL_API_CALL from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target,
                                       cl_GLint level, cl_GLuint name, cl_int *status_out)
{
    return share(context, flags,
                 (struct gl_object){gl_texture_target(target), name, .level = level}, status_out);
}

static GLenum only_if_type(GLenum name, cl_mem_object_type type)
{
    const struct gl_target *target = gl_texture_target(name);

    return target && target->memory_type == type && !gl_target_is_multisample(target) ? name
                                                                                      : GL_NONE;
}

static cl_mem CL_API_CALL from_texture_2d(cl_context context, cl_mem_flags flags, cl_GLenum target,
                                          cl_GLint level, cl_GLuint name, cl_int *status_out)
{
    return from_texture(context, flags, only_if_type(target, CL_MEM_OBJECT_IMAGE2D), level, name,
                        status_out);
}

static cl_mem CL_API_CALL from_texture_3d(cl_context context, cl_mem_flags flags, cl_GLenum target,
                                          cl_GLint level, cl_GLuint name, cl_int *status_out)
{
    return from_texture(context, flags, only_if_type(target, CL_MEM_OBJECT_IMAGE3D), level, name,
                        status_out);
}

static const struct gl_object *gl_object_of(cl_mem handle)
{
    struct memory *memory = memory_find(handle);

    return memory && memory->origin == FROM_GL ? &memory->gl : NULL;
}

static cl_int CL_API_CALL get_object_info(cl_mem handle, cl_gl_object_type *type, cl_GLuint *name)
{
    const struct gl_object *object = gl_object_of(handle);

    if (!object)
        return handle ? CL_INVALID_GL_OBJECT : CL_INVALID_MEM_OBJECT;
    if (type)
        *type = object->target->object_type;
    if (name)
        *name = object->name;
    return CL_SUCCESS;
}

static cl_int CL_API_CALL get_texture_info(cl_mem handle, cl_gl_texture_info name, size_t capacity,
                                           void *value, size_t *size)
{
    const struct gl_object *object = gl_object_of(handle);
    struct query query = {capacity, value, size};

    if (!handle)
        return CL_INVALID_MEM_OBJECT;
    if (!object || !gl_texture_target(object->target->name))
        return CL_INVALID_GL_OBJECT;
    if (!value && !size)
        return CL_INVALID_VALUE;
    switch (name) {
    case CL_GL_TEXTURE_TARGET:
        return ANSWER(query, cl_GLenum, object->target->name);
    case CL_GL_MIPMAP_LEVEL:
        return ANSWER(query, cl_GLint, object->level);
    case CL_GL_NUM_SAMPLES:
        return ANSWER(query, GLsizei, MAX(object->samples, 1));
    default:
        return CL_INVALID_VALUE;
    }
}

void share_install(cl_icd_dispatch *table)
{
    table->clCreateFromGLBuffer = from_buffer;
    table->clCreateFromGLRenderbuffer = from_renderbuffer;
    table->clCreateFromGLTexture = from_texture;
    table->clCreateFromGLTexture2D = from_texture_2d;
    table->clCreateFromGLTexture3D = from_texture_3d;
    table->clGetGLObjectInfo = get_object_info;
    table->clGetGLTextureInfo = get_texture_info;
}
