/* Property lists that must be refused. */
#include "calls.h"
#include "cases.h"

/* Checks the code that a call gave. */
typedef void judge(struct test *t, cl_int code, const char *call);

enum calls {
    CREATE_CALLS,
    INFO_CALLS
};

static void offer(struct test *t, enum calls calls, const struct context_properties *properties,
                  judge *expect)
{
    struct device_list devices;
    cl_context context;

    for (unsigned i = 0; i < 2 && calls == INFO_CALLS; i++)
        expect(
            t,
            try_devices_for_gl(t, properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR + i, &devices),
            "clGetGLContextInfoKHR");
    for (unsigned i = 0; i < 2 && calls == CREATE_CALLS; i++) {
        cl_device_type type = i ? type_of_device(t) : 0;

        expect(t, try_context(t, properties, type, &context), context_call_name(type));
    }
}

static void is_invalid_operation(struct test *t, cl_int code, const char *call)
{
    EXPECT_CL_CODE(t, code, call, CL_INVALID_OPERATION);
}

/* Without its real display the GL context is not identified either, so both errors apply. */
static void is_bad_binding(struct test *t, cl_int code, const char *call)
{
    EXPECT_CL_CODE(t, code, call, CL_INVALID_OPERATION, BAD_GL_CONTEXT);
}

static void is_invalid_property(struct test *t, cl_int code, const char *call)
{
    EXPECT_CL_CODE(t, code, call, CL_INVALID_PROPERTY);
}

static void is_bad_gl_context(struct test *t, cl_int code, const char *call)
{
    EXPECT_CL_CODE(t, code, call, BAD_GL_CONTEXT);
}

/* The specification has an error for a list that names a GL context wrongly, and does not say
 * whether half a list names one. */
static void is_listed_error(struct test *t, cl_int code, const char *call)
{
    if (code == CL_SUCCESS)
        test_warn(t, "%s accepts a list that identifies no GL context", call);
    else
        EXPECT_CL_CODE(t, code, call, BAD_GL_CONTEXT, CL_INVALID_OPERATION, CL_INVALID_PROPERTY,
                       CL_INVALID_VALUE);
}

/* Stands for a handle that this system cannot make. A driver that looks at it finds zeros. */
static cl_context_properties blank_handle(struct test *t)
{
    return (cl_context_properties)test_alloc(t, 1 << 16);
}

static void offer_unsupported(struct test *t, enum calls calls)
{
    struct context_properties properties = sharing_properties(t->gl, t->platform);
    bool on_windows = properties.list[SLOT_DISPLAY] == CL_WGL_HDC_KHR;

    properties.list[SLOT_DISPLAY] = on_windows ? CL_GLX_DISPLAY_KHR : CL_WGL_HDC_KHR;
    test_step(t, "a %s display", on_windows ? "GLX" : "WGL");
    offer(t, calls, &properties, is_bad_binding);
    properties = pick_properties(t, (enum property_slot[]){SLOT_PLATFORM}, 1);
    add_property(&properties, CL_CGL_SHAREGROUP_KHR, blank_handle(t));
    test_step(t, "a CGL share group");
    offer(t, calls, &properties, is_invalid_operation);
}

/* Offers the valid list with one more property, at its end and at its start. */
static void offer_with(struct test *t, enum calls calls, cl_context_properties name,
                       cl_context_properties value, judge *expect)
{
    struct context_properties last = sharing_properties(t->gl, t->platform);
    struct context_properties first = {.list = {name, value}, .length = 2};

    for (size_t i = 0; i < last.length; i += 2)
        add_property(&first, last.list[i], last.list[i + 1]);
    add_property(&last, name, value);
    test_step(t, "property 0x%x last", (unsigned)name);
    offer(t, calls, &last, expect);
    test_step(t, "property 0x%x first", (unsigned)name);
    offer(t, calls, &first, expect);
}

