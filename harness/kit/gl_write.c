/* GL stores a surface's model: by upload, draw or clear. */
#include "kit/gl_surface.h"

#include <string.h>

const char *glsl_prefix(const struct format *format)
{
    return format->encoding == ENCODING_SINT ? "i" : format->encoding == ENCODING_UINT ? "u" : "";
}

void gl_send_texels(const struct surface *surface, const void *data)
{
    const struct target *target = surface->target;
    GLenum layout = surface->format->gl_format, type = surface->format->gl_type;
    GLsizei w = (GLsizei)surface->size.width, h = (GLsizei)surface->size.height;

    glBindTexture(target->gl_binding, surface->name);
    if (target->axes == 1)
        glTexSubImage1D(target->gl_target, surface->level, 0, w, layout, type, data);
    else if (target->axes == 2)
        glTexSubImage2D(target->gl_target, surface->level, 0, 0, w, h, layout, type, data);
    else
        glTexSubImage3D(target->gl_target, surface->level, 0, 0, 0, w, h,
                        (GLsizei)surface->size.depth, layout, type, data);
    glBindTexture(target->gl_binding, 0);
}

/* A framebuffer takes one layer of an array, or one slice of a volume. */
static size_t layer_count(const struct surface *surface)
{
    return surface->target->bit == TARGET_1D_ARRAY ? surface->size.height : surface->size.depth;
}

static struct extent layer_size(const struct surface *surface)
{
    return (struct extent){surface->size.width,
                           surface->target->bit == TARGET_1D_ARRAY ? 1 : surface->size.height, 1};
}

void gl_bind_layer(struct test *t, GLenum framebuffer, const struct surface *surface, size_t layer)
{
    const struct gl_cache *cache = t->gl->cache;
    const struct target *target = surface->target;
    GLenum point = GL_COLOR_ATTACHMENT0;

    glBindFramebuffer(framebuffer, framebuffer == GL_READ_FRAMEBUFFER ? cache->read_framebuffer
                                                                      : cache->draw_framebuffer);
    if (target->bit == TARGET_RENDERBUFFER)
        glFramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, surface->name);
    else if (target->layered || target->bit == TARGET_3D)
        glFramebufferTextureLayer(framebuffer, point, surface->name, surface->level, (GLint)layer);
    else if (target->bit == TARGET_1D)
        glFramebufferTexture1D(framebuffer, point, GL_TEXTURE_1D, surface->name, surface->level);
    else
        glFramebufferTexture2D(framebuffer, point, target->gl_target, surface->name,
                               surface->level);
}

/* An attachment would keep the object alive after the case has deleted it. */
void gl_unbind_layer(GLenum framebuffer)
{
    glFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    glBindFramebuffer(framebuffer, 0);
}

void gl_begin_drawing(struct test *t, const struct surface *surface, size_t layer)
{
    struct extent size = layer_size(surface);

    gl_bind_layer(t, GL_DRAW_FRAMEBUFFER, surface, layer);
    glViewport(0, 0, (GLsizei)size.width, (GLsizei)size.height);
    glBindVertexArray(t->gl->cache->vertex_array);
    if (surface->format->encoding == ENCODING_SRGB && !test_gl_is_es(t))
        glEnable(GL_FRAMEBUFFER_SRGB);
}

void gl_end_drawing(struct test *t)
{
    if (!test_gl_is_es(t))
        glDisable(GL_FRAMEBUFFER_SRGB);
    glBindVertexArray(0);
    glUseProgram(0);
    gl_unbind_layer(GL_DRAW_FRAMEBUFFER);
}

void gl_cover_viewport(void)
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

bool gl_can_render(struct test *t, const struct surface *surface)
{
    if (surface->buffer)
        return false;
    gl_bind_layer(t, GL_DRAW_FRAMEBUFFER, surface, 0);
    GLenum status = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);

    gl_unbind_layer(GL_DRAW_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE;
}

void gl_blit(struct test *t, const struct surface *to, const struct surface *from)
{
    GLint w = (GLint)from->size.width, h = (GLint)from->size.height;

    gl_bind_layer(t, GL_READ_FRAMEBUFFER, from, 0);
    gl_bind_layer(t, GL_DRAW_FRAMEBUFFER, to, 0);
    glBlitFramebuffer(0, 0, w, h, 0, 0, w, h, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl_unbind_layer(GL_DRAW_FRAMEBUFFER);
    gl_unbind_layer(GL_READ_FRAMEBUFFER);
}

void gl_upload(struct test *t, struct surface *surface)
{
    struct texels *content = &surface->content;

    if (surface->buffer) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, surface->buffer);
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)surface->offset,
                        (GLsizeiptr)texels_bytes(content), content->data);
        glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    } else if (surface->target->bit == TARGET_RENDERBUFFER) {
        struct surface scratch = gl_scratch_texture(surface->format, surface->size);

        gl_send_texels(&scratch, content->data);
        gl_blit(t, surface, &scratch);
        gl_scratch_free(&scratch);
    } else if (surface->format->gl_format == GL_BGRA) {
        texels_swap_red_blue(content);
        gl_send_texels(surface, content->data);
        texels_swap_red_blue(content);
    } else {
        gl_send_texels(surface, content->data);
    }
    setup_gl(t, "uploading");
}

void gl_upload_new(struct test *t, struct surface *surface)
{
    surface_new_pattern(t, surface);
    gl_upload(t, surface);
}

void gl_poison(struct test *t, struct surface *surface)
{
    settle_checks_of(t, surface);
    memset(surface->content.data, POISON_BYTE, texels_bytes(&surface->content));
    gl_upload(t, surface);
}

void gl_draw(struct test *t, struct surface *surface)
{
    const char *defines =
        own_text(t, g_strdup_printf("OUTPUT=%svec4 %s", glsl_prefix(surface->format),
                                    format_is_integer(surface->format) ? "INTEGER" : ""));
    GLuint program = load_gl_program(t, "cover.vert", "draw.frag", defines);
    struct extent size = layer_size(surface);
    size_t count = extent_volume(size);
    union value *values = test_alloc_undefined(t, 4 * count * sizeof *values);
    struct surface source = gl_scratch_texture(format_named("rgba32ui"), size);

    for (size_t layer = 0; layer < layer_count(surface); layer++) {
        texels_decode(surface->format,
                      surface->content.data + layer * count * format_texel_bytes(surface->format),
                      count, values);
        gl_send_texels(&source, values);
        gl_begin_drawing(t, surface, layer);
        glUseProgram(program);
        glBindTexture(GL_TEXTURE_2D, source.name);
        gl_cover_viewport();
    }
    gl_end_drawing(t);
    gl_scratch_free(&source);
    test_release(t, values);
    setup_gl(t, "drawing");
}

void gl_clear(struct test *t, struct surface *surface)
{
    union value colour[4];

    settle_checks_of(t, surface);
    texels_fill(&surface->content, (struct region){.size = surface->size}, surface->content.data);
    texels_decode(surface->format, surface->content.data, 1, colour);
    for (size_t layer = 0; layer < layer_count(surface); layer++) {
        gl_begin_drawing(t, surface, layer);
        if (surface->format->encoding == ENCODING_SINT)
            glClearBufferiv(GL_COLOR, 0, &colour[0].i);
        else if (surface->format->encoding == ENCODING_UINT)
            glClearBufferuiv(GL_COLOR, 0, &colour[0].u);
        else
            glClearBufferfv(GL_COLOR, 0, &colour[0].f);
    }
    gl_end_drawing(t);
    setup_gl(t, "clearing");
}
