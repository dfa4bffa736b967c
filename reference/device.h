/* What the devices beneath the layer can do. */
#ifndef REFERENCE_DEVICE_H
#define REFERENCE_DEVICE_H

#include "driver.h"

/* The layer is built on OpenCL 1.2 calls, so older devices are left as they are. */
bool device_can_share(cl_device_id device);
bool device_has_images(cl_device_id device);

bool device_platform_is(cl_device_id device, const char *name);

/* Arrays of cl_device_id, empty if the handle is not valid. */
GArray *platform_devices(cl_platform_id platform);
GArray *context_devices(cl_context context);

/* How many of the devices pass the test. */
guint count_devices(const GArray *devices, bool (*test)(cl_device_id));
bool context_has_images(cl_context context);

/* Array of the cl_image_format that the driver beneath lists. */
GArray *native_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                       cl_int *status);
bool formats_contain(const GArray *formats, cl_image_format format);
bool same_format(cl_image_format a, cl_image_format b);

#endif
