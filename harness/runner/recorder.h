/* Turns what workers report into results, and passes those on to the journal and the console. */
#ifndef CLGLTST_RUNNER_RECORDER_H
#define CLGLTST_RUNNER_RECORDER_H

#include "report/gate.h"
#include "report/journal.h"
#include "report/progress.h"

struct recorder {
    struct results *results;
    const struct gate *gate;
    unsigned repeat;
    const char *case_command; /* runs a case again, once its name is added */
    const char *run_command;  /* runs the whole selection again */

    /* Called once, when the driver is known and before any case runs. It may set `journal`. */
    bool (*begin)(void *context, json_t *driver, GError **error);
    void *context;

    struct journal *journal;
    struct progress progress;
    GError *failure; /* the journal could not be written */
};

/* Whether the case is due another run: for --repeat, or to tell Fail from Flake. */
bool recorder_wants_run(const struct recorder *recorder, const struct result *result);

void record_start(struct recorder *recorder, const struct result *result);

/* `report` is session_run_case()'s, or one like it. */
void record_run(struct recorder *recorder, struct result *result, json_t *report, double seconds);

/* For a worker that died outside any case. */
void record_finding(struct recorder *recorder, const char *name, json_t *report);

void record_note(struct recorder *recorder, const char *note);

enum status report_status(const json_t *report);

/* Adds to what the report says the driver printed. `output` may be NULL. */
void report_add_output(json_t *report, const char *output);

#endif
