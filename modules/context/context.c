/* Contexts that share, and finding the devices for them. */
#include "cases.h"

static const struct test_desc tests[] = {
    {
        .name = "extension_listed",
        .summary = "A device that shares lists cl_khr_gl_sharing",
        .rules = "CTX-14",
        .run = extension_listed_run,
    },
    {
        .name = "extension_dependencies",
        .summary = "No extension is listed without the one that it needs",
        .rules = "CTX-14",
        .run = extension_dependencies_run,
    },
    {
        .name = "extension_lists",
        .summary = "The platform's and the device's lists agree, with and without versions",
        .rules = "CTX-14",
        .run = extension_lists_run,
    },
};

TEST_MODULE("context", tests);
