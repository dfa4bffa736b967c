/* Making GL objects. */
#include "kit/gl_surface.h"

static size_t shrunk(size_t side, int levels)
{
    return MAX(side >> levels, 1);
}

/* Layers do not shrink. */
static struct extent level_size(const struct target *target, struct extent size, int levels)
{
    unsigned shrinking = target->axes - target->layered;

    return (struct extent){shrunk(size.width, levels),
                           shrinking >= 2 ? shrunk(size.height, levels) : size.height,
                           shrinking == 3 ? shrunk(size.depth, levels) : size.depth};
}

static void define_level(const struct surface *surface, GLenum target, int level,
                         struct extent size)
{
    const struct format *format = surface->format;
    GLint internal = (GLint)format->gl_internal;
    GLsizei w = (GLsizei)size.width, h = (GLsizei)size.height, d = (GLsizei)size.depth;

    if (surface->target->axes == 1)
        glTexImage1D(target, level, internal, w, 0, format->gl_format, format->gl_type, NULL);
    else if (surface->target->axes == 2)
        glTexImage2D(target, level, internal, w, h, 0, format->gl_format, format->gl_type, NULL);
    else
        glTexImage3D(target, level, internal, w, h, d, 0, format->gl_format, format->gl_type, NULL);
}

static void define_mutable(const struct surface *surface, const struct surface_desc *desc)
{
    bool cube = desc->target->bit == TARGET_CUBE;
    GLenum first = cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : desc->target->gl_target;

    for (int level = 0; level < desc->levels; level++)
        for (GLenum face = 0; face < (cube ? 6 : 1); face++)
            define_level(surface, first + face, level, level_size(desc->target, desc->size, level));
}

static void define_immutable(const struct surface_desc *desc)
{
    GLenum binding = desc->target->gl_binding, internal = desc->format->gl_internal;
    GLsizei w = (GLsizei)desc->size.width, h = (GLsizei)desc->size.height;

    if (desc->target->axes == 1)
        glTexStorage1D(binding, desc->levels, internal, w);
    else if (desc->target->axes == 2)
        glTexStorage2D(binding, desc->levels, internal, w, h);
    else
        glTexStorage3D(binding, desc->levels, internal, w, h, (GLsizei)desc->size.depth);
}

