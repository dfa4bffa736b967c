#ifndef CLGLTST_TEXTURE_ALIASES_H
#define CLGLTST_TEXTURE_ALIASES_H

#include <clgltst/test.h>

void buffer_range_run(struct test *t, void *state);
void view_run(struct test *t, void *state);
void deprecated_run(struct test *t, void *state);

#endif
