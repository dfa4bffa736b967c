/* Building and running kernels. */
#include "call.h"

#include <string.h>

#define WATCHED_ARGUMENTS 16

static cl_program CL_API_CALL create_program(cl_context context, cl_uint count, const char **texts,
                                             const size_t *lengths, cl_int *status_out)
{
    g_autoptr(GString) source = g_string_new(NULL);

    for (cl_uint i = 0; i < count; i++)
        g_string_append_len(source, texts[i], lengths && lengths[i] ? (gssize)lengths[i] : -1);
    struct call c = {SOURCE, .context = context, .text = source->str};

    return PASS_CREATE(c, status_out, clCreateProgramWithSource, context, 1, &c.text, NULL);
}

static cl_int CL_API_CALL build(cl_program program, cl_uint count, const cl_device_id *devices,
                                const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                                void *data)
{
    struct call c = {BUILD, .text = options ? options : ""};

    return PASS(c, clBuildProgram, program, count, devices, c.text, notify, data);
}

static cl_int CL_API_CALL work_group_info(cl_kernel kernel, cl_device_id device, QUERY_PARAMETERS)
{
    struct call c = {WORK_GROUP_INFO, QUERY_FIELDS};

    return PASS(c, clGetKernelWorkGroupInfo, kernel, device, QUERY_OF(c));
}

static cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, size_t size,
                                       const void *value)
{
    cl_mem *arguments = memo_get(MEMO_ARGUMENTS, kernel);

    if (!arguments)
        memo_set(MEMO_ARGUMENTS, kernel, arguments = g_new0(cl_mem, WATCHED_ARGUMENTS));
    if (index < WATCHED_ARGUMENTS && value && size == sizeof(cl_mem))
        memcpy(&arguments[index], value, size);
    else if (index < WATCHED_ARGUMENTS)
        arguments[index] = NULL;
    struct call c = {SET_ARGUMENT, .mem = index < WATCHED_ARGUMENTS ? arguments[index] : NULL,
                     .kernel = kernel, .index = index};

    return PASS(c, clSetKernelArg, kernel, index, size, value);
}

static cl_mem first_shared_argument(cl_kernel kernel)
{
    const cl_mem *arguments = memo_get(MEMO_ARGUMENTS, kernel);
    cl_mem mem = NULL;

    for (size_t i = 0; arguments && i < WATCHED_ARGUMENTS && !mem; i++)
        mem = object_find(arguments[i])->handle;
    return mem;
}

/* The call's size is the work-group's. */
static cl_int CL_API_CALL run_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, WAIT_PARAMETERS)
{
    struct call c = {RUN_KERNEL, .mem = first_shared_argument(kernel), .size = 1, WAIT_FIELDS};

    for (cl_uint i = 0; local && i < dimensions; i++)
        c.size *= local[i];
    return PASS(c, clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, global, local,
                WAITS_OF(c));
}

static cl_int CL_API_CALL run_task(cl_command_queue queue, cl_kernel kernel, WAIT_PARAMETERS)
{
    struct call c = {RUN_TASK, .mem = first_shared_argument(kernel), WAIT_FIELDS};

    return PASS(c, clEnqueueTask, queue, kernel, WAITS_OF(c));
}

void install_kernel_calls(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build;
    table->clGetKernelWorkGroupInfo = work_group_info;
    table->clSetKernelArg = set_argument;
    table->clEnqueueNDRangeKernel = run_kernel;
    table->clEnqueueTask = run_task;
}
