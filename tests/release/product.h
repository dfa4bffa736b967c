/* Shell lines for the real product, with its own modules. */
#ifndef CLGLTST_TESTS_RELEASE_PRODUCT_H
#define CLGLTST_TESTS_RELEASE_PRODUCT_H

#include "rig.h"

/* `line`, in which `clgltst` is the real program. `fault` is a row of the fault layer, or NULL. */
const char *real_line(const char *fault, const char *line);

#define real_shell(code, line) shell(code, real_line(NULL, line))

#endif
