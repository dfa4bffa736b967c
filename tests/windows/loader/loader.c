/* An OpenCL.dll for tests under Wine, whose own loads no layers. It exports what Khronos's does,
 * and puts the layers of OPENCL_LAYERS on top of Wine's. entry_points.h comes from CL/cl_icd.h. */
#include "loader.h"

#include <windows.h>

enum {
#define ENTRY_POINT(name) SLOT_##name,
#include "entry_points.h"
#undef ENTRY_POINT
    SLOT_COUNT
};

union table {
    cl_icd_dispatch named;
    void *slots[SLOT_COUNT];
};

cl_icd_dispatch wine;
union table top;

/* Each entry point jumps to the top layer, with its arguments as they are. */
#define ENTRY_POINT(name)                                                                          \
    __attribute__((naked)) void jump_##name(void)                                                  \
    {                                                                                              \
        __asm__("jmp *top+%c0(%%rip)" : : "i"(offsetof(cl_icd_dispatch, name)));                   \
    }
#include "entry_points.h"
#undef ENTRY_POINT

static const struct {
    const char *name;
    void (*jump)(void);
} entry_points[] = {
#define ENTRY_POINT(name) {#name, jump_##name},
#include "entry_points.h"
#undef ENTRY_POINT
};

static void *CL_API_CALL find_extension(const char *name)
{
    for (size_t i = 0; i < SLOT_COUNT; i++)
        if (g_strcmp0(name, entry_points[i].name) == 0 && g_str_has_suffix(name, "KHR"))
            return (void *)entry_points[i].jump;
    return NULL;
}

static void *CL_API_CALL find_platform_extension(cl_platform_id platform, const char *name)
{
    return platform ? find_extension(name) : NULL;
}

static cl_int CL_API_CALL refuse(void)
{
    return CL_INVALID_OPERATION;
}

static void CL_API_CALL missing(void)
{
    g_error("Wine's OpenCL has no such function");
}

static void load_wine(void)
{
    HMODULE library = LoadLibraryW(L"C:\\windows\\system32\\opencl.dll");

    for (size_t i = 0; i < SLOT_COUNT; i++) {
        void *function = (void *)GetProcAddress(library, entry_points[i].name);

        top.slots[i] = function ? function : (void *)missing;
    }
    top.slots[SLOT_clGetGLContextInfoKHR] = (void *)refuse;
    top.named.clGetExtensionFunctionAddress = find_extension;
    top.named.clGetExtensionFunctionAddressForPlatform = find_platform_extension;
    wine = top.named;
    fill_gaps(&top.named);
}

static void add_layer(const char *path)
{
    pfn_clInitLayer init = (void *)GetProcAddress(LoadLibraryA(path), "clInitLayer");
    const cl_icd_dispatch *below = g_memdup2(&top, sizeof top), *layer;
    cl_uint count;

    if (!init || init(SLOT_COUNT, below, &count, &layer) != CL_SUCCESS)
        g_error("cannot load the layer %s", path);
    for (size_t i = 0; i < MIN(count, SLOT_COUNT); i++)
        if (((void *const *)layer)[i])
            top.slots[i] = ((void *const *)layer)[i];
}

static void *start(G_GNUC_UNUSED void *unused)
{
    const char *list = g_getenv("OPENCL_LAYERS");
    g_auto(GStrv) paths = g_strsplit(list ? list : "", ";", -1);

    /* First, or their imports may be bound to Wine's DLL, which has the name of this one. */
    for (char **path = paths; *path; path++)
        LoadLibraryA(*path);
    load_wine();
    for (char **path = paths; *path; path++)
        add_layer(*path);
    return NULL;
}

/* Every other call needs something that this one gave. */
cl_int CL_API_CALL clGetPlatformIDs(cl_uint capacity, cl_platform_id *platforms, cl_uint *count)
{
    static GOnce once = G_ONCE_INIT;

    g_once(&once, start, NULL);
    return top.named.clGetPlatformIDs(capacity, platforms, count);
}
