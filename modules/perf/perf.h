/* What the perf cases have in common. */
#ifndef PERF_PERF_H
#define PERF_PERF_H

#include <clgltst/test.h>

/* One thing to time. */
struct probe {
    const char *name;
    void (*prepare)(struct test *t, void *subject); /* optional, and not timed */
    void (*run)(struct test *t, void *subject);
};

struct timing {
    const struct probe *probes;
    size_t count;
    void *subject;
    const char *group; /* the metrics of a group belong in one chart */
    size_t bytes;      /* that a run moves, for a bandwidth; 0 for a time */
    unsigned repeats;  /* that a run makes of what is timed; 0 means 1 */
};

/* Runs the probes in turn, over and over, so that a change in the machine's load or clocks touches
 * them all alike. Adds a metric for each. What a round of them makes is freed after it. */
void time_probes(struct test *t, struct timing timing);

/* Such as "1920x1080". */
const char *size_name(struct test *t, struct extent size);

extern const char *const latency_variants[];

void latency_run(struct test *t, void *state);
void bandwidth_run(struct test *t, void *state);
void sync_run(struct test *t, void *state);
void frames_run(struct test *t, void *state);

#endif
