/* Buffers and renderbuffers whose stores cannot be shared. */
#include "cases.h"
#include "probe.h"

#include "common/redefine.h"

static struct request new_object(struct test *t, enum create_call call)
{
    return (struct request){call, t->context, CL_MEM_READ_WRITE, .name = new_gl_name(t, call)};
}

static void refuse_buffer(struct test *t, struct request request, GLsizeiptr size, const char *what)
{
    define_buffer_store(request.name, size);
    test_step(t, "%s", what);
    for (size_t i = 0; i < COUNT_OF(every_access); i++) {
        request.flags = every_access[i];
        EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
    }
}

/* The request for a surface that has been shared before. */
static struct request once_shared(struct test *t, const struct target *target)
{
    struct surface *surface = small_surface(t, target);

    share_surface(t, surface, CL_MEM_READ_WRITE);
    unshare_surface(t, surface);
    return request_for(t, surface);
}

void buffer_store_run(struct test *t, void *state)
{
    (void)state;
    refuse_buffer(t, new_object(t, FROM_BUFFER), -1, "no store");
    refuse_buffer(t, new_object(t, FROM_BUFFER), 0, "a store of size 0");
    refuse_buffer(t, once_shared(t, plain_buffer_target()), 0, "a store that shrank to 0");
    expect_healthy(t, FROM_BUFFER);
}

/* Returns the number of samples that GL gave it. */
static GLint define_renderbuffer(GLuint name, GLenum format, GLsizei samples, const GLsizei *size)
{
    GLint given = 0;

    glBindRenderbuffer(GL_RENDERBUFFER, name);
    if (size)
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size[0], size[1]);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &given);
    glBindRenderbuffer(GL_RENDERBUFFER, 0);
    return given;
}

void renderbuffer_store_run(struct test *t, void *state)
{
    static const GLsizei sizes[][2] = {{0, 0}, {0, 8}, {8, 0}};
    struct request request = new_object(t, FROM_RENDERBUFFER);

    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        const GLsizei *size = sizes[i / 2];
        struct request empty =
            i % 2 ? once_shared(t, target_named("renderbuffer")) : new_object(t, FROM_RENDERBUFFER);

        define_renderbuffer(empty.name, GL_RGBA8, 0, size);
        test_step(t, "%dx%d%s", size[0], size[1], i % 2 ? ", shared before at another size" : "");
        EXPECT_REFUSED(t, empty, CL_INVALID_GL_OBJECT);
    }
    /* Its format is still the initial one, which the table does not list. */
    define_renderbuffer(request.name, GL_NONE, 0, NULL);
    test_step(t, "no storage");
    EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    expect_healthy(t, FROM_RENDERBUFFER);
}

void renderbuffer_multisample_run(struct test *t, void *state)
{
    static const GLenum formats[] = {GL_RGBA8, GL_RGBA16F};
    GLint most = 0;

    (void)state;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    if (most < 2)
        test_skip(t, "GL_MAX_SAMPLES is %d", most);
    for (size_t i = 0; i < (test_gl_is_es(t) ? 1 : COUNT_OF(formats)); i++) {
        for (GLsizei samples = 2; samples <= most; samples *= 2) {
            struct request request = new_object(t, FROM_RENDERBUFFER);
            GLint given =
                define_renderbuffer(request.name, formats[i], samples, (GLsizei[]){16, 8});

            /* A format may allow fewer samples than GL_MAX_SAMPLES. */
            if (glGetError() != GL_NO_ERROR || given < 2)
                continue;
            test_step(t, "format 0x%x, %d samples", formats[i], given);
            for (size_t access = 0; access < COUNT_OF(every_access); access++) {
                request.flags = every_access[access];
                EXPECT_REFUSED(t, request, CL_INVALID_OPERATION);
            }
        }
    }
    expect_healthy(t, FROM_RENDERBUFFER);
}

/* Each makes the surface unfit to share, or fit again. */
static void set_store(const struct surface *surface, bool fit)
{
    struct extent size = fit ? surface->size : (struct extent){0};

    if (surface->target == plain_buffer_target())
        define_buffer_store(surface->name, (GLsizeiptr)size.width);
    else if (surface->target->bit == TARGET_RENDERBUFFER)
        define_renderbuffer(surface->name, GL_RGBA8, 0,
                            (GLsizei[]){(GLsizei)size.width, (GLsizei)size.height});
    else
        define_texture_image((struct image_spec){surface->target, surface->name, .size = size});
}

static void set_samples(const struct surface *surface, bool fit)
{
    define_renderbuffer(surface->name, GL_RGBA8, fit ? 0 : 2,
                        (GLsizei[]){(GLsizei)surface->size.width, (GLsizei)surface->size.height});
}

static void set_completeness(const struct surface *surface, bool fit)
{
    set_texture_filter(surface->target, surface->name, !fit);
    set_texture_parameter(surface->target, surface->name, GL_TEXTURE_MAX_LEVEL, fit ? 0 : 1);
}

/* Whether the first call is refused, and how, is for the other cases to judge. */
static void repair(struct test *t, const char *rule, struct surface *surface,
                   void (*set_fit)(const struct surface *surface, bool fit))
{
    test_rule(t, rule);
    test_step(t, "%s, after it was offered unfit", surface->target->name);
    set_fit(surface, false);
    glFinish();
    if (try_share_surface(t, surface, CL_MEM_READ_WRITE) == CL_SUCCESS)
        unshare_surface(t, surface);
    clear_gl_errors();
    set_fit(surface, true);
    gl_upload_new(t, surface);
    glFinish();
    check_cl(t, try_share_surface(t, surface, CL_MEM_READ_WRITE), sharing_call_name(surface));
    exchange_by_kernels(t, surface);
}

static struct surface *mutable_image(struct test *t, const char *target)
{
    return gl_surface(
        t, (struct surface_desc){target_named(target), format_named("rgba8"), .size = {9, 5, 1}});
}

void repaired_run(struct test *t, void *state)
{
    (void)state;
    repair(t, "BUF-11", gl_buffer(t, 100), set_store);
    if (!test_has_images(t))
        return;
    repair(t, "TEX-24", mutable_image(t, "2d"), set_store);
    repair(t, "TEX-25", mutable_image(t, "2d"), set_completeness);
    repair(t, "RB-09", mutable_image(t, "renderbuffer"), set_samples);
    repair(t, "RB-07", mutable_image(t, "renderbuffer"), set_store);
}
