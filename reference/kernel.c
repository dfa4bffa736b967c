#include "kernel.h"

#include "registry.h"

static void free_arguments(void *arguments)
{
    g_array_unref(arguments);
}

static struct registry kernels = {.destroy = free_arguments};

GArray *kernel_arguments(cl_kernel kernel)
{
    return registry_find(&kernels, kernel);
}

cl_mem argument_memory(const GArray *arguments, guint index)
{
    struct argument argument = g_array_index(arguments, struct argument, index);

    return argument.value && argument.size == sizeof(cl_mem) ? *(cl_mem *)argument.value : NULL;
}

static void clear_argument(void *argument)
{
    g_free(((struct argument *)argument)->value);
}

static cl_kernel note_kernel(cl_kernel kernel)
{
    if (kernel) {
        GArray *arguments = g_array_new(FALSE, TRUE, sizeof(struct argument));

        g_array_set_clear_func(arguments, clear_argument);
        registry_add(&kernels, kernel, arguments);
    }
    return kernel;
}

static void note_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    GArray *arguments = kernel_arguments(kernel);

    if (!arguments)
        return;
    g_array_set_size(arguments, MAX(arguments->len, index + 1));
    struct argument *argument = &g_array_index(arguments, struct argument, index);
    clear_argument(argument);
    *argument = (struct argument){size, g_memdup2(value, size)};
}

static cl_kernel CL_API_CALL create_kernel(cl_program program, const char *name, cl_int *status_out)
{
    return note_kernel(next.clCreateKernel(program, name, status_out));
}

static cl_int CL_API_CALL create_all_kernels(cl_program program, cl_uint capacity,
                                             cl_kernel *result, cl_uint *count_out)
{
    cl_uint count = 0;
    cl_int status = next.clCreateKernelsInProgram(program, capacity, result, &count);

    if (status != CL_SUCCESS)
        return status;
    for (cl_uint i = 0; result && i < count; i++)
        note_kernel(result[i]);
    if (count_out)
        *count_out = count;
    return CL_SUCCESS;
}

static cl_kernel CL_API_CALL clone_kernel(cl_kernel source, cl_int *status_out)
{
    cl_kernel clone = note_kernel(next.clCloneKernel(source, status_out));
    GArray *arguments = kernel_arguments(source);

    for (guint i = 0; arguments && i < arguments->len; i++) {
        struct argument argument = g_array_index(arguments, struct argument, i);

        note_argument(clone, i, argument.size, argument.value);
    }
    return clone;
}

static cl_int CL_API_CALL retain_kernel(cl_kernel kernel)
{
    registry_retain(&kernels, kernel);
    return next.clRetainKernel(kernel);
}

static cl_int CL_API_CALL release_kernel(cl_kernel kernel)
{
    registry_release(&kernels, kernel);
    return next.clReleaseKernel(kernel);
}

static cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, size_t size,
                                       const void *value)
{
    cl_int status = next.clSetKernelArg(kernel, index, size, value);

    if (status == CL_SUCCESS)
        note_argument(kernel, index, size, value);
    return status;
}

static cl_int CL_API_CALL set_svm_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    cl_int status = next.clSetKernelArgSVMPointer(kernel, index, pointer);

    if (status == CL_SUCCESS)
        note_argument(kernel, index, 0, NULL);
    return status;
}

void kernel_install(cl_icd_dispatch *table)
{
    table->clCreateKernel = create_kernel;
    table->clCreateKernelsInProgram = create_all_kernels;
    table->clCloneKernel = clone_kernel;
    table->clRetainKernel = retain_kernel;
    table->clReleaseKernel = release_kernel;
    table->clSetKernelArg = set_argument;
    table->clSetKernelArgSVMPointer = set_svm_argument;
}
