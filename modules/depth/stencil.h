#ifndef CLGLTST_DEPTH_STENCIL_H
#define CLGLTST_DEPTH_STENCIL_H

#include <clgltst/test.h>

extern const char *const stencil_variants[];
void stencil_run(struct test *t, void *state);

#endif
