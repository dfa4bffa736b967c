#include "common/canvas.h"

static void delete_canvas(void *object)
{
    struct canvas *canvas = object;

    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteFramebuffers(1, &canvas->framebuffer);
    glDeleteTextures(1, &canvas->texture);
}

struct canvas *canvas_new(struct test *t, size_t width, size_t height)
{
    struct canvas *canvas = test_alloc(t, sizeof *canvas);

    *canvas = (struct canvas){.width = (GLsizei)width, .height = (GLsizei)height};
    test_defer(t, delete_canvas, canvas);
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenFramebuffers(1, &canvas->framebuffer);
    glGenTextures(1, &canvas->texture);
    glBindTexture(GL_TEXTURE_2D, canvas->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, canvas->width, canvas->height, 0, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
    canvas_bind(canvas);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->texture, 0);
    canvas_unbind();
    setup_gl(t, "making a framebuffer");
    return canvas;
}

size_t canvas_bytes(const struct canvas *canvas)
{
    return (size_t)canvas->width * (size_t)canvas->height * CANVAS_TEXEL_BYTES;
}

void canvas_bind(const struct canvas *canvas)
{
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glBindVertexArray(canvas->vertex_array);
    glViewport(0, 0, canvas->width, canvas->height);
}

void canvas_unbind(void)
{
    glBindVertexArray(0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void canvas_store(const struct canvas *canvas, const void *texels)
{
    glBindTexture(GL_TEXTURE_2D, canvas->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, canvas->width, canvas->height, GL_RGBA_INTEGER,
                    GL_UNSIGNED_INT, texels);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void read_pixels(const struct canvas *canvas, void *texels)
{
    glReadPixels(0, 0, canvas->width, canvas->height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
}

void canvas_pack(const struct canvas *canvas, GLuint buffer)
{
    canvas_bind(canvas);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    read_pixels(canvas, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    canvas_unbind();
}

void expect_canvas(struct test *t, const struct canvas *canvas, const void *expected,
                   const char *what)
{
    struct texels model = {format_named("rgba32ui"),
                           {(size_t)canvas->width, (size_t)canvas->height, 1},
                           (unsigned char *)expected};
    void *actual = test_alloc(t, canvas_bytes(canvas));

    read_pixels(canvas, actual);
    setup_gl(t, "drawing and reading back");
    expect_texels(t, actual, &model, what);
    test_release(t, actual);
}
