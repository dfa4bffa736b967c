#include "base/errors.h"
#include "base/system.h"
#include "runner/crew.h"

enum {
    /* A GPU serves one process at a time: these are enough to keep it busy. */
    MOST_WORKERS_BY_DEFAULT = 6,
    WORKERS_FOR_EACH_ISOLATED = 4,
    TICK_MS = 100
};

static void employ(struct worker *worker)
{
    struct pool *pool = worker->pool;
    struct schedule *schedule = &pool->schedule;

    /* One that has run nothing yet can serve either kind. */
    if (!worker->last_case && worker->isolation != ISOLATE_BARE &&
        schedule_waiting(schedule, worker->isolation) == 0)
        worker->isolation = worker->isolation == ISOLATE_NONE ? ISOLATE_PROCESS : ISOLATE_NONE;
    bool has_work = schedule_waiting(schedule, worker->isolation) > 0;

    if (has_work && (!schedule_is_alone(schedule) || pool->workers->len == 1))
        crew_start_job(worker, schedule_take(schedule, worker->isolation));
    else if (!has_work || crew_count(pool, RUNNING) + crew_count(pool, IDLE) > 1)
        crew_dismiss(worker);
    /* Otherwise it waits to have the device alone. */
}

static unsigned count_workers(const struct pool *pool, enum test_isolation isolation,
                              enum state first, enum state last)
{
    unsigned count = 0;

    for (unsigned i = 0; i < pool->workers->len; i++) {
        const struct worker *worker = pool->workers->pdata[i];

        count += worker->isolation == isolation && worker->state >= first && worker->state <= last;
    }
    return count;
}

static bool is_short_of(const struct pool *pool, enum test_isolation isolation)
{
    unsigned provided = count_workers(pool, isolation, STARTING, STARTING);

    /* A bare worker has to be told the pair, which only others can find. */
    if (!pool->pairing.chosen && isolation == ISOLATE_BARE)
        return false;
    if (schedule_is_alone(&pool->schedule) && pool->workers->len > 0)
        return false;
    return schedule_waiting(&pool->schedule, isolation) > provided;
}

/* Isolated cases keep a few places to themselves, or they would all be left to the end. A single
 * place goes to the others first: the watchdog needs them to tell a bad shutdown from a dead
 * device. */
static bool choose_next_worker(const struct pool *pool, enum test_isolation *isolation)
{
    unsigned isolated = pool->workers->len - count_workers(pool, ISOLATE_NONE, STARTING, GONE);
    bool isolated_first =
        pool->limit > 1 && isolated < MAX(pool->limit / WORKERS_FOR_EACH_ISOLATED, 1);
    bool sharing_wanted = is_short_of(pool, ISOLATE_NONE);

    /* On a dead device, every case that ran before the canary would be blamed for a hang. */
    if (pool->watchdog.canary_is_out) {
        *isolation = pool->watchdog.canary->test_case->desc->isolation;
        if (is_short_of(pool, *isolation))
            return true;
    }
    *isolation = ISOLATE_NONE;
    if (isolated_first || !sharing_wanted) {
        if (is_short_of(pool, ISOLATE_BARE))
            *isolation = ISOLATE_BARE;
        else if (is_short_of(pool, ISOLATE_PROCESS))
            *isolation = ISOLATE_PROCESS;
    }
    return *isolation != ISOLATE_NONE || sharing_wanted ||
           (!pool->pairing.chosen && pool->workers->len == 0);
}

/* Gives idle workers a case or their leave, and starts as many as are needed. */
static void pump(struct pool *pool)
{
    enum test_isolation isolation;

    for (unsigned i = 0; i < pool->workers->len; i++) {
        struct worker *worker = pool->workers->pdata[i];

        if (pool->end == POOL_FINISHED && worker->state == IDLE)
            employ(worker);
    }
    if (pool->recorder->failure)
        crew_stop(pool, POOL_STOPPED, g_strdup(pool->recorder->failure->message));
    while (pool->end == POOL_FINISHED && pool->workers->len < pool->limit &&
           choose_next_worker(pool, &isolation))
        crew_start_worker(pool, isolation);
    for (unsigned i = 0; pool->end != POOL_FINISHED && i < pool->workers->len; i++)
        crew_discard(pool->workers->pdata[i]);
}

/* Costs are guesses: another worker starts if, at the pace so far, it would clearly repay its
 * start. Each further one gains less. */
static void grow_if_slow(struct pool *pool)
{
    if (crew_count(pool, STARTING) > 0 || ++pool->ticks * TICK_MS < WORKER_START_MS)
        return;
    double ms_for_each = (double)pool->ticks * TICK_MS / MAX(pool->runs_done, 1);
    double ms_left = ms_for_each * schedule_waiting(&pool->schedule, ISOLATE_NONE);

    if (ms_left > 2.0 * WORKER_START_MS * pool->limit * pool->limit)
        pool->limit = MIN(pool->limit + 1, pool->highest_limit);
}

static gboolean on_tick(void *context)
{
    struct pool *pool = context;
    const struct worker *longest = NULL;

    if (!pool->pairing.chosen || pool->plan->jobs->len == 0)
        return G_SOURCE_CONTINUE;
    for (unsigned i = 0; i < pool->workers->len; i++) {
        const struct worker *worker = pool->workers->pdata[i];

        if (worker->job && (!longest || worker->job_started < longest->job_started))
            longest = worker;
    }
    progress_tick(&pool->recorder->progress, longest ? longest->job->result->name : NULL);
    grow_if_slow(pool);
    return G_SOURCE_CONTINUE;
}

static gboolean on_interrupt(void *pool)
{
    crew_stop(pool, POOL_STOPPED, g_strdup("the run was interrupted"));
    return G_SOURCE_CONTINUE;
}

static bool has_work_left(const struct pool *pool)
{
    for (unsigned i = 0; i < pool->plan->jobs->len; i++) {
        if (recorder_wants_run(pool->recorder,
                               g_array_index(pool->plan->jobs, struct job, i).result))
            return true;
    }
    return false;
}

enum pool_end pool_run(const struct plan *plan, struct recorder *recorder, GError **error)
{
    struct pool pool = {.plan = plan, .recorder = recorder, .workers = g_ptr_array_new()};

    schedule_fill(&pool.schedule, plan->jobs);
    pool.limit = pool.highest_limit = plan->workers;
    if (!plan->workers) {
        unsigned cores = system_usable_cores();
        unsigned worthwhile = schedule_workers_worthwhile(&pool.schedule, recorder->repeat);

        pool.highest_limit = MIN(cores, MOST_WORKERS_BY_DEFAULT);
        pool.limit = MIN(worthwhile, pool.highest_limit);
    }
    if (pool.limit > 1)
        schedule_mix(&pool.schedule);
    os_catch_interrupts(on_interrupt, &pool);
    g_timeout_add(TICK_MS, on_tick, &pool);
    pump(&pool);
    while (pool.workers->len > 0) {
        g_main_context_iteration(NULL, true);
        pump(&pool);
    }
    while (g_source_remove_by_user_data(&pool))
        continue;
    progress_clear(&recorder->progress);
    if (pool.draining && has_work_left(&pool))
        crew_stop(&pool, POOL_STOPPED,
                  g_strdup("--fail-fast stopped the run at the first failure"));
    if (pool.reason)
        error_set(error, "%s", pool.reason);
    g_free(pool.reason);
    schedule_clear(&pool.schedule);
    pairing_clear(&pool.pairing);
    g_ptr_array_unref(pool.workers);
    return pool.end;
}
