/* A driver that copies through the program's GL context must not obey that context's state. */
#include "common/image_tests.h"

static const struct pixel_store {
    GLenum name;
    GLint awkward, usual;
} pixel_stores[] = {
    {GL_PACK_ALIGNMENT, 8, 1},    {GL_UNPACK_ALIGNMENT, 8, 1}, {GL_PACK_ROW_LENGTH, 33, 0},
    {GL_UNPACK_ROW_LENGTH, 5, 0}, {GL_PACK_SKIP_PIXELS, 1, 0}, {GL_UNPACK_SKIP_PIXELS, 2, 0},
    {GL_PACK_SKIP_ROWS, 2, 0},    {GL_UNPACK_SKIP_ROWS, 1, 0},
};

struct scene {
    struct surface *image;
    GLuint pixel_buffer;
};

static void set_state(const struct scene *scene, bool awkward)
{
    const struct surface *image = scene->image;
    GLboolean mask = !awkward;

    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++)
        glPixelStorei(pixel_stores[i].name,
                      awkward ? pixel_stores[i].awkward : pixel_stores[i].usual);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, awkward ? scene->pixel_buffer : 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, awkward ? scene->pixel_buffer : 0);
    (image->target->bit == TARGET_RENDERBUFFER ? glBindRenderbuffer : glBindTexture)(
        image->target->gl_binding, awkward ? image->name : 0);
    glScissor(0, 0, 1, 1);
    (awkward ? glEnable : glDisable)(GL_SCISSOR_TEST);
    (awkward ? glEnable : glDisable)(GL_RASTERIZER_DISCARD);
    glColorMask(mask, mask, mask, mask);
}

static void restore_state(void *scene)
{
    set_state(scene, false);
}

/* These tell GL's samplers how to read the texels, and are no part of them. */
static void set_swizzle(const struct surface *image, GLint red, GLint alpha)
{
    GLenum binding = image->target->gl_binding;

    if (image->target->bit & (TARGET_RENDERBUFFER | TARGET_BUFFER))
        return;
    glBindTexture(binding, image->name);
    glTexParameteri(binding, GL_TEXTURE_SWIZZLE_R, red);
    glTexParameteri(binding, GL_TEXTURE_SWIZZLE_A, alpha);
    glBindTexture(binding, 0);
}

void image_state_run(struct test *t, void *state)
{
    struct scene *scene = test_alloc(t, sizeof *scene);
    struct surface *image = filled_surface(t, nth_shape(target_shapes(t), 0), false);
    bool writable = !why_unwritable(t, t->target, t->format);

    (void)state;
    *scene = (struct scene){image, gl_buffer(t, 16)->name};
    set_swizzle(image, GL_BLUE, GL_ONE);
    test_defer(t, restore_state, scene);
    set_state(scene, true);
    setup_gl(t, "setting state");
    glFinish();
    share_surface(t, image, writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    hand_to_cl(t, &image, 1);
    kernel_check(t, image);
    if (writable) {
        test_rule(t, rule_for_writing(t->target, t->format));
        kernel_write_new(t, image);
    }
    hand_to_gl(t, &image, 1);
    test_release(t, scene);
    settle_checks(t);
    unshare_surface(t, image);
    set_swizzle(image, GL_RED, GL_ALPHA);
    gl_check(t, image);
}
