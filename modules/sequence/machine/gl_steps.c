/* What GL does to an object. Each step binds it afresh, as a change of context requires. */
#include "machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLED_ROW 1024

static bool has_store(const struct object *object)
{
    return object->facts->kind == KIND_BUFFER || object->facts->kind == KIND_BUFFER_TEXTURE;
}

/* Cube faces other than the object's own get the same texels. */
static void define_texture(const struct object *object)
{
    const struct kind_info *kind = &kind_infos[object->facts->kind];
    const struct layout_info *layout = &layout_infos[object->facts->layout];
    const GLsizei *size = (const GLsizei *)object->facts->whole.size;
    GLint internal = (GLint)layout->internal;
    bool is_cube = object->facts->kind == KIND_CUBE_FACE;

    glTexParameteri(kind->binding, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(kind->binding, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (kind->limit[2] > 1)
        glTexImage3D(kind->target, 0, internal, size[0], size[1], size[2], 0, layout->format,
                     layout->type, object->model);
    else if (kind->limit[1] == 1)
        glTexImage1D(kind->target, 0, internal, size[0], 0, layout->format, layout->type,
                     object->model);
    else
        for (GLenum face = 0; face < (is_cube ? 6 : 1); face++)
            glTexImage2D(is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : kind->target, 0,
                         internal, size[0], size[1], 0, layout->format, layout->type,
                         object->model);
}

void do_resize(struct machine *m, const struct action *a)
{
    struct object *object = a->to;
    unsigned kind = object->facts->kind;
    GLenum internal = layout_infos[object->facts->layout].internal;
    size_t bytes = packed_bytes(object, &a->box);

    await_release(m);
    free(object->model);
    object->model = malloc(bytes);
    if (!object->model)
        abort();
    object->rule = kind_infos[kind].rule;
    model_write(object, &a->box, a->step->data, false);
    if (has_store(object)) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, object->store);
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, object->model, GL_DYNAMIC_DRAW);
    }
    if (kind == KIND_RENDERBUFFER) {
        glBindRenderbuffer(GL_RENDERBUFFER, object->name);
        glRenderbufferStorage(GL_RENDERBUFFER, internal, (GLsizei)a->box.size[0],
                              (GLsizei)a->box.size[1]);
        glBindRenderbuffer(GL_RENDERBUFFER, 0);
        do_draw(m, a);
    } else if (kind != KIND_BUFFER) {
        glBindTexture(kind_infos[kind].binding, object->name);
        if (kind == KIND_BUFFER_TEXTURE)
            glTexBuffer(GL_TEXTURE_BUFFER, internal, object->store);
        else
            define_texture(object);
        glBindTexture(kind_infos[kind].binding, 0);
    }
}

void do_create(struct machine *m, const struct action *a)
{
    if (has_store(a->to))
        glGenBuffers(1, &a->to->store);
    if (a->step->kind == KIND_RENDERBUFFER)
        glGenRenderbuffers(1, &a->to->name);
    else if (a->step->kind != KIND_BUFFER)
        glGenTextures(1, &a->to->name);
    do_resize(m, a);
}

void delete_gl_names(struct object *object)
{
    if (object->facts->kind == KIND_RENDERBUFFER)
        glDeleteRenderbuffers(1, &object->name);
    else
        glDeleteTextures(1, &object->name);
    glDeleteBuffers(1, &object->store);
    free(object->model);
    *object = (struct object){.facts = object->facts};
}

void do_delete(struct machine *m, const struct action *a)
{
    await_release(m);
    delete_gl_names(a->to);
}

static GLintptr store_offset(const struct action *a)
{
    return (GLintptr)(a->box.at[0] * layout_bytes(a->to->facts->layout));
}

