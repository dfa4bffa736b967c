/* A renderer leaves its target attached, its state set, and its texels compressed. */
#include "common/render_targets.h"

#include <string.h>

struct attachment {
    struct test *t;
    const struct surface *image;
};

/* A driver that copies by drawing must not obey any of this. */
static void stop_fragments(bool stop)
{
    static const GLenum switches[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST};

    for (size_t i = 0; i < COUNT_OF(switches); i++)
        (stop ? glEnable : glDisable)(switches[i]);
    glBlendFunc(stop ? GL_ZERO : GL_ONE, stop ? GL_ONE : GL_ZERO);
    glCullFace(stop ? GL_FRONT_AND_BACK : GL_BACK);
    glDepthFunc(stop ? GL_NEVER : GL_LESS);
    glDepthMask(!stop);
    glStencilFunc(stop ? GL_NEVER : GL_ALWAYS, 0, ~0U);
    glActiveTexture(stop ? GL_TEXTURE3 : GL_TEXTURE0);
}

/* As for a shadow map. It tells GL's samplers how to read the texels, and is no part of them. */
static void set_compare_mode(const struct surface *image, GLint mode)
{
    if (!format_is_depth(image->format) || !(image->target->bit & TARGETS_TEXTURE))
        return;
    glBindTexture(image->target->gl_binding, image->name);
    glTexParameteri(image->target->gl_binding, GL_TEXTURE_COMPARE_MODE, mode);
    glBindTexture(image->target->gl_binding, 0);
}

static void detach(void *object)
{
    const struct attachment *attachment = object;

    stop_fragments(false);
    /* No must rule keeps a driver from changing the binding. */
    gl_begin_drawing(attachment->t, attachment->image, 0);
    gl_end_drawing(attachment->t);
}

static struct attachment *attach(struct test *t, struct surface *image)
{
    struct attachment *attachment = test_alloc(t, sizeof *attachment);

    if (!gl_can_render(t, image))
        test_skip(t, "GL cannot render to %s", t->format->name);
    *attachment = (struct attachment){t, image};
    test_defer(t, detach, attachment);
    gl_begin_drawing(t, image, 0);
    glViewport(0, 0, 1, 1);
    stop_fragments(true);
    setup_gl(t, "setting state");
    return attachment;
}

/* Kernels need not write sRGB, but commands must. */
static void rewrite(struct test *t, struct surface *image)
{
    if (t->format->encoding == ENCODING_SRGB) {
        test_rule(t, "TEX-14");
        surface_new_pattern(t, image);
        cl_overwrite(t, image);
    } else if (image->access != CL_MEM_READ_ONLY && !why_unwritable(t, t->target, t->format)) {
        test_rule(t, rule_for_writing(t->target, t->format));
        kernel_write_new(t, image);
    }
}

void attached_run(struct test *t, void *state)
{
    struct surface *image = filled_surface(t, nth_shape(target_shapes(t), 0), true);

    (void)state;
    set_compare_mode(image, GL_COMPARE_REF_TO_TEXTURE);
    struct attachment *attachment = attach(t, image);

    glFinish();
    share_surface(t, image, widest_access(t));
    hand_to_cl(t, &image, 1);
    kernel_check(t, image);
    rewrite(t, image);
    hand_to_gl(t, &image, 1);
    test_release(t, attachment);
    settle_checks(t);
    unshare_surface(t, image);
    set_compare_mode(image, GL_NONE);
    gl_check(t, image);
}

/* The twin says what GL stores: reading the image itself back would resolve the clear. */
static void clear_to_new_colour(struct test *t, struct surface *image, struct surface *twin)
{
    struct texels first = {t->format, {1, 1, 1}, twin->content.data};

    settle_checks(t);
    texels_fill_pattern(&first, test_random(t));
    memcpy(image->content.data, first.data, texels_bytes(&first));
    gl_clear(t, twin);
    gl_clear(t, image);
    gl_download(t, twin);
    memcpy(image->content.data, twin->content.data, texels_bytes(&twin->content));
}

/* GPUs compress, and clear by a note alone, only from some size on. */
void screen_run(struct test *t, void *state)
{
    struct extent size = nth_shape(test_shapes(t, "screen", t->target), 0);
    struct sample_counts samples = case_sample_counts(t);
    struct surface *image =
        gl_surface(t, (struct surface_desc){t->target, t->format, size,
                                            .samples = samples.counts[samples.length / 2]});
    struct surface *twin = gl_twin(t, image);

    (void)state;
    if (!gl_can_render(t, twin))
        test_skip(t, "GL cannot render to %s", t->format->name);
    share_surface(t, image, CL_MEM_READ_ONLY);
    for (size_t frame = 0; frame < 2; frame++) {
        test_step(t, "after %s", frame == 0 ? "a scene" : "a clear");
        if (frame == 0) {
            draw_scene(t, image, twin, true);
        } else {
            test_rule_narrow(t, "SYNC-01");
            clear_to_new_colour(t, image, twin);
        }
        hand_to_cl(t, &image, 1);
        kernel_check(t, image);
        hand_to_gl(t, &image, 1);
    }
}
