/* The window systems of this build, which cmake/Platform.cmake chooses. */
#include "binding/winsys.h"

const struct winsys *const *winsys_table(void)
{
    static const struct winsys *const table[] = {WINDOW_SYSTEMS, NULL};

    return table;
}
