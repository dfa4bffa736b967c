/* Making, querying and freeing memory objects. */
#include "call.h"

static cl_mem ask_driver(struct call *c, const cl_egl_image_properties_khr *properties)
{
    if (c->entry == SHARE_BUFFER)
        return next.clCreateFromGLBuffer(c->context, c->flags, c->name, &c->status);
    if (c->entry == SHARE_RENDERBUFFER)
        return next.clCreateFromGLRenderbuffer(c->context, c->flags, c->name, &c->status);
    if (c->entry == SHARE_EGL)
        return next.clCreateFromEGLImageKHR(c->context, c->display, c->foreign, c->flags,
                                            properties, &c->status);

    cl_api_clCreateFromGLTexture create = !c->deprecated  ? next.clCreateFromGLTexture
                                          : c->count == 2 ? next.clCreateFromGLTexture2D
                                                          : next.clCreateFromGLTexture3D;
    return create(c->context, c->flags, c->target, c->level, c->name, &c->status);
}

static cl_mem share(struct call c, cl_int *status_out)
{
    c.status_out = status_out;
    if (call_begin(&c))
        c.result = ask_driver(&c, c.properties);
    if (c.result)
        c.object = object_add(&c);
    call_end(&c);
    if (c.status_out)
        *c.status_out = c.status;
    return c.result;
}

#define SHARED_FIELDS .context = context, .flags = flags, .name = name
#define TEXTURE_PARAMETERS                                                                         \
    cl_context context, cl_mem_flags flags, GLenum target, GLint level, GLuint name
#define TEXTURE_FIELDS SHARE_TEXTURE, SHARED_FIELDS, .target = target, .level = level

static cl_mem CL_API_CALL share_buffer(cl_context context, cl_mem_flags flags, GLuint name,
                                       cl_int *status_out)
{
    return share((struct call){SHARE_BUFFER, SHARED_FIELDS}, status_out);
}

static cl_mem CL_API_CALL share_renderbuffer(cl_context context, cl_mem_flags flags, GLuint name,
                                             cl_int *status_out)
{
    return share((struct call){SHARE_RENDERBUFFER, SHARED_FIELDS, .target = GL_RENDERBUFFER},
                 status_out);
}

static cl_mem CL_API_CALL share_texture(TEXTURE_PARAMETERS, cl_int *status_out)
{
    return share((struct call){TEXTURE_FIELDS}, status_out);
}

static cl_mem CL_API_CALL share_texture_2d(TEXTURE_PARAMETERS, cl_int *status_out)
{
    return share((struct call){TEXTURE_FIELDS, .deprecated = true, .count = 2}, status_out);
}

static cl_mem CL_API_CALL share_texture_3d(TEXTURE_PARAMETERS, cl_int *status_out)
{
    return share((struct call){TEXTURE_FIELDS, .deprecated = true, .count = 3}, status_out);
}

static cl_mem CL_API_CALL share_egl(cl_context context, CLeglDisplayKHR display,
                                    CLeglImageKHR image, cl_mem_flags flags,
                                    const cl_egl_image_properties_khr *properties,
                                    cl_int *status_out)
{
    return share((struct call){SHARE_EGL, .context = context, .flags = flags, .display = display,
                               .foreign = image, .properties = properties},
                 status_out);
}

static cl_mem CL_API_CALL create_buffer(cl_context context, cl_mem_flags flags, size_t size,
                                        void *host, cl_int *status_out)
{
    struct call c = {CREATE_BUFFER, .context = context, .size = size};

    return PASS_CREATE(c, status_out, clCreateBuffer, context, flags, size, host);
}

static cl_mem CL_API_CALL create_sub_buffer(cl_mem buffer, cl_mem_flags flags,
                                            cl_buffer_create_type type, const void *region,
                                            cl_int *status_out)
{
    struct call c = {CREATE_SUB_BUFFER, .mem = buffer};

    return PASS_CREATE(c, status_out, clCreateSubBuffer, buffer, flags, type, region);
}

