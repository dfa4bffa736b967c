/* GL stores a surface's model: by upload, draw or clear. */
#include "kit/codes.h"
#include "kit/gl_surface.h"
#include "kit/parallel.h"

const char *glsl_prefix(const struct format *format)
{
    return format->encoding == ENCODING_SINT ? "i" : format->encoding == ENCODING_UINT ? "u" : "";
}

GLint gl_first_slice(const struct surface *surface)
{
    const struct target *target = surface->target;

    return target->bit == TARGET_CUBE ? (GLint)target->gl_target - GL_TEXTURE_CUBE_MAP_POSITIVE_X
                                      : 0;
}

static void send_region(const struct surface *surface, struct region region, const void *data)
{
    const struct target *target = surface->target;
    GLenum layout = surface->format->gl_format, type = surface->format->gl_type;
    GLint x = (GLint)region.origin.x, y = (GLint)region.origin.y, z = (GLint)region.origin.z;
    GLsizei w = (GLsizei)region.size.width, h = (GLsizei)region.size.height;

    glBindTexture(target->gl_binding, surface->name);
    if (target->axes == 1)
        glTexSubImage1D(target->gl_target, surface->level, x, w, layout, type, data);
    else if (target->axes == 2)
        glTexSubImage2D(target->gl_target, surface->level, x, y, w, h, layout, type, data);
    else
        glTexSubImage3D(target->gl_target, surface->level, x, y, z, w, h,
                        (GLsizei)region.size.depth, layout, type, data);
    glBindTexture(target->gl_binding, 0);
}

void gl_send_texels(const struct surface *surface, const void *data)
{
    send_region(surface, (struct region){.size = surface->size}, data);
}

/* Once shared, a texture lives on the GPU, and pinned memory is several times the faster way
 * there. */
static void send_through_pixel_buffers(struct test *t, const struct surface *surface)
{
    size_t texel = format_texel_bytes(surface->format);

    for (size_t done = 0, count; done < extent_volume(surface->size); done += count) {
        struct region band =
            band_after((struct region){.size = surface->size}, done, BAND_BYTES / texel);

        count = extent_volume(band.size);
        struct block *block = pool_take(t, t->gl->cache->upload_buffers, count * texel);

        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, block->pixel_buffer);
        void *mapped = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, (GLsizeiptr)(count * texel),
                                        GL_MAP_WRITE_BIT);

        if (!mapped)
            test_broken(t, "GL error 0x%04x while mapping a pixel buffer", glGetError());
        copy_in_parallel(mapped, texel_at(&surface->content, band.origin), count * texel);
        glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
        send_region(surface, band, NULL);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        pool_return_busy(block);
    }
}

