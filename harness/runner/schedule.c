#include "runner/schedule.h"

static GQueue *queue_of(struct schedule *schedule, const struct job *job)
{
    return &schedule->queues[job->test_case->desc->alone][job->test_case->desc->isolation];
}

/* A case that looks for a hang may take its whole time limit. */
static unsigned longest_ms(const struct job *job)
{
    return MAX(case_cost_ms(job->test_case), job->test_case->desc->limit_s * 1000);
}

static int longest_first(const void *a, const void *b)
{
    unsigned first = longest_ms(a), second = longest_ms(b);

    return (first < second) - (first > second);
}

void schedule_shuffle(GArray *jobs, uint64_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)(seed ^ seed >> 32));
    struct job *all = (struct job *)(void *)jobs->data;

    for (unsigned left = jobs->len; left > 1; left--) {
        struct job *other = &all[g_rand_int_range(random, 0, (gint32)left)], last = all[left - 1];

        all[left - 1] = *other;
        *other = last;
    }
}

void schedule_fill(struct schedule *schedule, GArray *jobs)
{
    g_array_sort(jobs, longest_first);
    for (unsigned i = 0; i < jobs->len; i++) {
        struct job *job = &g_array_index(jobs, struct job, i);

        g_queue_push_tail(queue_of(schedule, job), job);
    }
}

void schedule_clear(struct schedule *schedule)
{
    for (size_t isolation = 0; isolation <= ISOLATE_BARE; isolation++) {
        g_queue_clear(&schedule->queues[false][isolation]);
        g_queue_clear(&schedule->queues[true][isolation]);
    }
}

void schedule_put_first(struct schedule *schedule, struct job *job)
{
    g_queue_push_head(queue_of(schedule, job), job);
}

void schedule_rotate(struct schedule *schedule)
{
    struct job *last = g_queue_pop_tail(&schedule->queues[false][ISOLATE_NONE]);

    if (last)
        schedule_put_first(schedule, last);
}

bool schedule_is_alone(const struct schedule *schedule)
{
    const GQueue *queues = schedule->queues[false];

    return !queues[ISOLATE_NONE].length && !queues[ISOLATE_PROCESS].length &&
           !queues[ISOLATE_BARE].length;
}

unsigned schedule_waiting(const struct schedule *schedule, enum worker_kind kind)
{
    const GQueue *queues = schedule->queues[schedule_is_alone(schedule)];

    if (kind == WORKER_BARE)
        return queues[ISOLATE_BARE].length;
    return queues[ISOLATE_NONE].length +
           (kind == WORKER_FRESH ? queues[ISOLATE_PROCESS].length : 0);
}

struct job *schedule_take(struct schedule *schedule, enum worker_kind kind)
{
    GQueue *queues = schedule->queues[schedule_is_alone(schedule)];
    const struct job *sharing = g_queue_peek_head(&queues[ISOLATE_NONE]);
    const struct job *isolated = g_queue_peek_head(&queues[ISOLATE_PROCESS]);

    if (kind == WORKER_BARE)
        return g_queue_pop_head(&queues[ISOLATE_BARE]);
    if (kind == WORKER_FRESH && isolated && (!sharing || longest_first(isolated, sharing) <= 0))
        return g_queue_pop_head(&queues[ISOLATE_PROCESS]);
    return g_queue_pop_head(&queues[ISOLATE_NONE]);
}

unsigned schedule_workers_worthwhile(const struct schedule *schedule, unsigned repeat)
{
    uint64_t total_ms = 0;

    for (size_t isolation = 0; isolation <= ISOLATE_BARE; isolation++) {
        for (const GList *link = schedule->queues[false][isolation].head; link; link = link->next)
            total_ms += case_cost_ms(((const struct job *)link->data)->test_case);
    }
    return (unsigned)CLAMP(total_ms * repeat / WORKER_START_MS, 1, G_MAXUINT);
}
