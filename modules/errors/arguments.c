/* Faults in the arguments that the three create calls have in common. */
#include "cases.h"
#include "probe.h"

void buffer_open(struct test *t, void *state)
{
    (void)t;
    *(enum create_call *)state = FROM_BUFFER;
}

void texture_open(struct test *t, void *state)
{
    (void)t;
    *(enum create_call *)state = FROM_TEXTURE;
}

void renderbuffer_open(struct test *t, void *state)
{
    (void)t;
    *(enum create_call *)state = FROM_RENDERBUFFER;
}

static const unsigned kinds[] = {[FROM_BUFFER] = KIND_PLAIN_BUFFER,
                                 [FROM_TEXTURE] = TARGETS_TEXTURE,
                                 [FROM_RENDERBUFFER] = TARGET_RENDERBUFFER};

static enum create_call call_of(const void *state)
{
    return *(const enum create_call *)state;
}

static void refuse_context(struct test *t, enum create_call call, cl_context context)
{
    struct object_set list = small_surfaces(t, kinds[call]);

    for (size_t i = 0; i < list.count * COUNT_OF(every_access); i++) {
        struct request request = request_for(t, list.surfaces[i % list.count]);

        request.context = context;
        request.flags = every_access[i / list.count];
        test_step(t, "%s", list.surfaces[i % list.count]->target->name);
        if (context)
            EXPECT_REFUSED(t, request, NOT_A_GL_CONTEXT);
        else
            EXPECT_REFUSED(t, request, CL_INVALID_CONTEXT);
    }
    expect_healthy(t, call);
}

void null_context_run(struct test *t, void *state)
{
    refuse_context(t, call_of(state), NULL);
}

void plain_context_run(struct test *t, void *state)
{
    refuse_context(t, call_of(state), cl_context_new(t, NULL));
}

static void refuse_flags(struct test *t, enum create_call call, const cl_mem_flags *flags,
                         size_t count)
{
    struct object_set list = small_surfaces(t, kinds[call]);

    for (size_t i = 0; i < 2 * list.count * count; i++) {
        struct surface *surface = list.surfaces[i / count % list.count];
        struct request request = request_for(t, surface);

        request.flags = flags[i % count];
        test_step(t, "%s, flags 0x%llx", surface->target->name, (unsigned long long)request.flags);
        if (i < list.count * count)
            EXPECT_REFUSED(t, request, CL_INVALID_VALUE);
        else
            expect_refused_while_shared(t, surface, request);
    }
    expect_healthy(t, call);
}

void access_flags_run(struct test *t, void *state)
{
    static const cl_mem_flags flags[] = {CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,
                                         CL_MEM_READ_ONLY | CL_MEM_READ_WRITE,
                                         CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE,
                                         CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE};

    refuse_flags(t, call_of(state), flags, COUNT_OF(flags));
}

void other_flags_run(struct test *t, void *state)
{
    /* No vendor has taken the last two bits. One is lost if the flags are cut to 32 bits. */
    static const cl_mem_flags others[] = {
        CL_MEM_USE_HOST_PTR,          CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR,
        CL_MEM_HOST_WRITE_ONLY,       CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS,
        CL_MEM_KERNEL_READ_AND_WRITE, (cl_mem_flags)1 << 18, (cl_mem_flags)1 << 62};
    cl_mem_flags flags[COUNT_OF(others) * 4];

    for (size_t i = 0; i < COUNT_OF(flags); i++)
        flags[i] = others[i / 4] | (i % 4 < 3 ? every_access[i % 4] : 0);
    refuse_flags(t, call_of(state), flags, COUNT_OF(flags));
}

static void refuse_name(struct test *t, struct request request, GLuint name, const char *what)
{
    request.name = name;
    test_step(t, "target 0x%x, %s", request.target, what);
    if (is_gl_object(request.call, name))
        test_broken(t, "GL has an object named %u", name);
    EXPECT_REFUSED(t, request, CL_INVALID_GL_OBJECT);
}

/* Each kind has names of its own, so one that the call's kind lacks has to be looked for. */
static GLuint name_of_other_kind(struct test *t, enum create_call call)
{
    const struct target *other = call != FROM_BUFFER  ? plain_buffer_target()
                                 : test_has_images(t) ? target_named("2d")
                                                      : NULL;
    GLuint name = 0;

    while (other && (!name || is_gl_object(call, name)))
        name = small_surface(t, other)->name;
    return name;
}

void bad_name_run(struct test *t, void *state)
{
    enum create_call call = call_of(state);
    struct object_set list = small_surfaces(t, kinds[call]);
    GLuint other = name_of_other_kind(t, call), reserved = new_gl_name(t, call);

    for (size_t i = 0; i < list.count; i++) {
        struct surface *surface = list.surfaces[i];
        struct request request = request_for(t, surface);

        refuse_name(t, request, 0, "name 0");
        refuse_name(t, request, other, "the name of another kind of object");
        refuse_name(t, request, reserved, "a name that was never bound");
        refuse_name(t, request, UINT32_MAX, "a name that was never handed out");
        refuse_name(t, request, request.name | 1U << 30, "a valid name with a high bit added");
        /* Every other one was shared once, which a driver may remember. */
        if (i % 2 == 0 && try_share_surface(t, surface, CL_MEM_READ_ONLY) == CL_SUCCESS)
            unshare_surface(t, surface);
        test_release(t, surface);
        refuse_name(t, request, request.name, "the name of a deleted object");
    }
    expect_healthy(t, call);
}

void null_errcode_run(struct test *t, void *state)
{
    struct surface *surface = small_surfaces(t, kinds[call_of(state)] & KINDS_BASIC).surfaces[0];
    struct request request = request_for(t, surface);
    cl_int code = CL_INVALID_VALUE;

    request.flags = surface->access = CL_MEM_READ_WRITE;
    cl_mem first = own_mem(t, send_request(request, &code));

    EXPECT_CL_CODE(t, code, sharing_call_name(surface), CL_SUCCESS);
    EXPECT(t, first, "%s gives NULL with CL_SUCCESS", sharing_call_name(surface));
    test_release(t, first);
    surface->mem = own_mem(t, send_request(request, NULL));
    EXPECT(t, surface->mem, "%s fails when errcode_ret is NULL", sharing_call_name(surface));
    exchange_by_kernels(t, surface);
}
