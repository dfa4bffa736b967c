/* The arguments that the program has set on each kernel. */
#ifndef REFERENCE_KERNEL_H
#define REFERENCE_KERNEL_H

#include "driver.h"

struct argument {
    size_t size;
    /* NULL for local memory, and for an argument that is not set. */
    void *value;
};

/* An array of struct argument. NULL if the handle is not a kernel. */
GArray *kernel_arguments(cl_kernel kernel);

/* The argument as a memory object. It may be some other value of the same size. */
cl_mem argument_memory(const GArray *arguments, guint index);

#endif
