#include "device.h"

bool device_can_share(cl_device_id device)
{
    size_t size = 0;

    if (next.clGetDeviceInfo(device, CL_DEVICE_VERSION, 0, NULL, &size) != CL_SUCCESS)
        return false;
    g_autofree char *version = g_malloc0(size + 1);
    next.clGetDeviceInfo(device, CL_DEVICE_VERSION, size, version, NULL);
    return !g_str_has_prefix(version, "OpenCL 1.0") && !g_str_has_prefix(version, "OpenCL 1.1");
}

bool device_has_images(cl_device_id device)
{
    cl_bool images = CL_FALSE;

    next.clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof images, &images, NULL);
    return images && device_can_share(device);
}

bool device_platform_is(cl_device_id device, const char *name)
{
    cl_platform_id platform = NULL;
    char actual[64] = "";

    next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    next.clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof actual, actual, NULL);
    return g_str_equal(actual, name);
}

static GArray *zeroed_array(size_t element_size, size_t count)
{
    return g_array_set_size(g_array_new(FALSE, TRUE, (guint)element_size), (guint)count);
}

GArray *platform_devices(cl_platform_id platform)
{
    cl_uint count = 0;

    if (next.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS)
        count = 0;
    GArray *devices = zeroed_array(sizeof(cl_device_id), count);
    if (count)
        next.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, (void *)devices->data, NULL);
    return devices;
}

GArray *context_devices(cl_context context)
{
    size_t size = 0;

    next.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size);
    GArray *devices = zeroed_array(sizeof(cl_device_id), size / sizeof(cl_device_id));
    if (size)
        next.clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices->data, NULL);
    return devices;
}

guint count_devices(const GArray *devices, bool (*test)(cl_device_id))
{
    guint count = 0;

    for (guint i = 0; i < devices->len; i++)
        count += test(g_array_index(devices, cl_device_id, i));
    return count;
}

bool context_has_images(cl_context context)
{
    g_autoptr(GArray) devices = context_devices(context);

    return count_devices(devices, device_has_images) > 0;
}

GArray *native_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                       cl_int *status)
{
    cl_uint count = 0;

    *status = next.clGetSupportedImageFormats(context, flags, type, 0, NULL, &count);
    GArray *formats = zeroed_array(sizeof(cl_image_format), count);
    if (count)
        next.clGetSupportedImageFormats(context, flags, type, count, (void *)formats->data, NULL);
    return formats;
}

bool same_format(cl_image_format a, cl_image_format b)
{
    return a.image_channel_order == b.image_channel_order &&
           a.image_channel_data_type == b.image_channel_data_type;
}

bool formats_contain(const GArray *formats, cl_image_format format)
{
    for (guint i = 0; i < formats->len; i++)
        if (same_format(g_array_index(formats, cl_image_format, i), format))
            return true;
    return false;
}
