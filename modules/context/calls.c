#include "calls.h"

void add_property(struct context_properties *properties, cl_context_properties name,
                  cl_context_properties value)
{
    properties->list[properties->length++] = name;
    properties->list[properties->length++] = value;
}

struct context_properties pick_properties(struct test *t, const enum property_slot *slots,
                                          size_t count)
{
    struct context_properties all = sharing_properties(t->gl, t->platform), picked = {0};

    for (size_t i = 0; i < count; i++)
        add_property(&picked, all.list[slots[i]], all.list[slots[i] + 1]);
    return picked;
}

const char *context_call_name(cl_device_type type)
{
    return type ? "clCreateContextFromType" : "clCreateContext";
}

cl_int try_context(struct test *t, const struct context_properties *properties, cl_device_type type,
                   cl_context *context)
{
    cl_int code = POISON_BYTE;

    *context = type ? clCreateContextFromType(properties->list, type, NULL, NULL, &code)
                    : clCreateContext(properties->list, 1, &t->device, NULL, NULL, &code);
    if ((*context != NULL) != (code == CL_SUCCESS))
        test_fail(t, "%s gives %s with %s", context_call_name(type),
                  *context ? "a context" : "NULL", cl_error_name(code));
    own_context(t, *context);
    return code;
}

clGetGLContextInfoKHR_fn context_info_function(struct test *t)
{
    return (clGetGLContextInfoKHR_fn)test_cl_function(t, "clGetGLContextInfoKHR");
}

cl_int try_devices_for_gl(struct test *t, const struct context_properties *properties,
                          cl_gl_context_info question, struct device_list *devices)
{
    size_t size = POISON_BYTE;

    *devices = (struct device_list){0};
    cl_int code = context_info_function(t)(properties->list, question, sizeof devices->items,
                                           devices->items, &size);

    if (code != CL_SUCCESS)
        return code;
    if (size % sizeof(cl_device_id) != 0 || size > sizeof devices->items)
        test_fail(t, "clGetGLContextInfoKHR gives a size of %zu bytes", size);
    devices->count = size / sizeof(cl_device_id);
    return code;
}

struct device_list devices_for_gl(struct test *t, cl_gl_context_info question)
{
    struct context_properties properties = sharing_properties(t->gl, t->platform);
    struct device_list devices;
    cl_int code = try_devices_for_gl(t, &properties, question, &devices);

    if (code == CL_DEVICE_NOT_FOUND)
        test_rule_narrow(t, "INFO-03");
    check_cl(t, code, "clGetGLContextInfoKHR");
    return devices;
}

struct device_list platform_devices(cl_platform_id platform, cl_device_type type)
{
    struct device_list devices = {0};
    cl_uint count = 0;

    if (clGetDeviceIDs(platform, type, COUNT_OF(devices.items), devices.items, &count) ==
        CL_SUCCESS)
        devices.count = count < COUNT_OF(devices.items) ? count : COUNT_OF(devices.items);
    return devices;
}

bool has_device(const struct device_list *devices, cl_device_id device)
{
    for (size_t i = 0; i < devices->count; i++)
        if (devices->items[i] == device)
            return true;
    return false;
}

cl_device_type type_of_device(struct test *t)
{
    cl_device_type type = 0;

    SETUP_CL(t, clGetDeviceInfo(t->device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    return type & ~(cl_device_type)CL_DEVICE_TYPE_DEFAULT;
}

void expect_context_shares(struct test *t, cl_context context, unsigned kinds)
{
    struct test *view = test_using_context(t, context);
    struct object_set list = small_surfaces(view, kinds);

    /* Only the last release may end the tie to GL. */
    CHECK_CL(t, clRetainContext(context));
    CHECK_CL(t, clReleaseContext(context));
    /* A refusal here is the context's fault, not that of a target or format. */
    for (size_t i = 0; i < list.count; i++)
        check_cl(t, try_share_surface(view, list.surfaces[i], CL_MEM_READ_WRITE),
                 sharing_call_name(list.surfaces[i]));
    set_each(view, list, exchange_by_commands);
}
