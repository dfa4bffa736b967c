#ifndef CLGLTST_TEXTURE_PATCHES_H
#define CLGLTST_TEXTURE_PATCHES_H

#include <clgltst/test.h>

void patches_run(struct test *t, void *state);

#endif
