/* The arguments that the program has set on each kernel. */
#ifndef REFERENCE_KERNEL_H
#define REFERENCE_KERNEL_H

#include "driver.h"

struct kernel {
    cl_kernel handle;
    cl_program program;
    GArray *arguments;
};

/* NULL if the handle is not a kernel. */
const struct kernel *kernel_find(cl_kernel handle);

/* The argument as a memory object. It may be some other value of the same size. */
cl_mem argument_memory(const struct kernel *kernel, guint index);

/* CL_KERNEL_ARG_ACCESS_NONE unless the driver says that the argument is an image. */
cl_kernel_arg_access_qualifier argument_access(const struct kernel *kernel, guint index);

void argument_set_on(const struct kernel *kernel, guint index, cl_kernel other);

#endif
