#include "command.h"

#include "event.h"
#include "gates.h"
#include "memory.h"

cl_int command_use(const struct command *command, cl_mem memory, bool writes)
{
    struct memory *shared = memory_shared_root(memory);

    if (!shared)
        return CL_SUCCESS;
    if (g_atomic_int_get(&shared->acquired)) {
        if (writes)
            g_atomic_int_set(&shared->written_by_command, true);
        return CL_SUCCESS;
    }
    if (shared->origin == FROM_EGL) {
        report("%s uses an EGL image that is not acquired", command->name);
        return CL_EGL_RESOURCE_NOT_ACQUIRED_KHR;
    }
    report("%s uses GL object %u, which is not acquired", command->name, shared->gl.name);
    return CL_INVALID_OPERATION;
}

static cl_int check_transfer(const struct command *command, cl_mem handle, bool writes)
{
    struct memory *memory = memory_find(handle);
    cl_mem_flags forbidding =
        CL_MEM_HOST_NO_ACCESS | (writes ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);

    if (!memory)
        return CL_SUCCESS;
    if (command->host && memory->flags & forbidding)
        return CL_INVALID_OPERATION;
    /* Only kernels can reach samples, or a depth that is packed with stencil. */
    if (memory->gl.samples || (memory->gl.format && memory->gl.format->layout == GL_DEPTH_STENCIL))
        return CL_INVALID_OPERATION;
    if (writes)
        memory_changed(memory);
    return command_use(command, handle, writes);
}

static cl_int check(const struct command *command)
{
    for (cl_uint i = 0; command->waits && i < command->wait_count; i++)
        if (event_is_fence(command->waits[i]))
            return CL_INVALID_EVENT;

    cl_int status = check_transfer(command, command->source, false);
    return status == CL_SUCCESS ? check_transfer(command, command->destination, true) : status;
}

bool command_begin(struct command *command)
{
    if (command->status == CL_SUCCESS)
        command->status = check(command);
    /* Noted now as well, in case the call blocks while another thread uses the queue. */
    if (command->status == CL_SUCCESS)
        gates_note(command, NULL);
    return command->status == CL_SUCCESS;
}

bool command_begin_map(struct command *command, cl_mem memory, cl_map_flags flags)
{
    command->host = true;
    command->source = flags & CL_MAP_READ ? memory : NULL;
    command->destination = flags != CL_MAP_READ ? memory : NULL;
    return command_begin(command);
}

cl_int command_end(const struct command *command, cl_int status)
{
    if (status == CL_SUCCESS && command->event)
        gates_note(command, *command->event);
    return status;
}
