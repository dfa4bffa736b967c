/* What the layer needs from a window system. */
#ifndef REFERENCE_GL_WINSYS_H
#define REFERENCE_GL_WINSYS_H

#include "driver.h"

typedef void (*gl_function)(void);

struct winsys {
    /* The context property that names a display of this system. */
    cl_context_properties display_property;
    bool (*is_context)(void *display, void *context);
    bool (*is_es)(void *display, void *context);
    /* Makes a desktop GL context in the share group of `share`, current on the calling thread with
     * no drawable. Returns NULL if it cannot. */
    void *(*open)(void *display, void *share);
    void (*close)(void *display, void *context);
    bool (*has_current)(void);
    gl_function (*lookup)(const char *name);
};

/* A GL context, or with a NULL context just a display. */
struct gl_home {
    const struct winsys *winsys;
    void *display;
    void *context;
};

/* The systems of this build, ending with NULL. */
extern const struct winsys *const window_systems[];
extern const struct winsys winsys_glx, winsys_egl;

/* The profile and robustness of the hidden context, in the order to try them. Contexts share only
 * if they agree on robustness, and only the compatibility profile knows texture borders. */
enum {
    ATTEMPT_CORE = 1,
    ATTEMPT_ROBUST = 2,
    ATTEMPT_COUNT = 4
};

#endif
