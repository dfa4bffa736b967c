/* The search in one process, and shrinking in as many as it takes. */
#include "hunt.h"

#include <string.h>

/* Only the search decides that a step hangs, by the case's time limit. While shrinking, this is
 * enough, and a longer wait confirms the result. */
#define SHRINKING_HANG_SECONDS 0.5
#define CONFIRMING_HANG_SECONDS 3.0

/* Once more, in case the failure is a race. */
#define CONFIRMING_TRIALS 2

/* False if the process ended before or between programs: it could not be set up. */
static bool run_apart(struct test *t, struct hunt *hunt, void (*step)(struct test *t, void *hunt))
{
    hunt->in_machine = false;
    hunt->trial = (struct trial){0};
    test_allow_time(t, test_time_limit(t));
    if (test_survives_apart(
            t, (struct apart_desc){step, hunt, sizeof *hunt, (unsigned)test_time_limit(t) + 1}))
        return !hunt->in_machine && !test_has_ended(t);
    /* A death while cleaning up after a failure does not replace it. */
    hunt->trial.ending = hunt->in_machine && *hunt->trial.outcome.cause ? ENDING_FAILED
                         : test_apart_timed_out(t)                      ? ENDING_HUNG
                                                                        : ENDING_CRASHED;
    return hunt->in_machine;
}

/* Any read may show wrong data, but a death has to stay in its operation. */
static bool failed_alike(const struct hunt *hunt)
{
    const struct outcome *now = &hunt->trial.outcome, *first = &hunt->failure.outcome;

    if (hunt->trial.ending != hunt->failure.ending)
        return false;
    return hunt->trial.ending == ENDING_FAILED ? strcmp(now->cause, first->cause) == 0
                                               : now->op == first->op;
}

static void judge_candidate(struct hunt *hunt)
{
    if (failed_alike(hunt))
        shrinker_accept(&hunt->shrinker, &hunt->offer, hunt->trial.outcome.step);
    else
        shrinker_reject(&hunt->shrinker, &hunt->offer);
}

static bool is_shrinking(const struct hunt *hunt)
{
    return !hunt->shrinker.done && test_seconds() < hunt->deadline;
}

static void try_candidates(struct test *t, void *notes)
{
    struct hunt *hunt = notes;

    host_start(t, hunt);
    do {
        host_run(hunt->shrinker.candidate.steps, hunt->shrinker.candidate.count);
        judge_candidate(hunt);
    } while (!hunt->one_trial_each && is_shrinking(hunt));
}

static void try_best(struct test *t, void *notes)
{
    struct hunt *hunt = notes;

    host_start(t, hunt);
    host_run(hunt->shrinker.best.steps, hunt->shrinker.best.count);
}

static void shrink(struct test *t, struct hunt *hunt)
{
    hunt->hang_seconds = hunt->failure.ending == ENDING_HUNG ? SHRINKING_HANG_SECONDS : 0;
    while (is_shrinking(hunt) && run_apart(t, hunt, try_candidates))
        if (hunt->in_machine)
            judge_candidate(hunt);
}

/* Whether the best program fails in a new process, as it will be asked to in a replay. */
static bool confirm(struct test *t, struct hunt *hunt)
{
    hunt->hang_seconds = hunt->failure.ending == ENDING_HUNG ? CONFIRMING_HANG_SECONDS : 0;
    for (int i = 0; i < CONFIRMING_TRIALS; i++)
        if (run_apart(t, hunt, try_best) && failed_alike(hunt))
            return true;
    return false;
}

static _Noreturn void report_shrunk(struct test *t, struct hunt *hunt)
{
    hunt->failure = hunt->trial;
    report_failure(t, hunt, &hunt->shrinker.best,
                   hunt->shrinker.done ? "No step can be left out."
                                       : "Shrinking was cut short; a replay shrinks it further.");
}

/* Trials that share a process are quick, but a failure may build on what earlier ones left in the
 * driver. Then each gets its own, and starts from the last program or from all that are kept. */
static void shrink_and_report(struct test *t, struct hunt *hunt, const struct program *last)
{
    const struct program *starts[] = {last, &hunt->history};

    hunt->deadline = test_seconds() + (double)test_count(t, "shrink_seconds");
    shrinker_start(&hunt->shrinker, &hunt->offer, last);
    shrink(t, hunt);
    if (confirm(t, hunt))
        report_shrunk(t, hunt);
    hunt->one_trial_each = true;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        shrinker_start(&hunt->shrinker, &hunt->offer, starts[i]);
        if (!confirm(t, hunt))
            continue;
        shrink(t, hunt);
        if (confirm(t, hunt))
            report_shrunk(t, hunt);
    }
    report_failure(t, hunt, last,
                   "Not shrunk, because it does not fail every time: a race, or a fault that needs "
                   "more of the run before it.");
}

void hunt_with(struct test *t, struct hunt *hunt, void (*search)(struct test *t, void *hunt))
{
    bool started = run_apart(t, hunt, search);

    if (hunt->trial.ending == ENDING_PASSED)
        return;
    if (!started) {
        test_rule(t, "CTX-01");
        test_died(t, hunt->trial.ending == ENDING_HUNG);
        test_fail(t, "the process that runs the sequences ended outside any of their steps");
    }
    struct program *last = test_alloc(t, sizeof *last);
    size_t end = hunt->last_start + hunt->trial.outcome.step + 1;

    hunt->failure = hunt->trial;
    if (end < hunt->history.count)
        hunt->history.count = end;
    last->count = hunt->history.count - hunt->last_start;
    memcpy(last->steps, hunt->history.steps + hunt->last_start, last->count * sizeof *last->steps);
    if (test_is_rerun(t))
        report_failure(t, hunt, last, "Not shrunk a second time.");
    shrink_and_report(t, hunt, last);
}
