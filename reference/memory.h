/* The memory objects that the layer has a part in. */
#ifndef REFERENCE_MEMORY_H
#define REFERENCE_MEMORY_H

#include "context.h"
#include "emulate/formats.h"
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
    /* Where the contents are. If that is another object, the record has a reference to it. */
    struct mappable store;
    /* The object that a sub-buffer or an image was made from. */
    cl_mem parent;
    cl_image_desc shape;

    /* Emulated images only. The shadow is made on first use. */
    const struct emulation *emulation;
    cl_mem shadow;
    struct mappable shadow_store;
    /* The in-order queue whose next command would find the shadow up to date, if any. */
    cl_command_queue shadow_is_fresh_in;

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

/* Keeps the record and the driver's object alive for a command. */
struct memory *memory_hold(struct memory *memory);
void memory_let_go(struct memory *memory);

/* To be called when a command that changes the stored contents is enqueued. */
void memory_changed(struct memory *memory);

/* Deletes the renderbuffer through which the layer reaches an EGL image. */
void memory_delete_import(struct memory *memory);

static inline bool has_at_most_one(cl_mem_flags flags)
{
    return (flags & (flags - 1)) == 0;
}

#endif
