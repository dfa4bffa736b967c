/* GL work on shared objects that cannot run until the busy work has: it samples that work's result.
 * An upload would not do, since a driver may carry it out at once. */
#include "fence_tests.h"

/* As in late_frame.frag. */
#define FRAME_MULTIPLIER 0x9e3779b1u

static void model_frame(struct surface *surface, uint32_t frame)
{
    uint32_t *words = (void *)surface->content.data;
    size_t count = extent_volume(surface->content.size), texels = extent_volume(surface->size);

    if (format_is_depth(surface->format)) {
        for (uint32_t i = 0; i < count; i++)
            ((float *)words)[i] = (float)((4 * i * FRAME_MULTIPLIER + frame) >> 9) * 0x1p-23f;
        return;
    }
    for (uint32_t i = 0; i < count * format_texel_bytes(surface->format) / sizeof *words; i++)
        words[i] = (surface->samples ? i % (uint32_t)(4 * texels) : i) * FRAME_MULTIPLIER + frame;
}

/* Draws into the bound framebuffer. */
static void draw_frame(struct test *t, const struct race *race, uint32_t frame, size_t first_texel,
                       size_t width)
{
    bool depth = t->format && format_is_depth(t->format);
    GLuint program = load_gl_program(t, "cover.vert", "late_frame.frag", depth ? "DEPTH" : NULL);

    glUseProgram(program);
    glUniform1ui(glGetUniformLocation(program, "frame"), frame);
    glUniform1ui(glGetUniformLocation(program, "first_texel"), (GLuint)first_texel);
    glUniform1ui(glGetUniformLocation(program, "width"), (GLuint)width);
    glBindTexture(GL_TEXTURE_2D, race->busy->canvas->texture);
    /* Only the depth test writes depth. Without a depth buffer it does nothing. */
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    gl_cover_viewport();
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_TEST);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void store_frame(struct test *t, const struct race *race, size_t index)
{
    const struct surface *surface = race->set.surfaces[index];
    uint32_t frame = race->number + (uint32_t)index;
    struct extent size = surface->size;
    size_t layers = surface->target->bit == TARGET_1D_ARRAY ? size.height : size.depth;

    if (surface->buffer) {
        canvas_bind(race->frame);
        draw_frame(t, race, frame, 0, (size_t)race->frame->width);
        canvas_pack(race->frame, surface->buffer);
        return;
    }
    for (size_t layer = 0; layer < layers; layer++) {
        gl_begin_drawing(t, surface, layer);
        draw_frame(t, race, frame, layer * extent_volume(size) / layers, size.width);
    }
    gl_end_drawing(t);
}

static void model_frames(struct test *t, struct race *race)
{
    race->number = (uint32_t)test_random(t);
    for (size_t i = 0; i < race->set.count; i++)
        model_frame(race->set.surfaces[i], race->number + (uint32_t)i);
}

void frames_prepare(struct test *t, struct race *race)
{
    race->busy = busy_gl(t);
    model_frames(t, race);
    for (size_t i = 0; i < race->set.count; i++)
        store_frame(t, race, i);
    glFinish();
    setup_gl(t, "drawing a frame");
}

/* Some drivers make the host wait for a frame that goes into a buffer. Among images, the buffers
 * therefore go before the busy work, which also makes the head of the list an idle object. */
static void store_frames(struct test *t, const struct race *race, bool early)
{
    for (size_t i = 0; i < race->set.count; i++) {
        const struct surface *surface = race->set.surfaces[i];

        if (early == (surface->buffer && race->set.count > 1))
            store_frame(t, race, i);
    }
}

GLsync frames_draw_late(struct test *t, struct race *race)
{
    model_frames(t, race);
    store_frames(t, race, true);
    busy_start(t, race->busy);
    GLsync midway = gl_fence(t);

    store_frames(t, race, false);
    setup_gl(t, "drawing a frame");
    return midway;
}

static void sample_to_frame(struct test *t, const struct race *race, const struct surface *texture)
{
    GLuint program = load_gl_program(t, "cover.vert", "late_frame.frag", "COPY");

    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "source"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, race->busy->canvas->texture);
    gl_cover_viewport();
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, 0);
    glActiveTexture(GL_TEXTURE0);
}

static void copy_to_frame(struct test *t, const struct canvas *frame, const struct surface *surface)
{
    GLint framebuffer = 0;

    gl_begin_drawing(t, surface, 0);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)framebuffer);
    glBindTexture(GL_TEXTURE_2D, frame->texture);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, frame->width, frame->height);
    gl_end_drawing(t);
}

GLsync frames_read_late(struct test *t, struct race *race)
{
    const struct surface *surface = race->set.surfaces[0];

    busy_start(t, race->busy);
    GLsync midway = gl_fence(t);

    /* A copy into the frame has to follow this draw into it. */
    canvas_bind(race->frame);
    draw_frame(t, race, 0, 0, 0);
    if (surface->buffer) {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, surface->buffer);
        canvas_store(race->frame, NULL);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    } else if (surface->target->bit == TARGET_RENDERBUFFER) {
        copy_to_frame(t, race->frame, surface);
    } else {
        sample_to_frame(t, race, surface);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    canvas_unbind();
    setup_gl(t, "copying a frame");
    return midway;
}
