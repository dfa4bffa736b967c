/* One GL name for one store after another: a driver must not remember the last. */
#include "cases.h"

#include "common/exchange.h"
#include "common/redefine.h"

/* Larger, smaller, as many texels in another shape, the same again, then other texels. */
static const struct stage {
    struct extent size;
    const char *format;
} stages[] = {{{20, 12, 3}, "rgba8"}, {{67, 35, 5}, "rgba8"}, {{9, 5, 2}, "rgba8"},
              {{5, 9, 2}, "rgba8"},   {{5, 9, 2}, "rgba8"},   {{5, 9, 2}, "rgba32ui"}};

static const struct target *target_of_case(struct test *t)
{
    return t->target ? t->target : plain_buffer_target();
}

static void define_store(const struct surface *surface)
{
    const struct target *target = surface->target;

    if (surface->buffer)
        define_buffer_store(surface->buffer, (GLsizeiptr)texels_bytes(&surface->content));
    if (target->bit == TARGET_BUFFER) {
        glBindTexture(GL_TEXTURE_BUFFER, surface->name);
        glTexBuffer(GL_TEXTURE_BUFFER, surface->format->gl_internal, surface->buffer);
        glBindTexture(GL_TEXTURE_BUFFER, 0);
    } else if (target->bit == TARGET_RENDERBUFFER) {
        glBindRenderbuffer(GL_RENDERBUFFER, surface->name);
        glRenderbufferStorage(GL_RENDERBUFFER, surface->format->gl_internal,
                              (GLsizei)surface->size.width, (GLsizei)surface->size.height);
        glBindRenderbuffer(GL_RENDERBUFFER, 0);
    } else if (!surface->buffer) {
        set_texture_filter(target, surface->name, false);
        define_texture_image(
            (struct image_spec){target, surface->name, surface->size, .format = surface->format});
    }
}

static struct surface *surface_of_stage(struct test *t, const struct stage *stage)
{
    if (!t->target)
        return gl_buffer(t, extent_volume(stage->size));
    return gl_surface(t, (struct surface_desc){t->target, format_named(stage->format),
                                               .size = size_for_target(t->target, stage->size)});
}

static void swap_names(GLuint *a, GLuint *b)
{
    GLuint kept = *a;

    *a = *b;
    *b = kept;
}

/* The two swap their GL objects, so that `heir` describes the old name and `old` deletes the one
 * that the kit made for the heir. */
static void pass_name_on(struct surface *old, struct surface *heir)
{
    swap_names(&old->name, &heir->name);
    swap_names(&old->buffer, &heir->buffer);
}

static void expect_new_size(struct test *t, const struct surface *surface)
{
    const struct target *target = surface->target;
    size_t bytes = 0;

    if (target == plain_buffer_target()) {
        CHECK_CL(t, clGetMemObjectInfo(surface->mem, CL_MEM_SIZE, sizeof bytes, &bytes, NULL));
        EXPECT_EQUAL(t, bytes, surface->size.width, "CL_MEM_SIZE");
        return;
    }
    EXPECT_EQUAL(t, reported_size(t, surface, CL_IMAGE_WIDTH), surface->size.width,
                 "CL_IMAGE_WIDTH");
    if (target->axes - target->layered >= 2)
        EXPECT_EQUAL(t, reported_size(t, surface, CL_IMAGE_HEIGHT), surface->size.height,
                     "CL_IMAGE_HEIGHT");
    EXPECT_EQUAL(t, reported_size(t, surface, CL_IMAGE_ELEMENT_SIZE),
                 format_texel_bytes(surface->format), "CL_IMAGE_ELEMENT_SIZE");
}

static void share_and_use(struct test *t, struct surface *surface)
{
    setup_gl(t, "defining a store");
    gl_upload_new(t, surface);
    glFinish();
    share_surface(t, surface, CL_MEM_READ_WRITE);
    expect_new_size(t, surface);
    exchange_by_kernels(t, surface);
}

static void begin_stage(struct test *t, size_t stage)
{
    const struct target *target = target_of_case(t);

    test_step(t, "store %zu of one name", stage + 1);
    test_rule(t, target == plain_buffer_target()      ? "BUF-04"
                 : target->bit == TARGET_RENDERBUFFER ? "RB-03"
                                                      : "TEX-10");
}

void resize_run(struct test *t, void *state)
{
    /* A buffer texture has its last stage again, over another buffer. */
    size_t last = COUNT_OF(stages) - 1,
           count = last + 1 + (target_of_case(t)->bit == TARGET_BUFFER);
    struct surface *old = NULL;

    (void)state;
    for (size_t i = 0; i < count; i++) {
        struct surface *surface = surface_of_stage(t, &stages[i < last ? i : last]);

        begin_stage(t, i);
        if (old) {
            if (i > last)
                swap_names(&old->name, &surface->name);
            else
                pass_name_on(old, surface);
            define_store(surface);
        }
        share_and_use(t, surface);
        unshare_surface(t, surface);
        old = surface;
    }
}

static void delete_gl_objects(const struct surface *surface)
{
    if (surface->target->bit == TARGET_RENDERBUFFER)
        glDeleteRenderbuffers(1, &surface->name);
    else if (surface->target != plain_buffer_target())
        glDeleteTextures(1, &surface->name);
    glDeleteBuffers(1, &surface->buffer);
}

/* The core profile decides for itself whether a name comes round again. In the compatibility
 * profile and in OpenGL ES, binding any free name makes an object of it. */
static void recreate(struct test *t, struct gl_context *chooser, const struct surface *surface)
{
    delete_gl_objects(surface);
    glFinish();
    gl_make_current(t, chooser);
    if (surface->target->bit == TARGET_RENDERBUFFER && !test_gl_is_es(t)) {
        /* Only the older extension's call takes a name that GL has not handed out. */
        if (!test_has_gl_extension(test_using_gl(t, chooser), "GL_EXT_framebuffer_object"))
            test_skip(t, "GL does not list GL_EXT_framebuffer_object");
        glBindRenderbufferEXT(GL_RENDERBUFFER, surface->name);
    }
    define_store(surface);
    setup_gl(t, "making an object under a chosen name");
    glFinish();
    gl_make_current(t, t->gl);
}

/* Every other time the old CL object is still there, unused, and goes only afterwards. */
void name_reused_run(struct test *t, void *state)
{
    struct gl_context *chooser =
        test_gl_is_es(t) ? t->gl : gl_context_new(t, (struct gl_context_desc){t->gl, true});
    struct surface *old = NULL;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        struct surface *surface = surface_of_stage(t, &stages[i]);

        begin_stage(t, i);
        if (old && i % 2)
            unshare_surface(t, old);
        if (old) {
            pass_name_on(old, surface);
            recreate(t, chooser, surface);
        }
        share_and_use(t, surface);
        if (old && old->mem) {
            test_rule(t, "LIFE-02");
            test_release(t, old->mem);
            exchange_by_kernels(t, surface);
        }
        old = surface;
    }
}
