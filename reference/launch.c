/* Running kernels. */
#include "command.h"
#include "kernel.h"

static cl_int check_arguments(const struct command *command, const GArray *arguments)
{
    cl_int status = CL_SUCCESS;

    for (guint i = 0; arguments && i < arguments->len && status == CL_SUCCESS; i++)
        status = command_use(command, argument_memory(arguments, i), false);
    return status;
}

static cl_int CL_API_CALL run_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                    const size_t *offset, const size_t *global, const size_t *local,
                                    WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueNDRangeKernel, .ordering = ORDINARY);
    cl_int status = check_arguments(&command, kernel_arguments(kernel));

    if (status != CL_SUCCESS)
        return status;
    if (!command_begin(&command))
        return command.status;
    return command_end(&command,
                       next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                                   wait_count, waits, event));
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
    if (command.status != CL_SUCCESS || !command_begin(&command))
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
