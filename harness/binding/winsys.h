/* A window system: how to get GL contexts from it, and how OpenCL is told about one. */
#ifndef CLGLTST_BINDING_WINSYS_H
#define CLGLTST_BINDING_WINSYS_H

#include <clgltst/api.h>
#include <glib.h>

#define BINDING_ERROR g_quark_from_static_string("clgltst-binding")

struct native_display;
struct native_context;

struct winsys {
    const char *name;
    bool es;
    cl_context_properties display_property;

    /* One display for each GL device that the window system can reach. */
    unsigned (*count_displays)(GError **error);
    struct native_display *(*open_display)(unsigned index, GError **error);
    void (*close_display)(struct native_display *display);

    /* OpenGL 3.3 or OpenGL ES 3.0, or later. */
    struct native_context *(*create_context)(struct native_display *display,
                                             struct native_context *share, bool compatibility,
                                             GError **error);
    void (*destroy_context)(struct native_display *display, struct native_context *context);
    bool (*make_current)(struct native_display *display, struct native_context *context);

    /* For the first context; NULL where it has no window. */
    void (*show)(struct native_display *display, struct native_context *context, unsigned width,
                 unsigned height);
    void (*swap)(struct native_display *display, struct native_context *context);

    /* The values of display_property and CL_GL_CONTEXT_KHR. */
    void *(*display_handle)(struct native_display *display, struct native_context *context);
    void *(*context_handle)(struct native_context *context); /* NULL if the display says all */

    /* In place of clGetGLContextInfoKHR, or NULL. */
    cl_int (*name_devices)(struct native_context *context, cl_gl_context_info question,
                           size_t capacity, cl_device_id *devices, size_t *size);
};

extern const struct winsys winsys_glx, winsys_egl, winsys_gles, winsys_wgl, winsys_cgl;

/* In the order that `auto` tries them; NULL-terminated. */
const struct winsys *const *winsys_table(void);

#endif
