/* The names of OpenCL's constants, for messages. */
#include <clgltst/check.h>

#include <CL/cl_egl.h>
#include <glib.h>

struct named {
    cl_int code;
    const char *name;
};

#define NAMED(code)                                                                                \
    {                                                                                              \
        code, #code                                                                                \
    }

static const struct named errors[] = {
    NAMED(CL_SUCCESS),
    NAMED(CL_DEVICE_NOT_FOUND),
    NAMED(CL_DEVICE_NOT_AVAILABLE),
    NAMED(CL_COMPILER_NOT_AVAILABLE),
    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
    NAMED(CL_OUT_OF_RESOURCES),
    NAMED(CL_OUT_OF_HOST_MEMORY),
    NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
    NAMED(CL_MEM_COPY_OVERLAP),
    NAMED(CL_IMAGE_FORMAT_MISMATCH),
    NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
    NAMED(CL_BUILD_PROGRAM_FAILURE),
    NAMED(CL_MAP_FAILURE),
    NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
    NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    NAMED(CL_COMPILE_PROGRAM_FAILURE),
    NAMED(CL_LINKER_NOT_AVAILABLE),
    NAMED(CL_LINK_PROGRAM_FAILURE),
    NAMED(CL_DEVICE_PARTITION_FAILED),
    NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
    NAMED(CL_INVALID_VALUE),
    NAMED(CL_INVALID_DEVICE_TYPE),
    NAMED(CL_INVALID_PLATFORM),
    NAMED(CL_INVALID_DEVICE),
    NAMED(CL_INVALID_CONTEXT),
    NAMED(CL_INVALID_QUEUE_PROPERTIES),
    NAMED(CL_INVALID_COMMAND_QUEUE),
    NAMED(CL_INVALID_HOST_PTR),
    NAMED(CL_INVALID_MEM_OBJECT),
    NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
    NAMED(CL_INVALID_IMAGE_SIZE),
    NAMED(CL_INVALID_SAMPLER),
    NAMED(CL_INVALID_BINARY),
    NAMED(CL_INVALID_BUILD_OPTIONS),
    NAMED(CL_INVALID_PROGRAM),
    NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
    NAMED(CL_INVALID_KERNEL_NAME),
    NAMED(CL_INVALID_KERNEL_DEFINITION),
    NAMED(CL_INVALID_KERNEL),
    NAMED(CL_INVALID_ARG_INDEX),
    NAMED(CL_INVALID_ARG_VALUE),
    NAMED(CL_INVALID_ARG_SIZE),
    NAMED(CL_INVALID_KERNEL_ARGS),
    NAMED(CL_INVALID_WORK_DIMENSION),
    NAMED(CL_INVALID_WORK_GROUP_SIZE),
    NAMED(CL_INVALID_WORK_ITEM_SIZE),
    NAMED(CL_INVALID_GLOBAL_OFFSET),
    NAMED(CL_INVALID_EVENT_WAIT_LIST),
    NAMED(CL_INVALID_EVENT),
    NAMED(CL_INVALID_OPERATION),
    NAMED(CL_INVALID_GL_OBJECT),
    NAMED(CL_INVALID_BUFFER_SIZE),
    NAMED(CL_INVALID_MIP_LEVEL),
    NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
    NAMED(CL_INVALID_PROPERTY),
    NAMED(CL_INVALID_IMAGE_DESCRIPTOR),
    NAMED(CL_INVALID_COMPILER_OPTIONS),
    NAMED(CL_INVALID_LINKER_OPTIONS),
    NAMED(CL_INVALID_DEVICE_PARTITION_COUNT),
    NAMED(CL_INVALID_PIPE_SIZE),
    NAMED(CL_INVALID_DEVICE_QUEUE),
    NAMED(CL_INVALID_SPEC_ID),
    NAMED(CL_MAX_SIZE_RESTRICTION_EXCEEDED),
    NAMED(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR),
    NAMED(CL_PLATFORM_NOT_FOUND_KHR),
    NAMED(CL_EGL_RESOURCE_NOT_ACQUIRED_KHR),
    NAMED(CL_INVALID_EGL_OBJECT_KHR),
};

static const struct named orders_and_types[] = {
    NAMED(CL_R),
    NAMED(CL_A),
    NAMED(CL_RG),
    NAMED(CL_RA),
    NAMED(CL_RGB),
    NAMED(CL_RGBA),
    NAMED(CL_BGRA),
    NAMED(CL_ARGB),
    NAMED(CL_INTENSITY),
    NAMED(CL_LUMINANCE),
    NAMED(CL_Rx),
    NAMED(CL_RGx),
    NAMED(CL_RGBx),
    NAMED(CL_DEPTH),
    NAMED(CL_DEPTH_STENCIL),
    NAMED(CL_sRGB),
    NAMED(CL_sRGBx),
    NAMED(CL_sRGBA),
    NAMED(CL_sBGRA),
    NAMED(CL_ABGR),
    NAMED(CL_SNORM_INT8),
    NAMED(CL_SNORM_INT16),
    NAMED(CL_UNORM_INT8),
    NAMED(CL_UNORM_INT16),
    NAMED(CL_UNORM_SHORT_565),
    NAMED(CL_UNORM_SHORT_555),
    NAMED(CL_UNORM_INT_101010),
    NAMED(CL_SIGNED_INT8),
    NAMED(CL_SIGNED_INT16),
    NAMED(CL_SIGNED_INT32),
    NAMED(CL_UNSIGNED_INT8),
    NAMED(CL_UNSIGNED_INT16),
    NAMED(CL_UNSIGNED_INT32),
    NAMED(CL_HALF_FLOAT),
    NAMED(CL_FLOAT),
    NAMED(CL_UNORM_INT24),
    NAMED(CL_UNORM_INT_101010_2),
};

static const char *name_in(const struct named *table, size_t count, cl_int code)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].code == code)
            return table[i].name;
    return NULL;
}

const char *cl_error_name(cl_int code)
{
    static _Thread_local char unknown[32];
    const char *name = name_in(errors, COUNT_OF(errors), code);

    if (name)
        return name;
    g_snprintf(unknown, sizeof unknown, "error %d", code);
    return unknown;
}

const char *cl_image_format_name(cl_image_format format)
{
    static _Thread_local char text[64];
    const char *order =
        name_in(orders_and_types, COUNT_OF(orders_and_types), (cl_int)format.image_channel_order);
    const char *type = name_in(orders_and_types, COUNT_OF(orders_and_types),
                               (cl_int)format.image_channel_data_type);

    if (order && type)
        g_snprintf(text, sizeof text, "%s/%s", order, type);
    else
        g_snprintf(text, sizeof text, "0x%x/0x%x", format.image_channel_order,
                   format.image_channel_data_type);
    return text;
}
