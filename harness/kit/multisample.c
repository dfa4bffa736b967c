/* Multisample textures. */
#include "kit/gl_surface.h"

static int most_samples(const struct format *format)
{
    GLint most = 0;

    glGetIntegerv(format_is_depth(format)     ? GL_MAX_DEPTH_TEXTURE_SAMPLES
                  : format_is_integer(format) ? GL_MAX_INTEGER_SAMPLES
                                              : GL_MAX_COLOR_TEXTURE_SAMPLES,
                  &most);
    return most;
}

struct sample_counts gl_sample_counts(struct test *t, const struct target *target,
                                      const struct format *format)
{
    const char *reason = why_unavailable(t, target, format);
    struct sample_counts offer = {0};
    GLint falling[COUNT_OF(offer.counts)] = {0};

    if (reason)
        test_skip(t, "%s", reason);
    if (test_gl_is_es(t) || test_gl_version(t) >= 42) {
        glGetInternalformativ(target->gl_target, format->gl_internal, GL_SAMPLES, COUNT_OF(falling),
                              falling);
        /* A format that is not renderable is an error, and leaves the list empty. */
        glGetError();
        for (size_t i = COUNT_OF(falling); i-- > 0;)
            if (falling[i] > 0)
                offer.counts[offer.length++] = falling[i];
    } else {
        for (int count = 2; count <= most_samples(format); count *= 2)
            offer.counts[offer.length++] = count;
    }
    if (offer.length == 0)
        test_skip(t, "GL offers no sample count for %s", format->name);
    return offer;
}

/* Mutable textures have fixed sample locations and immutable ones need not, so both kinds occur. */
static void define_samples(const struct surface *surface, GLsizei samples)
{
    GLenum target = surface->target->gl_target, internal = surface->format->gl_internal;
    GLsizei w = (GLsizei)surface->size.width, h = (GLsizei)surface->size.height;
    GLboolean fixed = !surface->immutable;

    if (surface->target->layered)
        (surface->immutable ? glTexStorage3DMultisample : glTexImage3DMultisample)(
            target, samples, internal, w, h, (GLsizei)surface->size.depth, fixed);
    else
        (surface->immutable ? glTexStorage2DMultisample
                            : glTexImage2DMultisample)(target, samples, internal, w, h, fixed);
}

void gl_create_multisample(struct test *t, struct surface *surface, int samples)
{
    GLenum target = surface->target->gl_target;
    int fewest = gl_sample_counts(t, surface->target, surface->format).counts[0];
    struct extent planes = surface->size;

    /* OpenGL ES has no other kind. */
    surface->immutable |= test_gl_is_es(t);
    glGenTextures(1, &surface->name);
    glBindTexture(target, surface->name);
    define_samples(surface, samples ? samples : fewest);
    glGetTexLevelParameteriv(target, 0, GL_TEXTURE_SAMPLES, &surface->samples);
    glBindTexture(target, 0);
    GLenum code = glGetError();

    if (code == GL_INVALID_ENUM || (code == GL_NO_ERROR && !gl_can_render(t, surface)))
        test_skip(t, "GL cannot render to %s with several samples", surface->format->name);
    if (code != GL_NO_ERROR)
        test_broken(t, "GL error 0x%04x while making a multisample texture", code);
    surface->samples = MAX(surface->samples, 1);
    planes.depth *= (size_t)surface->samples;
    test_release(t, surface->content.data);
    surface->content = texels_new(t, surface->format, planes);
}

void gl_select_sample(int sample)
{
    GLint words = 1;

    glGetIntegerv(GL_MAX_SAMPLE_MASK_WORDS, &words);
    for (int word = 0; word < words; word++)
        glSampleMaski((GLuint)word, sample < 0 ? ~0u : word == sample / 32 ? 1u << sample % 32 : 0);
    (sample < 0 ? glDisable : glEnable)(GL_SAMPLE_MASK);
}
