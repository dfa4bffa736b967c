/* The memory objects that the layer has a part in. */
#ifndef REFERENCE_MEMORY_H
#define REFERENCE_MEMORY_H

#include "context.h"
#include "gl/object.h"
#include "host_step.h"

#define DEVICE_ACCESS_FLAGS (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)
#define HOST_ACCESS_FLAGS (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY)

enum origin {
    FROM_CL,
    FROM_GL,
    FROM_EGL
};

struct memory {
    cl_mem handle;
    cl_context context;
    enum origin origin;
    /* As the program gave them. The driver beneath never sees the host access flags, since the
     * layer has to map the object. */
    cl_mem_flags flags;
    /* Where the contents are. */
    struct mappable store;
    /* The object that a sub-buffer or an image was made from. */
    cl_mem parent;

    /* Shared objects only. The two flags follow the order in which commands are enqueued. */
    struct gl_object gl;
    struct worker *worker;
    gint acquired;
    gint written_by_command;
};

extern struct registry memories;

struct memory *memory_find(cl_mem handle);

/* Registers a copy of the record, which keeps the records of its context and parent alive. */
void memory_add(const struct memory *memory);

/* The shared object whose contents the handle gives access to, or NULL. */
struct memory *memory_shared_root(cl_mem handle);

#endif
