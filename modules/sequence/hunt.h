/* Looking for a failing program, shrinking it and reporting it. The case's own process starts no
 * driver: programs run in processes apart, so that a crash or a hang can be shrunk too. */
#ifndef SEQUENCE_HUNT_H
#define SEQUENCE_HUNT_H

#include "machine/machine.h"
#include "program.h"

#include <clgltst/test.h>

enum ending {
    ENDING_PASSED,
    ENDING_FAILED,
    ENDING_CRASHED,
    ENDING_HUNG
};

struct trial {
    enum ending ending;
    struct outcome outcome;
};

/* All that passes between the case and its processes. */
struct hunt {
    struct vocabulary vocabulary;
    struct offer offer;
    char platform[256];

    struct program history; /* the last programs that ran */
    size_t last_start;      /* of the last of them */
    size_t steps_passed;
    struct growth growth;

    bool in_machine; /* a process that dies otherwise was starting the drivers */
    struct trial trial, failure;

    struct shrinker shrinker;
    bool one_trial_each; /* process */
    double deadline;     /* for shrinking */
    double hang_seconds; /* for the operation that hung; 0 for the case's time limit */
};

/* ---- host.c: in a process apart ---- */

/* Starts the drivers, and makes the queues and contexts that the vocabulary switches between. */
void host_start(struct test *t, struct hunt *hunt);

/* Sets hunt->trial. */
bool host_run(const struct step *steps, size_t count);

/* Why the drivers rule out the pair, or writes to it; NULL if they do not. */
const char *why_not_offered(struct test *t, unsigned kind, unsigned layout, bool writing);

/* ---- hunt.c ---- */

/* `search` runs apart. It stops at a failure, which is then shrunk and ends the phase. */
void hunt_with(struct test *t, struct hunt *hunt, void (*search)(struct test *t, void *hunt));

/* ---- evidence.c ---- */

/* Saves the program for --replay and as C, and lists it. `remark` says how far it is shrunk. */
_Noreturn void report_failure(struct test *t, const struct hunt *hunt,
                              const struct program *program, const char *remark);

#endif
