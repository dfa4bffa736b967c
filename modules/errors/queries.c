/* Faults in clGetGLObjectInfo and clGetGLTextureInfo. */
#include "cases.h"
#include "probe.h"

#include "common/canary.h"

const char *const query_calls[] = {"object_info", "texture_info", NULL};

static const cl_gl_texture_info questions[] = {CL_GL_TEXTURE_TARGET, CL_GL_MIPMAP_LEVEL};

static void refuse_texture_info(struct test *t, cl_mem mem, cl_int expected)
{
    cl_uint value;
    size_t size;

    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        EXPECT_CL(t, clGetGLTextureInfo(mem, questions[i], sizeof value, &value, &size), expected);
        EXPECT_CL(t, clGetGLTextureInfo(mem, questions[i], 0, NULL, &size), expected);
    }
}

static void refuse_object(struct test *t, cl_mem mem, cl_int expected)
{
    cl_gl_object_type type;
    cl_GLuint name;

    for (unsigned outputs = 0; outputs < 4 && t->variant == 0; outputs++)
        EXPECT_CL(t, clGetGLObjectInfo(mem, outputs & 1 ? NULL : &type, outputs & 2 ? NULL : &name),
                  expected);
    if (t->variant == 1)
        refuse_texture_info(t, mem, expected);
}

void query_null_run(struct test *t, void *state)
{
    (void)state;
    refuse_object(t, NULL, CL_INVALID_MEM_OBJECT);
    expect_healthy(t, FROM_BUFFER);
}

void query_plain_run(struct test *t, void *state)
{
    struct object_set list = shared_surfaces(t, KINDS_BASIC);

    (void)state;
    /* The plain objects may now get the handles that shared ones had. */
    set_each(t, list, unshare_surface);
    for (size_t i = 0; i < list.count; i++) {
        test_step(t, "a plain %s", i ? "image" : "buffer");
        refuse_object(t, i ? cl_plain_image(t, 8, 8) : cl_plain_buffer(t, 64, NULL),
                      CL_INVALID_GL_OBJECT);
    }
    expect_healthy(t, FROM_BUFFER);
}

static void for_each_shared(struct test *t, unsigned kinds,
                            void (*probe)(struct test *t, cl_mem mem))
{
    struct object_set list = shared_surfaces(t, kinds);

    for (size_t i = 0; i < list.count; i++) {
        test_step(t, "%s", list.surfaces[i]->target->name);
        probe(t, list.surfaces[i]->mem);
    }
    expect_healthy(t, request_for(t, list.surfaces[0]).call);
}

static void refuse_not_texture(struct test *t, cl_mem mem)
{
    refuse_texture_info(t, mem, CL_INVALID_GL_OBJECT);
}

void query_not_texture_run(struct test *t, void *state)
{
    (void)state;
    for_each_shared(t, KIND_PLAIN_BUFFER | TARGET_RENDERBUFFER, refuse_not_texture);
}

static void refuse_unknown(struct test *t, cl_mem mem)
{
    /* Neighbours of the valid names, and names of the other queries. */
    static const cl_gl_texture_info names[] = {0,
                                               CL_GL_OBJECT_RENDERBUFFER,
                                               CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                                               CL_MEM_TYPE,
                                               CL_IMAGE_WIDTH,
                                               UINT32_MAX};
    size_t value, size;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        EXPECT_CL(t, clGetGLTextureInfo(mem, names[i], sizeof value, &value, NULL),
                  CL_INVALID_VALUE);
        EXPECT_CL(t, clGetGLTextureInfo(mem, names[i], 0, NULL, &size), CL_INVALID_VALUE);
    }
}

void query_unknown_run(struct test *t, void *state)
{
    (void)state;
    for_each_shared(t, TARGETS_TEXTURE, refuse_unknown);
}

static void refuse_small_output(struct test *t, cl_mem mem)
{
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        for (size_t capacity = 0; capacity < sizeof(GLint); capacity++) {
            void *output = guarded_output(t, sizeof(GLint));
            size_t size;

            EXPECT_CL(t, clGetGLTextureInfo(mem, questions[i], capacity, output, NULL),
                      CL_INVALID_VALUE);
            EXPECT_CL(t, clGetGLTextureInfo(mem, questions[i], capacity, output, &size),
                      CL_INVALID_VALUE);
            expect_canaries(t, output, capacity, "the answer");
        }
    }
}

void query_small_output_run(struct test *t, void *state)
{
    (void)state;
    for_each_shared(t, TARGETS_TEXTURE, refuse_small_output);
}

static void refuse_no_output(struct test *t, cl_mem mem)
{
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        EXPECT_CL(t, clGetGLTextureInfo(mem, questions[i], 0, NULL, NULL), CL_INVALID_VALUE);
        EXPECT_CL(t, clGetGLTextureInfo(mem, questions[i], sizeof(GLint), NULL, NULL),
                  CL_INVALID_VALUE);
    }
}

void query_no_output_run(struct test *t, void *state)
{
    (void)state;
    for_each_shared(t, TARGETS_TEXTURE, refuse_no_output);
}
