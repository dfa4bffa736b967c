#include "base/errors.h"
#include "runner/crew.h"

enum {
    /* A GPU switches between processes slowly: with more, a run takes longer. */
    MOST_WORKERS_BY_DEFAULT = 4,
    TICK_MS = 100
};

static void employ(struct worker *worker)
{
    struct pool *pool = worker->pool;
    bool has_work = schedule_waiting(&pool->schedule, worker->kind) > 0;

    if (has_work && (!schedule_is_alone(&pool->schedule) || pool->workers->len == 1))
        crew_start_job(worker, schedule_take(&pool->schedule, worker->kind));
    else if (!has_work || crew_count(pool, RUNNING) + crew_count(pool, IDLE) > 1)
        crew_dismiss(worker);
    /* Otherwise it waits to have the device alone. */
}

static bool is_short_of(const struct pool *pool, enum worker_kind kind)
{
    unsigned starting = 0;

    if (!pool->pairing.chosen && (kind == WORKER_BARE || pool->workers->len == 0))
        return kind != WORKER_BARE;
    if (schedule_is_alone(&pool->schedule) && pool->workers->len > 0)
        return false;
    for (unsigned i = 0; i < pool->workers->len; i++) {
        const struct worker *worker = pool->workers->pdata[i];

        starting += worker->state == STARTING && worker->kind == kind;
    }
    return schedule_waiting(&pool->schedule, kind) > starting;
}

/* Gives idle workers a case or their leave, and starts as many as are needed. */
static void pump(struct pool *pool)
{
    for (unsigned i = 0; i < pool->workers->len; i++) {
        struct worker *worker = pool->workers->pdata[i];

        if (pool->end == POOL_FINISHED && worker->state == IDLE)
            employ(worker);
    }
    if (pool->recorder->failure)
        crew_stop(pool, POOL_STOPPED, g_strdup(pool->recorder->failure->message));
    while (pool->end == POOL_FINISHED && pool->workers->len < pool->limit) {
        if (is_short_of(pool, WORKER_BARE))
            crew_start_worker(pool, WORKER_BARE);
        else if (is_short_of(pool, WORKER_FRESH))
            crew_start_worker(pool, WORKER_FRESH);
        else
            break;
    }
    for (unsigned i = 0; pool->end != POOL_FINISHED && i < pool->workers->len; i++)
        crew_discard(pool->workers->pdata[i]);
}

/* Costs are guesses: another worker starts if, at the pace so far, it would have time to help. */
static void grow_if_slow(struct pool *pool)
{
    double ms_for_each = (double)++pool->ticks * TICK_MS / MAX(pool->runs_done, 1);

    if (ms_for_each * schedule_waiting(&pool->schedule, WORKER_FRESH) > 2 * WORKER_START_MS)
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
        unsigned cores = os_usable_cores();
        unsigned worthwhile = schedule_workers_worthwhile(&pool.schedule, recorder->repeat);

        pool.highest_limit = MIN(cores, MOST_WORKERS_BY_DEFAULT);
        pool.limit = MIN(worthwhile, pool.highest_limit);
    }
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
