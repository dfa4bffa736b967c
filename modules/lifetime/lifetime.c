/* How long shared objects live, and what they leave behind. */
#include "cases.h"

static const struct test_desc tests[] = {
    {
        .name = "references",
        .summary = "Retain and release count as they do for a plain object",
        .rules = "LIFE-01",
        .run = references_run,
    },
    {
        .name = "destructors",
        .summary = "Destructors run once, newest first, and only after the last release",
        .rules = "LIFE-01",
        .cost_ms = 300,
        .run = destructors_run,
    },
    {
        .name = "in_flight",
        .summary = "Commands that are under way keep a released object alive",
        .rules = "LIFE-01",
        .run = in_flight_run,
    },
    {
        .name = "context_first",
        .summary = "Shared objects and their queue outlive the handle of their context",
        .rules = "LIFE-01 LIFE-02",
        .cost_ms = 200,
        .limit_s = 15,
        .run = context_first_run,
    },
    {
        .name = "twins",
        .summary = "Two CL objects of one GL object work in turn, and outlive each other",
        .rules = "LIFE-01",
        .cost_ms = 300,
        .run = twins_run,
    },
    {
        .name = "cl_first",
        .summary = "The GL object is intact once the CL object has gone",
        .rules = "LIFE-02",
        .run = cl_first_run,
    },
    {
        .name = "gl_first",
        .summary = "A CL object can be released after its GL object was deleted",
        .rules = "LIFE-04 LIFE-02",
        .run = gl_first_run,
    },
    {
        .name = "use_after_delete",
        .summary = "Using a CL object whose GL object was deleted does not end the process",
        .rules = "LIFE-04",
        .variants = deleted_kinds,
        .isolation = ISOLATE_PROCESS,
        .cost_ms = 600,
        .run = use_after_delete_run,
    },
    {
        .name = "resize_buffer",
        .summary = "A buffer that is shared again has the size and data of its new store",
        .rules = "BUF-04",
        .run = resize_run,
    },
    {
        .name = "resize",
        .summary = "An image that is shared again has the size and data of its new store",
        .rules = "TEX-10 RB-03",
        .targets = TARGETS_TEXTURE | TARGET_RENDERBUFFER,
        .run = resize_run,
    },
    {
        .name = "buffer_name_reused",
        .summary = "A new buffer under an old name is shared as itself",
        .rules = "BUF-04 LIFE-02",
        .run = name_reused_run,
    },
    {
        .name = "name_reused",
        .summary = "A new image under an old name is shared as itself",
        .rules = "TEX-10 RB-03 LIFE-02",
        .targets = TARGET_2D | TARGET_2D_ARRAY | TARGET_BUFFER | TARGET_RENDERBUFFER,
        .run = name_reused_run,
    },
    {
        .name = "gl_state",
        .summary = "No sharing call changes GL's bindings or settings",
        .rules = "LIFE-06",
        .cost_ms = 200,
        .run = gl_state_run,
    },
    {
        .name = "gl_errors",
        .summary = "No sharing call raises a GL error, or swallows the program's",
        .rules = "LIFE-06",
        .cost_ms = 400,
        .run = gl_errors_run,
    },
    {
        .name = "leak_objects",
        .summary = "Sharing objects over and over does not make the process grow",
        .rules = "LIFE-07",
        .isolation = ISOLATE_PROCESS,
        .cost_ms = 800,
        .run = leak_objects_run,
    },
    {
        .name = "leak_contexts",
        .summary = "Making sharing contexts over and over does not make the process grow",
        .rules = "LIFE-07",
        .isolation = ISOLATE_PROCESS,
        .cost_ms = 1000,
        .run = leak_contexts_run,
    },
};

TEST_MODULE("lifetime", tests);
