/* Adds the layer's extensions to the lists of platforms and devices, and finds their functions. */
#include "device.h"

#include <string.h>

static const struct extension {
    const char *name;
    bool needs_images;
} extensions[] = {
    {"cl_khr_gl_sharing", false},     {"cl_khr_gl_event", false},
    {"cl_khr_depth_images", true},    {"cl_khr_gl_depth_images", true},
    {"cl_khr_gl_msaa_sharing", true}, {"cl_khr_srgb_image_writes", true},
#ifndef _WIN32
    {"cl_khr_egl_image", true},       {"cl_khr_egl_event", true},
#endif
};

/* The loader's own functions, so that a call through one of these passes through every layer. */
#define ENTRY_POINT(name)                                                                          \
    {                                                                                              \
#name, (void *)(name)                                                                      \
    }
static const struct entry_point {
    const char *name;
    void *function;
} entry_points[] = {
    ENTRY_POINT(clCreateFromGLBuffer),
    ENTRY_POINT(clCreateFromGLTexture),
    ENTRY_POINT(clCreateFromGLTexture2D),
    ENTRY_POINT(clCreateFromGLTexture3D),
    ENTRY_POINT(clCreateFromGLRenderbuffer),
    ENTRY_POINT(clGetGLObjectInfo),
    ENTRY_POINT(clGetGLTextureInfo),
    ENTRY_POINT(clEnqueueAcquireGLObjects),
    ENTRY_POINT(clEnqueueReleaseGLObjects),
#ifndef _WIN32 /* OpenCL.dll does not export these, and gives their addresses itself */
    ENTRY_POINT(clGetGLContextInfoKHR),
    ENTRY_POINT(clCreateEventFromGLsyncKHR),
    ENTRY_POINT(clCreateFromEGLImageKHR),
    ENTRY_POINT(clEnqueueAcquireEGLObjectsKHR),
    ENTRY_POINT(clEnqueueReleaseEGLObjectsKHR),
    ENTRY_POINT(clCreateEventFromEGLSyncKHR),
#endif
};

/* A platform or a device. */
struct subject {
    cl_platform_id platform;
    cl_device_id device;
};

static cl_int ask_driver(struct subject subject, cl_uint name, struct query query)
{
    if (subject.device)
        return next.clGetDeviceInfo(subject.device, name, query.capacity, query.value, query.size);
    return next.clGetPlatformInfo(subject.platform, name, query.capacity, query.value, query.size);
}

/* A platform lists what all of its devices have. */
static bool offers(struct subject subject, const struct extension *extension)
{
    bool (*test)(cl_device_id) = extension->needs_images ? device_has_images : device_can_share;

    if (subject.device)
        return test(subject.device);
    g_autoptr(GArray) devices = platform_devices(subject.platform);
    return devices->len && count_devices(devices, test) == devices->len;
}

static void add_name(GString *list, const char *name)
{
    g_auto(GStrv) names = g_strsplit(list->str, " ", -1);

    if (g_strv_contains((const char *const *)names, name))
        return;
    if (list->len && list->str[list->len - 1] != ' ')
        g_string_append_c(list, ' ');
    g_string_append(list, name);
}

static void add_name_and_version(GString *list, const char *name)
{
    cl_name_version entry = {.version = CL_MAKE_VERSION(1, 0, 0)};

    for (size_t at = 0; at < list->len; at += sizeof entry)
        if (strcmp(list->str + at + offsetof(cl_name_version, name), name) == 0)
            return;
    g_strlcpy(entry.name, name, sizeof entry.name);
    g_string_append_len(list, (const char *)&entry, sizeof entry);
}

static cl_int list_extensions(struct subject subject, cl_uint name, bool versions,
                              struct query query)
{
    size_t size = 0;
    cl_int status = ask_driver(subject, name, (struct query){.size = &size});

    if (status != CL_SUCCESS)
        return status;
    g_autofree char *native = g_malloc0(size + 1);
    ask_driver(subject, name, (struct query){size, native, NULL});

    g_autoptr(GString) list = g_string_new_len(native, versions ? (gssize)size : -1);
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (offers(subject, &extensions[i]))
            (versions ? add_name_and_version : add_name)(list, extensions[i].name);
    return answer(query, list->str, versions ? list->len : list->len + 1);
}

static cl_int CL_API_CALL get_platform_info(cl_platform_id platform, cl_platform_info name,
                                            size_t capacity, void *value, size_t *size)
{
    if (name != CL_PLATFORM_EXTENSIONS && name != CL_PLATFORM_EXTENSIONS_WITH_VERSION)
        return next.clGetPlatformInfo(platform, name, capacity, value, size);
    return list_extensions((struct subject){.platform = platform}, name,
                           name != CL_PLATFORM_EXTENSIONS, (struct query){capacity, value, size});
}

static cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info name, size_t capacity,
                                          void *value, size_t *size)
{
    if (!device || (name != CL_DEVICE_EXTENSIONS && name != CL_DEVICE_EXTENSIONS_WITH_VERSION))
        return next.clGetDeviceInfo(device, name, capacity, value, size);
    return list_extensions((struct subject){.device = device}, name, name != CL_DEVICE_EXTENSIONS,
                           (struct query){capacity, value, size});
}

static void *find_entry_point(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(entry_points); i++)
        if (g_strcmp0(entry_points[i].name, name) == 0)
            return entry_points[i].function;
    return NULL;
}

static void *CL_API_CALL get_address_for_platform(cl_platform_id platform, const char *name)
{
    void *function = platform ? find_entry_point(name) : NULL;

    return function ? function : next.clGetExtensionFunctionAddressForPlatform(platform, name);
}

static void *CL_API_CALL get_address(const char *name)
{
    void *function = find_entry_point(name);

    return function ? function : next.clGetExtensionFunctionAddress(name);
}

void extensions_install(cl_icd_dispatch *table)
{
    table->clGetPlatformInfo = get_platform_info;
    table->clGetDeviceInfo = get_device_info;
    table->clGetExtensionFunctionAddressForPlatform = get_address_for_platform;
    table->clGetExtensionFunctionAddress = get_address;
}
