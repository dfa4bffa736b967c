#ifndef CLGLTST_LIFETIME_CASES_H
#define CLGLTST_LIFETIME_CASES_H

#include <clgltst/test.h>

/* references.c */
void references_run(struct test *t, void *state);
void destructors_run(struct test *t, void *state);
void in_flight_run(struct test *t, void *state);
void twins_run(struct test *t, void *state);

/* deletion.c */
extern const char *const deleted_kinds[];
void cl_first_run(struct test *t, void *state);
void context_first_run(struct test *t, void *state);
void gl_first_run(struct test *t, void *state);
void use_after_delete_run(struct test *t, void *state);

/* reuse.c: on the case's target, or on a plain buffer if it has none. */
void resize_run(struct test *t, void *state);
void name_reused_run(struct test *t, void *state);

/* gl_state.c */
void gl_state_run(struct test *t, void *state);
void gl_errors_run(struct test *t, void *state);

/* leaks.c */
void leak_objects_run(struct test *t, void *state);
void leak_contexts_run(struct test *t, void *state);

#endif
