/* Sharing surfaces, and handing them from one API to the other. */
#include "kit/cache.h"

#include <CL/cl_egl.h>

const char *sharing_call_name(const struct surface *surface)
{
    if (surface->target == plain_buffer_target())
        return "clCreateFromGLBuffer";
    return surface->target->bit == TARGET_RENDERBUFFER ? "clCreateFromGLRenderbuffer"
                                                       : "clCreateFromGLTexture";
}

cl_int try_share_surface(struct test *t, struct surface *surface, cl_mem_flags access)
{
    const struct target *target = surface->target;
    cl_int code = CL_SUCCESS;
    cl_mem mem;

    surface->access = access;
    if (target == plain_buffer_target())
        mem = clCreateFromGLBuffer(t->context, access, surface->name, &code);
    else if (target->bit == TARGET_RENDERBUFFER)
        mem = clCreateFromGLRenderbuffer(t->context, access, surface->name, &code);
    else
        mem = clCreateFromGLTexture(t->context, access, target->gl_target, surface->level,
                                    surface->name, &code);
    if (!mem && code == CL_SUCCESS)
        test_fail(t, "%s gives NULL with CL_SUCCESS", sharing_call_name(surface));
    surface->mem = code == CL_SUCCESS ? own_mem(t, mem) : NULL;
    return code;
}

static bool shares_as(struct test *t, const struct target *target, const struct format *format,
                      cl_mem_flags access)
{
    /* GL would take the new texture's data from a buffer that the case has left bound. */
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return !why_unshareable(t, target, format) &&
           try_share_surface(
               t, gl_surface(t, (struct surface_desc){target, format, .size = {4, 1, 1}}),
               access) == CL_SUCCESS;
}

static bool shares_when_bound(struct test *t, struct surface *surface)
{
    glBindTexture(surface->target->gl_binding, surface->name);
    cl_int code = try_share_surface(t, surface, surface->access);

    glBindTexture(surface->target->gl_binding, 0);
    return code == CL_SUCCESS;
}

/* Finds what the driver objects to, by changing one thing at a time. */
static const char *rule_for_refusal(struct test *t, const struct surface *surface)
{
    const struct target *target = surface->target;
    struct surface retry = *surface;

    if (surface->format->groups & FORMATS_DEPTH_STENCIL && surface->access != CL_MEM_READ_ONLY &&
        try_share_surface(t, &retry, CL_MEM_READ_ONLY) == CL_SUCCESS)
        return surface->samples ? "MSAA-10" : "DEPTH-05";
    if (target->bit & TARGETS_TEXTURE && !format_is_depth(surface->format)) {
        if (shares_when_bound(t, &retry))
            return "TEX-13";
        if (surface->access == CL_MEM_READ_WRITE &&
            try_share_surface(t, &retry, CL_MEM_READ_ONLY) == CL_SUCCESS)
            return "TEX-12";
        if (shares_as(t, target_named("2d"), surface->format, surface->access))
            return target->rule;
    }
    return target->bit & TARGETS_MULTISAMPLE ? rule_for_reading(target, surface->format)
                                             : rule_for_sharing(target, surface->format);
}

/* A device may list a format, as many do sRGB, for reading only. No kernel then writes it. */
static bool may_refuse_access(struct test *t, const struct surface *surface)
{
    const struct format *format = surface->format;

    return surface->access != CL_MEM_READ_ONLY && surface->target != plain_buffer_target() &&
           format->groups & FORMATS_COLOR && !(format->groups & (FORMATS_COMMON | FORMATS_REV)) &&
           !test_lists_image_format(t, format->cl, surface->target->cl_type, surface->access);
}

void share_surface(struct test *t, struct surface *surface, cl_mem_flags access)
{
    struct subject before = subject_get();

    test_rule_narrow(t, rule_for_sharing(surface->target, surface->format));
    cl_int code = try_share_surface(t, surface, access);

    if (code != CL_SUCCESS && may_refuse_access(t, surface))
        code = try_share_surface(t, surface, CL_MEM_READ_ONLY);
    if (code != CL_SUCCESS) {
        test_rule_narrow(t, rule_for_refusal(t, surface));
        test_step(t, "%s", surface_label(t, surface));
        check_cl(t, code, sharing_call_name(surface));
    }
    note_rule_exercised(t);
    /* The kit leaves its textures unbound. */
    if (surface->target->bit & TARGETS_TEXTURE) {
        test_rule_narrow(t, "TEX-13");
        note_rule_exercised(t);
    }
    subject_set(t, &before);
}

