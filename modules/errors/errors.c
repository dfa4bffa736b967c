/* Every error of every entry point, one fault at a time. */
#include "cases.h"
#include "probe.h"

/* One case of a create call. Its state tells the run which call that is. */
#define CREATE_TEST(call, fault, text, rule)                                                       \
    {                                                                                              \
        .name = #call "_" #fault, .summary = (text), .rules = (rule),                              \
        .state_size = sizeof(enum create_call), .open = call##_open, .run = fault##_run            \
    }

#define CREATE_TESTS(call, context_rule, flags_rule, name_rule, valid_rule)                        \
    CREATE_TEST(call, null_context, "A NULL context is refused", context_rule),                    \
        CREATE_TEST(call, plain_context, "A context that does not share is refused",               \
                    context_rule),                                                                 \
        CREATE_TEST(call, access_flags, "Two access flags together are refused", flags_rule),      \
        CREATE_TEST(call, other_flags, "Each flag but the access flags is refused", flags_rule),   \
        CREATE_TEST(call, bad_name, "A name that is no such object is refused", name_rule),        \
        CREATE_TEST(call, null_errcode, "A valid call sets errcode_ret, and works without it",     \
                    valid_rule)

static const struct test_desc tests[] = {
    CREATE_TESTS(buffer, "BUF-08", "BUF-09", "BUF-10", "BUF-03"),
    CREATE_TESTS(texture, "TEX-18", "TEX-19", "TEX-23", "TEX-01"),
    CREATE_TESTS(renderbuffer, "RB-05", "RB-06", "RB-07", "RB-01"),
    {
        .name = "buffer_store",
        .summary = "A buffer with no store, or an empty one, is refused",
        .rules = "BUF-11",
        .run = buffer_store_run,
    },
    {
        .name = "texture_unlisted_target",
        .summary = "A target that the specification does not list is refused",
        .rules = "TEX-20",
        .needs = {.images = true},
        .run = texture_unlisted_target_run,
    },
    {
        .name = "texture_wrong_target",
        .summary = "Each kind of texture is refused under each other target",
        .rules = "TEX-23",
        .needs = {.images = true},
        .run = texture_wrong_target_run,
    },
    {
        .name = "texture_level",
        .summary = "A level outside the texture's range is refused",
        .rules = "TEX-21",
        .variants = level_faults,
        .needs = {.images = true},
        .run = texture_level_run,
    },
    {
        .name = "texture_buffer_level",
        .summary = "A buffer texture is refused at any level but 0",
        .rules = "TEX-22",
        .needs = {.images = true},
        .run = texture_buffer_level_run,
    },
    {
        .name = "texture_undefined",
        .summary = "A level that is not defined, or has no texels, is refused",
        .rules = "TEX-24",
        .needs = {.images = true},
        .run = texture_undefined_run,
    },
    {
        .name = "texture_incomplete",
        .summary = "An incomplete texture is refused",
        .rules = "TEX-25",
        .variants = incomplete_faults,
        .needs = {.images = true},
        .run = texture_incomplete_run,
    },
    {
        .name = "texture_border",
        .summary = "A texture with a border is refused",
        .rules = "TEX-26",
        .needs = {.images = true, .desktop_gl = true},
        .run = texture_border_run,
    },
    {
        .name = "renderbuffer_store",
        .summary = "A renderbuffer with no storage, or no texels, is refused",
        .rules = "RB-07",
        .needs = {.images = true},
        .run = renderbuffer_store_run,
    },
    {
        .name = "repaired",
        .summary = "An object that could not be shared can be, once GL has completed it",
        .rules = "BUF-11 TEX-24 TEX-25 RB-07 RB-09",
        .run = repaired_run,
    },
    {
        .name = "renderbuffer_multisample",
        .summary = "A multisampled renderbuffer is refused",
        .rules = "RB-09",
        .needs = {.images = true},
        .run = renderbuffer_multisample_run,
    },
    {
        .name = "query_null",
        .summary = "The GL queries refuse a NULL object",
        .rules = "QUERY-03",
        .variants = query_calls,
        .run = query_null_run,
    },
    {
        .name = "query_plain",
        .summary = "The GL queries refuse an object that is not shared",
        .rules = "QUERY-04",
        .variants = query_calls,
        .run = query_plain_run,
    },
    {
        .name = "query_not_texture",
        .summary = "clGetGLTextureInfo refuses a buffer and a renderbuffer",
        .rules = "QUERY-08",
        .run = query_not_texture_run,
    },
    {
        .name = "query_unknown",
        .summary = "clGetGLTextureInfo refuses an unknown param_name",
        .rules = "QUERY-09",
        .needs = {.images = true},
        .run = query_unknown_run,
    },
    {
        .name = "query_small_output",
        .summary = "clGetGLTextureInfo refuses an output that is too small",
        .rules = "QUERY-09",
        .needs = {.images = true},
        .run = query_small_output_run,
    },
    {
        .name = "query_no_output",
        .summary = "clGetGLTextureInfo refuses a call with neither output",
        .rules = "QUERY-10",
        .needs = {.images = true},
        .run = query_no_output_run,
    },
    {
        .name = "object_count",
        .summary = "A list of objects and a count that disagree are refused",
        .rules = "ACQ-03",
        .variants = hand_over_calls,
        .run = object_count_run,
    },
    {
        .name = "null_object",
        .summary = "A NULL object is refused wherever it stands in the list",
        .rules = "ACQ-04",
        .variants = hand_over_calls,
        .run = null_object_run,
    },
    {
        .name = "null_queue",
        .summary = "A NULL queue is refused",
        .rules = "ACQ-05",
        .variants = hand_over_calls,
        .run = null_queue_run,
    },
    {
        .name = "plain_queue",
        .summary = "A queue of a context that does not share is refused",
        .rules = "ACQ-06",
        .variants = hand_over_calls,
        .run = plain_queue_run,
    },
    {
        .name = "plain_object",
        .summary = "An object that is not shared is refused wherever it stands in the list",
        .rules = "ACQ-07",
        .variants = hand_over_calls,
        .run = plain_object_run,
    },
    {
        .name = "wait_count",
        .summary = "A wait list and a count that disagree are refused",
        .rules = "ACQ-08",
        .variants = hand_over_calls,
        .run = wait_count_run,
    },
    {
        .name = "null_wait_event",
        .summary = "A NULL event is refused wherever it stands in the wait list",
        .rules = "ACQ-08",
        .variants = hand_over_calls,
        .run = null_wait_event_run,
    },
    {
        .name = "no_event",
        .summary = "A refused call makes no event",
        .rules = "ACQ-12",
        .variants = hand_over_calls,
        .run = no_event_run,
    },
    {
        .name = "fence_context",
        .summary = "No event is made from a fence in a NULL or plain context",
        .rules = "EVENT-08",
        .needs = {.cl_extension = "cl_khr_gl_event"},
        .run = fence_context_run,
    },
    {
        .name = "fence_sync",
        .summary = "No event is made from what is not a sync of the share group",
        .rules = "EVENT-09",
        .needs = {.cl_extension = "cl_khr_gl_event"},
        .run = fence_sync_run,
    },
    {
        .name = "fence_misplaced",
        .summary = "Only an acquire takes a fence's event in its wait list",
        .rules = "EVENT-10",
        .variants = fence_commands,
        .needs = {.cl_extension = "cl_khr_gl_event"},
        .run = fence_misplaced_run,
    },
};

TEST_MODULE("errors", tests);
