/* Sharing, hand-overs, fences, and switching queues and contexts. All of OpenCL's commands stay in
 * one order, because each switch waits for what came before it. */
#include "machine.h"

static cl_context current_context(const struct machine *m)
{
    return host_context(m->world.cl_context);
}

/* Transfers to and from host memory rely on these. */
static void check_description(struct machine *m, struct object *object)
{
    const struct facts *facts = object->facts;
    cl_image_format wanted = layout_infos[facts->layout].cl, format = wanted;
    size_t width = 0;

    if (facts->kind == KIND_BUFFER) {
        machine_rule(m, "BUF-04");
        CALL(m, clGetMemObjectInfo, object->mem, CL_MEM_SIZE, sizeof width, &width, NULL);
    } else {
        machine_rule(m, facts->kind == KIND_RENDERBUFFER ? "RB-03" : "TEX-10");
        CALL(m, clGetImageInfo, object->mem, CL_IMAGE_WIDTH, sizeof width, &width, NULL);
        CALL(m, clGetImageInfo, object->mem, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    }
    if (width != facts->whole.size[0])
        machine_fail(m, "the shared object has another size than GL's", "");
    machine_rule(m, "FMT-07");
    object->is_bgra = facts->layout == LAYOUT_RGBA8 && format.image_channel_order == CL_BGRA;
    if ((format.image_channel_order != wanted.image_channel_order && !object->is_bgra) ||
        format.image_channel_data_type != wanted.image_channel_data_type)
        machine_fail(m, "the shared image has another format than GL's", "");
}

void do_share(struct machine *m, const struct action *a)
{
    static const cl_mem_flags flags[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
    struct object *object = a->to;
    unsigned kind = object->facts->kind;
    cl_mem_flags access = flags[a->step->access];
    cl_int code = CL_SUCCESS;

    /* OpenCL may look at the object through the GL context that it was created with. */
    if (m->world.gl_context != 0)
        glFinish();
    if (kind == KIND_BUFFER) {
        object->mem = clCreateFromGLBuffer(current_context(m), access, object->store, &code);
        machine_check(m, code, "clCreateFromGLBuffer");
    } else if (kind == KIND_RENDERBUFFER) {
        object->mem = clCreateFromGLRenderbuffer(current_context(m), access, object->name, &code);
        machine_check(m, code, "clCreateFromGLRenderbuffer");
    } else {
        object->mem = clCreateFromGLTexture(current_context(m), access, kind_infos[kind].target, 0,
                                            object->name, &code);
        machine_check(m, code, "clCreateFromGLTexture");
    }
    check_description(m, object);
}

void do_unshare(struct machine *m, const struct action *a)
{
    cl_mem mem = a->to->mem;

    machine_rule(m, "LIFE-01");
    a->to->mem = NULL;
    CALL(m, clReleaseMemObject, mem);
}

/* `rule` is what makes the data arrive. */
static void begin_hand_over(struct machine *m, const struct step *step, const char *rule,
                            cl_mem list[MOST_OBJECTS])
{
    machine_rule(m, step->count > 1 ? "ACQ-01" : rule);
    for (unsigned i = 0; i < step->count; i++) {
        m->objects[step->objects[i]].rule = rule;
        list[i] = m->objects[step->objects[i]].mem;
    }
}

/* Fences need cl_khr_gl_event, whose implicit synchronisation covers GL's work after the fence. */
void do_acquire(struct machine *m, const struct action *a)
{
    bool fenced = a->step->sync == SYNC_EVENT;
    cl_mem list[MOST_OBJECTS];

    begin_hand_over(m, a->step, a->step->sync == SYNC_FINISH ? "SYNC-01" : "SYNC-04", list);
    if (a->step->sync == SYNC_FINISH)
        glFinish();
    if (fenced)
        machine_rule(m, "EVENT-01");
    CALL(m, clEnqueueAcquireGLObjects, m->queue, a->step->count, list, fenced,
         fenced ? &m->fence_event : NULL, NULL);
}

void await_release(struct machine *m)
{
    if (m->release_pending)
        CALL(m, clFinish, m->queue);
    m->release_pending = false;
}

void do_release(struct machine *m, const struct action *a)
{
    unsigned sync = a->step->sync;
    cl_mem list[MOST_OBJECTS];

    begin_hand_over(m, a->step, sync == SYNC_IMPLICIT ? "SYNC-05" : "SYNC-02", list);
    CALL(m, clEnqueueReleaseGLObjects, m->queue, a->step->count, list, 0, NULL,
         sync == SYNC_EVENT ? &m->spare_event : NULL);
    m->release_pending = sync != SYNC_EVENT;
    if (sync == SYNC_EVENT)
        CALL(m, clWaitForEvents, 1, &m->spare_event);
    else if (sync == SYNC_FINISH)
        await_release(m);
}

void drop_fence(struct machine *m)
{
    if (m->fence_event)
        clReleaseEvent(m->fence_event);
    glDeleteSync(m->fence);
    m->fence_event = NULL;
    m->fence = NULL;
}

void do_fence(struct machine *m, const struct action *a)
{
    cl_event(CL_API_CALL * create_event)(cl_context, cl_GLsync, cl_int *);
    cl_int code = CL_SUCCESS;

    (void)a;
    machine_rule(m, "CTX-13");
    *(void **)&create_event =
        clGetExtensionFunctionAddressForPlatform(host_platform(), "clCreateEventFromGLsyncKHR");
    if (!create_event)
        machine_fail(m, "the platform does not know clCreateEventFromGLsyncKHR", "");
    machine_rule(m, "EVENT-01");
    drop_fence(m);
    m->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    m->fence_event = create_event(current_context(m), m->fence, &code);
    machine_check(m, code, "clCreateEventFromGLsyncKHR");
}

void do_queue(struct machine *m, const struct action *a)
{
    cl_command_queue before = m->queue;

    machine_rule(m, "ACQ-14");
    m->queue = host_queue(m->world.cl_context, m->world.queue);
    if (a->step->sync == SYNC_FINISH) {
        CALL(m, clFinish, before);
        return;
    }
    CALL(m, clEnqueueMarkerWithWaitList, before, 0, NULL, &m->spare_event);
    CALL(m, clFlush, before);
    CALL(m, clEnqueueBarrierWithWaitList, m->queue, 1, &m->spare_event, NULL);
}

/* Implicit synchronisation reaches only the context that was current. */
void do_context(struct machine *m, const struct action *a)
{
    machine_rule(m, a->step->op == OP_GL_CONTEXT ? "CTX-04" : "CTX-12");
    CALL(m, clFinish, m->queue);
    glFinish();
    drop_fence(m);
    m->queue = host_queue(m->world.cl_context, m->world.queue);
    host_use_gl(m->world.gl_context);
}
