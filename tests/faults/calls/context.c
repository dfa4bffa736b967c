/* Platforms, devices, contexts and queues. */
#include "effects/effects.h"

#include <string.h>

#define NOTIFY_PARAMETERS                                                                          \
    void(CL_CALLBACK * notify)(const char *, const void *, size_t, void *), void *data

static const cl_icd_dispatch *own_table;

static cl_int CL_API_CALL platform_info(cl_platform_id platform, QUERY_PARAMETERS)
{
    struct call c = {PLATFORM_INFO, .platform = platform, QUERY_FIELDS};

    return PASS(c, clGetPlatformInfo, platform, QUERY_OF(c));
}

static cl_int CL_API_CALL device_info(cl_device_id device, QUERY_PARAMETERS)
{
    struct call c = {DEVICE_INFO, .device = device, QUERY_FIELDS};

    return PASS(c, clGetDeviceInfo, device, QUERY_OF(c));
}

/* A driver's own address would let the program go round the layer. */
static void *own_function(const char *name, void *drivers)
{
#define OWN(function)                                                                              \
    if (drivers && strcmp(name, #function) == 0)                                                   \
    return (void *)own_table->function
    OWN(clGetGLContextInfoKHR);
    OWN(clCreateFromGLBuffer);
    OWN(clCreateFromGLTexture);
    OWN(clCreateFromGLTexture2D);
    OWN(clCreateFromGLTexture3D);
    OWN(clCreateFromGLRenderbuffer);
    OWN(clGetGLObjectInfo);
    OWN(clGetGLTextureInfo);
    OWN(clEnqueueAcquireGLObjects);
    OWN(clEnqueueReleaseGLObjects);
    OWN(clCreateEventFromGLsyncKHR);
    OWN(clCreateFromEGLImageKHR);
    OWN(clEnqueueAcquireEGLObjectsKHR);
    OWN(clEnqueueReleaseEGLObjectsKHR);
    OWN(clCreateEventFromEGLSyncKHR);
    return drivers;
}

static void *CL_API_CALL find_function(cl_platform_id platform, const char *name)
{
    struct call c = {FIND_FUNCTION, .platform = platform, .text = name};

    if (call_begin(&c))
        c.result =
            own_function(name, next.clGetExtensionFunctionAddressForPlatform(platform, name));
    return call_end_created(&c, NULL);
}

static void *CL_API_CALL find_function_anywhere(const char *name)
{
    return own_function(name, next.clGetExtensionFunctionAddress(name));
}

static cl_context CL_API_CALL create_context(const cl_context_properties *properties, cl_uint count,
                                             const cl_device_id *devices, NOTIFY_PARAMETERS,
                                             cl_int *status_out)
{
    struct call c = {CREATE_CONTEXT, .properties = properties,
                     .device = count && devices ? *devices : NULL};

    return PASS_CREATE(c, status_out, clCreateContext, c.properties, count, devices, notify, data);
}

static cl_context CL_API_CALL context_from_type(const cl_context_properties *properties,
                                                cl_device_type type, NOTIFY_PARAMETERS,
                                                cl_int *status_out)
{
    struct call c = {CONTEXT_FROM_TYPE, .properties = properties, .flags = type};

    return PASS_CREATE(c, status_out, clCreateContextFromType, c.properties, type, notify, data);
}

static cl_int CL_API_CALL context_info(cl_context context, QUERY_PARAMETERS)
{
    struct call c = {CONTEXT_INFO, .context = context, QUERY_FIELDS};

    return PASS(c, clGetContextInfo, context, QUERY_OF(c));
}

static cl_int CL_API_CALL gl_context_info(const cl_context_properties *properties, QUERY_PARAMETERS)
{
    struct call c = {GL_CONTEXT_INFO, .properties = properties, QUERY_FIELDS};

    return PASS(c, clGetGLContextInfoKHR, c.properties, QUERY_OF(c));
}

static cl_int CL_API_CALL free_context(cl_context context)
{
    struct call c = {FREE_CONTEXT, .context = context};

    return PASS(c, clReleaseContext, context);
}

static cl_int CL_API_CALL list_formats(cl_context context, cl_mem_flags flags,
                                       cl_mem_object_type type, cl_uint capacity,
                                       cl_image_format *formats, cl_uint *count_out)
{
    struct call c = {LIST_FORMATS, .context = context, .flags = flags, .param = type};

    /* The row sees the whole list, and may shorten it. */
    if (call_begin(&c))
        c.status = next.clGetSupportedImageFormats(context, flags, type, 0, NULL, &c.count);
    g_autofree cl_image_format *all = c.value = g_new0(cl_image_format, c.count + 1);
    if (c.count)
        next.clGetSupportedImageFormats(context, flags, type, c.count, all, NULL);
    if (call_end(&c) != CL_SUCCESS)
        return c.status;
    if (formats)
        memcpy(formats, all, MIN(capacity, c.count) * sizeof *all);
    if (count_out)
        *count_out = c.count;
    return CL_SUCCESS;
}

static cl_command_queue CL_API_CALL create_queue(cl_context context, cl_device_id device,
                                                 cl_command_queue_properties properties,
                                                 cl_int *status_out)
{
    struct call c = {CREATE_QUEUE, .context = context, .flags = properties};

    return PASS_CREATE(c, status_out, clCreateCommandQueue, context, device, c.flags);
}

static cl_command_queue CL_API_CALL create_queue_with(cl_context context, cl_device_id device,
                                                      const cl_queue_properties *list,
                                                      cl_int *status_out)
{
    struct call c = {CREATE_QUEUE, .context = context};

    for (const cl_queue_properties *pair = list; pair && *pair; pair += 2)
        if (pair[0] == CL_QUEUE_PROPERTIES)
            c.flags = pair[1];
    return PASS_CREATE(c, status_out, clCreateCommandQueueWithProperties, context, device, list);
}

static cl_int CL_API_CALL free_queue(cl_command_queue queue)
{
    struct call c = {FREE_QUEUE, .queue = queue};

    return PASS(c, clReleaseCommandQueue, queue);
}

void install_context_calls(cl_icd_dispatch *table)
{
    own_table = table;
    table->clGetPlatformInfo = platform_info;
    table->clGetDeviceInfo = device_info;
    table->clGetExtensionFunctionAddressForPlatform = find_function;
    table->clGetExtensionFunctionAddress = find_function_anywhere;
    table->clCreateContext = create_context;
    table->clCreateContextFromType = context_from_type;
    table->clGetContextInfo = context_info;
    table->clGetGLContextInfoKHR = gl_context_info;
    table->clReleaseContext = free_context;
    table->clGetSupportedImageFormats = list_formats;
    table->clCreateCommandQueue = create_queue;
    table->clCreateCommandQueueWithProperties = create_queue_with;
    table->clReleaseCommandQueue = free_queue;
}
