/* The inside of the pool. pool.c decides who works on what; crew.c follows each worker from its
 * start to its end. */
#ifndef CLGLTST_RUNNER_CREW_H
#define CLGLTST_RUNNER_CREW_H

#include "runner/pairing.h"
#include "runner/pool.h"
#include "runner/watchdog.h"

enum state {
    STARTING,
    IDLE,
    RUNNING,
    CLOSING,
    GONE /* killed or refused: how it ends says nothing more */
};

struct worker {
    struct pool *pool;
    struct child *child;
    enum state state;
    enum test_isolation isolation; /* of the cases that it is for */
    bool searching;                /* started before the pair was known */
    json_t *attempt;               /* its last such message */
    struct job *job;               /* while it runs, and while an isolated case's worker closes */
    json_t *held_report;           /* of that isolated case */
    gint64 job_started;
    const char *last_case;
};

struct pool {
    const struct plan *plan;
    struct recorder *recorder;
    struct schedule schedule;
    struct pairing pairing;
    struct watchdog watchdog;
    GPtrArray *workers;
    unsigned limit, highest_limit;
    unsigned ticks;
    unsigned runs_done;
    bool draining; /* --fail-fast has struck */
    enum pool_end end;
    char *reason;
};

/* Ends the run, unless it is ending already. Takes over `reason`. */
void crew_stop(struct pool *pool, enum pool_end end, char *reason);
unsigned crew_count(const struct pool *pool, enum state state);

void crew_start_worker(struct pool *pool, enum test_isolation isolation);
void crew_start_job(struct worker *worker, struct job *job);

/* Has the worker shut down. */
void crew_dismiss(struct worker *worker);

/* Kills the worker. Its case counts as interrupted. */
void crew_discard(struct worker *worker);

#endif
