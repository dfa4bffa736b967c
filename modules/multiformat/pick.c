/* Choosing objects for the tests that mix formats. */
#include "multiformat.h"

static bool is_renderable(struct test *t, const struct format *format)
{
    struct surface *probe =
        gl_surface(t, (struct surface_desc){target_named("2d"), format, .size = {1, 1, 1}});
    bool renderable = gl_can_render(t, probe);

    test_release(t, probe);
    return renderable;
}

struct surface *shared_if_possible(struct test *t, const struct target *target,
                                   const struct format *format, struct extent size,
                                   cl_mem_flags access)
{
    if ((access == CL_MEM_READ_ONLY ? why_unshareable : why_unwritable)(t, target, format) ||
        (target->bit == TARGET_RENDERBUFFER && !is_renderable(t, format)))
        return NULL;
    struct surface *surface = gl_surface(
        t, (struct surface_desc){target, format, size, .immutable = test_random_below(t, 2)});

    gl_upload_new(t, surface);
    /* The mapping test reports a refusal or a wrong format; here either would hide the rest. */
    if (try_share_surface(t, surface, access) != CL_SUCCESS)
        return NULL;
    cl_image_format reported = {0};

    CHECK_CL(t, clGetImageInfo(surface->mem, CL_IMAGE_FORMAT, sizeof reported, &reported, NULL));
    return format_maps_to(format, reported) ? surface : NULL;
}

void skip_unless_room(struct test *t, const struct target *target, size_t objects)
{
    size_t texels = extent_volume(nth_shape(test_shapes(t, "mixed", target), 0));
    size_t megabytes = test_count(t, "object_megabytes");

    /* An estimate: their formats differ, and some take only a part of the size. */
    if (texels * sizeof(union value) > (megabytes << 20) / objects)
        test_skip(t, "%zu objects of this size need more than the profile's object_megabytes, %zu",
                  objects, megabytes);
}

struct extent mixed_size(struct test *t, const struct target *target)
{
    struct extent most = nth_shape(test_shapes(t, "mixed", target_named("3d")), 0);
    struct extent size = test_random_region(t, most).size;

    if (target->axes < 3)
        size.depth = 1;
    if (target->axes < 2)
        size.height = 1;
    if (target->bit == TARGET_CUBE)
        size.width = size.height;
    return size;
}

cl_int value_kind(const struct format *format)
{
    return !format_is_integer(format) ? 0 : format->encoding == ENCODING_SINT ? 1 : 2;
}