static cl_mem CL_API_CALL create_image(cl_context context, cl_mem_flags flags,
                                       const cl_image_format *format, const cl_image_desc *desc,
                                       void *host, cl_int *status_out)
{
    struct call c = {CREATE_IMAGE, .context = context, .mem = desc ? desc->buffer : NULL,
                     .format = format};

    return PASS_CREATE(c, status_out, clCreateImage, context, flags, c.format, desc, host);
}

static cl_int CL_API_CALL retain_mem(cl_mem mem)
{
    struct call c = {RETAIN_MEM, .mem = mem};

    if (call_begin(&c))
        c.status = next.clRetainMemObject(mem);
    if (c.object->handle)
        g_atomic_int_inc(&c.object->references);
    return call_end(&c);
}

static cl_int CL_API_CALL free_mem(cl_mem mem)
{
    struct call c = {FREE_MEM, .mem = mem, .object = object_find(mem)};

    /* Another thread may be given the same handle as soon as the driver has freed it. */
    if (g_atomic_int_get(&c.object->references) == 1)
        memo_set(MEMO_OBJECT, mem, NULL);
    PASS(c, clReleaseMemObject, mem);
    object_release(c.object);
    return c.status;
}

static cl_int CL_API_CALL set_destructor(cl_mem mem, void(CL_CALLBACK *notify)(cl_mem, void *),
                                         void *data)
{
    struct call c = {SET_DESTRUCTOR, .mem = mem};

    return PASS(c, clSetMemObjectDestructorCallback, mem, notify, data);
}

static cl_int CL_API_CALL mem_info(cl_mem mem, QUERY_PARAMETERS)
{
    struct call c = {MEM_INFO, .mem = mem, QUERY_FIELDS};

    return PASS(c, clGetMemObjectInfo, mem, QUERY_OF(c));
}

static cl_int CL_API_CALL image_info(cl_mem mem, QUERY_PARAMETERS)
{
    struct call c = {IMAGE_INFO, .mem = mem, QUERY_FIELDS};

    return PASS(c, clGetImageInfo, mem, QUERY_OF(c));
}

static cl_mem drivers_handle(const struct call *c)
{
    return c->object->shared ? c->object->shared : c->mem;
}

static cl_int CL_API_CALL gl_object_info(cl_mem mem, cl_gl_object_type *type_out, GLuint *name_out)
{
    struct call c = {GL_OBJECT_INFO, .mem = mem, .type_out = type_out, .name_out = name_out};

    return PASS(c, clGetGLObjectInfo, drivers_handle(&c), c.type_out, c.name_out);
}

static cl_int CL_API_CALL gl_texture_info(cl_mem mem, QUERY_PARAMETERS)
{
    struct call c = {GL_TEXTURE_INFO, .mem = mem, QUERY_FIELDS};

    return PASS(c, clGetGLTextureInfo, drivers_handle(&c), QUERY_OF(c));
}

void install_memory_calls(cl_icd_dispatch *table)
{
    table->clCreateFromGLBuffer = share_buffer;
    table->clCreateFromGLRenderbuffer = share_renderbuffer;
    table->clCreateFromGLTexture = share_texture;
    table->clCreateFromGLTexture2D = share_texture_2d;
    table->clCreateFromGLTexture3D = share_texture_3d;
    table->clCreateFromEGLImageKHR = share_egl;
    table->clCreateBuffer = create_buffer;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clCreateImage = create_image;
    table->clRetainMemObject = retain_mem;
    table->clReleaseMemObject = free_mem;
    table->clSetMemObjectDestructorCallback = set_destructor;
    table->clGetMemObjectInfo = mem_info;
    table->clGetImageInfo = image_info;
    table->clGetGLObjectInfo = gl_object_info;
    table->clGetGLTextureInfo = gl_texture_info;
}
