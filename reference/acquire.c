/* Acquire copies from GL to CL, and release copies back. */
#include "event.h"
#include "gates.h"
#include "memory.h"

struct handover {
    cl_command_type type;
    enum origin origin;
    bool acquires;
};

/* Objects that one worker copies in one step. */
struct batch {
    bool acquires;
    GPtrArray *objects;
};

static cl_int check_waits(const struct handover *handover, const struct command *command,
                          cl_context context)
{
    if (!command->wait_count != !command->waits)
        return CL_INVALID_EVENT_WAIT_LIST;
    for (cl_uint i = 0; i < command->wait_count; i++) {
        cl_event event = command->waits[i];
        cl_context owner = NULL;

        if (!event ||
            next.clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof owner, &owner, NULL) != CL_SUCCESS)
            return CL_INVALID_EVENT_WAIT_LIST;
        if (owner != context)
            return CL_INVALID_CONTEXT;
        if (event_type(event) == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR &&
            handover->type != CL_COMMAND_ACQUIRE_GL_OBJECTS)
            return CL_INVALID_EVENT;
    }
    return CL_SUCCESS;
}

static cl_int check_object(const struct handover *handover, cl_mem handle, cl_context context)
{
    struct memory *memory = memory_find(handle);
    bool from_gl = handover->origin == FROM_GL;

    if (!handle)
        return CL_INVALID_MEM_OBJECT;
    if (!memory || memory->origin != handover->origin)
        return from_gl ? CL_INVALID_GL_OBJECT : CL_INVALID_EGL_OBJECT_KHR;
    if (memory->context != context)
        return from_gl ? CL_INVALID_CONTEXT : CL_INVALID_MEM_OBJECT;
    return CL_SUCCESS;
}

static cl_int check(const struct handover *handover, const struct command *command, cl_uint count,
                    const cl_mem *objects)
{
    cl_context context = queue_context(command->queue);
    cl_int status = CL_SUCCESS;

    if (!context)
        return CL_INVALID_COMMAND_QUEUE;
    if (handover->origin == FROM_GL && !gl_context_find(context))
        return CL_INVALID_CONTEXT;
    if (!count != !objects)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count && status == CL_SUCCESS; i++)
        status = check_object(handover, objects[i], context);
    if (status == CL_SUCCESS)
        status = check_waits(handover, command, context);
    for (cl_uint i = 0; i < count && status == CL_SUCCESS && !handover->acquires; i++)
        status = command_use(command, objects[i], false);
    return status;
}

static void copy_batch(void *data, const struct pixels *mapped)
{
    struct batch *batch = data;

    for (guint i = 0; i < batch->objects->len; i++) {
        const struct gl_object *object = &((struct memory *)batch->objects->pdata[i])->gl;

        if (!gl_is_unchanged(object)) {
            report("GL object %u was deleted or redefined while it was shared", object->name);
            continue;
        }
        (batch->acquires ? gl_read : gl_write)(object, mapped[i]);
        if (gl_failed())
            report("GL refused to copy object %u; a shared buffer must not be mapped",
                   object->name);
    }
    if (!batch->acquires)
        gl.Finish();
}

static void free_batch(void *data)
{
    struct batch *batch = data;

    for (guint i = 0; i < batch->objects->len; i++)
        memory_let_go(batch->objects->pdata[i]);
    g_ptr_array_unref(batch->objects);
    g_free(batch);
}

/* Takes from `objects` those that have the same worker as the first. */
static cl_int enqueue_batch(const struct command *command, bool acquires, GPtrArray *objects,
                            GPtrArray *ends)
{
    struct worker *worker = ((struct memory *)objects->pdata[0])->worker;
    g_autofree struct host_map *maps = g_new(struct host_map, objects->len);
    struct batch *batch = g_new(struct batch, 1);

    *batch = (struct batch){acquires, g_ptr_array_new()};
    for (guint i = objects->len; i-- > 0;) {
        struct memory *memory = objects->pdata[i];

        if (memory->worker != worker)
            continue;
        memory_hold(memory);
        maps[batch->objects->len] =
            (struct host_map){memory->store, acquires ? CL_MAP_WRITE : CL_MAP_READ};
        g_ptr_array_add(batch->objects, g_ptr_array_remove_index(objects, i));
    }
    struct host_step step = {maps, batch->objects->len, worker, copy_batch, free_batch, batch};
    return host_step_enqueue(command->queue, &step, command->wait_count, command->waits, ends);
}

