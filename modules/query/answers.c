#include "answers.h"

#include "common/canary.h"

struct question {
    cl_int(CL_API_CALL *call)(cl_mem, cl_uint, size_t, void *, size_t *);
    const char *call_name;
    cl_uint name;
    const char *text;
    size_t size;
};

#define QUESTION(call, name, text, type) ((struct question){call, #call, name, text, sizeof(type)})
#define OF_MEMORY(name, type) QUESTION(clGetMemObjectInfo, name, #name, type)
#define OF_IMAGE(name, type) QUESTION(clGetImageInfo, name, #name, type)
#define OF_TEXTURE(name, type) QUESTION(clGetGLTextureInfo, name, #name, type)

static bool is_buffer(const struct surface *surface)
{
    return surface->target == plain_buffer_target();
}

static bool is_texture(const struct surface *surface)
{
    return surface->target->bit & TARGETS_TEXTURE;
}

/* `spare` more bytes are offered than the answer needs. */
static void *ask(struct test *t, cl_mem mem, struct question question, size_t spare, size_t *size)
{
    void *output = guarded_output(t, question.size + spare);

    check_cl(t, question.call(mem, question.name, question.size + spare, output, size),
             question.call_name);
    /* Nothing forbids a driver to clear the room that it is offered. */
    expect_canaries(t, output, question.size + spare, question.text);
    return output;
}

static uint64_t as_number(const void *answer, size_t size)
{
    return size == sizeof(uint32_t) ? *(const uint32_t *)answer : *(const uint64_t *)answer;
}

static uint64_t number(struct test *t, const struct surface *surface, struct question question)
{
    return as_number(ask(t, surface->mem, question, 0, NULL), question.size);
}

static void expect_number(struct test *t, const struct surface *surface, struct question question,
                          uint64_t expected)
{
    EXPECT_EQUAL(t, number(t, surface, question), expected, question.text);
}

static void expect_sizes(struct test *t, cl_mem mem, struct question question)
{
    size_t *alone = guarded_output(t, sizeof *alone), *beside = guarded_output(t, sizeof *beside);

    check_cl(t, question.call(mem, question.name, 0, NULL, alone), question.call_name);
    ask(t, mem, question, 12, beside);
    EXPECT(t, *alone == question.size && *beside == question.size,
           "the size of %s is given as %zu alone and %zu with the value, not %zu", question.text,
           *alone, *beside, question.size);
    expect_canaries(t, alone, sizeof *alone, "the size");
    expect_canaries(t, beside, sizeof *beside, "the size");
}

static void expect_core(struct test *t, const struct surface *surface, struct question question,
                        uint64_t expected)
{
    expect_number(t, surface, question, expected);
    expect_sizes(t, surface->mem, question);
}

static size_t rows_in_slice(const struct surface *surface)
{
    return surface->target->cl_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : surface->size.height;
}

static bool has_slices(const struct surface *surface)
{
    return surface->target->layered || surface->target->axes == 3;
}

/* The layout is the driver's own, and it may keep it to itself with 0. */
static void expect_room(struct test *t, const struct surface *surface, struct question question,
                        size_t least, bool zero_too)
{
    uint64_t bytes = number(t, surface, question);

    EXPECT(t, bytes >= least || (bytes == 0 && zero_too), "%s is %zu, too little for %zu bytes",
           question.text, (size_t)bytes, least);
}

static void expect_layout(struct test *t, const struct surface *surface, bool zero_too)
{
    size_t texel = format_texel_bytes(surface->format), row = surface->size.width * texel;

    expect_room(t, surface, OF_IMAGE(CL_IMAGE_ROW_PITCH, size_t), row, zero_too);
    if (has_slices(surface))
        expect_room(t, surface, OF_IMAGE(CL_IMAGE_SLICE_PITCH, size_t),
                    row * rows_in_slice(surface), zero_too);
    expect_room(t, surface, OF_MEMORY(CL_MEM_SIZE, size_t), extent_volume(surface->size) * texel,
                zero_too);
}

/* An axis that the type lacks is given as 0. */
static void expect_image_answers(struct test *t, const struct surface *surface)
{
    const struct target *target = surface->target;
    unsigned axes = target->axes - target->layered;
    struct extent size = surface->size;
    size_t layers = target->axes == 2 ? size.height : size.depth;

    expect_core(t, surface, OF_IMAGE(CL_IMAGE_WIDTH, size_t), size.width);
    expect_core(t, surface, OF_IMAGE(CL_IMAGE_HEIGHT, size_t), axes >= 2 ? size.height : 0);
    expect_core(t, surface, OF_IMAGE(CL_IMAGE_DEPTH, size_t), axes == 3 ? size.depth : 0);
    expect_core(t, surface, OF_IMAGE(CL_IMAGE_ARRAY_SIZE, size_t), target->layered ? layers : 0);
    expect_core(t, surface, OF_IMAGE(CL_IMAGE_ELEMENT_SIZE, size_t),
                format_texel_bytes(surface->format));
    expect_layout(t, surface, true);
    if (target->bit == TARGET_RENDERBUFFER) {
        const cl_image_format *format =
            ask(t, surface->mem, OF_IMAGE(CL_IMAGE_FORMAT, cl_image_format), 0, NULL);

        EXPECT(t, format_maps_to(surface->format, *format), "CL_IMAGE_FORMAT is %s",
               cl_image_format_name(*format));
    }
}

