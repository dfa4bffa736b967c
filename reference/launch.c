/* Running kernels. */
#include "emulate/shadow.h"
#include "emulate/variant.h"
#include "event.h"

struct range {
    cl_uint dimensions;
    const size_t *offset, *global, *local;
};

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, struct range range,
                            WAIT_PARAMETERS)
{
    return next.clEnqueueNDRangeKernel(queue, kernel, range.dimensions, range.offset, range.global,
                                       range.local, wait_count, waits, event);
}

/* Gives `launched` the shadows in place of the emulated images. */
static cl_int bind_shadows(const struct command *command, const struct kernel *kernel,
                           cl_kernel launched, GPtrArray *ends)
{
    cl_int status = CL_SUCCESS;

    for (guint i = 0; i < kernel->arguments->len && status == CL_SUCCESS; i++) {
        struct memory *memory = memory_find(argument_memory(kernel, i));

        if (!needs_shadow(memory))
            continue;
        status = shadow_refresh(memory, command, ends);
        if (status == CL_SUCCESS)
            status = next.clSetKernelArg(launched, i, sizeof memory->shadow, &memory->shadow);
    }
    return status;
}

static cl_int store_shadows(const struct kernel *kernel, cl_command_queue queue, cl_event ran,
                            GPtrArray *ends)
{
    cl_int status = CL_SUCCESS;

    for (guint i = 0; i < kernel->arguments->len && status == CL_SUCCESS; i++) {
        struct memory *memory = memory_find(argument_memory(kernel, i));

        if (needs_shadow(memory) && !(memory->flags & CL_MEM_READ_ONLY) &&
            argument_access(kernel, i) != CL_KERNEL_ARG_ACCESS_READ_ONLY)
            status = shadow_store(memory, queue, ran, ends);
    }
    return status;
}

static cl_int enqueue_after_shadows(const struct command *command, const struct kernel *kernel,
                                    struct range range, cl_event *ran)
{
    g_autoptr(GPtrArray) refreshed = event_array_new();
    cl_kernel variant = variant_for_launch(kernel);
    cl_kernel launched = variant ? variant : kernel->handle;
    cl_int status = bind_shadows(command, kernel, launched, refreshed);

    /* A refresh has itself waited for the command's list. */
    if (status == CL_SUCCESS && refreshed->len)
        status = enqueue_range(command->queue, launched, range, EVENT_LIST(refreshed), ran);
    else if (status == CL_SUCCESS)
        status = enqueue_range(command->queue, launched, range, command->wait_count, command->waits,
                               ran);
    if (variant)
        next.clReleaseKernel(variant);
    return status;
}

static cl_int run_with_shadows(const struct command *command, const struct kernel *kernel,
                               struct range range)
{
    g_autoptr(GPtrArray) stored = event_array_new();
    cl_event end;
    cl_int status = enqueue_after_shadows(command, kernel, range, &end);

    if (status != CL_SUCCESS)
        return status;
    status = store_shadows(kernel, command->queue, end, stored);
    if (status != CL_SUCCESS || stored->len)
        next.clReleaseEvent(end);
    if (status == CL_SUCCESS && stored->len)
        status = next.clEnqueueMarkerWithWaitList(command->queue, EVENT_LIST(stored), &end);
    if (status == CL_SUCCESS)
        event_hand_out(end, CL_COMMAND_NDRANGE_KERNEL, command->event);
    return status;
}

static cl_int CL_API_CALL run_range(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                                    const size_t *offset, const size_t *global, const size_t *local,
                                    WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueNDRangeKernel, .ordering = ORDINARY);
    struct range range = {dimensions, offset, global, local};
    const struct kernel *kernel = kernel_find(handle);
    bool shadows = false;

    for (guint i = 0; kernel && i < kernel->arguments->len && command.status == CL_SUCCESS; i++) {
        command.status = command_use(&command, argument_memory(kernel, i), false);
        shadows |= needs_shadow(memory_find(argument_memory(kernel, i)));
    }
    if (!command_begin(&command))
        return command.status;
    if (shadows)
        return command_end(&command, run_with_shadows(&command, kernel, range));
    return command_end(&command, enqueue_range(queue, handle, range, wait_count, waits, event));
}

static cl_int CL_API_CALL run_task(cl_command_queue queue, cl_kernel kernel, WAIT_PARAMETERS)
{
    const size_t one = 1;

    return run_range(queue, kernel, 1, NULL, &one, &one, wait_count, waits, event);
}

static cl_int CL_API_CALL run_native(cl_command_queue queue, void(CL_CALLBACK *function)(void *),
                                     void *block, size_t block_size, cl_uint count,
                                     const cl_mem *objects, const void **places, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueNativeKernel, .ordering = ORDINARY);

    for (cl_uint i = 0; objects && i < count && command.status == CL_SUCCESS; i++)
        command.status = command_use(&command, objects[i], false);
    if (!command_begin(&command))
        return command.status;
    return command_end(&command,
                       next.clEnqueueNativeKernel(queue, function, block, block_size, count,
                                                  objects, places, wait_count, waits, event));
}

void launch_install(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = run_range;
    table->clEnqueueTask = run_task;
    table->clEnqueueNativeKernel = run_native;
}