static void send_unconverted(struct test *t, const struct surface *surface,
                             const struct texels *content)
{
    if (surface->mem && texels_bytes(content) > LARGE_SURFACE_BYTES)
        send_through_pixel_buffers(t, surface);
    else
        gl_send_texels(surface, content->data);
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

static GLenum attachment_point(const struct format *format)
{
    if (format->groups & FORMATS_DEPTH_STENCIL)
        return GL_DEPTH_STENCIL_ATTACHMENT;
    return format_is_depth(format) ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
}

void gl_bind_layer(struct test *t, GLenum framebuffer, const struct surface *surface, size_t layer)
{
    const struct gl_cache *cache = t->gl->cache;
    const struct target *target = surface->target;
    GLenum point = attachment_point(surface->format);
    GLenum colour = format_is_depth(surface->format) ? GL_NONE : point;

    glBindFramebuffer(framebuffer, framebuffer == GL_READ_FRAMEBUFFER ? cache->read_framebuffer
                                                                      : cache->draw_framebuffer);
    /* Before OpenGL 4.1, a framebuffer is incomplete if it names a colour buffer that it lacks. */
    if (framebuffer == GL_READ_FRAMEBUFFER)
        glReadBuffer(colour);
    else
        glDrawBuffers(1, &colour);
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
    glFramebufferRenderbuffer(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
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

void gl_blit(struct test *t, const struct surface *to, struct position at,
             const struct surface *from)
{
    GLint x = (GLint)at.x, y = (GLint)at.y;
    GLint w = (GLint)from->size.width, h = (GLint)from->size.height;

    gl_bind_layer(t, GL_READ_FRAMEBUFFER, from, 0);
    gl_bind_layer(t, GL_DRAW_FRAMEBUFFER, to, 0);
    /* A buffer that the framebuffers lack is passed over. */
    glBlitFramebuffer(0, 0, w, h, x, y, x + w, y + h,
                      format_is_depth(from->format) ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT
                                                    : GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    gl_unbind_layer(GL_DRAW_FRAMEBUFFER);
    gl_unbind_layer(GL_READ_FRAMEBUFFER);
}

/* GL takes a second word for each texel, with the stencil in its lowest byte. */
static void send_float_depth_and_stencil(struct test *t, const struct surface *to,
                                         const struct texels *content)
{
    size_t count = extent_volume(content->size);
    uint32_t *pairs = test_alloc_undefined(t, 2 * count * sizeof *pairs);

    for (size_t i = 0; i < count; i++)
        pairs[2 * i] = pairs[2 * i + 1] = code_at(content->format, content->data, i);
    gl_send_texels(to, pairs);
    test_release(t, pairs);
}

static void send_model(struct test *t, const struct surface *to, struct texels *content)
{
    if (content->format->gl_internal == GL_DEPTH32F_STENCIL8) {
        send_float_depth_and_stencil(t, to, content);
    } else if (content->format->gl_format == GL_BGRA) {
        texels_swap_red_blue(content);
        send_unconverted(t, to, content);
        texels_swap_red_blue(content);
    } else {
        send_unconverted(t, to, content);
    }
}

/* Through a texture, band by band: a whole one would be yet another copy of a large image. */
static void send_to_renderbuffer(struct test *t, const struct surface *surface)
{
    size_t most = BAND_BYTES / format_texel_bytes(surface->format);

    for (size_t done = 0; done < extent_volume(surface->size);) {
        struct region band = band_after((struct region){.size = surface->size}, done, most);
        struct texels part = {surface->format, band.size, texel_at(&surface->content, band.origin)};
        struct surface scratch = gl_scratch_texture(surface->format, band.size);

        /* GL keeps the band before until it has drawn it. */
        if (done > 0)
            glFinish();
        send_model(t, &scratch, &part);
        gl_blit(t, surface, band.origin, &scratch);
        gl_scratch_free(&scratch);
        done += extent_volume(band.size);
    }
}

/* How GL rounds what it draws is outside OpenCL's rules, so a twin says what is stored.
 * Integers need none. */
static void draw_samples(struct test *t, struct surface *surface)
{
    struct surface *twin = gl_twin(t, surface);
    size_t bytes = texels_bytes(&surface->content);

    memcpy(twin->content.data, surface->content.data, bytes);
    gl_draw(t, twin);
    gl_draw(t, surface);
    gl_download(t, twin);
    memcpy(surface->content.data, twin->content.data, bytes);
    test_release(t, twin);
}

void gl_upload(struct test *t, struct surface *surface)
{
    struct texels *content = &surface->content;

    if (surface->samples) {
        (format_is_integer(surface->format) ? gl_draw : draw_samples)(t, surface);
    } else if (surface->buffer) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, surface->buffer);
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)surface->offset,
                        (GLsizeiptr)texels_bytes(content), content->data);
        glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    } else if (surface->target->bit == TARGET_RENDERBUFFER) {
        send_to_renderbuffer(t, surface);
    } else {
        send_model(t, surface, content);
    }
    setup_gl(t, "uploading");
}

