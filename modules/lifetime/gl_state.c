/* No sharing call changes the state of the GL context that is current. */
#include "cases.h"

#include "common/events.h"
#include "common/exchange.h"

#define NAMED(name)                                                                                \
    {                                                                                              \
        name, #name                                                                                \
    }

static const struct watched {
    GLenum name;
    const char *text;
} watched[] = {
    NAMED(GL_ACTIVE_TEXTURE),
    NAMED(GL_ARRAY_BUFFER_BINDING),
    NAMED(GL_COPY_READ_BUFFER_BINDING),
    NAMED(GL_COPY_WRITE_BUFFER_BINDING),
    NAMED(GL_PIXEL_PACK_BUFFER_BINDING),
    NAMED(GL_PIXEL_UNPACK_BUFFER_BINDING),
    NAMED(GL_UNIFORM_BUFFER_BINDING),
    NAMED(GL_RENDERBUFFER_BINDING),
    NAMED(GL_DRAW_FRAMEBUFFER_BINDING),
    NAMED(GL_READ_FRAMEBUFFER_BINDING),
    NAMED(GL_VERTEX_ARRAY_BINDING),
    NAMED(GL_CURRENT_PROGRAM),
    NAMED(GL_PACK_ALIGNMENT),
    NAMED(GL_UNPACK_ALIGNMENT),
    NAMED(GL_PACK_ROW_LENGTH),
    NAMED(GL_UNPACK_ROW_LENGTH),
    NAMED(GL_SCISSOR_TEST),
    NAMED(GL_TEXTURE_BINDING_1D),
    NAMED(GL_TEXTURE_BINDING_1D_ARRAY),
    NAMED(GL_TEXTURE_BINDING_2D),
    NAMED(GL_TEXTURE_BINDING_2D_ARRAY),
    NAMED(GL_TEXTURE_BINDING_3D),
    NAMED(GL_TEXTURE_BINDING_RECTANGLE),
    NAMED(GL_TEXTURE_BINDING_CUBE_MAP),
    NAMED(GL_TEXTURE_BINDING_BUFFER),
};

static const GLenum buffer_bindings[] = {GL_ARRAY_BUFFER,        GL_COPY_READ_BUFFER,
                                         GL_COPY_WRITE_BUFFER,   GL_PIXEL_PACK_BUFFER,
                                         GL_PIXEL_UNPACK_BUFFER, GL_UNIFORM_BUFFER};

struct snapshot {
    GLint values[COUNT_OF(watched)];
};

/* What happens on both sides of each sharing call. */
struct observer {
    void (*before)(void);
    void (*after)(struct test *t, const struct observer *observer, const char *call);
    struct snapshot snapshot;
};

#define OBSERVE(t, observer, name, call)                                                           \
    do {                                                                                           \
        (observer)->before();                                                                      \
        call;                                                                                      \
        (observer)->after(t, observer, name);                                                      \
    } while (0)

static void observe_queries(struct test *t, const struct observer *observer, cl_mem mem)
{
    cl_uint value;

    OBSERVE(t, observer, "clGetGLObjectInfo", clGetGLObjectInfo(mem, &value, NULL));
    OBSERVE(t, observer, "clGetGLTextureInfo",
            clGetGLTextureInfo(mem, CL_GL_TEXTURE_TARGET, sizeof value, &value, NULL));
}

static void observe_object(struct test *t, const struct observer *observer, struct surface *surface)
{
    const char *create = sharing_call_name(surface);
    struct surface missing = *surface;

    missing.name = UINT32_MAX;
    test_step(t, "%s, refused", surface->target->name);
    OBSERVE(t, observer, create, try_share_surface(t, &missing, CL_MEM_READ_WRITE));
    test_step(t, "%s", surface->target->name);
    OBSERVE(t, observer, create,
            check_cl(t, try_share_surface(t, surface, CL_MEM_READ_WRITE), create));
    observe_queries(t, observer, surface->mem);
    OBSERVE(t, observer, "clEnqueueAcquireGLObjects", hand_to_cl(t, &surface, 1));
    cl_overwrite(t, surface);
    OBSERVE(t, observer, "clEnqueueReleaseGLObjects", hand_to_gl(t, &surface, 1));
    OBSERVE(t, observer, "clReleaseMemObject", unshare_surface(t, surface));
}

