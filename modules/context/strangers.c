/* Other devices, window systems and platforms than the run's: a refusal, or right data. */
#include "calls.h"
#include "cases.h"

#include <stdio.h>

/* Another vendor's hang must not become this case's Timeout. Passing it only gives Warn. */
#define FOREIGN_SECONDS 15

const char *const window_systems[] = {WINSYS_NAMES, NULL};

static bool refused(struct test *t, cl_int code, const char *call)
{
    EXPECT_CL_CODE(t, code, call, CL_SUCCESS, CL_INVALID_OPERATION, BAD_GL_CONTEXT);
    return code != CL_SUCCESS;
}

/* The case on another device, of which only buffers are asked. */
static void offer_to_device(struct test *t, cl_platform_id platform, cl_device_id device)
{
    struct context_properties properties = sharing_properties(t->gl, platform);
    uint64_t mark = test_mark(t);
    struct test view = *t;
    cl_context context;

    view.platform = platform;
    view.device = device;
    test_step(t, "%s", test_device_text(t, device, CL_DEVICE_NAME));
    if (!refused(t, try_context(&view, &properties, 0, &context), "clCreateContext"))
        expect_context_shares(&view, context, KIND_PLAIN_BUFFER);
    test_unwind(t, mark);
}

/* A device that cannot share must be noticed wherever it stands in the list. */
static void offer_to_both(struct test *t, cl_device_id other)
{
    const cl_device_id devices[] = {t->device, other};
    uint64_t mark = test_mark(t);
    cl_int code = CL_SUCCESS;
    cl_context context =
        own_context(t, clCreateContext(sharing_properties(t->gl, t->platform).list,
                                       COUNT_OF(devices), devices, NULL, NULL, &code));

    for (size_t i = 0; i < COUNT_OF(devices) && !refused(t, code, "clCreateContext"); i++) {
        struct test view = *t;

        view.device = devices[i];
        expect_context_shares(&view, context, KIND_PLAIN_BUFFER);
    }
    test_unwind(t, mark);
}

void other_devices_run(struct test *t, void *state)
{
    struct device_list devices = platform_devices(t->platform, CL_DEVICE_TYPE_ALL);

    (void)state;
    if (devices.count < 2)
        test_skip(t, "the platform lists no other device");
    for (size_t i = 0; i < devices.count; i++) {
        if (devices.items[i] != t->device) {
            offer_to_device(t, t->platform, devices.items[i]);
            offer_to_both(t, devices.items[i]);
        }
    }
}

struct display_probe {
    unsigned display, count;
    bool offered, ever_offered;
    char reason[200];
};

/* Leaves the reason in the notes if there is no such GL context. */
static bool open_display(struct test *t, struct display_probe *probe)
{
    const char *winsys = window_systems[t->variant];
    const char *reason = test_count_displays(t, winsys, &probe->count);

    if (!reason)
        reason = test_start_gl_on(t, winsys, probe->display);
    if (reason)
        snprintf(probe->reason, sizeof probe->reason, "%s", reason);
    return !reason;
}

static void offer_display(struct test *t, void *notes)
{
    struct display_probe *probe = notes;
    struct device_list devices;
    cl_context context;

    if (!open_display(t, probe))
        return;
    probe->offered = probe->ever_offered = true;
    test_step(t, "%s", glGetString(GL_RENDERER));
    test_start_cl(t);
    struct context_properties properties = sharing_properties(t->gl, t->platform);
    cl_int code = try_devices_for_gl(t, &properties, CL_DEVICES_FOR_GL_CONTEXT_KHR, &devices);

    test_rule(t, code == CL_SUCCESS || code == CL_DEVICE_NOT_FOUND ? "INFO-03" : "INFO-05");
    refused(t, code, "clGetGLContextInfoKHR");
    test_rule(t, "CTX-07");
    if (refused(t, try_context(t, &properties, 0, &context), "clCreateContext"))
        return;
    test_rule(t, "CTX-01");
    test_start_sharing(t);
    expect_context_shares(t, context, KINDS_BASIC);
}

/* Each GL device gets a process, since it may be another vendor's and fail to start. */
void window_system_run(struct test *t, void *state)
{
    struct display_probe probe = {.count = 1, .reason = "GL ends the process as it starts"};

    (void)state;
    for (; probe.display < probe.count; probe.display++) {
        probe.offered = false;
        if (!test_survives_apart(t, (struct apart_desc){offer_display, &probe, sizeof probe, 0}) &&
            probe.offered)
            test_fail(t, "a valid context of GL device %u ends the process", probe.display);
    }
    if (!probe.ever_offered)
        test_skip(t, "%s", probe.reason);
}

struct platform_probe {
    cl_uint next;
    bool offered;
    char inside[100]; /* the platform that is being called, if it is a foreign one */
};

static bool lists_sharing(struct test *t, cl_device_id device)
{
    return word_in_list(test_device_text(t, device, CL_DEVICE_EXTENSIONS), "cl_khr_gl_sharing");
}

/* One that does not list the extension owes nothing, and may abort when it is asked. */
static void offer_to_platform(struct test *t, void *notes)
{
    struct platform_probe *probe = notes;
    struct device_list devices = platform_devices(t->platform, CL_DEVICE_TYPE_ALL), named;
    struct context_properties properties = sharing_properties(t->gl, t->platform);

    for (size_t i = 0; i < devices.count; i++) {
        if (!lists_sharing(t, devices.items[i]))
            continue;
        probe->offered = true;
        test_step(t, "another platform, %s", probe->inside);
        refused(t, try_devices_for_gl(t, &properties, CL_DEVICES_FOR_GL_CONTEXT_KHR, &named),
                "clGetGLContextInfoKHR");
        offer_to_device(t, t->platform, devices.items[i]);
    }
}

static void offer_to_platforms(struct test *t, void *notes)
{
    struct platform_probe *probe = notes;
    cl_platform_id platforms[32];
    cl_uint count = 0;

    test_start_cl(t);
    test_start_gl(t);
    SETUP_CL(t, clGetPlatformIDs(COUNT_OF(platforms), platforms, &count));
    while (probe->next < count && probe->next < COUNT_OF(platforms)) {
        struct test view = *t;

        view.platform = platforms[probe->next++];
        if (view.platform == t->platform)
            continue;
        snprintf(probe->inside, sizeof probe->inside, "\"%s\"",
                 test_platform_text(t, view.platform, CL_PLATFORM_NAME));
        test_attempt(&view, offer_to_platform, probe);
    }
}

void foreign_platforms_run(struct test *t, void *state)
{
    struct platform_probe probe = {0};

    (void)state;
    while (!test_survives_apart(
        t, (struct apart_desc){offer_to_platforms, &probe, sizeof probe, FOREIGN_SECONDS})) {
        if (!*probe.inside) {
            test_warn(t, "the drivers did not start in time to ask the other platforms");
            return;
        }
        test_warn(t, "another platform, %s, ends the process or hangs", probe.inside);
        *probe.inside = '\0';
    }
    if (!probe.offered)
        test_skip(t, "no other platform lists cl_khr_gl_sharing");
}