void gl_upload_new(struct test *t, struct surface *surface)
{
    surface_new_pattern(t, surface);
    gl_upload(t, surface);
}

/* Small textures are uploaded all the same, since a cleared one may be stored in another way. */
static bool can_clear_in_place(struct test *t, const struct surface *surface)
{
    return texels_bytes(&surface->content) > LARGE_SURFACE_BYTES && !surface->buffer &&
           surface->target->bit & TARGETS_TEXTURE && surface->format->groups & FORMATS_COLOR &&
           test_has_gl_extension(t, "GL_ARB_clear_texture");
}

static void clear_in_place(struct test *t, const struct surface *surface)
{
    glClearTexSubImage(surface->name, surface->level, 0, 0, gl_first_slice(surface),
                       (GLsizei)surface->size.width, (GLsizei)surface->size.height,
                       (GLsizei)surface->size.depth, surface->format->gl_format,
                       surface->format->gl_type, surface->content.data);
    setup_gl(t, "clearing");
}

void gl_poison(struct test *t, struct surface *surface)
{
    settle_checks_of(t, surface);
    set_in_parallel(surface->content.data, POISON_BYTE, texels_bytes(&surface->content));
    if (can_clear_in_place(t, surface))
        clear_in_place(t, surface);
    else
        gl_upload(t, surface);
}

static GLuint drawing_program(struct test *t, const struct format *format)
{
    const char *kind = format_is_depth(format)     ? "DEPTH"
                       : format_is_integer(format) ? "INTEGER"
                                                   : "";

    return load_gl_program(
        t, "cover.vert", "draw.frag",
        own_text(t, g_strdup_printf("OUTPUT=%svec4 %s", glsl_prefix(format), kind)));
}

void gl_draw(struct test *t, struct surface *surface)
{
    GLuint program = drawing_program(t, surface->format);
    size_t samples = (size_t)MAX(surface->samples, 1);
    struct extent size = layer_size(surface);
    size_t count = extent_volume(size);
    union value *values = test_alloc_undefined(t, 4 * count * sizeof *values);
    struct surface source = gl_scratch_texture(format_named("rgba32ui"), size);

    /* Only the depth test writes depth. Without a depth buffer it does nothing. */
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    for (size_t plane = 0; plane < layer_count(surface) * samples; plane++) {
        texels_decode(surface->format,
                      surface->content.data + plane * count * format_texel_bytes(surface->format),
                      count, values);
        gl_send_texels(&source, values);
        gl_begin_drawing(t, surface, plane / samples);
        if (surface->samples)
            gl_select_sample((int)(plane % samples));
        glUseProgram(program);
        glBindTexture(GL_TEXTURE_2D, source.name);
        gl_cover_viewport();
    }
    if (surface->samples)
        gl_select_sample(-1);
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_TEST);
    gl_end_drawing(t);
    gl_scratch_free(&source);
    test_release(t, values);
    setup_gl(t, "drawing");
}

void gl_clear(struct test *t, struct surface *surface)
{
    union value colour[4];

    settle_checks_of(t, surface);
    texels_fill(&surface->content, (struct region){.size = surface->content.size},
                surface->content.data);
    texels_decode(surface->format, surface->content.data, 1, colour);
    for (size_t layer = 0; layer < layer_count(surface); layer++) {
        gl_begin_drawing(t, surface, layer);
        if (format_is_depth(surface->format))
            glClearBufferfi(GL_DEPTH_STENCIL, 0, colour[0].f, surface->content.data[0]);
        else if (surface->format->encoding == ENCODING_SINT)
            glClearBufferiv(GL_COLOR, 0, &colour[0].i);
        else if (surface->format->encoding == ENCODING_UINT)
            glClearBufferuiv(GL_COLOR, 0, &colour[0].u);
        else
            glClearBufferfv(GL_COLOR, 0, &colour[0].f);
    }
    gl_end_drawing(t);
    setup_gl(t, "clearing");
}
