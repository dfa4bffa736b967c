/* GL reads a surface, back or through a shader, into a pixel buffer. */
#include "kit/gl_surface.h"

#include <string.h>

/* A shader writes the texels it samples in rows of this many. Every GL allows the width. */
#define SAMPLED_ROW 2048

static struct block *begin_pack(struct test *t, size_t bytes)
{
    struct block *block = pool_take(t, t->gl->cache->pixel_buffers, bytes);

    glBindBuffer(GL_PIXEL_PACK_BUFFER, block->pixel_buffer);
    return block;
}

static void end_pack(struct test *t)
{
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    setup_gl(t, "reading back");
}

static struct block *read_store(struct test *t, const struct surface *surface, size_t first,
                                size_t count)
{
    size_t texel = format_texel_bytes(surface->format);
    struct block *block = begin_pack(t, count * texel);

    glBindBuffer(GL_COPY_READ_BUFFER, surface->buffer);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_PIXEL_PACK_BUFFER,
                        (GLintptr)(surface->offset + first * texel), 0,
                        (GLsizeiptr)(count * texel));
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    end_pack(t);
    return block;
}

static struct block *read_pixels(struct test *t, const struct surface *surface, struct region band)
{
    const struct format *format = surface->format;
    struct block *block = begin_pack(t, extent_volume(band.size) * format_texel_bytes(format));

    gl_bind_layer(t, GL_READ_FRAMEBUFFER, surface, 0);
    glReadPixels((GLint)band.origin.x, (GLint)band.origin.y, (GLsizei)band.size.width,
                 (GLsizei)band.size.height, format->gl_format, format->gl_type, NULL);
    gl_unbind_layer(GL_READ_FRAMEBUFFER);
    end_pack(t);
    return block;
}

static struct block *read_texture(struct test *t, const struct surface *surface, struct region band)
{
    const struct format *format = surface->format;
    const struct target *target = surface->target;
    GLenum layout = format->gl_format == GL_BGRA ? GL_RGBA : format->gl_format;
    size_t bytes = extent_volume(band.size) * format_texel_bytes(format);
    struct block *block = begin_pack(t, bytes);

    if (extent_volume(band.size) == extent_volume(surface->size)) {
        glBindTexture(target->gl_binding, surface->name);
        glGetTexImage(target->gl_target, surface->level, layout, format->gl_type, NULL);
        glBindTexture(target->gl_binding, 0);
    } else {
        GLint z = gl_first_slice(surface) + (GLint)band.origin.z;

        glGetTextureSubImage(surface->name, surface->level, (GLint)band.origin.x,
                             (GLint)band.origin.y, z, (GLsizei)band.size.width,
                             (GLsizei)band.size.height, (GLsizei)band.size.depth, layout,
                             format->gl_type, (GLsizei)bytes, NULL);
    }
    end_pack(t);
    return block;
}

static const char *sampler_suffix(const struct target *target)
{
    static const struct {
        unsigned bit;
        const char *suffix;
    } suffixes[] = {
        {TARGET_1D, "1D"},         {TARGET_1D_ARRAY, "1DArray"}, {TARGET_2D_ARRAY, "2DArray"},
        {TARGET_3D, "3D"},         {TARGET_RECTANGLE, "2DRect"}, {TARGET_CUBE, "Cube"},
        {TARGET_BUFFER, "Buffer"}, {TARGET_2D_MS, "2DMS"},       {TARGET_2D_MS_ARRAY, "2DMSArray"}};

    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (suffixes[i].bit == target->bit)
            return suffixes[i].suffix;
    return "2D";
}

static GLuint sampling_program(struct test *t, const struct surface *surface)
{
    const char *suffix = sampler_suffix(surface->target);

    return load_gl_program(
        t, "cover.vert", "sample.frag",
        own_text(t, g_strdup_printf("SAMPLER=%ssampler%s SHAPE_%s %s", glsl_prefix(surface->format),
                                    suffix, suffix,
                                    format_is_integer(surface->format) ? "INTEGER" : "")));
}