static void observe_every_call(struct test *t, const struct observer *observer,
                               const struct object_set *list)
{
    clGetGLContextInfoKHR_fn ask =
        (clGetGLContextInfoKHR_fn)test_cl_function(t, "clGetGLContextInfoKHR");
    cl_context context;
    size_t size;

    OBSERVE(t, observer, "clGetGLContextInfoKHR",
            ask(sharing_properties(t->gl, t->platform).list, CL_DEVICES_FOR_GL_CONTEXT_KHR, 0, NULL,
                &size));
    OBSERVE(t, observer, "clCreateContext", context = cl_context_new(t, t->gl));
    OBSERVE(t, observer, "clReleaseContext", test_release(t, context));
    if (test_has_cl_extension(t, "cl_khr_gl_event")) {
        GLsync sync = gl_fence(t);

        glFinish();
        OBSERVE(t, observer, "clCreateEventFromGLsyncKHR", event_from_fence(t, sync));
    }
    for (size_t i = 0; i < list->count; i++)
        observe_object(t, observer, list->surfaces[i]);
}

/* What OpenGL ES lacks stays at -1. */
static struct snapshot take_snapshot(void)
{
    struct snapshot snapshot;

    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        snapshot.values[i] = -1;
        glGetIntegerv(watched[i].name, &snapshot.values[i]);
    }
    clear_gl_errors();
    return snapshot;
}

static void expect_same_state(struct test *t, const struct observer *observer, const char *call)
{
    struct snapshot now = take_snapshot();

    for (size_t i = 0; i < COUNT_OF(watched); i++)
        EXPECT(t, now.values[i] == observer->snapshot.values[i], "%s changes %s from %d to %d",
               call, watched[i].text, observer->snapshot.values[i], now.values[i]);
}

/* Bindings go with their objects; the harness resets the rest, but for these. */
static void reset_row_lengths(void *unused)
{
    (void)unused;
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static void bind_bystander(struct test *t, const struct surface *surface)
{
    if (surface->target == plain_buffer_target()) {
        for (size_t i = 0; i < COUNT_OF(buffer_bindings); i++)
            glBindBuffer(buffer_bindings[i], surface->name);
    } else if (surface->target->bit == TARGET_RENDERBUFFER) {
        gl_begin_drawing(t, surface, 0);
        glBindRenderbuffer(GL_RENDERBUFFER, surface->name);
    } else {
        glBindTexture(surface->target->gl_binding, surface->name);
    }
}

/* Nothing is at its default, so that a driver which puts defaults back is seen. */
void gl_state_run(struct test *t, void *state)
{
    struct object_set list = small_surfaces(t, KINDS_ALL);
    struct object_set bystanders = small_surfaces(t, KINDS_ALL);

    test_defer(t, reset_row_lengths, state);
    glActiveTexture(GL_TEXTURE3);
    for (size_t i = 0; i < bystanders.count; i++)
        bind_bystander(t, bystanders.surfaces[i]);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 2);
    glPixelStorei(GL_PACK_ROW_LENGTH, 33);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 35);
    glEnable(GL_SCISSOR_TEST);
    setup_gl(t, "setting state");
    observe_every_call(t, &(struct observer){clear_gl_errors, expect_same_state, take_snapshot()},
                       &list);
}

static void expect_no_error(struct test *t, const struct observer *observer, const char *call)
{
    GLenum error = glGetError();

    (void)observer;
    EXPECT(t, error == GL_NO_ERROR, "%s leaves the GL error 0x%04x", call, error);
}

static void raise_gl_error(void)
{
    glPixelStorei(GL_PACK_ALIGNMENT, 3);
}

static void expect_error_kept(struct test *t, const struct observer *observer, const char *call)
{
    (void)observer;
    EXPECT(t, glGetError() == GL_INVALID_VALUE, "%s loses the program's own GL error", call);
    clear_gl_errors();
}

void gl_errors_run(struct test *t, void *state)
{
    struct object_set list = small_surfaces(t, KINDS_ALL);

    (void)state;
    observe_every_call(t, &(struct observer){clear_gl_errors, .after = expect_no_error}, &list);
    observe_every_call(t, &(struct observer){raise_gl_error, .after = expect_error_kept}, &list);
}
