/* Valid property lists, through both calls. */
#include "calls.h"
#include "cases.h"

#include "common/canary.h"

#include <string.h>

const char *const property_orders[] = {"platform_first", "context_first", "display_first",
                                       "with_defaults", NULL};
const char *const device_types[] = {"own", "all", NULL};
const char *const current_contexts[] = {"none", "another", NULL};

static void expect_properties_echoed(struct test *t, cl_context context,
                                     const struct context_properties *given)
{
    size_t expected = (given->length + 1) * sizeof *given->list, size = 0;
    cl_context_properties *echo = guarded_output(t, expected);

    test_rule(t, "CTX-05");
    CHECK_CL(t, clGetContextInfo(context, CL_CONTEXT_PROPERTIES, 0, NULL, &size));
    EXPECT_EQUAL(t, size, expected, "the size of CL_CONTEXT_PROPERTIES");
    CHECK_CL(t, clGetContextInfo(context, CL_CONTEXT_PROPERTIES, expected, echo, NULL));
    expect_canaries(t, echo, expected, "CL_CONTEXT_PROPERTIES");
    for (size_t i = 0; i <= given->length; i++)
        EXPECT(t, echo[i] == given->list[i], "entry %zu of CL_CONTEXT_PROPERTIES differs", i);
}

/* The driver may not rely on the caller's list once the call has returned. */
static cl_int try_with_passing_list(struct test *t, const struct context_properties *properties,
                                    cl_device_type type, cl_context *context)
{
    struct context_properties *passing = test_alloc(t, sizeof *passing);

    *passing = *properties;
    cl_int code = try_context(t, passing, type, context);

    memset(passing, 0, sizeof *passing);
    return code;
}

/* Every window system's property has the default 0, which asks for nothing. */
static void add_defaults(struct context_properties *properties)
{
    static const cl_context_properties names[] = {CL_GLX_DISPLAY_KHR, CL_EGL_DISPLAY_KHR,
                                                  CL_WGL_HDC_KHR, CL_CGL_SHAREGROUP_KHR};

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] != properties->list[SLOT_DISPLAY])
            add_property(properties, names[i], 0);
}

void create_run(struct test *t, void *state)
{
    static const enum property_slot orders[][3] = {
        {SLOT_PLATFORM, SLOT_DISPLAY, SLOT_GL_CONTEXT},
        {SLOT_GL_CONTEXT, SLOT_DISPLAY, SLOT_PLATFORM},
        {SLOT_DISPLAY, SLOT_PLATFORM, SLOT_GL_CONTEXT},
        {SLOT_PLATFORM, SLOT_GL_CONTEXT, SLOT_DISPLAY},
    };
    struct context_properties properties = pick_properties(t, orders[t->variant], 3);
    cl_context context;

    (void)state;
    if (t->variant == COUNT_OF(orders) - 1) {
        /* A driver may take the mere name of a binding that it lacks as a request for it. */
        test_rule_disputed(t, "CTX-01");
        add_defaults(&properties);
    }
    check_cl(t, try_with_passing_list(t, &properties, 0, &context), "clCreateContext");
    test_rule(t, "CTX-01");
    expect_context_shares(t, context, KINDS_BASIC);
    expect_properties_echoed(t, context, &properties);
}

static bool all_can_share(struct test *t, cl_device_type type)
{
    struct device_list of_type = platform_devices(t->platform, type);
    struct device_list able = devices_for_gl(t, CL_DEVICES_FOR_GL_CONTEXT_KHR);

    for (size_t i = 0; i < of_type.count; i++)
        if (of_type.items[i] != t->device && !has_device(&able, of_type.items[i]))
            return false;
    return true;
}

void from_type_run(struct test *t, void *state)
{
    struct context_properties properties = sharing_properties(t->gl, t->platform);
    cl_device_type type = t->variant == 0 ? type_of_device(t) : CL_DEVICE_TYPE_ALL;
    struct device_list devices = {.count = COUNT_OF(devices.items)};
    cl_context context;
    cl_int code = try_with_passing_list(t, &properties, type, &context);

    (void)state;
    if (code != CL_SUCCESS && !all_can_share(t, type)) {
        test_rule(t, "CTX-10");
        EXPECT_CL_CODE(t, code, "clCreateContextFromType", CL_INVALID_OPERATION, BAD_GL_CONTEXT);
        return;
    }
    check_cl(t, code, "clCreateContextFromType");
    CHECK_CL(t, clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices.items, devices.items,
                                 NULL));
    /* The call may choose among several devices. */
    if (platform_devices(t->platform, type).count > 1)
        test_rule_disputed(t, "CTX-02");
    EXPECT(t, has_device(&devices, t->device), "the context lacks the GL context's device");
    test_rule(t, "CTX-02");
    expect_context_shares(t, context, KINDS_BASIC);
    expect_properties_echoed(t, context, &properties);
}

/* A driver that takes the current context for the named one finds none, or the wrong objects. */
void not_current_run(struct test *t, void *state)
{
    struct gl_context *named = gl_context_new(t, (struct gl_context_desc){0});

    (void)state;
    gl_make_current(t, named);
    gl_make_current(t, t->variant == 0 ? NULL : t->gl);
    cl_context context = cl_context_new(t, named);

    expect_context_shares(test_using_gl(t, named), context, KINDS_BASIC);
}
