#include "gl/winsys.h"

const struct winsys *const window_systems[] = {&winsys_glx, &winsys_egl, NULL};
