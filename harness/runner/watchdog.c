#include "runner/watchdog.h"

enum {
    TIMEOUTS_BEFORE_CANARY = 3,
    TIMEOUTS_WITHOUT_CANARY = 8 /* beyond two for each worker */
};

char *watchdog_check(struct watchdog *watchdog, const struct job *job, enum status status,
                     unsigned workers)
{
    if (watchdog->canary_is_out && job == watchdog->canary) {
        watchdog->canary_is_out = false;
        watchdog->timeouts = 0;
        if (status == STATUS_TIMEOUT) {
            return g_strdup_printf("the device has stopped answering: %s passed earlier and now "
                                   "hangs, like the cases before it",
                                   job->result->name);
        }
    }
    if (!watchdog->canary && watchdog->timeouts >= TIMEOUTS_WITHOUT_CANARY + 2 * workers &&
        status == STATUS_TIMEOUT) {
        return g_strdup_printf("the device does not answer: %u runs in a row hung, and no case has "
                               "passed",
                               watchdog->timeouts + 1);
    }
    return NULL;
}

/* One that moved data has surely used the device. */
static bool is_better_canary(const struct result *result, const struct job *canary)
{
    if (!canary || (result->texels > 0) != (canary->result->texels > 0))
        return !canary || result->texels > 0;
    return result->seconds < canary->result->seconds;
}

void watchdog_follow_up(struct watchdog *watchdog, struct job *job, enum status status,
                        bool finished, struct schedule *schedule)
{
    if (status_passed(status)) {
        watchdog->timeouts = 0;
        if (finished && !watchdog->canary_is_out && job->result->failed_runs == 0 &&
            is_better_canary(job->result, watchdog->canary))
            watchdog->canary = job;
    }
    if (status != STATUS_TIMEOUT || !status_fails_run(job->result->status) ||
        ++watchdog->timeouts < TIMEOUTS_BEFORE_CANARY || watchdog->canary_is_out)
        return;
    if (watchdog->canary) {
        schedule_put_first(schedule, watchdog->canary);
        watchdog->canary_is_out = true;
    } else {
        schedule_rotate(schedule); /* neighbours tend to share a bug */
    }
}
