/* Property lists, and the three calls that take one. */
#ifndef CLGLTST_CONTEXT_CALLS_H
#define CLGLTST_CONTEXT_CALLS_H

#include "common/exchange.h"

#define BAD_GL_CONTEXT CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR

/* Where each pair stands in what sharing_properties() gives. */
enum property_slot {
    SLOT_PLATFORM = 0,
    SLOT_GL_CONTEXT = 2,
    SLOT_DISPLAY = 4
};

struct device_list {
    cl_device_id items[64];
    size_t count;
};

void add_property(struct context_properties *properties, cl_context_properties name,
                  cl_context_properties value);

/* The case's own platform, GL context and display, in the order of `slots`. */
struct context_properties pick_properties(struct test *t, const enum property_slot *slots,
                                          size_t count);

/* On the case's device, or on those of `type` unless that is 0. NULL and the code must agree. */
cl_int try_context(struct test *t, const struct context_properties *properties, cl_device_type type,
                   cl_context *context);
const char *context_call_name(cl_device_type type);

/* clGetGLContextInfoKHR of the case's platform. */
clGetGLContextInfoKHR_fn context_info_function(struct test *t);
cl_int try_devices_for_gl(struct test *t, const struct context_properties *properties,
                          cl_gl_context_info question, struct device_list *devices);
struct device_list devices_for_gl(struct test *t, cl_gl_context_info question);

struct device_list platform_devices(cl_platform_id platform, cl_device_type type);
bool has_device(const struct device_list *devices, cl_device_id device);
cl_device_type type_of_device(struct test *t);

/* Data passes both ways through `context`, in new objects of those kinds. */
void expect_context_shares(struct test *t, cl_context context, unsigned kinds);

#endif
