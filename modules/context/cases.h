#ifndef CLGLTST_CONTEXT_CASES_H
#define CLGLTST_CONTEXT_CASES_H

#include <clgltst/test.h>

void extension_listed_run(struct test *t, void *state);
void extension_dependencies_run(struct test *t, void *state);
void extension_lists_run(struct test *t, void *state);

#endif
