/* One worker process as the supervisor sees it: its messages, its output, a time limit, its end.
 * Everything happens in GLib's default main loop. */
#ifndef CLGLTST_RUNNER_CHILD_H
#define CLGLTST_RUNNER_CHILD_H

#include "runner/os.h"

#include <jansson.h>

struct child;

struct ending {
    const char *how; /* "exited with status 0", "did not answer within 60 s", ... */
    bool clean;
    bool timed_out;
    bool unkillable; /* it is still there, stuck in the kernel */
};

struct child_events {
    void (*message)(void *owner, json_t *message);
    /* After the last message. The child is freed when this returns. */
    void (*ended)(void *owner, const struct ending *ending);
};

struct child *child_start(char **arguments, char **environment, const struct child_events *events,
                          void *owner, GError **error);

/* The child is killed when the time is up. Zero is no limit. */
void child_set_limit(struct child *child, double seconds);

void child_send(struct child *child, const char *line);

/* Asks it to shut down. */
void child_dismiss(struct child *child);
void child_kill(struct child *child);

/* What it has printed since the last call, without the middle if that is long; NULL for nothing. */
char *child_take_output(struct child *child);

struct step child_step(const struct child *child);

#endif