static struct block *sample_texture(struct test *t, const struct surface *surface, size_t first,
                                    size_t count)
{
    GLuint program = sampling_program(t, surface);
    size_t row = MIN(count, SAMPLED_ROW);
    struct surface output = gl_scratch_texture(format_named("rgba32ui"),
                                               (struct extent){row, (count + row - 1) / row, 1});

    gl_begin_drawing(t, &output, 0);
    glUseProgram(program);
    glUniform3i(glGetUniformLocation(program, "size"), (GLint)surface->size.width,
                (GLint)surface->size.height, (GLint)surface->size.depth * MAX(surface->samples, 1));
    glUniform1i(glGetUniformLocation(program, "samples"), surface->samples);
    glUniform2i(glGetUniformLocation(program, "band"), (GLint)first, (GLint)row);
    glUniform1i(glGetUniformLocation(program, "lod"), surface->level - surface->base_level);
    glUniform1i(glGetUniformLocation(program, "face"),
                (GLint)surface->target->gl_target - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
    glBindTexture(surface->target->gl_binding, surface->name);
    gl_cover_viewport();
    glBindTexture(surface->target->gl_binding, 0);
    gl_end_drawing(t);
    struct block *block = read_pixels(t, &output, (struct region){.size = output.size});

    gl_scratch_free(&output);
    return block;
}

/* Calls `use` for each band of the surface, as its read is started. */
static void start_reads(struct test *t, const struct surface *surface, enum reading reading,
                        void (*use)(struct test *t, struct pending_read read), void *comparison)
{
    bool renderbuffer = surface->target->bit == TARGET_RENDERBUFFER;
    size_t total = extent_volume(surface->content.size);
    /* OpenGL 3.3 reads a texture back only as a whole. */
    bool whole = reading == READING_CODES && !surface->buffer && !renderbuffer &&
                 !test_has_gl_extension(t, "GL_ARB_get_texture_sub_image");
    size_t most = whole ? total : BAND_BYTES / read_texel_bytes(surface->format, reading);
    struct surface copy = *surface;

    if (renderbuffer && reading != READING_CODES) {
        copy = gl_scratch_texture(surface->format, surface->size);
        gl_blit(t, &copy, (struct position){0}, surface);
    }
    for (size_t first = 0, count; first < total; first += count) {
        struct region band =
            band_after((struct region){.size = surface->content.size}, first, most);

        count = extent_volume(band.size);
        struct pending_read read = {.comparison = comparison, .first = first, .count = count};

        if (reading != READING_CODES)
            read.block = sample_texture(t, &copy, first, read.count);
        else if (surface->buffer)
            read.block = read_store(t, surface, first, read.count);
        else
            read.block =
                renderbuffer ? read_pixels(t, surface, band) : read_texture(t, surface, band);
        use(t, read);
    }
    if (copy.target != surface->target)
        gl_scratch_free(&copy);
}

static const void *map_read(struct test *t, const struct pending_read *read)
{
    const struct comparison *comparison = read->comparison;
    size_t bytes =
        read->count * read_texel_bytes(comparison->expected->format, comparison->reading);

    glBindBuffer(GL_PIXEL_PACK_BUFFER, read->block->pixel_buffer);
    const void *data =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);

    if (!data)
        test_broken(t, "GL error 0x%04x while mapping a pixel buffer", glGetError());
    return data;
}

static void unmap_read(void)
{
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

static void deliver(struct pending_read *read)
{
    struct gl_context *before = gl_context_current();

    gl_make_current(&read->t, read->t.gl);
    compare_span(&read->t, read->comparison, map_read(&read->t, read), read->first, read->count);
    unmap_read();
    gl_make_current(&read->t, before);
}

static void compare_later(struct test *t, struct pending_read read)
{
    read.deliver = deliver;
    add_pending_read(t, read);
}

static void adopt_now(struct test *t, struct pending_read read)
{
    const struct texels *model = read.comparison->expected;
    size_t texel = format_texel_bytes(model->format);
    const void *data = map_read(t, &read);

    if (read.comparison->reading == READING_CODES)
        memcpy(model->data + read.first * texel, data, read.count * texel);
    else
        texels_encode(model->format, data, read.count, model->data + read.first * texel);
    unmap_read();
    pool_return(read.block, NULL);
}

/* OpenGL ES reads few formats back as they are stored. Samples cannot be read back at all, and
 * stencil is not in the model. */
static enum reading direct_reading(struct test *t, const struct surface *surface)
{
    if (surface->samples || surface->format->groups & FORMATS_DEPTH_STENCIL)
        return READING_SHADER_VALUES;
    return test_gl_is_es(t) && !surface->buffer ? READING_SHADER_VALUES : READING_CODES;
}

void gl_check(struct test *t, struct surface *surface)
{
    enum reading reading = direct_reading(t, surface);

    start_reads(t, surface, reading, compare_later,
                begin_comparison(t, surface, reading, "a GL read"));
}

void gl_check_sampled(struct test *t, struct surface *surface)
{
    start_reads(t, surface, READING_SHADER_VALUES, compare_later,
                begin_comparison(t, surface, READING_SHADER_VALUES, "a shader's sampling"));
}

union value *gl_read_values(struct test *t, const struct surface *surface)
{
    struct texels words = texels_new(t, format_named("rgba32ui"), surface->content.size);
    struct comparison model = {.expected = &words, .reading = READING_SHADER_VALUES};

    start_reads(t, surface, model.reading, adopt_now, &model);
    return (union value *)(void *)words.data;
}

void gl_download(struct test *t, struct surface *surface)
{
    struct comparison model = {.expected = &surface->content,
                               .reading = direct_reading(t, surface)};

    settle_checks_of(t, surface);
    start_reads(t, surface, model.reading, adopt_now, &model);
}