void do_upload(struct machine *m, const struct action *a)
{
    const struct kind_info *kind = &kind_infos[a->to->facts->kind];
    const struct layout_info *layout = &layout_infos[a->to->facts->layout];
    const GLint *at = (const GLint *)a->box.at, *size = (const GLint *)a->box.size;
    const void *texels = model_packed(m, a->to, &a->box);

    if (has_store(a->to)) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, a->to->store);
        glBufferSubData(GL_COPY_WRITE_BUFFER, store_offset(a),
                        (GLsizeiptr)packed_bytes(a->to, &a->box), texels);
        return;
    }
    glBindTexture(kind->binding, a->to->name);
    if (kind->limit[2] > 1)
        glTexSubImage3D(kind->target, 0, at[0], at[1], at[2], size[0], size[1], size[2],
                        layout->format, layout->type, texels);
    else if (kind->limit[1] > 1)
        glTexSubImage2D(kind->target, 0, at[0], at[1], size[0], size[1], layout->format,
                        layout->type, texels);
    else
        glTexSubImage1D(kind->target, 0, at[0], size[0], layout->format, layout->type, texels);
    glBindTexture(kind->binding, 0);
}

static void map_store(struct machine *m, const struct action *a, GLbitfield access, void *packed)
{
    size_t bytes = packed_bytes(a->to, &a->box);

    glBindBuffer(GL_COPY_WRITE_BUFFER, a->to->store);
    void *mapped =
        glMapBufferRange(GL_COPY_WRITE_BUFFER, store_offset(a), (GLsizeiptr)bytes, access);

    if (!mapped)
        machine_fail(m, "glMapBufferRange gives NULL", "");
    if (access & GL_MAP_WRITE_BIT)
        memcpy(mapped, packed, bytes);
    else
        memcpy(packed, mapped, bytes);
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
}

void do_gl_map(struct machine *m, const struct action *a)
{
    map_store(m, a, GL_MAP_WRITE_BIT | (a->step->data % 2 ? GL_MAP_INVALIDATE_RANGE_BIT : 0),
              model_packed(m, a->to, &a->box));
}

/* The action's box as a rectangle in each of a run of layers. */
struct slices {
    GLint x, y, width, height, first, count;
    size_t words; /* of each */
};

static struct slices slices_of(const struct action *a)
{
    const GLint *at = (const GLint *)a->box.at, *size = (const GLint *)a->box.size;
    size_t row = 4 * (size_t)size[0];

    if (a->to->facts->kind == KIND_1D_ARRAY)
        return (struct slices){at[0], 0, size[0], 1, at[1], size[1], row};
    return (struct slices){at[0], at[1], size[0], size[1], at[2], size[2], row * (size_t)size[1]};
}

static void bind_framebuffer(struct machine *m)
{
    if (!m->framebuffer)
        glGenFramebuffers(1, &m->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, m->framebuffer);
}

static void attach_layer(struct machine *m, const struct object *object, GLint layer)
{
    unsigned kind = object->facts->kind;
    GLenum target = kind_infos[kind].target;

    bind_framebuffer(m);
    if (kind == KIND_RENDERBUFFER)
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, object->name);
    else if (kind == KIND_1D)
        glFramebufferTexture1D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, object->name, 0);
    else if (kind == KIND_1D_ARRAY || kind_infos[kind].limit[2] > 1)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, object->name, 0, layer);
    else
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, object->name, 0);
}

void do_clear(struct machine *m, const struct action *a)
{
    struct slices slices = slices_of(a);
    const void *colour = model_words(m, a->to, &a->box);

    /* Drivers have a fast path for a clear without scissors. */
    if (box_volume(&a->box) < box_volume(&a->to->facts->whole))
        glEnable(GL_SCISSOR_TEST);
    glScissor(slices.x, slices.y, slices.width, slices.height);
    for (GLint i = 0; i < slices.count; i++) {
        attach_layer(m, a->to, slices.first + i);
        if (layout_is_integer(a->to->facts->layout))
            glClearBufferuiv(GL_COLOR, 0, colour);
        else
            glClearBufferfv(GL_COLOR, 0, colour);
    }
    glDisable(GL_SCISSOR_TEST);
}

/* Leaves it bound. */
static void make_word_texture(struct machine *m, GLsizei width, GLsizei height)
{
    glGenTextures(1, &m->spare_texture);
    glBindTexture(GL_TEXTURE_2D, m->spare_texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, width, height, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 NULL);
}

