#ifndef CLGLTST_THREADS_TESTS_H
#define CLGLTST_THREADS_TESTS_H

#include "common/object_set.h"

#define SMALL_SIDE 9

/* ---- elsewhere.c ---- */

extern const char *const current_names[];
void use_run(struct test *t, void *state);
void share_run(struct test *t, void *state);
void relay_run(struct test *t, void *state);
void pool_run(struct test *t, void *state);

/* ---- together.c ---- */

extern const char *const queue_names[];
void cycle_together_run(struct test *t, void *state);
void share_together_run(struct test *t, void *state);
void beside_gl_run(struct test *t, void *state);

#endif
