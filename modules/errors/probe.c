#include "probe.h"

static const char *const call_names[] = {"clCreateFromGLBuffer", "clCreateFromGLTexture",
                                         "clCreateFromGLRenderbuffer"};

struct request request_for(struct test *t, const struct surface *surface)
{
    enum create_call call = surface->target == plain_buffer_target()      ? FROM_BUFFER
                            : surface->target->bit == TARGET_RENDERBUFFER ? FROM_RENDERBUFFER
                                                                          : FROM_TEXTURE;

    return (struct request){
        call,          t->context, CL_MEM_READ_ONLY, surface->name, surface->target->gl_target,
        surface->level};
}

cl_mem send_request(struct request request, cl_int *code)
{
    switch (request.call) {
    case FROM_BUFFER:
        return clCreateFromGLBuffer(request.context, request.flags, request.name, code);
    case FROM_RENDERBUFFER:
        return clCreateFromGLRenderbuffer(request.context, request.flags, request.name, code);
    default:
        return clCreateFromGLTexture(request.context, request.flags, request.target, request.level,
                                     request.name, code);
    }
}

void expect_refused(struct test *t, struct request request, const cl_int *codes, size_t count)
{
    const char *call = call_names[request.call];
    cl_int code = CL_SUCCESS;

    setup_gl(t, "preparing the object");
    glFinish();
    cl_mem mem = send_request(request, &code);

    if (code == CL_SUCCESS)
        own_mem(t, mem);
    expect_cl(t, code, call, codes, count);
    EXPECT(t, !mem, "%s gives an object together with %s", call, cl_error_name(code));
    EXPECT(t, !send_request(request, NULL), "%s gives an object when errcode_ret is NULL", call);
    /* Whether a refusal may raise a GL error is for the lifetime module to report. */
    clear_gl_errors();
}

void expect_refused_while_shared(struct test *t, struct surface *surface, struct request request)
{
    if (!surface->mem && try_share_surface(t, surface, CL_MEM_READ_ONLY) != CL_SUCCESS)
        return;
    EXPECT(t, !own_mem(t, send_request(request, NULL)),
           "%s accepts a faulty call for an object that is already shared",
           call_names[request.call]);
    clear_gl_errors();
}

void expect_healthy(struct test *t, enum create_call call)
{
    static const unsigned kinds[] = {KIND_PLAIN_BUFFER, TARGET_2D, TARGET_RENDERBUFFER};
    struct surface *surface = small_surfaces(t, kinds[call]).surfaces[0];

    test_step(t, "a valid call after the refused ones");
    check_cl(t, try_share_surface(t, surface, CL_MEM_READ_WRITE), call_names[call]);
    exchange_by_kernels(t, surface);
}

struct gl_name {
    enum create_call call;
    GLuint name;
};

static void delete_name(void *object)
{
    struct gl_name *owned = object;

    if (owned->call == FROM_BUFFER)
        glDeleteBuffers(1, &owned->name);
    else if (owned->call == FROM_TEXTURE)
        glDeleteTextures(1, &owned->name);
    else
        glDeleteRenderbuffers(1, &owned->name);
}

GLuint new_gl_name(struct test *t, enum create_call call)
{
    struct gl_name *owned = test_alloc(t, sizeof *owned);

    owned->call = call;
    if (call == FROM_BUFFER)
        glGenBuffers(1, &owned->name);
    else if (call == FROM_TEXTURE)
        glGenTextures(1, &owned->name);
    else
        glGenRenderbuffers(1, &owned->name);
    test_defer(t, delete_name, owned);
    return owned->name;
}

bool is_gl_object(enum create_call call, GLuint name)
{
    if (call == FROM_BUFFER)
        return glIsBuffer(name);
    return call == FROM_TEXTURE ? glIsTexture(name) : glIsRenderbuffer(name);
}