static void cover(struct machine *m, GLint x, GLint y, GLsizei width, GLsizei height)
{
    if (!m->vertex_array)
        glGenVertexArrays(1, &m->vertex_array);
    glBindVertexArray(m->vertex_array);
    glViewport(x, y, width, height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void do_draw(struct machine *m, const struct action *a)
{
    struct slices s = slices_of(a);
    const uint32_t *words = model_words(m, a->to, &a->box);

    glUseProgram(host_program("draw.frag", layout_is_integer(a->to->facts->layout)
                                               ? "OUTPUT=uvec4 INTEGER"
                                               : "OUTPUT=vec4"));
    make_word_texture(m, s.x + s.width, s.y + s.height);
    for (GLint i = 0; i < s.count; i++, words += s.words) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, s.x, s.y, s.width, s.height, GL_RGBA_INTEGER,
                        GL_UNSIGNED_INT, words);
        attach_layer(m, a->to, s.first + i);
        cover(m, s.x, s.y, s.width, s.height);
    }
}

/* In the one format and type that OpenGL ES guarantees for each class of framebuffer. */
static void read_layer(unsigned layout, const struct slices *s, uint32_t *words)
{
    bool integer = layout_is_integer(layout), real = layout_is_float(layout);

    glReadPixels(0, 0, s->width, s->height, integer ? GL_RGBA_INTEGER : GL_RGBA,
                 integer ? GL_UNSIGNED_INT
                 : real  ? GL_FLOAT
                         : GL_UNSIGNED_BYTE,
                 words);
    for (size_t i = s->words; !integer && !real && i-- > 0;)
        words[i] = unorm_word(((const unsigned char *)words)[i]);
}

void do_gl_read(struct machine *m, const struct action *a)
{
    struct slices slices = slices_of(a);
    uint32_t *data = machine_scratch(m, 4 * box_volume(&a->box) * sizeof *data);

    if (has_store(a->from)) {
        map_store(m, a, GL_MAP_READ_BIT, data);
        expect_packed(m, a, (const unsigned char *)data);
        return;
    }
    for (GLint i = 0; i < slices.count; i++) {
        attach_layer(m, a->from, i);
        read_layer(a->from->facts->layout, &slices, data + (size_t)i * slices.words);
    }
    expect_words(m, a, data);
}

static void use_sampling_program(const struct facts *facts, GLint row)
{
    const struct kind_info *kind = &kind_infos[facts->kind];
    bool integer = layout_is_integer(facts->layout);
    char defines[80];

    snprintf(defines, sizeof defines, "SAMPLER=%ssampler%s SHAPE_%s %s", integer ? "u" : "",
             kind->sampler, kind->sampler, integer ? "INTEGER" : "");
    GLuint program = host_program("sample.frag", defines);

    glUseProgram(program);
    glUniform3iv(glGetUniformLocation(program, "size"), 1, (const GLint *)facts->whole.size);
    glUniform2i(glGetUniformLocation(program, "band"), 0, row);
    glUniform1i(glGetUniformLocation(program, "face"),
                (GLint)kind->target - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
}

void do_sample(struct machine *m, const struct action *a)
{
    GLenum binding = kind_infos[a->from->facts->kind].binding;
    GLint texels = (GLint)box_volume(&a->box);
    GLint row = texels < SAMPLED_ROW ? texels : SAMPLED_ROW, rows = (texels + row - 1) / row;
    uint32_t *words = machine_scratch(m, 4 * (size_t)row * (size_t)rows * sizeof *words);

    use_sampling_program(a->from->facts, row);
    make_word_texture(m, row, rows);
    glBindTexture(GL_TEXTURE_2D, 0);
    bind_framebuffer(m);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, m->spare_texture,
                           0);
    glBindTexture(binding, a->from->name);
    cover(m, 0, 0, row, rows);
    glBindTexture(binding, 0);
    glReadPixels(0, 0, row, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT, words);
    expect_words(m, a, words);
}
