/* The life of a shared object, call by call. */
#include "perf.h"

const char *const latency_variants[] = {"buffer", "texture", "renderbuffer", NULL};

static void share(struct test *t, void *surface)
{
    share_surface(t, surface, CL_MEM_READ_WRITE);
}

static void acquire(struct test *t, void *subject)
{
    struct surface *surface = subject;

    CHECK_CL(t, clEnqueueAcquireGLObjects(t->queue, 1, &surface->mem, 0, NULL, NULL));
    CHECK_CL(t, clFinish(t->queue));
}

static void release(struct test *t, void *subject)
{
    struct surface *surface = subject;

    CHECK_CL(t, clEnqueueReleaseGLObjects(t->queue, 1, &surface->mem, 0, NULL, NULL));
    CHECK_CL(t, clFinish(t->queue));
}

static void unshare(struct test *t, void *surface)
{
    unshare_surface(t, surface);
}

/* A driver may put off part of the sharing until the first acquire. */
static const struct probe probes[] = {
    {"share", .run = share},           {"first acquire", .run = acquire},
    {"first release", .run = release}, {"acquire", .run = acquire},
    {"release", .run = release},       {"unshare", .run = unshare},
};

static struct surface *make_object(struct test *t, struct extent size)
{
    static const char *const targets[] = {NULL, "2d", "renderbuffer"};

    if (!targets[t->variant])
        return gl_buffer(t, 4 * extent_volume(size));
    return gl_surface(t, (struct surface_desc){target_named(targets[t->variant]),
                                               format_named("rgba8"), .size = size});
}

void latency_run(struct test *t, void *state)
{
    struct extent size = test_shapes(t, "perf_latency", target_named("2d")).sizes[0];
    struct surface *surface = make_object(t, size);

    (void)state;
    gl_upload_new(t, surface);
    glFinish();
    time_probes(t, (struct timing){probes, COUNT_OF(probes), surface, .group = size_name(t, size)});

    /* A time counts only for calls that did their work. */
    share_surface(t, surface, CL_MEM_READ_ONLY);
    hand_to_cl(t, &surface, 1);
    kernel_check(t, surface);
    hand_to_gl(t, &surface, 1);
}
