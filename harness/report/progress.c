#include "report/progress.h"

#include "report/console.h"

enum {
    BAR_WIDTH = 20,
    NAME_WIDTH = 30, /* keeps the bar within 80 columns */
    FAILURES_SHOWN = 10,
    LOG_INTERVAL_US = 5 * G_USEC_PER_SEC
};

void progress_clear(struct progress *progress)
{
    if (progress->bar_shown)
        fputs("\r\033[K", stdout);
    progress->bar_shown = false;
}

void progress_case(struct progress *progress, const struct result *result)
{
    bool failed = status_fails_run(result->status);
    const char *message = result_text(result, "message");

    progress->done += !result_is_finding(result);
    progress->failed += failed;
    if (progress->quiet ||
        (!progress->verbose && (!failed || progress->failed > FAILURES_SHOWN + 1)))
        return;
    progress_clear(progress);
    if (progress->verbose) {
        console_print(stdout, "%-7s %s (%.3f s)%s%s\n", status_name(result->status), result->name,
                      result->seconds, message ? ": " : "", message ? message : "");
    } else if (progress->failed > FAILURES_SHOWN) {
        puts("Further failures are listed at the end, by cause.");
    } else {
        printf("%-7s %s\n", status_name(result->status), result->name);
    }
    fflush(stdout);
}

static void draw_bar(struct progress *progress, gint64 seconds, const char *running)
{
    static const char full[] = "####################", empty[] = "--------------------";
    int filled = (int)((uint64_t)BAR_WIDTH * progress->done / MAX(progress->total, 1));

    printf("\r[%.*s%.*s] %u/%u, %u failed, %d s %.*s\033[K", filled, full, BAR_WIDTH - filled,
           empty, progress->done, progress->total, progress->failed, (int)seconds, NAME_WIDTH,
           running ? running : "");
    progress->bar_shown = true;
}

void progress_tick(struct progress *progress, const char *running)
{
    gint64 now = g_get_monotonic_time();

    if (!progress->started)
        progress->started = progress->last_shown = now;

    gint64 seconds = (now - progress->started) / G_USEC_PER_SEC;
    if (progress->terminal) {
        draw_bar(progress, seconds, running);
    } else if (now - progress->last_shown >= LOG_INTERVAL_US) {
        printf("%u/%u done, %u failed, %d s%s%s\n", progress->done, progress->total,
               progress->failed, (int)seconds, running ? ", at " : "", running ? running : "");
        progress->last_shown = now;
    }
    fflush(stdout);
}
