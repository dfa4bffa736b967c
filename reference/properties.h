/* The sharing properties of clCreateContext and clGetGLContextInfoKHR. */
#ifndef REFERENCE_PROPERTIES_H
#define REFERENCE_PROPERTIES_H

#include "gl/winsys.h"

typedef struct properties {
    /* The whole list's size, with its terminator. 0 for a NULL list. */
    size_t size;
    /* The list without the sharing properties, for the driver beneath. NULL if empty. */
    cl_context_properties *others;
    cl_platform_id platform;
    bool has_unknown_name;
    /* Its window system is NULL if the list does not ask for sharing. */
    struct gl_home gl;
} properties_t;

/* The result needs properties_clear even after an error. */
cl_int properties_parse(const cl_context_properties *list, struct properties *result);
void properties_clear(struct properties *properties);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(properties_t, properties_clear)

#endif
