/* The two functions through which the OpenCL loader finds the layer. */
#include "driver.h"

#include <string.h>

#define EXPORT __attribute__((visibility("default")))

EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                         void *param_value, size_t *param_value_size_ret)
{
    static const char name[] = "clgltst reference driver";
    struct query query = {param_value_size, param_value, param_value_size_ret};

    switch (param_name) {
    case CL_LAYER_API_VERSION:
        return ANSWER(query, cl_layer_api_version, CL_LAYER_API_VERSION_100);
    case CL_LAYER_NAME:
        return answer(query, name, sizeof name);
    default:
        return CL_INVALID_VALUE;
    }
}

EXPORT cl_int CL_API_CALL clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                      cl_uint *num_entries_ret,
                                      const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch table;
    const cl_uint entries = sizeof table / sizeof(void *);
    bool already_loaded = table.clGetPlatformIDs != NULL;

    if (!target_dispatch || !num_entries_ret || !layer_dispatch_ret || already_loaded)
        return CL_INVALID_VALUE;

    memcpy(&next, target_dispatch, MIN(num_entries, entries) * sizeof(void *));
    table = next;
    acquire_install(&table);
    commands_install(&table);
    context_install(&table);
#ifndef _WIN32
    egl_install(&table);
#endif
    event_install(&table);
    extensions_install(&table);
    fence_install(&table);
    gates_install(&table);
    image_commands_install(&table);
    image_install(&table);
    kernel_install(&table);
    launch_install(&table);
    memory_install(&table);
    program_install(&table);
    queue_install(&table);
    share_install(&table);

    *num_entries_ret = entries;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}