void unshare_surface(struct test *t, struct surface *surface)
{
    test_forget(t, surface->mem);
    CHECK_CL(t, clReleaseMemObject(g_steal_pointer(&surface->mem)));
}

static void enqueue_hand_over(struct test *t, bool egl, bool acquire, const cl_mem *mems,
                              size_t count, struct wait_list after, cl_event *event)
{
    static const char *const names[2][2] = {
        {"clEnqueueReleaseGLObjects", "clEnqueueAcquireGLObjects"},
        {"clEnqueueReleaseEGLObjectsKHR", "clEnqueueAcquireEGLObjectsKHR"}};
    const char *name = names[egl][acquire];
    clEnqueueAcquireEGLObjectsKHR_fn enqueue =
        acquire ? clEnqueueAcquireGLObjects : clEnqueueReleaseGLObjects;

    if (egl)
        enqueue = (clEnqueueAcquireEGLObjectsKHR_fn)test_cl_function(t, name);
    check_cl(t, enqueue(t->queue, (cl_uint)count, mems, (cl_uint)after.count, after.events, event),
             name);
}

static void hand_over(struct test *t, struct surface *const *surfaces, size_t count, bool acquire,
                      struct wait_list after, cl_event *event)
{
    struct run *run = t->run;
    cl_mem *mems = test_alloc(t, count * sizeof *mems);
    bool egl = count > 0 && surfaces[0]->from_egl;

    for (size_t i = 0; i < count; i++)
        mems[i] = surfaces[i]->mem;
    if (acquire)
        enqueue_hand_over(t, egl, true, mems, count, after, event);
    g_rec_mutex_lock(&run->lock);
    for (size_t i = 0; i < count; i++) {
        if (acquire && !egl)
            g_hash_table_insert(run->acquired, mems[i], t->queue);
        else
            g_hash_table_remove(run->acquired, mems[i]);
    }
    g_rec_mutex_unlock(&run->lock);
    if (!acquire)
        enqueue_hand_over(t, egl, false, mems, count, after, event);
    test_release(t, mems);
    if (!event)
        keep_order(t);
    else if (!own_event(t, *event))
        test_fail(t, "%s gives no event", acquire ? "acquire" : "release");
}

cl_event acquire_after(struct test *t, struct surface *const *surfaces, size_t count,
                       struct wait_list after)
{
    cl_event event = NULL;

    hand_over(t, surfaces, count, true, after, &event);
    return event;
}

cl_event release_after(struct test *t, struct surface *const *surfaces, size_t count,
                       struct wait_list after)
{
    cl_event event = NULL;

    hand_over(t, surfaces, count, false, after, &event);
    return event;
}

void acquire_surfaces(struct test *t, struct surface *const *surfaces, size_t count)
{
    hand_over(t, surfaces, count, true, NO_WAIT, NULL);
}

void release_surfaces(struct test *t, struct surface *const *surfaces, size_t count)
{
    hand_over(t, surfaces, count, false, NO_WAIT, NULL);
}

void hand_to_cl(struct test *t, struct surface *const *surfaces, size_t count)
{
    glFinish();
    acquire_surfaces(t, surfaces, count);
}

void hand_to_gl(struct test *t, struct surface *const *surfaces, size_t count)
{
    release_surfaces(t, surfaces, count);
    CHECK_CL(t, clFinish(t->queue));
}

static gboolean release_one(void *mem, void *queue, G_GNUC_UNUSED void *unused)
{
    clFinish(queue);
    clEnqueueReleaseGLObjects(queue, 1, (cl_mem *)&mem, 0, NULL, NULL);
    return TRUE;
}

void release_acquired(struct run *run)
{
    g_hash_table_foreach_remove(run->acquired, release_one, NULL);
}
