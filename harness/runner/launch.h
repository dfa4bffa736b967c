/* Starts workers with the user's settings. */
#ifndef CLGLTST_RUNNER_LAUNCH_H
#define CLGLTST_RUNNER_LAUNCH_H

#include "runner/child.h"

#include <stdint.h>

/* Any string but the profile may be NULL. */
struct launch {
    const char *winsys;
    const char *platform;
    const char *device;
    bool reference;
    const char *profile;
    const char *size;
    uint64_t seed;
    const char *pictures;
    const char *replay;
    double soak_seconds; /* for each soak case; 0 for the profile's */
    bool window;
    const GPtrArray *module_paths; /* or NULL */
    double start_limit;            /* seconds for each attempt to pair, and to shut down */
};

/* `more` holds further KEY=VALUE arguments. */
struct child *launch_worker(const struct launch *launch, const char *const *more,
                            const struct child_events *events, void *owner, GError **error);

/* Whether the user's own OPENCL_LAYERS has the reference driver in it. */
bool reference_in_environment(void);

/* session_inventory(), asked of a worker. */
json_t *launch_inventory(const struct launch *launch, GError **error);

#endif
