/* Lists and texts from OpenCL, of any length. A query that fails gives an empty result. */
#ifndef CLGLTST_BINDING_CL_QUERY_H
#define CLGLTST_BINDING_CL_QUERY_H

#include <clgltst/api.h>
#include <glib.h>

GPtrArray *cl_list_platforms(void);
GPtrArray *cl_list_devices(cl_platform_id platform);

/* Of cl_image_format. */
GArray *cl_list_image_formats(cl_context context, cl_mem_object_type type, cl_mem_flags access);

/* The caller frees these. */
char *cl_platform_text(cl_platform_id platform, cl_platform_info name);
char *cl_device_text(cl_device_id device, cl_device_info name);

/* "gpu", "cpu" or "accelerator". */
const char *cl_device_kind(cl_device_id device);

/* The device's extensions, then its platform's. */
char *cl_extensions_of(cl_platform_id platform, cl_device_id device);

#endif
