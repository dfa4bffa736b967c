/* GL's other ways into and out of a buffer. A driver that tracks changes has to see each. */
#include "buffer_tests.h"

#include <string.h>

#define SIDE 37
#define STORE_BYTES ((size_t)SIDE * SIDE * CANVAS_TEXEL_BYTES)

/* Another buffer, unshared, with what is now the model of this one. */
static struct surface *new_source(struct test *t, struct surface *buffer)
{
    struct surface *source = filled_buffer(t, buffer->size.width);

    settle_checks(t);
    memcpy(buffer->content.data, source->content.data, buffer->size.width);
    return source;
}

void gl_store_by_copy(struct test *t, struct surface *buffer)
{
    glBindBuffer(GL_COPY_READ_BUFFER, new_source(t, buffer)->buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->buffer);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                        (GLsizeiptr)buffer->size.width);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
}

static void *map(struct test *t, const struct surface *buffer, GLbitfield access)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer->buffer);
    void *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)buffer->size.width, access);

    if (!mapped)
        test_fail(t, "glMapBufferRange gives GL error 0x%04x for a released buffer", glGetError());
    return mapped;
}

static void unmap(void)
{
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

static void store_through_map(struct test *t, struct surface *buffer, GLbitfield access)
{
    surface_new_pattern(t, buffer);
    memcpy(map(t, buffer, GL_MAP_WRITE_BIT | access), buffer->content.data, buffer->size.width);
    if (access & GL_MAP_FLUSH_EXPLICIT_BIT)
        glFlushMappedBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)buffer->size.width);
    unmap();
}

static void store_by_map(struct test *t, struct surface *buffer)
{
    store_through_map(t, buffer, 0);
}

static void store_by_flushed_map(struct test *t, struct surface *buffer)
{
    glFinish();
    store_through_map(t, buffer, GL_MAP_FLUSH_EXPLICIT_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
}

static void store_by_clear(struct test *t, struct surface *buffer)
{
    require_gl_feature(t, "GL_ARB_clear_buffer_object", 0);
    surface_new_pattern(t, buffer);
    for (size_t at = CANVAS_TEXEL_BYTES; at < STORE_BYTES; at += CANVAS_TEXEL_BYTES)
        memcpy(buffer->content.data + at, buffer->content.data, CANVAS_TEXEL_BYTES);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->buffer);
    glClearBufferData(GL_ARRAY_BUFFER, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                      buffer->content.data);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

static void store_by_pack(struct test *t, struct surface *buffer)
{
    struct canvas *canvas = canvas_new(t, SIDE, SIDE);

    surface_new_pattern(t, buffer);
    canvas_store(canvas, buffer->content.data);
    canvas_pack(canvas, buffer->buffer);
}

static void store_by_feedback(struct test *t, struct surface *buffer)
{
    /* The define keeps this program, which is linked again, apart from that of the draws. */
    GLuint program = load_gl_program(t, "points.vert", "points.frag", "FEEDBACK");
    GLuint vertices = new_source(t, buffer)->buffer;
    GLint captured = 0;

    glGetProgramiv(program, GL_TRANSFORM_FEEDBACK_VARYINGS, &captured);
    if (captured == 0) {
        glTransformFeedbackVaryings(program, 1, (const char *[]){"value"}, GL_INTERLEAVED_ATTRIBS);
        glLinkProgram(program);
    }
    use_points_program(program, canvas_new(t, SIDE, SIDE), vertices);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer->buffer);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, SIDE * SIDE);
    glEndTransformFeedback();
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    canvas_unbind();
}

const char *const writer_names[] = {"copy",       "map",      "flushed_map", "clear",
                                    "pixel_pack", "feedback", NULL};
static void (*const writers[])(struct test *t, struct surface *buffer) = {
    gl_store_by_copy, store_by_map,  store_by_flushed_map,
    store_by_clear,   store_by_pack, store_by_feedback};

void stored_by_run(struct test *t, void *state)
{
    struct surface *buffer = filled_buffer(t, STORE_BYTES);

    (void)state;
    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        begin_round(t, round, "BUF-01", "SYNC-01");
        writers[t->variant](t, buffer);
        setup_gl(t, "storing into a buffer");
        if (round == 0)
            set_share(t, (struct object_set){&buffer, 1}, CL_MEM_READ_ONLY);
        hand_to_cl(t, &buffer, 1);
        kernel_check(t, buffer);
        hand_to_gl(t, &buffer, 1);
    }
}

static void check_through_map(struct test *t, struct surface *buffer)
{
    void *actual = test_alloc(t, buffer->size.width);

    memcpy(actual, map(t, buffer, GL_MAP_READ_BIT), buffer->size.width);
    unmap();
    expect_bytes(t, actual, buffer->content.data, buffer->size.width, "glMapBufferRange");
    test_release(t, actual);
}

/* A GL driver may keep a copy in host memory for such reads. */
void mapped_read_run(struct test *t, void *state)
{
    (void)state;
    write_rounds(t, sized_buffers(t, "buffer_few"), CL_MEM_WRITE_ONLY, check_through_map);
}