static void begin(struct test *t, const struct surface *surface, const char *rule)
{
    test_rule(t, rule);
    test_step(t, "%s", surface_label(t, surface));
}

void expect_core_answers(struct test *t, const struct surface *surface)
{
    begin(t, surface, is_buffer(surface) ? "BUF-04" : is_texture(surface) ? "TEX-10" : "RB-03");
    expect_core(t, surface, OF_MEMORY(CL_MEM_TYPE, cl_mem_object_type), surface->target->cl_type);
    EXPECT(t, number(t, surface, OF_MEMORY(CL_MEM_CONTEXT, cl_context)) == (uintptr_t)t->context,
           "CL_MEM_CONTEXT is another context");
    EXPECT(t, number(t, surface, OF_MEMORY(CL_MEM_REFERENCE_COUNT, cl_uint)) > 0,
           "CL_MEM_REFERENCE_COUNT is 0");
    if (is_buffer(surface))
        expect_core(t, surface, OF_MEMORY(CL_MEM_SIZE, size_t), surface->size.width);
    else
        expect_image_answers(t, surface);
}

static void expect_object_info(struct test *t, const struct surface *surface, bool with_type,
                               bool with_name)
{
    cl_gl_object_type *type = guarded_output(t, sizeof *type);
    cl_GLuint *name = guarded_output(t, sizeof *name);

    EXPECT_CL(t, clGetGLObjectInfo(surface->mem, with_type ? type : NULL, with_name ? name : NULL),
              CL_SUCCESS);
    if (with_type)
        EXPECT_EQUAL(t, *type, surface->target->cl_gl_type, "the GL object's type");
    if (with_name)
        EXPECT_EQUAL(t, *name, surface->name, "the GL object's name");
    expect_canaries(t, type, sizeof *type, "the GL object's type");
    expect_canaries(t, name, sizeof *name, "the GL object's name");
}

#define TEXTURE_TARGET OF_TEXTURE(CL_GL_TEXTURE_TARGET, GLenum)
#define MIPMAP_LEVEL OF_TEXTURE(CL_GL_MIPMAP_LEVEL, GLint)

void expect_gl_answers(struct test *t, const struct surface *surface)
{
    begin(t, surface, "QUERY-01");
    expect_object_info(t, surface, true, true);
    if (!is_texture(surface))
        return;
    test_rule(t, "QUERY-05");
    expect_number(t, surface, TEXTURE_TARGET, surface->target->gl_target);
    test_rule(t, "QUERY-06");
    expect_number(t, surface, MIPMAP_LEVEL, (uint64_t)surface->level);
}

static void expect_texture_outputs(struct test *t, const struct surface *surface,
                                   struct question question)
{
    size_t size = 0;

    expect_sizes(t, surface->mem, question);
    EXPECT(t,
           as_number(ask(t, surface->mem, question, 60, NULL), question.size) ==
               number(t, surface, question),
           "%s changes with the size of the output", question.text);
    /* With no output, its size is ignored. */
    CHECK_CL(t, clGetGLTextureInfo(surface->mem, question.name, 1, NULL, &size));
    EXPECT_EQUAL(t, size, question.size, "the size of the answer");
}

void expect_optional_outputs(struct test *t, const struct surface *surface)
{
    begin(t, surface, "QUERY-02");
    expect_object_info(t, surface, true, false);
    expect_object_info(t, surface, false, true);
    expect_object_info(t, surface, false, false);
    if (!is_texture(surface))
        return;
    test_rule(t, "QUERY-07");
    expect_texture_outputs(t, surface, TEXTURE_TARGET);
    expect_texture_outputs(t, surface, MIPMAP_LEVEL);
}

void expect_unstated_answers(struct test *t, const struct surface *surface)
{
    begin(t, surface, "QUERY-11");
    expect_number(t, surface, OF_MEMORY(CL_MEM_FLAGS, cl_mem_flags), surface->access);
    expect_number(t, surface, OF_MEMORY(CL_MEM_HOST_PTR, void *), 0);
    expect_number(t, surface, OF_MEMORY(CL_MEM_MAP_COUNT, cl_uint), 0);
    expect_number(t, surface, OF_MEMORY(CL_MEM_OFFSET, size_t), 0);
    if (surface->target->bit != TARGET_BUFFER)
        expect_number(t, surface, OF_MEMORY(CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem), 0);
    if (is_buffer(surface))
        return;
    expect_number(t, surface, OF_IMAGE(CL_IMAGE_NUM_MIP_LEVELS, cl_uint), 0);
    expect_number(t, surface, OF_IMAGE(CL_IMAGE_NUM_SAMPLES, cl_uint), 0);
    if (!has_slices(surface))
        expect_number(t, surface, OF_IMAGE(CL_IMAGE_SLICE_PITCH, size_t), 0);
    expect_layout(t, surface, false);
}
