#include "runner/crew.h"

#include "base/profile.h"
#include "runner/worker.h"

enum {
    DEFAULT_TIMEOUT_S = 60,
    TIMEOUT_PER_COST = 30,       /* the default is at least this many times a case's cost_ms */
    TEXELS_PER_TIMEOUT = 500000, /* a larger --size stretches the default */
    LONGEST_STRETCH = 30,
    MOST_FAILED_STARTS = 3
};

void crew_stop(struct pool *pool, enum pool_end end, char *reason)
{
    if (pool->end == POOL_FINISHED) {
        pool->end = pool->pairing.chosen || end != POOL_STOPPED ? end : POOL_NOT_STARTED;
        pool->reason = g_steal_pointer(&reason);
    }
    g_free(reason);
}

unsigned crew_count(const struct pool *pool, enum state state)
{
    unsigned count = 0;

    for (unsigned i = 0; i < pool->workers->len; i++)
        count += ((const struct worker *)pool->workers->pdata[i])->state == state;
    return count;
}

static double stretch_for_size(const char *size)
{
    struct shape shape;

    if (!size || !shape_parse(size, &shape, NULL))
        return 1;
    double texels = (double)shape.size.width * (double)shape.size.height * (double)shape.size.depth;

    return CLAMP(texels / TEXELS_PER_TIMEOUT, 1, LONGEST_STRETCH);
}

static double time_limit(const struct pool *pool, const struct job *job)
{
    const struct test_desc *desc = job->test_case->desc;

    if (pool->plan->timeout > 0)
        return pool->plan->timeout;
    if (desc->limit_s > 0)
        return desc->limit_s;
    return MAX(DEFAULT_TIMEOUT_S * stretch_for_size(pool->plan->launch.size),
               desc->cost_ms / 1000.0 * TIMEOUT_PER_COST);
}

static void finish_job(struct worker *worker, json_t *report)
{
    struct pool *pool = worker->pool;
    struct job *job = g_steal_pointer(&worker->job);
    enum status status = report_status(report);
    char *dead = watchdog_check(&pool->watchdog, job, status, pool->limit);

    if (dead) {
        if (recorder_wants_run(pool->recorder, job->result))
            result_mark_interrupted(job->result);
        crew_stop(pool, POOL_STOPPED, dead);
        return;
    }
    pool->runs_done++;
    record_run(pool->recorder, job->result, report,
               (double)(g_get_monotonic_time() - worker->job_started) / G_USEC_PER_SEC);
    if (pool->plan->fail_fast && status_fails_run(job->result->status) && !pool->draining) {
        pool->draining = true;
        schedule_clear(&pool->schedule);
    }

    bool again = recorder_wants_run(pool->recorder, job->result);
    if (again && (!pool->draining || (job->result->runs == 1 && job->result->failed_runs == 1)))
        schedule_put_first(&pool->schedule, job);
    if (!pool->draining)
        watchdog_follow_up(&pool->watchdog, job, status, !again, &pool->schedule);
}

void crew_dismiss(struct worker *worker)
{
    worker->state = CLOSING;
    child_set_limit(worker->child, worker->pool->plan->launch.start_limit);
    child_dismiss(worker->child);
}

void crew_discard(struct worker *worker)
{
    json_auto_t *report = g_steal_pointer(&worker->held_report);

    if (report && status_fails_run(report_status(report)))
        finish_job(worker, report);
    else if (worker->job && recorder_wants_run(worker->pool->recorder, worker->job->result))
        result_mark_interrupted(worker->job->result);
    worker->job = NULL;
    worker->state = GONE;
    child_kill(worker->child);
}

static void on_ready(struct worker *worker, json_t *driver)
{
    struct pool *pool = worker->pool;
    g_autoptr(GError) error = NULL;

    g_free(child_take_output(worker->child)); /* it belongs to no case */
    if (pool->end != POOL_FINISHED)
        return;
    if (!pool->pairing.chosen) {
        if (!pool->recorder->begin(pool->recorder->context, driver, &error)) {
            crew_stop(pool, POOL_NOT_STARTED, g_strdup(error->message));
            return;
        }
        pairing_settle(&pool->pairing, driver, pool->recorder);
    }
    if (worker->isolation != ISOLATE_BARE)
        pool->pairing.failed_starts = 0;
    worker->state = IDLE;
    child_set_limit(worker->child, 0);
    if (worker->searching && g_strcmp0(json_text_at(driver, "pairing"), pool->pairing.chosen) != 0)
        crew_discard(worker);
}

static void on_result(struct worker *worker, json_t *report)
{
    g_autofree char *output = child_take_output(worker->child);

    report_add_output(report, output);
    if (worker->job->test_case->desc->isolation != ISOLATE_NONE) {
        worker->held_report = json_incref(report);
        crew_dismiss(worker);
        return;
    }
    worker->state = IDLE;
    child_set_limit(worker->child, 0);
    finish_job(worker, report);
    if (json_is_true(json_object_get(report, "restart")))
        crew_dismiss(worker);
}

/* A device may take only so many processes, so one failure beside others only lowers --jobs. */
static void on_failed_start(struct worker *worker, const char *reason, const char *output)
{
    struct pool *pool = worker->pool;
    unsigned others = pool->workers->len - 1 - crew_count(pool, GONE);

    worker->state = GONE;
    pairing_add_refusal(&pool->pairing, reason, output);
    if (others > 0) {
        pool->limit = pool->highest_limit = MIN(pool->limit, others);
    } else if (!pool->pairing.chosen) {
        crew_stop(pool, POOL_NO_DEVICE, pairing_explain(&pool->pairing));
    } else if (++pool->pairing.failed_starts == MOST_FAILED_STARTS) {
        crew_stop(pool, POOL_STOPPED,
                  g_strconcat("the device has stopped answering: no new worker can start on it: ",
                              pool->pairing.last_refusal, NULL));
    }
}