static void create_texture(struct surface *surface, const struct surface_desc *desc)
{
    GLenum binding = desc->target->gl_binding;

    glGenTextures(1, &surface->name);
    glBindTexture(binding, surface->name);
    /* An integer texture is complete only with nearest filtering. */
    glTexParameteri(binding, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(binding, GL_TEXTURE_MIN_FILTER,
                    desc->levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    if (desc->levels > 1) {
        glTexParameteri(binding, GL_TEXTURE_BASE_LEVEL, desc->base_level);
        glTexParameteri(binding, GL_TEXTURE_MAX_LEVEL, desc->levels - 1);
    }
    if (surface->immutable)
        define_immutable(desc);
    else
        define_mutable(surface, desc);
    glBindTexture(binding, 0);
}

static void create_store(struct surface *surface)
{
    glGenBuffers(1, &surface->buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, surface->buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)texels_bytes(&surface->content), NULL,
                 GL_DYNAMIC_DRAW);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
}

static void create_buffer_texture(struct surface *surface)
{
    create_store(surface);
    glGenTextures(1, &surface->name);
    glBindTexture(GL_TEXTURE_BUFFER, surface->name);
    glTexBuffer(GL_TEXTURE_BUFFER, surface->format->gl_internal, surface->buffer);
    glBindTexture(GL_TEXTURE_BUFFER, 0);
}

static void create_renderbuffer(struct test *t, struct surface *surface)
{
    glGenRenderbuffers(1, &surface->name);
    glBindRenderbuffer(GL_RENDERBUFFER, surface->name);
    glRenderbufferStorage(GL_RENDERBUFFER, surface->format->gl_internal,
                          (GLsizei)surface->size.width, (GLsizei)surface->size.height);
    glBindRenderbuffer(GL_RENDERBUFFER, 0);
    GLenum code = glGetError();

    if (code == GL_INVALID_ENUM || (code == GL_NO_ERROR && !gl_can_render(t, surface)))
        test_skip(t, "GL cannot render to %s", surface->format->name);
    if (code != GL_NO_ERROR)
        test_broken(t, "GL error 0x%04x while making a renderbuffer", code);
}

static void delete_objects(void *object)
{
    struct surface *surface = object;

    if (surface->target->bit == TARGET_RENDERBUFFER)
        glDeleteRenderbuffers(1, &surface->name);
    else if (surface->target != plain_buffer_target())
        glDeleteTextures(1, &surface->name);
    if (surface->buffer)
        glDeleteBuffers(1, &surface->buffer);
}

struct listed_surface {
    struct surface surface;
    struct run *run;
};

static void unlist_surface(void *object)
{
    struct listed_surface *listed = object;

    g_rec_mutex_lock(&listed->run->lock);
    g_ptr_array_remove_fast(listed->run->surfaces, &listed->surface);
    g_rec_mutex_unlock(&listed->run->lock);
    g_free(listed);
}

/* The case lists its surfaces, so that wrong data can be traced to another of them. */
static struct surface *new_surface(struct test *t, struct surface fields)
{
    fields.content = texels_new(t, fields.format, fields.size);
    struct listed_surface *listed =
        g_memdup2(&(struct listed_surface){fields, t->run}, sizeof *listed);

    defer_without_gl(t, unlist_surface, listed);
    g_rec_mutex_lock(&t->run->lock);
    g_ptr_array_add(t->run->surfaces, &listed->surface);
    g_rec_mutex_unlock(&t->run->lock);
    return &listed->surface;
}

static bool can_be_immutable(struct test *t, const struct surface_desc *desc)
{
    if (desc->target->bit & TARGETS_MULTISAMPLE)
        return test_gl_is_es(t) || test_has_gl_extension(t, "GL_ARB_texture_storage_multisample");
    return desc->target->bit & TARGETS_TEXTURE & ~(unsigned)TARGET_BUFFER &&
           !(desc->format->groups & (FORMATS_REV | FORMATS_LEGACY)) &&
           (test_gl_is_es(t) || test_has_gl_extension(t, "GL_ARB_texture_storage"));
}

struct surface *gl_surface(struct test *t, struct surface_desc desc)
{
    const char *reason =
        (desc.even_unlisted ? why_unavailable : why_unshareable)(t, desc.target, desc.format);

    if (reason)
        test_skip(t, "%s", reason);
    desc.levels = MAX(desc.levels, 1);
    struct surface *surface =
        new_surface(t, (struct surface){.target = desc.target,
                                        .format = desc.format,
                                        .size = level_size(desc.target, desc.size, desc.base_level),
                                        .level = desc.base_level,
                                        .base_level = desc.base_level,
                                        .immutable = desc.immutable && can_be_immutable(t, &desc)});

    test_defer(t, delete_objects, surface);
    if (desc.target == plain_buffer_target()) {
        create_store(surface);
        surface->name = surface->buffer;
    } else if (desc.target->bit == TARGET_BUFFER) {
        create_buffer_texture(surface);
    } else if (desc.target->bit == TARGET_RENDERBUFFER) {
        create_renderbuffer(t, surface);
    } else if (desc.target->bit & TARGETS_MULTISAMPLE) {
        gl_create_multisample(t, surface, desc.samples);
    } else {
        create_texture(surface, &desc);
    }
    if (desc.format->groups & FORMATS_OPTIONAL && glGetError() != GL_NO_ERROR)
        test_skip(t, "GL refuses to make such an object of %s", desc.format->name);
    setup_gl(t, "making an object");
    return surface;
}

struct surface *gl_buffer(struct test *t, size_t bytes)
{
    return gl_surface(t, (struct surface_desc){.target = plain_buffer_target(),
                                               .format = format_named("r8ui"),
                                               .size = {bytes, 1, 1}});
}

struct surface *gl_twin(struct test *t, const struct surface *surface)
{
    return gl_surface(t, (struct surface_desc){surface->target, surface->format, surface->size,
                                               .immutable = surface->immutable,
                                               .samples = surface->samples, .even_unlisted = true});
}

struct surface *gl_sibling(struct test *t, const struct surface *surface,
                           const struct target *target, int level)
{
    if (level < surface->level)
        test_broken(t, "the size of a level does not follow from a smaller one");
    return new_surface(
        t, (struct surface){.target = target,
                            .format = surface->format,
                            .size = level_size(target, surface->size, level - surface->level),
                            .level = level,
                            .base_level = surface->base_level,
                            .immutable = surface->immutable,
                            .name = surface->name});
}

struct surface gl_scratch_texture(const struct format *format, struct extent size)
{
    struct surface scratch = {.target = target_named("2d"), .format = format, .size = size};

    create_texture(&scratch, &(struct surface_desc){scratch.target, format, size, .levels = 1});
    return scratch;
}

void gl_scratch_free(struct surface *scratch)
{
    delete_objects(scratch);
}

const char *surface_label(struct test *t, const struct surface *surface)
{
    GString *text = g_string_new(surface->target->name);

    if (surface->target == plain_buffer_target())
        g_string_append_printf(text, " of %zu bytes", surface->size.width);
    else
        g_string_append_printf(text, " %s %zu", surface->format->name, surface->size.width);
    if (surface->target->axes >= 2)
        g_string_append_printf(text, "x%zu", surface->size.height);
    if (surface->target->axes == 3)
        g_string_append_printf(text, "x%zu", surface->size.depth);
    if (surface->samples > 0)
        g_string_append_printf(text, ", %d samples", surface->samples);
    if (surface->level > 0)
        g_string_append_printf(text, " level %d", surface->level);
    if (surface->immutable)
        g_string_append(text, ", immutable");
    if (surface->access)
        g_string_append(text, surface->access == CL_MEM_READ_ONLY    ? ", read-only"
                              : surface->access == CL_MEM_WRITE_ONLY ? ", write-only"
                                                                     : ", read-write");
    return own_text(t, g_string_free(text, FALSE));
}

void surface_new_pattern(struct test *t, struct surface *surface)
{
    settle_checks_of(t, surface);
    surface->previous_pattern = surface->pattern;
    surface->pattern = test_random(t);
    texels_fill_pattern(&surface->content, surface->pattern);
}
