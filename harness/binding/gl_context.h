/* A GL context on any window system. */
#ifndef CLGLTST_BINDING_GL_CONTEXT_H
#define CLGLTST_BINDING_GL_CONTEXT_H

#include "binding/winsys.h"

#include <clgltst/context.h>

struct gl_context {
    const struct winsys *winsys;
    struct native_display *display;
    bool owns_display;
    struct native_context *native;

    /* Known once it has been current. */
    int version;
    GHashTable *extensions;

    struct gl_cache *cache; /* the kit's */
};

/* Opens a display and makes its first context current. */
struct gl_context *gl_context_open(const struct winsys *winsys, unsigned display, GError **error);
struct gl_context *gl_context_beside(const struct gl_context *first, struct gl_context_desc desc,
                                     GError **error);

/* The first context takes the display with it, and so goes last. */
void gl_context_free(struct gl_context *gl);

/* For the calling thread; NULL for none. */
bool gl_context_switch(struct gl_context *gl);
struct gl_context *gl_context_current(void);

#endif
