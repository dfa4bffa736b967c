/* Which case runs next, and on what kind of worker. */
#ifndef CLGLTST_RUNNER_SCHEDULE_H
#define CLGLTST_RUNNER_SCHEDULE_H

#include "catalog/catalog.h"
#include "report/results.h"

struct job {
    const struct test_case *test_case;
    struct result *result;
};

/* A queue for each isolation. The cases that must have the device alone come after all others. */
struct schedule {
    GQueue queues[2][ISOLATE_BARE + 1];
};

void schedule_shuffle(GArray *jobs, uint64_t seed);

/* Long cases first, and otherwise in the order given. */
void schedule_fill(struct schedule *schedule, GArray *jobs);

/* For several workers. Cases of a kind all wait for the same part of a driver, such as making
 * contexts, so this mixes them, and deals the long ones out among the short. */
void schedule_mix(struct schedule *schedule);
void schedule_clear(struct schedule *schedule);
void schedule_put_first(struct schedule *schedule, struct job *job);

/* Has the last of the ordinary cases run next. */
void schedule_rotate(struct schedule *schedule);

/* Whether only cases that run alone are left. */
bool schedule_is_alone(const struct schedule *schedule);

/* How many of the cases whose turn it is have that isolation. */
unsigned schedule_waiting(const struct schedule *schedule, enum test_isolation isolation);

/* There must be one waiting. */
struct job *schedule_take(struct schedule *schedule, enum test_isolation isolation);

/* How many workers the queued cases are likely to repay the start of. At least one. */
unsigned schedule_workers_worthwhile(const struct schedule *schedule, unsigned repeat);

#endif
