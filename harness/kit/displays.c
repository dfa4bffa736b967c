/* Starting a bare worker on another window system or GL device than the run's. */
#include "kit/run.h"

static const struct winsys *winsys_named(const char *name)
{
    const struct winsys *const *winsys = winsys_table();

    while (*winsys && !g_str_equal((*winsys)->name, name))
        winsys++;
    return *winsys;
}

static const char *reason_from(struct test *t, const GError *error)
{
    return error ? own_text(t, g_strdup(error->message)) : NULL;
}

const char *test_count_displays(struct test *t, const char *winsys, unsigned *count)
{
    const struct winsys *named = winsys_named(winsys);
    g_autoptr(GError) error = NULL;

    *count = named ? named->count_displays(&error) : 0;
    return named ? reason_from(t, error) : "this system has no such window system";
}

const char *test_start_gl_on(struct test *t, const char *winsys, unsigned display)
{
    struct pair *pair = &t->run->session->pair;
    GError *error = NULL;

    pair->address.winsys = winsys_named(winsys);
    pair->address.display = display;
    if (pair_start_gl(pair, &error)) {
        t->gl = pair->gl;
        gl_make_current(t, t->gl);
    }
    const char *reason = reason_from(t, error);

    g_clear_error(&error);
    return reason;
}
