/* The error codes of cl_khr_egl_image. Handles that are wrong are NULL: a driver need not detect
 * any other. */
#include "common/exchange.h"
#include "egl_tests.h"

struct creation {
    cl_context context;
    EGLDisplay display;
    EGLImage image;
    cl_mem_flags flags;
    const cl_egl_image_properties_khr *properties;
};

static struct creation valid_creation(struct test *t, const struct surface *surface)
{
    return (struct creation){t->context, eglGetCurrentDisplay(), egl_image_of(t, surface),
                             CL_MEM_READ_ONLY, NULL};
}

static cl_int code_of(struct test *t, struct creation c)
{
    cl_int code = CL_SUCCESS;
    cl_mem mem = create_from_egl(t, c.context, c.display, c.image, c.flags, c.properties, &code);

    if (code != CL_SUCCESS)
        EXPECT(t, !mem, "a failed clCreateFromEGLImageKHR gives an object");
    return code;
}

#define EXPECT_CREATION(t, creation, ...)                                                          \
    EXPECT_CL_CODE(t, code_of(t, creation), "clCreateFromEGLImageKHR", __VA_ARGS__)

void bad_context_run(struct test *t, void *state)
{
    struct creation creation = valid_creation(t, plain_texture(t));

    (void)state;
    creation.context = NULL;
    EXPECT_CREATION(t, creation, CL_INVALID_CONTEXT);
}

void bad_value_run(struct test *t, void *state)
{
    static const cl_egl_image_properties_khr unknown[] = {0x7fff, 1, 0};
    static const cl_mem_flags bad_flags[] = {CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR,
                                             CL_MEM_COPY_HOST_PTR, CL_MEM_WRITE_ONLY};
    const struct creation valid = valid_creation(t, plain_texture(t));
    struct creation creation = valid;

    (void)state;
    test_step(t, "an unknown property");
    creation.properties = unknown;
    EXPECT_CREATION(t, creation, CL_INVALID_VALUE);

    test_step(t, "EGL_NO_DISPLAY");
    creation = valid;
    creation.display = EGL_NO_DISPLAY;
    EXPECT_CREATION(t, creation, CL_INVALID_VALUE);

    for (size_t i = 0; i < COUNT_OF(bad_flags); i++) {
        creation = valid;
        creation.flags |= bad_flags[i];
        test_step(t, "flags 0x%x", (unsigned)creation.flags);
        EXPECT_CREATION(t, creation, CL_INVALID_VALUE, CL_INVALID_OPERATION);
    }
}

void bad_image_run(struct test *t, void *state)
{
    struct creation creation = {t->context, eglGetCurrentDisplay(), EGL_NO_IMAGE, CL_MEM_READ_ONLY,
                                NULL};

    (void)state;
    EXPECT_CREATION(t, creation, CL_INVALID_EGL_OBJECT_KHR);
}

void unusable_image_run(struct test *t, void *state)
{
    struct surface *surface =
        gl_surface(t, (struct surface_desc){target_named("2d"), t->format, .size = {16, 16, 1}});

    (void)state;
    EXPECT_CREATION(t, valid_creation(t, surface), CL_SUCCESS, CL_IMAGE_FORMAT_NOT_SUPPORTED);
}

static void delete_texture(void *surface)
{
    glDeleteTextures(1, &((struct surface *)surface)->name);
}

void no_images_run(struct test *t, void *state)
{
    struct surface *texture = test_alloc(t, sizeof *texture);

    (void)state;
    if (test_has_images(t))
        test_skip(t, "the device has images");
    /* The kit makes no textures for such a device. */
    texture->target = target_named("2d");
    glGenTextures(1, &texture->name);
    test_defer(t, delete_texture, texture);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    EXPECT_CREATION(t, valid_creation(t, texture), CL_INVALID_OPERATION);
}

struct hand_over {
    const char *what;
    cl_command_queue queue;
    cl_uint count;
    const cl_mem *mems;
    cl_uint event_count;
    const cl_event *events;
    cl_int expected;
};

/* Release is tried on an object that is acquired, so that only one thing is wrong. */
static void expect_refusals(struct test *t, struct surface *surface, const struct hand_over *calls,
                            size_t count)
{
    const char *name =
        t->variant ? "clEnqueueReleaseEGLObjectsKHR" : "clEnqueueAcquireEGLObjectsKHR";
    clEnqueueAcquireEGLObjectsKHR_fn enqueue =
        (clEnqueueAcquireEGLObjectsKHR_fn)test_cl_function(t, name);

    if (t->variant)
        hand_to_cl(t, &surface, 1);
    for (const struct hand_over *call = calls; call < calls + count; call++) {
        test_step(t, "%s", call->what);
        EXPECT_CL_CODE(
            t, enqueue(call->queue, call->count, call->mems, call->event_count, call->events, NULL),
            name, call->expected);
    }
    test_step(t, "afterwards");
    if (!t->variant)
        hand_to_cl(t, &surface, 1);
    kernel_check(t, surface);
    hand_to_gl(t, &surface, 1);
}

void bad_list_run(struct test *t, void *state)
{
    struct surface *surface = imported_texture(t);
    const cl_mem mems[] = {surface->mem, NULL};
    const cl_event events[] = {enqueue_marker(t, NO_WAIT), NULL};
    const struct hand_over calls[] = {
        {"no objects", t->queue, 0, NULL, 0, NULL, CL_SUCCESS},
        {"a list without a count", t->queue, 0, mems, 0, NULL, CL_INVALID_VALUE},
        {"a count without a list", t->queue, 1, NULL, 0, NULL, CL_INVALID_VALUE},
        {"a NULL object", t->queue, 1, mems + 1, 0, NULL, CL_INVALID_MEM_OBJECT},
        {"a NULL object in second place", t->queue, 2, mems, 0, NULL, CL_INVALID_MEM_OBJECT},
        {"a NULL queue", NULL, 1, mems, 0, NULL, CL_INVALID_COMMAND_QUEUE},
        {"events without a count", t->queue, 1, mems, 0, events, CL_INVALID_EVENT_WAIT_LIST},
        {"a count without events", t->queue, 1, mems, 1, NULL, CL_INVALID_EVENT_WAIT_LIST},
        {"a NULL event", t->queue, 1, mems, 2, events, CL_INVALID_EVENT_WAIT_LIST},
    };

    (void)state;
    expect_refusals(t, surface, calls, COUNT_OF(calls));
}

void foreign_object_run(struct test *t, void *state)
{
    struct surface *surface = imported_texture(t);
    const cl_mem with_image[] = {surface->mem, cl_plain_image(t, 4, 4)};
    cl_mem buffer = cl_plain_buffer(t, 64, NULL);
    cl_mem stranger = imported_texture(test_using_context(t, cl_context_new(t, NULL)))->mem;
    const struct hand_over calls[] = {
        {"a plain buffer", t->queue, 1, &buffer, 0, NULL, CL_INVALID_EGL_OBJECT_KHR},
        {"a plain image in second place", t->queue, 2, with_image, 0, NULL,
         CL_INVALID_EGL_OBJECT_KHR},
        {"another context's image", t->queue, 1, &stranger, 0, NULL, CL_INVALID_MEM_OBJECT},
    };

    (void)state;
    expect_refusals(t, surface, calls, COUNT_OF(calls));
}
