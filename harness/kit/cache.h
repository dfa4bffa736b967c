/* What the kit keeps for a context from case to case: programs, and memory for transfers. */
#ifndef CLGLTST_KIT_CACHE_H
#define CLGLTST_KIT_CACHE_H

#include "kit/pool.h"
#include "kit/run.h"

struct cl_cache {
    GHashTable *programs, *kernels;
    GHashTable *image_formats; /* type and access to a GArray */
    struct pool *staging;
};

struct gl_cache {
    GHashTable *programs;
    GLuint vertex_array; /* empty: cover.vert needs no attributes */
    GLuint draw_framebuffer, read_framebuffer;
    struct pool *pixel_buffers, *upload_buffers;
};

/* Of t->context. Unless that is the session's, the cache goes before the context does. */
struct cl_cache *cl_cache_of(struct test *t);
void cl_cache_drop(struct session *session, cl_context context);

/* For the current context. */
void gl_cache_create(struct gl_context *gl);
void gl_cache_free(struct gl_context *gl);

/* Puts back the state that the kit's GL calls start from. */
void gl_reset_state(const struct gl_context *gl);

/* After a case; false if the contexts cannot serve another. */
bool session_reset(struct session *session);

/* Makes the session's later steps, once the pair has a context. */
bool session_start_queue(struct session *session, GError **error);

/* Puts the case on EGL contexts, or skips it. */
void move_to_egl(struct test *t);

/* The text of a file in kernels/ or beside the module. */
const char *read_source(struct test *t, const char *file);

/* Keeps the kit's commands in order on an out-of-order queue. */
void keep_order(struct test *t);

#endif
