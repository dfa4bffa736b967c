/* The extension lists: sharing is named, its dependencies hold, and the lists agree. */
#include "cases.h"

#include <string.h>

#define SHARING "cl_khr_gl_sharing"

static const struct extension {
    const char *name, *needs;
} extensions[] = {
    {SHARING, NULL},
    {"cl_khr_gl_event", SHARING},
    {"cl_khr_gl_depth_images", SHARING},
    {"cl_khr_gl_msaa_sharing", "cl_khr_gl_depth_images"},
    {"cl_khr_egl_image", NULL},
    {"cl_khr_egl_event", NULL},
};

static bool device_lists(struct test *t, const char *name)
{
    return word_in_list(test_device_text(t, t->device, CL_DEVICE_EXTENSIONS), name);
}

void extension_listed_run(struct test *t, void *state)
{
    (void)state;
    EXPECT(t, device_lists(t, SHARING), "the device shares, but does not list " SHARING);
}

void extension_dependencies_run(struct test *t, void *state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const struct extension *extension = &extensions[i];

        /* A missing cl_khr_gl_sharing is extension_listed's failure alone. */
        if (extension->needs && strcmp(extension->needs, SHARING) != 0)
            EXPECT(t, !device_lists(t, extension->name) || device_lists(t, extension->needs),
                   "the device lists %s without %s", extension->name, extension->needs);
    }
}

static cl_int ask_versions(struct test *t, bool of_platform, size_t capacity, void *list,
                           size_t *size)
{
    if (of_platform)
        return clGetPlatformInfo(t->platform, CL_PLATFORM_EXTENSIONS_WITH_VERSION, capacity, list,
                                 size);
    return clGetDeviceInfo(t->device, CL_DEVICE_EXTENSIONS_WITH_VERSION, capacity, list, size);
}

static void expect_same_with_versions(struct test *t, bool of_platform, const char *names)
{
    size_t size = 0;

    SETUP_CL(t, ask_versions(t, of_platform, 0, NULL, &size));
    cl_name_version *list = test_alloc(t, size);

    SETUP_CL(t, ask_versions(t, of_platform, size, list, NULL));
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        bool versioned = false;

        for (size_t at = 0; at < size / sizeof *list; at++)
            versioned |= strncmp(list[at].name, extensions[i].name, sizeof list->name) == 0;
        EXPECT(t, versioned == word_in_list(names, extensions[i].name),
               "the %s lists %s only %s its version", of_platform ? "platform" : "device",
               extensions[i].name, versioned ? "with" : "without");
    }
}

void extension_lists_run(struct test *t, void *state)
{
    const char *of_platform = test_platform_text(t, t->platform, CL_PLATFORM_EXTENSIONS);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        EXPECT(t,
               !word_in_list(of_platform, extensions[i].name) ||
                   device_lists(t, extensions[i].name),
               "the platform lists %s for all its devices, but the device does not",
               extensions[i].name);
    if (test_cl_version(t) >= 30) {
        expect_same_with_versions(t, true, of_platform);
        expect_same_with_versions(t, false, test_device_text(t, t->device, CL_DEVICE_EXTENSIONS));
    }
}