/* Changes the object's owner. Returns whether its contents have to be copied. */
static bool change_owner(const struct command *command, struct memory *memory, bool acquires)
{
    if (!g_atomic_int_compare_and_exchange(&memory->acquired, !acquires, acquires)) {
        report("%s repeats itself for GL object %u", command->name, memory->gl.name);
        return false;
    }
    if (acquires) {
        memory_changed(memory);
        g_atomic_int_set(&memory->written_by_command, false);
        return true;
    }
    if (memory->gl.samples)
        return false;
    /* CL_MEM_READ_ONLY binds kernels only. */
    return !(memory->flags & CL_MEM_READ_ONLY) || g_atomic_int_get(&memory->written_by_command);
}

static cl_int enqueue_copies(const struct command *command, bool acquires, cl_uint count,
                             const cl_mem *handles, cl_event *end)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    g_autoptr(GPtrArray) ends = event_array_new();
    cl_int status = CL_SUCCESS;

    for (cl_uint i = 0; i < count; i++) {
        struct memory *memory = memory_find(handles[i]);

        if (change_owner(command, memory, acquires))
            g_ptr_array_add(objects, memory);
    }
    if (objects->len == 0)
        return next.clEnqueueMarkerWithWaitList(command->queue, command->wait_count, command->waits,
                                                end);
    while (objects->len && status == CL_SUCCESS)
        status = enqueue_batch(command, acquires, objects, ends);
    return status == CL_SUCCESS
               ? next.clEnqueueMarkerWithWaitList(command->queue, EVENT_LIST(ends), end)
               : status;
}

static cl_int hand_over(struct handover handover, struct command command, cl_uint count,
                        const cl_mem *objects)
{
    cl_int status = check(&handover, &command, count, objects);
    cl_event end;

    if (status != CL_SUCCESS || (!count && !command.event))
        return status;

    /* cl_khr_gl_event orders the call with this thread's GL commands, and with the CL commands
     * before and after it, even in an out-of-order queue. */
    bool implicit = count && handover.origin == FROM_GL && caller_has_gl();
    gates_note(&command, NULL);
    bool needs_barrier =
        implicit && queue_is_out_of_order(command.queue) && !gates_touch(command.queue);

    if (implicit && handover.acquires)
        caller_gl_finish();
    if (needs_barrier && !handover.acquires)
        next.clEnqueueBarrierWithWaitList(command.queue, 0, NULL, NULL);
    status = enqueue_copies(&command, handover.acquires, count, objects, &end);
    if (status != CL_SUCCESS)
        return status;
    if (needs_barrier && handover.acquires)
        next.clEnqueueBarrierWithWaitList(command.queue, 1, &end, NULL);
    /* With nothing to copy, the command is a marker. */
    command.ordering = MARKER;
    gates_note(&command, end);
    next.clFlush(command.queue);
    if (implicit && !handover.acquires)
        gates_wait(end);

    event_hand_out(end, handover.type, command.event);
    return CL_SUCCESS;
}

static cl_int CL_API_CALL acquire_gl(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                     WAIT_PARAMETERS)
{
    return hand_over((struct handover){CL_COMMAND_ACQUIRE_GL_OBJECTS, FROM_GL, true},
                     COMMAND(clEnqueueAcquireGLObjects, .ordering = ORDINARY), count, objects);
}

static cl_int CL_API_CALL release_gl(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                     WAIT_PARAMETERS)
{
    return hand_over((struct handover){CL_COMMAND_RELEASE_GL_OBJECTS, FROM_GL, false},
                     COMMAND(clEnqueueReleaseGLObjects, .ordering = ORDINARY), count, objects);
}

static cl_int CL_API_CALL acquire_egl(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                      WAIT_PARAMETERS)
{
    return hand_over((struct handover){CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR, FROM_EGL, true},
                     COMMAND(clEnqueueAcquireEGLObjectsKHR, .ordering = ORDINARY), count, objects);
}

static cl_int CL_API_CALL release_egl(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                      WAIT_PARAMETERS)
{
    return hand_over((struct handover){CL_COMMAND_RELEASE_EGL_OBJECTS_KHR, FROM_EGL, false},
                     COMMAND(clEnqueueReleaseEGLObjectsKHR, .ordering = ORDINARY), count, objects);
}

void acquire_install(cl_icd_dispatch *table)
{
    table->clEnqueueAcquireEGLObjectsKHR = acquire_egl;
    table->clEnqueueReleaseEGLObjectsKHR = release_egl;
    table->clEnqueueAcquireGLObjects = acquire_gl;
    table->clEnqueueReleaseGLObjects = release_gl;
}
