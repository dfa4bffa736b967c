/* GL draws from a buffer that a kernel rewrites between draws. Nothing is bound again in between,
 * so whatever GL has cached of the buffer is its own to drop. */
#include "buffer_tests.h"

#include <stdio.h>
#include <string.h>

/* 256 vertices, which 8-bit indices can reach and any uniform block can hold. */
#define SIDE 16
#define VERTICES ((size_t)SIDE * SIDE)
#define VERTEX_BYTES (VERTICES * CANVAS_TEXEL_BYTES)
#define INDICES 40
#define ROUNDS 4

enum source {
    VERTEX,
    INDEX_8,
    INDEX_16,
    INDEX_32,
    UNIFORM,
    INDIRECT,
    UNPACK
};

const char *const draw_names[] = {"vertices", "indices8", "indices16",    "indices32",
                                  "uniforms", "indirect", "pixel_unpack", NULL};

struct scene {
    enum source source;
    struct canvas *canvas;
    struct surface *vertices;
    struct surface *shared; /* the vertices, or what selects among them */
    unsigned char expected[VERTICES][CANVAS_TEXEL_BYTES];
};

/* The layout that glDrawArraysIndirect reads. */
struct draw_command {
    GLuint count, instances, first, reserved;
};

static size_t index_bytes(enum source source)
{
    return source >= INDEX_8 && source <= INDEX_32 ? (size_t)1 << (source - INDEX_8) : 0;
}

void use_points_program(GLuint program, const struct canvas *canvas, GLuint vertices)
{
    canvas_bind(canvas);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "side"), canvas->width);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glVertexAttribIPointer(0, 4, GL_UNSIGNED_INT, 0, NULL);
    glEnableVertexAttribArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

static void bind_scene(struct test *t, const struct scene *scene)
{
    char defines[32] = "";
    GLuint shared = scene->shared->buffer;

    if (scene->source == UNIFORM)
        snprintf(defines, sizeof defines, "UNIFORM_BLOCK=%zu", VERTICES);
    use_points_program(load_gl_program(t, "points.vert", "points.frag", defines), scene->canvas,
                       scene->vertices->buffer);
    if (index_bytes(scene->source))
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shared);
    else if (scene->source == UNIFORM)
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, shared);
    else if (scene->source == INDIRECT)
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, shared);
    else if (scene->source == UNPACK)
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, shared);
    setup_gl(t, "setting up a draw");
}

static void expect_vertex(struct scene *scene, size_t vertex)
{
    memcpy(scene->expected[vertex], scene->vertices->content.data + vertex * CANVAS_TEXEL_BYTES,
           CANVAS_TEXEL_BYTES);
}

/* Each round's indices lie outside the range of the round before, which GL may have remembered. */
static void plan_indices(struct test *t, struct scene *scene, size_t first)
{
    size_t bytes = index_bytes(scene->source);

    for (size_t i = 0; i < INDICES; i++) {
        uint32_t vertex = (uint32_t)(first + test_random_below(t, VERTICES / ROUNDS));

        memcpy(scene->shared->content.data + i * bytes, &vertex, bytes);
        expect_vertex(scene, vertex);
    }
}

/* Sets the shared buffer's model, and the picture that it gives. */
static void plan_round(struct test *t, struct scene *scene, size_t round)
{
    size_t first = round * VERTICES / ROUNDS;

    memset(scene->expected, 0, sizeof scene->expected);
    if (index_bytes(scene->source)) {
        plan_indices(t, scene, first);
    } else if (scene->source == INDIRECT) {
        struct draw_command command = {(GLuint)(INDICES + round), 1, (GLuint)first, 0};

        memcpy(scene->shared->content.data, &command, sizeof command);
        for (size_t i = 0; i < command.count; i++)
            expect_vertex(scene, first + i);
    } else {
        surface_new_pattern(t, scene->shared);
        memcpy(scene->expected, scene->shared->content.data, VERTEX_BYTES);
    }
}

static void draw(struct test *t, const struct scene *scene)
{
    static const GLenum index_types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};

    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    if (index_bytes(scene->source))
        glDrawElements(GL_POINTS, INDICES, index_types[scene->source - INDEX_8], NULL);
    else if (scene->source == INDIRECT)
        glDrawArraysIndirect(GL_POINTS, NULL);
    else if (scene->source == UNPACK)
        canvas_store(scene->canvas, NULL);
    else
        glDrawArrays(GL_POINTS, 0, VERTICES);
    expect_canvas(t, scene->canvas, scene->expected, "a draw");
}

/* If GL cannot draw from a buffer that it filled itself, sharing is not to blame. */
static void draw_unshared(struct test *t, struct scene *scene)
{
    plan_round(t, scene, 0);
    gl_upload(t, scene->shared);
    bind_scene(t, scene);
    test_rule_disputed(t, "BUF-02");
    test_step(t, "before anything is shared");
    draw(t, scene);
}

void draw_run(struct test *t, void *state)
{
    struct scene scene = {.source = (enum source)t->variant};

    (void)state;
    if (scene.source == INDIRECT)
        require_gl_feature(t, "GL_ARB_draw_indirect", 31);
    scene.canvas = canvas_new(t, SIDE, SIDE);
    scene.shared = scene.vertices = filled_buffer(t, VERTEX_BYTES);
    if (index_bytes(scene.source))
        scene.shared = gl_buffer(t, INDICES * index_bytes(scene.source));
    else if (scene.source == INDIRECT)
        scene.shared = gl_buffer(t, sizeof(struct draw_command));
    draw_unshared(t, &scene);
    test_rule(t, "BUF-02");
    set_share(t, (struct object_set){&scene.shared, 1}, CL_MEM_WRITE_ONLY);
    for (size_t round = 1; round < ROUNDS; round++) {
        test_step(t, "draw %zu", round + 1);
        test_rule(t, round == 1 ? "BUF-02" : "SYNC-02");
        plan_round(t, &scene, round);
        hand_to_cl(t, &scene.shared, 1);
        kernel_write(t, scene.shared);
        hand_to_gl(t, &scene.shared, 1);
        draw(t, &scene);
    }
}
