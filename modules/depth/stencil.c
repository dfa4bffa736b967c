/* Kernels cannot reach stencil, so it has to come back as it went. */
#include "stencil.h"

#include "common/raster_tests.h"

#include <string.h>

enum {
    AFTER_READ,
    AFTER_WRITE
};

const char *const stencil_variants[] = {[AFTER_READ] = "read", [AFTER_WRITE] = "write", NULL};

/* Each value is drawn where the stencil equals it. That works in every version of GL, and is how
 * applications use stencil. */
static void paint_layer(struct test *t, const struct surface *surface, size_t layer,
                        const struct surface *canvas)
{
    static const GLfloat cover[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};
    const GLenum colour = GL_COLOR_ATTACHMENT0;
    GLuint program = use_triangle_program(t, canvas->format);

    gl_begin_drawing(t, surface, layer);
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, colour, canvas->name, 0, (GLint)layer);
    glDrawBuffers(1, &colour);
    glUniform3fv(glGetUniformLocation(program, "corners"), 3, cover);
    glEnable(GL_STENCIL_TEST);
    for (GLuint value = 0; value < 256; value++) {
        glStencilFunc(GL_EQUAL, (GLint)value, 0xff);
        glUniform4ui(glGetUniformLocation(program, "words"), value, 0, 0, 0);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glStencilFunc(GL_ALWAYS, 0, ~0u);
    glDisable(GL_STENCIL_TEST);
    gl_end_drawing(t);
}

static struct texels read_stencil(struct test *t, const struct surface *surface)
{
    struct surface *canvas =
        gl_surface(t, (struct surface_desc){target_named("2d_array"), format_named("r8ui"),
                                            surface->size, .even_unlisted = true});

    for (size_t layer = 0; layer < surface->size.depth; layer++)
        paint_layer(t, surface, layer, canvas);
    setup_gl(t, "reading stencil");
    gl_download(t, canvas);
    return canvas->content;
}

static struct texels uploaded_stencil(struct test *t, const struct surface *surface)
{
    struct texels stencil = texels_new(t, format_named("r8ui"), surface->size);

    for (size_t i = 0; i < extent_volume(surface->size); i++)
        stencil.data[i] = surface->content.data[i * format_texel_bytes(surface->format)];
    return stencil;
}

static void check_stencil_kept(struct test *t, cl_mem_flags access)
{
    struct surface *surface = filled_surface(t, nth_shape(target_shapes(t), 0), false);
    struct texels expected = uploaded_stencil(t, surface);

    if (memcmp(read_stencil(t, surface).data, expected.data, texels_bytes(&expected)) != 0)
        test_broken(t, "GL does not keep uploaded stencil, even without sharing");
    share_surface(t, surface, access);
    test_step(t, "%s", surface_label(t, surface));
    hand_to_cl(t, &surface, 1);
    if (t->variant == AFTER_WRITE) {
        surface_new_pattern(t, surface);
        kernel_write(t, surface);
    } else {
        kernel_check(t, surface);
    }
    hand_to_gl(t, &surface, 1);
    gl_check(t, surface);
    settle_checks(t);
    /* Sharing and writing may be optional, but a driver that does both has to do them right. */
    test_rule(t, "DEPTH-06");
    expect_texels(t, read_stencil(t, surface).data, &expected, "the stencil test");
}

void stencil_run(struct test *t, void *state)
{
    bool write = t->variant == AFTER_WRITE;
    const char *rule = (write ? rule_for_writing : rule_for_reading)(t->target, t->format);

    (void)state;
    if (write)
        skip_unless_writable(t);
    test_rule(t, rule);
    check_stencil_kept(t, write ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY);
    test_rule(t, rule);
    if (write)
        check_stencil_kept(t, CL_MEM_READ_WRITE);
}
