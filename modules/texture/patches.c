/* A driver that tracks which parts have changed must notice the smallest, frame after frame. */
#include "patches.h"

#include "common/image_tests.h"

static void upload_texel(struct test *t, const struct surface *image, struct position at)
{
    GLenum target = image->target->gl_target, layout = image->format->gl_format;
    GLenum type = image->format->gl_type;
    const void *texel = texel_at(&image->content, at);
    GLint x = (GLint)at.x, y = (GLint)at.y, z = (GLint)at.z;

    glBindTexture(image->target->gl_binding, image->name);
    if (image->target->axes == 1)
        glTexSubImage1D(target, 0, x, 1, layout, type, texel);
    else if (image->target->axes == 2)
        glTexSubImage2D(target, 0, x, y, 1, 1, layout, type, texel);
    else
        glTexSubImage3D(target, 0, x, y, z, 1, 1, 1, layout, type, texel);
    glBindTexture(image->target->gl_binding, 0);
    setup_gl(t, "uploading a texel");
}

void patches_run(struct test *t, void *state)
{
    struct surface *image = filled_surface(t, nth_shape(target_shapes(t), 0), false);
    struct texels fresh = texels_new(t, t->format, image->size);
    size_t texels = extent_volume(image->size);

    (void)state;
    texels_fill_pattern(&fresh, test_random(t));
    glFinish();
    share_surface(t, image, CL_MEM_READ_ONLY);
    for (size_t round = 0; round < test_count(t, "patch_rounds"); round++) {
        /* The two corners come first. */
        size_t index = round < 3 ? round % 2 * (texels - 1) : test_random_below(t, texels);
        struct position at = position_of(image->size, index);

        test_step(t, "round %zu", round + 1);
        test_rule(t, round > 0 ? "SYNC-01" : rule_for_reading(t->target, t->format));
        if (round > 0) {
            texels_copy(&image->content, at, &fresh, (struct region){at, {1, 1, 1}});
            upload_texel(t, image, at);
        }
        hand_to_cl(t, &image, 1);
        kernel_check(t, image);
        hand_to_gl(t, &image, 1);
        settle_checks(t);
    }
}
