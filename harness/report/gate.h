/* What is expected of a driver: the baseline, skips and flakes files, in deqp-runner's formats. */
#ifndef CLGLTST_REPORT_GATE_H
#define CLGLTST_REPORT_GATE_H

#include "report/results.h"

struct gate;

/* Each list of paths may be NULL. */
struct gate *gate_load(GStrv baselines, GStrv skips, GStrv flakes, GError **error);
void gate_free(struct gate *gate);

/* "FILE:LINE" of the entry that keeps the case from running, or NULL. */
const char *gate_skips(const struct gate *gate, const char *name);

/* Sets the status from the outcome. */
void gate_judge(const struct gate *gate, struct result *result);

/* A message for each entry that matches no key of `names`. */
GStrv gate_unmatched(const struct gate *gate, GHashTable *names);

#endif
