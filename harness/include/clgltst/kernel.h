/* OpenCL kernels and GL programs. Their files lie in kernels/, or beside a private module.
 * Each is built once for a context and then kept. */
#ifndef CLGLTST_KERNEL_H
#define CLGLTST_KERNEL_H

#include <clgltst/api.h>
#include <clgltst/extent.h>

struct test;

/* `files` are separated by spaces and compiled as one source. `options` may be NULL. */
cl_kernel load_kernel(struct test *t, const char *files, const char *options, const char *name);

struct kernel_arg {
    size_t size;
    const void *value;
};

#define ARG(lvalue) ((struct kernel_arg){sizeof(lvalue), &(lvalue)})

/* Enqueues one work item for each texel of `size`. The width is rounded up to a fixed work-group
 * size, because some drivers compile again for every other: kernels check their bounds. */
#define LAUNCH(t, kernel, size, ...)                                                               \
    launch_kernel(t, kernel, size, (const struct kernel_arg[]){__VA_ARGS__},                       \
                  COUNT_OF(((const struct kernel_arg[]){__VA_ARGS__})))

void launch_kernel(struct test *t, cl_kernel kernel, struct extent size,
                   const struct kernel_arg *args, size_t count);

/* The harness adds the #version line. `defines` are words, NAME or NAME=VALUE, or NULL. */
GLuint load_gl_program(struct test *t, const char *vertex_file, const char *fragment_file,
                       const char *defines);

#endif