static void on_message(void *owner, json_t *message)
{
    struct worker *worker = owner;
    json_t *report = json_object_get(message, "result"),
           *driver = json_object_get(message, "ready");
    const char *refusal = json_text_at(message, "refused");

    if (worker->state == RUNNING && json_is_object(report)) {
        on_result(worker, report);
    } else if (worker->state == RUNNING && json_object_get(message, "limit")) {
        child_set_limit(worker->child, json_number_value(json_object_get(message, "limit")));
    } else if (worker->state == STARTING && driver) {
        on_ready(worker, driver);
    } else if (worker->state == STARTING && refusal) {
        g_autofree char *output = child_take_output(worker->child);

        on_failed_start(worker, refusal, output);
        child_kill(worker->child);
    } else if (worker->state == STARTING && json_text_at(message, "attempt")) {
        json_decref(worker->attempt);
        worker->attempt = json_incref(message);
        child_set_limit(worker->child, worker->pool->plan->launch.start_limit);
    }
}

static json_t *report_death(const struct worker *worker, const struct ending *ending)
{
    static const char *const phases[] = {
        [STARTING] = "startup", [IDLE] = "idle", [RUNNING] = "open", [CLOSING] = "shutdown"};
    struct step step = child_step(worker->child);
    const char *trying =
        worker->state == STARTING ? json_text_at(worker->attempt, "description") : NULL;
    const char *after = worker->job ? NULL : worker->last_case;
    bool in_case = worker->state == RUNNING && *step.phase;
    g_autofree char *output = child_take_output(worker->child);
    g_autofree char *cause = g_strconcat(
        "the worker ", ending->how, worker->state == CLOSING ? " while shutting down" : "", NULL);
    json_t *report = json_pack("{ss ss so so}", "status", ending->timed_out ? "Timeout" : "Crash",
                               "cause", cause, "message",
                               json_sprintf("%s%s%s", cause,
                                            trying  ? " while trying "
                                            : after ? ", after "
                                                    : "",
                                            trying  ? trying
                                            : after ? after
                                                    : ""),
                               "phase", json_text(in_case ? step.phase : phases[worker->state]));

    if (in_case && *step.rule)
        json_object_set_new(report, "rule", json_text(step.rule));
    report_add_output(report, output);
    return report;
}

static void on_death_at_start(struct worker *worker, json_t *report)
{
    struct pool *pool = worker->pool;
    const char *attempt = worker->searching ? json_text_at(worker->attempt, "attempt") : NULL;

    if (!pairing_add_death(&pool->pairing, attempt, report, pool->recorder))
        on_failed_start(worker, json_text_at(report, "message"), json_text_at(report, "output"));
}

/* An isolated case stands or falls with its worker's end, unless it had failed already. */
static void finish_isolated(struct worker *worker, json_t *death)
{
    json_auto_t *report = g_steal_pointer(&worker->held_report);

    if (death && status_fails_run(report_status(report))) {
        json_object_set(report, "shutdown", json_object_get(death, "message"));
        report_add_output(report, json_text_at(death, "output"));
    } else if (death) {
        report_add_output(report, json_text_at(death, "output"));
        json_object_del(death, "output");
        json_object_update(report, death);
    }
    finish_job(worker, report);
}

static void on_ended(void *owner, const struct ending *ending)
{
    struct worker *worker = owner;
    struct pool *pool = worker->pool;
    bool expected = worker->state == GONE || (worker->state == CLOSING && ending->clean);
    json_auto_t *death = expected ? NULL : report_death(worker, ending);

    if (worker->held_report)
        finish_isolated(worker, death);
    else if (death && worker->state == RUNNING)
        finish_job(worker, death);
    else if (death && worker->state == STARTING)
        on_death_at_start(worker, death);
    else if (death)
        record_finding(pool->recorder, FINDING_SHUTDOWN, death);
    if (ending->unkillable) {
        crew_stop(pool, POOL_STOPPED,
                  g_strdup("the device has stopped answering: a worker is stuck in the kernel"));
    }
    g_ptr_array_remove(pool->workers, worker);
    json_decref(worker->attempt);
    g_free(worker);
}

void crew_start_worker(struct pool *pool, enum test_isolation isolation)
{
    static const struct child_events events = {on_message, on_ended};
    g_auto(GStrv) known = pairing_arguments(&pool->pairing, isolation == ISOLATE_BARE);
    g_autofree struct worker *worker = g_new(struct worker, 1);
    g_autoptr(GError) error = NULL;

    *worker =
        (struct worker){.pool = pool, .isolation = isolation, .searching = !pool->pairing.chosen};
    worker->child =
        launch_worker(&pool->plan->launch, (const char *const *)known, &events, worker, &error);
    if (worker->child)
        g_ptr_array_add(pool->workers, g_steal_pointer(&worker));
    else
        crew_stop(pool, POOL_STOPPED, g_strdup(error->message));
}

void crew_start_job(struct worker *worker, struct job *job)
{
    /* A rerun must not replace the first failure's pictures. */
    g_autofree char *line = worker_case_line(job->test_case, job->result->failed_runs == 0,
                                             time_limit(worker->pool, job));

    record_start(worker->pool->recorder, job->result);
    worker->state = RUNNING;
    worker->job = job;
    worker->last_case = job->result->name;
    worker->job_started = g_get_monotonic_time();
    child_set_limit(worker->child, time_limit(worker->pool, job));
    if (!worker->pool->recorder->failure)
        child_send(worker->child, line);
}
