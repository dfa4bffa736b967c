/* Soak cases that make and free one kind of thing over and over. */
#ifndef SEQUENCE_CHURN_H
#define SEQUENCE_CHURN_H

#include <clgltst/test.h>

extern const char *const churn_variants[];

void churn_run(struct test *t, void *state);

#endif
