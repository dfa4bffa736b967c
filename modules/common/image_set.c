/* The surfaces that an image test works on. */
#include "common/image_tests.h"

#include <string.h>

struct surface *filled_surface(struct test *t, struct extent size, bool immutable)
{
    struct surface *surface =
        gl_surface(t, (struct surface_desc){t->target, t->format, size, .immutable = immutable});

    gl_upload_new(t, surface);
    return surface;
}

struct shape_list target_shapes(struct test *t)
{
    return test_shapes(t, t->target->shapes, t->target);
}

struct extent nth_shape(struct shape_list shapes, size_t index)
{
    return shapes.sizes[index % shapes.count];
}

int full_chain_length(const struct target *target, struct extent size)
{
    unsigned shrinking = target->axes - target->layered;
    size_t longest = size.width;
    int levels = 1;

    if (shrinking >= 2 && size.height > longest)
        longest = size.height;
    if (shrinking == 3 && size.depth > longest)
        longest = size.depth;
    while (longest >>= 1)
        levels++;
    return levels;
}

bool is_rgba8(const struct format *format)
{
    return format == format_named("rgba8");
}

void skip_unless_writable(struct test *t)
{
    const char *reason = why_unwritable(t, t->target, t->format);

    if (reason)
        test_skip(t, "%s", reason);
}

cl_mem_flags widest_access(struct test *t)
{
    bool restricted =
        t->target->bit & TARGETS_MULTISAMPLE || t->format->groups & FORMATS_DEPTH_STENCIL;

    return restricted ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
}

void image_set_add(struct test *t, struct image_set *set, struct surface *surface)
{
    struct surface **grown = test_alloc(t, (set->count + 1) * sizeof *grown);

    if (set->count > 0)
        memcpy(grown, set->surfaces, set->count * sizeof *grown);
    grown[set->count++] = surface;
    set->surfaces = grown;
}

void image_set_close(struct test *t, void *state)
{
    struct image_set *set = state;

    if (!set->verified)
        return;
    test_rule(t, "LIFE-02");
    for (size_t i = 0; i < set->count; i++)
        unshare_surface(t, set->surfaces[i]);
    for (size_t i = 0; i < set->count; i++) {
        struct surface *surface = set->surfaces[i];

        expect_gl_object_remains(t, surface);
        if (extent_volume(surface->size) <= test_count(t, "rechecked_texels"))
            gl_check(t, surface);
    }
}
