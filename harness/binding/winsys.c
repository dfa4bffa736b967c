/* The window systems of this build. */
#include "binding/winsys.h"

const struct winsys *const *winsys_table(void)
{
    static const struct winsys *const table[] = {&winsys_glx, &winsys_egl, &winsys_gles, NULL};

    return table;
}
