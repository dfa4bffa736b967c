#ifndef CLGLTST_TEXTURE_LEVELS_H
#define CLGLTST_TEXTURE_LEVELS_H

#include <clgltst/test.h>

void levels_run(struct test *t, void *state);
void base_level_run(struct test *t, void *state);
void chain_run(struct test *t, void *state);

#endif
