/* cl_khr_egl_image and cl_khr_egl_event. */
#include "egl_tests.h"

#define ON_IMAGES .needs = {.cl_extension = "cl_khr_egl_image", .egl = true, .images = true}
#define ON_SYNCS .needs = {.cl_extension = "cl_khr_egl_event", .egl = true}, .open = sync_open
#define SOURCES                                                                                    \
    .targets = TARGET_2D | TARGET_CUBE | TARGET_RENDERBUFFER, .formats = FORMATS_SIZED,            \
    .spans = every_format_as_2d

static const char *const directions[] = {"acquire", "release", NULL};

static bool every_format_as_2d(const struct target *target, const struct format *format)
{
    return target->bit == TARGET_2D || format == format_named("rgba8");
}

static bool not_legacy(const struct target *target, const struct format *format)
{
    (void)target;
    return !(format->groups & (FORMATS_LEGACY | FORMATS_COMPRESSED));
}

static const struct test_desc tests[] = {
    {"read", "Kernels read an EGL image, round after round", "EGL-01", SOURCES, ON_IMAGES,
     .run = read_run},
    {"large", "Kernels read an EGL image that is large enough to be tiled", "EGL-01",
     .targets = TARGET_2D, .formats = FORMATS_TYPICAL, .spans = is_r8_or_rgba8, ON_IMAGES,
     .run = large_run},
    {"transfer", "Commands read, map and copy a box of an EGL image", "EGL-01",
     .targets = TARGET_2D, .formats = FORMATS_TYPICAL, ON_IMAGES, .run = transfer_run},
    {"write", "If the driver takes an EGL image for writing, GL reads what kernels wrote",
     "EGL-01 EGL-03", SOURCES, ON_IMAGES, .run = write_run},
    {"flags", "The required flags and an empty property list work", "EGL-02", ON_IMAGES,
     .run = flags_run},
    {"lifetime", "The OpenCL image outlives the EGL image and its source", "EGL-12", ON_IMAGES,
     .run = lifetime_run},

    {"bad_context", "A NULL context is refused", "EGL-04", ON_IMAGES, .run = bad_context_run},
    {"bad_value", "Bad properties, displays and flags are refused", "EGL-05", ON_IMAGES,
     .run = bad_value_run},
    {"bad_image", "EGL_NO_IMAGE is refused", "EGL-06", ON_IMAGES, .run = bad_image_run},
    {"unusable", "An image of an odd format is taken, or refused with the right code", "EGL-07",
     .formats = FORMATS_OPTIONAL, .spans = not_legacy, ON_IMAGES, .run = unusable_image_run},
    {"no_images", "A device without images refuses EGL images", "EGL-08",
     .needs = {.cl_extension = "cl_khr_egl_image", .egl = true}, .run = no_images_run},
    {"bad_list", "Faulty lists and queues are refused", "EGL-09", directions, ON_IMAGES,
     .run = bad_list_run},
    {"foreign", "Objects that are not this context's EGL images are refused", "EGL-10", directions,
     ON_IMAGES, .run = foreign_object_run},

    {"held", "The command waits for its wait list", "EGL-09", directions, ON_IMAGES,
     .run = held_run},
    {"event_type", "The command's event has its type", "EGL-11", directions, ON_IMAGES,
     .run = event_type_run},
    {"other_queue", "An image that one queue acquired is usable on another", "EGL-09", ON_IMAGES,
     .run = other_queue_run},

    {"sync_wait", "The command waits for an EGL fence", "EGL-14", directions, ON_SYNCS,
     .cost_ms = 200, .run = sync_wait_run},
    {"sync_event", "A fence's event has its type and status, and holds the fence", "EGL-15",
     ON_SYNCS, .run = sync_event_run},
    {"bad_sync", "A NULL context and EGL_NO_SYNC are refused", "EGL-16", ON_SYNCS,
     .run = bad_sync_run},
    {"misplaced_sync", "Other commands refuse a fence's event", "EGL-17", ON_SYNCS,
     .run = misplaced_sync_run},
};

TEST_MODULE("egl", tests);