static void offer_two_displays(struct test *t, enum calls calls)
{
    static const cl_context_properties names[] = {CL_GLX_DISPLAY_KHR, CL_EGL_DISPLAY_KHR,
                                                  CL_WGL_HDC_KHR};
    struct context_properties valid = sharing_properties(t->gl, t->platform);

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] != valid.list[SLOT_DISPLAY])
            offer_with(t, calls, names[i], valid.list[SLOT_DISPLAY + 1], is_invalid_operation);
}

static void offer_cgl_with_context(struct test *t, enum calls calls)
{
    struct context_properties properties =
        pick_properties(t, (enum property_slot[]){SLOT_PLATFORM, SLOT_GL_CONTEXT}, 2);

    add_property(&properties, CL_CGL_SHAREGROUP_KHR, blank_handle(t));
    offer(t, calls, &properties, is_bad_binding);
    offer_with(t, calls, CL_CGL_SHAREGROUP_KHR, blank_handle(t), is_invalid_operation);
}

static void offer_incomplete(struct test *t, enum calls calls)
{
    static const enum property_slot halves[] = {SLOT_GL_CONTEXT, SLOT_DISPLAY};

    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        const char *lacking = halves[i] == SLOT_DISPLAY ? "display" : "GL context";
        struct context_properties properties = sharing_properties(t->gl, t->platform);

        properties.list[halves[i] + 1] = 0;
        test_step(t, "the %s is NULL", lacking);
        offer(t, calls, &properties, is_listed_error);
        properties = pick_properties(t, (enum property_slot[]){SLOT_PLATFORM, halves[1 - i]}, 2);
        test_step(t, "the %s is left out", lacking);
        offer(t, calls, &properties, is_listed_error);
    }
}

struct stale_probe {
    enum calls calls;
    bool offered;
};

static void offer_destroyed(struct test *t, void *notes)
{
    struct stale_probe *probe = notes;

    test_start_cl(t);
    test_start_gl(t);
    struct gl_context *gl = gl_context_new(t, (struct gl_context_desc){0});
    struct context_properties properties = sharing_properties(gl, t->platform);

    test_release(t, gl);
    probe->offered = true;
    offer(t, probe->calls, &properties, is_bad_gl_context);
}

/* GLX, EGL and WGL can each tell that a context is gone, but a driver need not survive asking. */
static void probe_destroyed(struct test *t, enum calls calls)
{
    struct stale_probe probe = {calls, false};

    if (test_survives_apart(t, (struct apart_desc){offer_destroyed, &probe, sizeof probe, 0}))
        return;
    if (!probe.offered)
        test_broken(t, "the process ended while the drivers were starting");
    test_warn(t, "the handle of a destroyed GL context ends the process");
}

#define RUN_AS(name, function, calls)                                                              \
    void name(struct test *t, void *state)                                                         \
    {                                                                                              \
        (void)state;                                                                               \
        function(t, calls);                                                                        \
    }

RUN_AS(unsupported_binding_run, offer_unsupported, CREATE_CALLS)
RUN_AS(two_displays_run, offer_two_displays, CREATE_CALLS)
RUN_AS(cgl_with_context_run, offer_cgl_with_context, CREATE_CALLS)
RUN_AS(incomplete_run, offer_incomplete, CREATE_CALLS)
RUN_AS(info_incomplete_run, offer_incomplete, INFO_CALLS)
RUN_AS(destroyed_run, probe_destroyed, CREATE_CALLS)
RUN_AS(info_destroyed_run, probe_destroyed, INFO_CALLS)

const char *const binding_faults[] = {"unsupported", "two_displays", "cgl_with_context", NULL};

void info_binding_run(struct test *t, void *state)
{
    static void (*const offers[])(struct test *, enum calls) = {
        offer_unsupported, offer_two_displays, offer_cgl_with_context};

    (void)state;
    offers[t->variant](t, INFO_CALLS);
}

void user_sync_run(struct test *t, void *state)
{
    (void)state;
    offer_with(t, CREATE_CALLS, CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE, is_invalid_property);
    offer_with(t, CREATE_CALLS, CL_CONTEXT_INTEROP_USER_SYNC, CL_FALSE, is_invalid_property);
}
