/* Stores that are large, that end within a texel, or that move. */
#include "stores.h"

#include "common/image_tests.h"
#include "common/redefine.h"

#include <stdio.h>
#include <string.h>

bool has_long_texels(const struct target *target, const struct format *format)
{
    (void)target;
    return format_texel_bytes(format) > 1;
}

bool is_left_out_of_large(const struct target *target, const struct format *format)
{
    return is_last_face_or_other(target, format) && !is_r8_or_rgba8(target, format);
}

/* Each texel size has tiles of its own. The large test has two sizes, and this has the rest. */
void bulk_run(struct test *t, void *state)
{
    char key[64];

    (void)state;
    snprintf(key, sizeof key, "%s_large", t->target->shapes);
    struct surface *image = gl_surface(
        t, (struct surface_desc){t->target, t->format, nth_shape(test_shapes(t, key, t->target), 0),
                                 .immutable = test_random_below(t, 2)});

    glFinish();
    share_surface(t, image, CL_MEM_READ_WRITE);
    gl_upload_new(t, image);
    exchange_by_kernels(t, image);
}

/* GL leaves out the bytes that make no whole texel. */
void ragged_run(struct test *t, void *state)
{
    struct surface *image = filled_surface(t, nth_shape(target_shapes(t), 0), false);
    size_t bytes = texels_bytes(&image->content);
    struct surface store = {plain_buffer_target(), format_named("r8ui"),
                            .size = {bytes + format_texel_bytes(t->format) - 1, 1, 1},
                            .name = image->buffer, .buffer = image->buffer};

    (void)state;
    store.content = texels_new(t, store.format, store.size);
    define_buffer_store(store.name, (GLsizeiptr)store.size.width);
    gl_upload_new(t, &store);
    gl_upload(t, image);
    glFinish();
    share_surface(t, image, CL_MEM_READ_WRITE);
    test_rule(t, "TEX-10");
    EXPECT_EQUAL(t, reported_size(t, image, CL_IMAGE_WIDTH), image->size.width, "CL_IMAGE_WIDTH");
    test_rule(t, "TEX-06");
    exchange_by_kernels(t, image);
    test_step(t, "behind the last texel");
    gl_download(t, image);
    memcpy(store.content.data, image->content.data, bytes);
    gl_check(t, &store);
    settle_checks(t);
}

void migrate_run(struct test *t, void *state)
{
    (void)state;
    skip_unless_writable(t);
    struct surface *image = filled_surface(t, nth_shape(target_shapes(t), 0), false);

    glFinish();
    share_surface(t, image, CL_MEM_READ_WRITE);
    exchange_with_migrations(t, image, "TEX-14");
}
