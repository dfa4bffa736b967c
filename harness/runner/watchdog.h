/* Tells a device that has stopped answering from a bug that hangs many cases: after a few timeouts
 * in a row, a case that passed earlier runs again. */
#ifndef CLGLTST_RUNNER_WATCHDOG_H
#define CLGLTST_RUNNER_WATCHDOG_H

#include "runner/schedule.h"

struct watchdog {
    struct job *canary;
    bool canary_is_out;
    unsigned timeouts; /* in a row */
};

/* Call it before a run is recorded. The reason to end the whole run, or NULL. */
char *watchdog_check(struct watchdog *watchdog, const struct job *job, enum status status,
                     unsigned workers);

/* Call it once the run is recorded. `finished` says that the case is due no other. */
void watchdog_follow_up(struct watchdog *watchdog, struct job *job, enum status status,
                        bool finished, struct schedule *schedule);

#endif
