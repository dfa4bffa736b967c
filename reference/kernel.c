#include "kernel.h"

#include "emulate/program.h"

struct argument {
    size_t size;
    /* NULL for local memory, and for an argument that is not set. */
    void *value;
    bool is_svm;
};

static void free_kernel(void *record)
{
    struct kernel *kernel = record;

    registry_release(&programs, kernel->program);
    g_array_unref(kernel->arguments);
    g_free(kernel);
}

static struct registry kernels = {.destroy = free_kernel};

const struct kernel *kernel_find(cl_kernel handle)
{
    return registry_find(&kernels, handle);
}

static struct argument *argument_of(const struct kernel *kernel, guint index)
{
    return &g_array_index(kernel->arguments, struct argument, index);
}

cl_mem argument_memory(const struct kernel *kernel, guint index)
{
    const struct argument *argument = argument_of(kernel, index);

    return argument->value && argument->size == sizeof(cl_mem) ? *(cl_mem *)argument->value : NULL;
}

cl_kernel_arg_access_qualifier argument_access(const struct kernel *kernel, guint index)
{
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;

    next.clGetKernelArgInfo(kernel->handle, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access,
                            &access, NULL);
    return access;
}

void argument_set_on(const struct kernel *kernel, guint index, cl_kernel other)
{
    const struct argument *argument = argument_of(kernel, index);

    if (argument->is_svm)
        next.clSetKernelArgSVMPointer(other, index, *(void **)argument->value);
    else if (argument->size)
        next.clSetKernelArg(other, index, argument->size, argument->value);
}

static void clear_argument(void *argument)
{
    g_free(((struct argument *)argument)->value);
}

static cl_kernel note_kernel(cl_kernel handle)
{
    if (!handle)
        return NULL;
    struct kernel kernel = {handle, NULL, g_array_new(FALSE, TRUE, sizeof(struct argument))};

    g_array_set_clear_func(kernel.arguments, clear_argument);
    next.clGetKernelInfo(handle, CL_KERNEL_PROGRAM, sizeof kernel.program, &kernel.program, NULL);
    registry_retain(&programs, kernel.program);
    registry_add(&kernels, handle, g_memdup2(&kernel, sizeof kernel));
    return handle;
}

/* Copies the argument's value. */
static void note_argument(cl_kernel handle, cl_uint index, struct argument argument)
{
    const struct kernel *kernel = kernel_find(handle);

    if (!kernel)
        return;
    g_array_set_size(kernel->arguments, MAX(kernel->arguments->len, index + 1));
    clear_argument(argument_of(kernel, index));
    argument.value = g_memdup2(argument.value, argument.size);
    *argument_of(kernel, index) = argument;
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
    const struct kernel *original = kernel_find(source);

    for (guint i = 0; original && i < original->arguments->len; i++)
        note_argument(clone, i, *argument_of(original, i));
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
        note_argument(kernel, index, (struct argument){size, (void *)value, false});
    return status;
}

static cl_int CL_API_CALL set_svm_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    cl_int status = next.clSetKernelArgSVMPointer(kernel, index, pointer);

    if (status == CL_SUCCESS)
        note_argument(kernel, index, (struct argument){sizeof pointer, &pointer, true});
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
