/* The supervisor: runs cases on workers, and outlives whatever happens to them. */
#ifndef CLGLTST_RUNNER_POOL_H
#define CLGLTST_RUNNER_POOL_H

#include "runner/launch.h"
#include "runner/recorder.h"
#include "runner/schedule.h"

struct plan {
    struct launch launch;
    GArray *jobs;     /* struct job; with none, a worker still finds the driver */
    unsigned workers; /* 0: as many as the cores and the work call for */
    double timeout;   /* seconds for a case; 0 for the default */
    bool fail_fast;
};

enum pool_end {
    POOL_FINISHED,
    POOL_STOPPED,    /* cases are left, and `error` says why */
    POOL_NO_DEVICE,  /* none ran, and `error` says why for each device */
    POOL_NOT_STARTED /* none ran, for another reason */
};

enum pool_end pool_run(const struct plan *plan, struct recorder *recorder, GError **error);

#endif
