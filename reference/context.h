#ifndef REFERENCE_CONTEXT_H
#define REFERENCE_CONTEXT_H

#include "gl/worker.h"
#include "registry.h"

struct context {
    cl_context handle;
    cl_context_properties *properties;
    size_t properties_size;
    bool es;
    /* NULL unless the context was created from a GL context. */
    struct worker *gl;
    /* Workers that start on first use. */
    GMutex lock;
    struct worker *fence_waiter;
    GHashTable *display_workers;
};

extern struct registry contexts;

/* NULL unless the handle is a context created from a GL context. */
struct context *gl_context_find(cl_context handle);

/* Waiting for fences has a thread to itself, so that it never holds up a copy. */
struct worker *context_fence_waiter(struct context *context);

/* A worker on the given display, in no share group. NULL if there can be none. */
struct worker *context_display_worker(struct context *context, const struct winsys *winsys,
                                      void *display);

#endif
