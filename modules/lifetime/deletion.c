/* Deleting the two objects in either order. */
#include "cases.h"

#include "common/exchange.h"

const char *const deleted_kinds[] = {"buffer", "texture", "renderbuffer", NULL};

static void expect_intact(struct test *t, struct surface *surface)
{
    expect_gl_object_remains(t, surface);
    gl_check(t, surface);
    settle_checks(t);
}

/* What GL stores after the last hand-over is newer than any copy that OpenCL may still have. */
static void share_and_drop(struct test *t, struct surface *surface, cl_mem_flags access, bool use)
{
    test_step(t, "%s, flags 0x%x, %s", surface->target->name, (unsigned)access,
              use ? "used" : "never acquired");
    share_surface(t, surface, access);
    if (use) {
        hand_to_cl(t, &surface, 1);
        if (access != CL_MEM_READ_ONLY) {
            surface_new_pattern(t, surface);
            cl_overwrite(t, surface);
        }
        hand_to_gl(t, &surface, 1);
    }
    gl_upload_new(t, surface);
    glFinish();
    unshare_surface(t, surface);
    expect_intact(t, surface);
}

void cl_first_run(struct test *t, void *state)
{
    struct object_set list = small_surfaces(t, KINDS_ALL);

    (void)state;
    for (size_t i = 0; i < list.count; i++) {
        struct surface *surface = list.surfaces[i];
        size_t flags = why_unwritable(t, surface->target, surface->format) ? 1 : 3;

        for (size_t turn = 0; turn < 2 * flags; turn++)
            share_and_drop(t, surface, every_access[turn / 2], turn % 2);
        test_step(t, "%s, written by OpenCL", surface->target->name);
        share_surface(t, surface, CL_MEM_READ_WRITE);
        exchange_by_commands(t, surface);
        unshare_surface(t, surface);
        expect_intact(t, surface);
    }
}

/* Queues and memory objects keep their context alive. */
void context_first_run(struct test *t, void *state)
{
    struct test *view = test_using_context(t, cl_context_new(t, t->gl));
    struct object_set list = shared_surfaces(view, KINDS_BASIC);

    (void)state;
    test_release(t, view->context);
    set_each(view, list, exchange_by_commands);
    test_release(t, view->queue);
    set_each(t, list, unshare_surface);
    test_rule(t, "LIFE-02");
    set_each(t, list, expect_intact);
}

/* Only the release follows the deletion. Objects made in between may get the freed memory. */
void gl_first_run(struct test *t, void *state)
{
    struct object_set list = shared_surfaces(t, KINDS_ALL);

    (void)state;
    set_each(t, list, exchange_by_commands);
    for (size_t i = 0; i < list.count; i++)
        test_release(t, list.surfaces[i]);
    struct object_set heirs = small_surfaces(t, KINDS_ALL);

    for (size_t i = 0; i < list.count; i++) {
        test_step(t, "%s", list.surfaces[i]->target->name);
        test_forget(t, list.surfaces[i]->mem);
        clReleaseMemObject(list.surfaces[i]->mem);
    }
    test_rule(t, "LIFE-02");
    set_each(t, heirs, expect_intact);
}

/* Everything that using a deleted object takes, made while the driver is still sound. */
struct tools {
    cl_kernel kernel;
    cl_mem source;
    void *host;
};

static void launch_on(struct test *t, const struct surface *surface, const struct tools *tools)
{
    size_t items[] = {surface->size.width, surface->size.height};
    cl_ulong zero = 0, count = surface->size.width;
    const struct kernel_arg args[] = {ARG(surface->mem), ARG(zero), ARG(tools->source), ARG(zero),
                                      ARG(count)};
    bool is_buffer = surface->target == plain_buffer_target();

    if (!is_buffer && surface->target->cl_type != CL_MEM_OBJECT_IMAGE2D)
        return;
    for (cl_uint i = 0; i < (is_buffer ? COUNT_OF(args) : 1); i++)
        if (clSetKernelArg(tools->kernel, i, args[i].size, args[i].value) != CL_SUCCESS)
            return;
    clEnqueueNDRangeKernel(t->queue, tools->kernel, 2, NULL, items, NULL, 0, NULL, NULL);
}

/* Any code and any data will do. */
static void use_deleted(struct test *t, struct surface *surface, const struct tools *tools)
{
    cl_uint value;
    size_t size;

    test_step(t, "%s", surface->target->name);
    clGetGLObjectInfo(surface->mem, &value, NULL);
    clGetGLTextureInfo(surface->mem, CL_GL_TEXTURE_TARGET, sizeof value, &value, NULL);
    clGetMemObjectInfo(surface->mem, CL_MEM_SIZE, sizeof size, &size, NULL);
    if (clEnqueueAcquireGLObjects(t->queue, 1, &surface->mem, 0, NULL, NULL) == CL_SUCCESS) {
        read_whole(t, surface, tools->host);
        write_whole(t, surface, tools->host);
        launch_on(t, surface, tools);
        clEnqueueReleaseGLObjects(t->queue, 1, &surface->mem, 0, NULL, NULL);
    }
    clFinish(t->queue);
    test_release(t, surface->mem);
    test_checked(t);
}

static size_t largest_model(const struct object_set *list)
{
    size_t bytes = 0;

    for (size_t i = 0; i < list->count; i++)
        if (texels_bytes(&list->surfaces[i]->content) > bytes)
            bytes = texels_bytes(&list->surfaces[i]->content);
    return bytes;
}

/* The check is that the process lives: the harness reports its end as a Crash under this rule. */
void use_after_delete_run(struct test *t, void *state)
{
    static const unsigned kinds[] = {KIND_PLAIN_BUFFER, TARGETS_TEXTURE, TARGET_RENDERBUFFER};
    struct object_set lists[] = {shared_surfaces(t, kinds[t->variant]),
                                 shared_surfaces(t, kinds[t->variant])};
    size_t bytes = largest_model(&lists[0]);
    struct tools tools = {kinds[t->variant] == KIND_PLAIN_BUFFER
                              ? load_kernel(t, "bytes.cl", NULL, "copy_bytes")
                              : load_kernel(t, "overwrite.cl", NULL, "overwrite"),
                          cl_plain_buffer(t, bytes, NULL), test_alloc(t, bytes)};

    (void)state;
    /* The other list has never been acquired. */
    set_each(t, lists[0], exchange_by_commands);
    for (size_t i = 0; i < 2 * lists[0].count; i++)
        test_release(t, lists[i % 2].surfaces[i / 2]);
    glFinish();
    for (size_t i = 0; i < 2 * lists[0].count; i++)
        use_deleted(t, lists[i % 2].surfaces[i / 2], &tools);
    /* The rule bans only the end of the process, and a driver may well hang in its shutdown now. */
    test_leave_drivers_running(t);
}
