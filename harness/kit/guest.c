/* An EGL context beside a session on another window system, so that a default run covers the EGL
 * extensions too. It is made for the first case that needs it, and kept. */
#include "kit/cache.h"

static const struct winsys *egl_winsys(void)
{
    for (const struct winsys *const *winsys = winsys_table(); *winsys; winsys++)
        if ((*winsys)->display_property == CL_EGL_DISPLAY_KHR)
            return *winsys;
    return NULL;
}

/* With several GL devices, the one that has the session's renderer. */
static struct gl_context *open_same_renderer(struct test *t, const struct winsys *winsys)
{
    const char *renderer = own_text(t, g_strdup((const char *)glGetString(GL_RENDERER)));
    unsigned displays = winsys->count_displays(NULL);

    for (unsigned i = 0; i < displays; i++) {
        struct gl_context *gl = gl_context_open(winsys, i, NULL);

        if (gl && g_strcmp0((const char *)glGetString(GL_RENDERER), renderer) == 0)
            return gl;
        g_clear_pointer(&gl, gl_context_free);
    }
    return NULL;
}

static void open_guest(struct test *t, struct pair *guest)
{
    const struct winsys *winsys = egl_winsys();
    cl_context_properties plain[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)t->platform, 0};
    cl_int code = CL_SUCCESS;

    guest->gl = winsys ? open_same_renderer(t, winsys) : NULL;
    if (!guest->gl)
        test_skip(t, "EGL lists no device with this GL renderer");
    guest->platform = t->platform;
    guest->device = t->device;
    /* EGL images need no sharing context, so a driver may have them and refuse this. */
    if (!pair_start_sharing(guest, NULL))
        guest->context = clCreateContext(plain, 1, &t->device, NULL, NULL, &code);
    if (code != CL_SUCCESS)
        pair_close(guest);
    setup_cl(t, code, "clCreateContext");
}

void move_to_egl(struct test *t)
{
    struct pair *guest = &t->run->session->guest;

    if (t->gl->winsys->display_property == CL_EGL_DISPLAY_KHR)
        return;
    if (!guest->gl)
        open_guest(t, guest);
    gl_make_current(t, guest->gl);
    t->gl = guest->gl;
    t->context = guest->context;
    t->queue = cl_queue_new(t, guest->context, 0);
}
