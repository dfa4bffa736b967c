/* The reported format against the specification's table. The table also guarantees formats that a
 * device need not support, so one that it does not list can at worst give a warning. */
#include "common/image_tests.h"

static void check_mapping(struct test *t, cl_mem_flags access, bool immutable)
{
    const char *unlisted = why_unshareable(t, t->target, t->format);
    struct surface *surface = gl_surface(
        t, (struct surface_desc){
               t->target, t->format, {1, 1, 1}, .immutable = immutable, .even_unlisted = true});

    if (unlisted) {
        test_rule_disputed(t, "FMT-07");
        if (try_share_surface(t, surface, access) != CL_SUCCESS)
            test_skip(t, "%s", unlisted);
    } else {
        share_surface(t, surface, access);
    }
    test_step(t, "%s", surface_label(t, surface));
    cl_image_format reported = reported_format(t, surface);

    EXPECT(t, format_maps_to(t->format, reported), "CL_IMAGE_FORMAT is %s",
           cl_image_format_name(reported));
}

void image_mapping_run(struct test *t, void *state)
{
    (void)state;
    check_mapping(t, CL_MEM_READ_ONLY, false);
    check_mapping(t, CL_MEM_READ_ONLY, true);
    if (why_unwritable(t, t->target, t->format))
        return;
    check_mapping(t, CL_MEM_WRITE_ONLY, true);
    check_mapping(t, CL_MEM_READ_WRITE, false);
}
