#include "binding/cl_query.h"

#include <clgltst/context.h>
#include <string.h>

GPtrArray *cl_list_platforms(void)
{
    GPtrArray *platforms = g_ptr_array_new();
    cl_uint count = 0;

    if (clGetPlatformIDs(0, NULL, &count) == CL_SUCCESS && count > 0) {
        g_ptr_array_set_size(platforms, (gint)count);
        clGetPlatformIDs(count, (cl_platform_id *)platforms->pdata, NULL);
    }
    return platforms;
}

GPtrArray *cl_list_devices(cl_platform_id platform)
{
    GPtrArray *devices = g_ptr_array_new();
    cl_uint count = 0;

    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) == CL_SUCCESS && count > 0) {
        g_ptr_array_set_size(devices, (gint)count);
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, (cl_device_id *)devices->pdata, NULL);
    }
    return devices;
}

GArray *cl_list_image_formats(cl_context context, cl_mem_object_type type, cl_mem_flags access)
{
    GArray *formats = g_array_new(FALSE, TRUE, sizeof(cl_image_format));
    cl_uint count = 0;

    if (clGetSupportedImageFormats(context, access, type, 0, NULL, &count) == CL_SUCCESS &&
        count > 0) {
        g_array_set_size(formats, count);
        clGetSupportedImageFormats(context, access, type, count,
                                   &g_array_index(formats, cl_image_format, 0), NULL);
    }
    return formats;
}

char *cl_platform_text(cl_platform_id platform, cl_platform_info name)
{
    size_t size = 0;

    clGetPlatformInfo(platform, name, 0, NULL, &size);
    char *text = g_malloc0(size + 1);

    clGetPlatformInfo(platform, name, size, text, NULL);
    return text;
}

char *cl_device_text(cl_device_id device, cl_device_info name)
{
    size_t size = 0;

    clGetDeviceInfo(device, name, 0, NULL, &size);
    char *text = g_malloc0(size + 1);

    clGetDeviceInfo(device, name, size, text, NULL);
    return text;
}

char *cl_extensions_of(cl_platform_id platform, cl_device_id device)
{
    g_autofree char *of_device = cl_device_text(device, CL_DEVICE_EXTENSIONS);
    g_autofree char *of_platform = cl_platform_text(platform, CL_PLATFORM_EXTENSIONS);

    return g_strjoin(" ", of_device, of_platform, NULL);
}

bool word_in_list(const char *list, const char *word)
{
    size_t length = strlen(word);

    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++) {
        bool starts = at == list || g_ascii_isspace(at[-1]);

        if (starts && (!at[length] || g_ascii_isspace(at[length])))
            return true;
    }
    return false;
}

const char *cl_device_kind(cl_device_id device)
{
    cl_device_type type = 0;

    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    if (type & CL_DEVICE_TYPE_GPU)
        return "gpu";
    return type & CL_DEVICE_TYPE_CPU ? "cpu" : "accelerator";
}
