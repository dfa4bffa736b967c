/* Nothing in a shadow image tells a kernel that it stands for another format. So a program that
 * asks for channel orders or types, or may read a border colour, is built again, with macros that
 * say which ones are shadows. */
#ifndef REFERENCE_EMULATE_VARIANT_H
#define REFERENCE_EMULATE_VARIANT_H

#include "kernel.h"

/* A new kernel with the same arguments, or NULL if the kernel itself will do. */
cl_kernel variant_for_launch(const struct kernel *kernel);

#endif
