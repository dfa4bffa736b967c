/* What the workers have found out about the device while starting. There is no separate probe:
 * they all search at once, the first to succeed settles it, and an attempt that killed one is
 * spared the next. */
#ifndef CLGLTST_RUNNER_PAIRING_H
#define CLGLTST_RUNNER_PAIRING_H

#include "runner/recorder.h"

struct pairing {
    char *chosen;           /* NULL until a worker is ready */
    json_t *deaths;         /* by attempt, the report of the first worker that died in it */
    unsigned failed_starts; /* in a row */
    char *last_refusal;
};

void pairing_clear(struct pairing *pairing);

/* The arguments that tell a new worker what is known. */
GStrv pairing_arguments(const struct pairing *pairing, bool bare);

/* Takes the first ready worker's pair, and records the deaths so far. */
void pairing_settle(struct pairing *pairing, const json_t *driver, struct recorder *recorder);

/* For a worker that died searching in `attempt`, which may be NULL. False if a new worker would
 * do no better. */
bool pairing_add_death(struct pairing *pairing, const char *attempt, json_t *report,
                       struct recorder *recorder);

/* Keeps the reason why a worker did not start. `output` may be NULL. */
void pairing_add_refusal(struct pairing *pairing, const char *reason, const char *output);

/* Why no worker starts, with every death. */
char *pairing_explain(const struct pairing *pairing);

#endif
