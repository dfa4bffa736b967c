/* Picks up a run from its folder. */
#ifndef CLGLTST_CLI_RESUME_H
#define CLGLTST_CLI_RESUME_H

#include "cli/options.h"
#include "runner/recorder.h"

/* What a run keeps under "arguments". */
json_t *resume_save_arguments(const struct options *options);

/* The saved results. `combined` gets that run's options, with the `given` ones on top. */
struct results *resume_load(const struct options *given, struct options *combined, GError **error);

/* Whether the run ended with its machine, and not by a signal or its own choice. */
bool resume_follows_reboot(const struct results *results);

/* Settles the cases that were running. After a reboot they count as having crashed. */
void resume_settle(struct recorder *recorder, bool rebooted);

#endif
