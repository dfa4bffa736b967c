#include "runner/schedule.h"

#include <math.h>

/* The long cases have all started when this much of the short ones has. */
#define LONG_CASES_WITHIN_PERCENT 70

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

static uint64_t total_ms(const GQueue *queue)
{
    uint64_t total = 0;

    for (const GList *link = queue->head; link; link = link->next)
        total += case_cost_ms(((const struct job *)link->data)->test_case);
    return total;
}

/* Multiples of the golden ratio spread any run of neighbours evenly. */
static int scattered(const void *a, const void *b, void *origin)
{
    const uint32_t golden = 0x9e3779b9;
    uint32_t first = (uint32_t)((const struct job *)a - (const struct job *)origin) * golden;
    uint32_t second = (uint32_t)((const struct job *)b - (const struct job *)origin) * golden;

    return (first > second) - (first < second);
}

void schedule_mix(struct schedule *schedule)
{
    GQueue *mixed = &schedule->queues[false][ISOLATE_NONE];
    GQueue longer = G_QUEUE_INIT, shorter = G_QUEUE_INIT;

    for (struct job *job; (job = g_queue_pop_head(mixed));)
        g_queue_push_tail(longest_ms(job) > USUAL_CASE_MS ? &longer : &shorter, job);
    g_queue_sort(&shorter, scattered, g_queue_peek_head(&shorter));

    uint64_t among = (uint64_t)shorter.length * LONG_CASES_WITHIN_PERCENT / 100;
    uint64_t long_ms = total_ms(&longer), dealt_ms = 0, dealt_short = 0;

    for (struct job *job; (job = g_queue_pop_head(&longer));) {
        g_queue_push_tail(mixed, job);
        dealt_ms += case_cost_ms(job->test_case);
        for (; dealt_short * long_ms < among * dealt_ms; dealt_short++)
            g_queue_push_tail(mixed, g_queue_pop_head(&shorter));
    }
    for (struct job *job; (job = g_queue_pop_head(&shorter));)
        g_queue_push_tail(mixed, job);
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

unsigned schedule_waiting(const struct schedule *schedule, enum test_isolation isolation)
{
    return schedule->queues[schedule_is_alone(schedule)][isolation].length;
}

struct job *schedule_take(struct schedule *schedule, enum test_isolation isolation)
{
    return g_queue_pop_head(&schedule->queues[schedule_is_alone(schedule)][isolation]);
}

/* Drivers start workers one after another, so n of them take n starts and an nth of the work. */
unsigned schedule_workers_worthwhile(const struct schedule *schedule, unsigned repeat)
{
    uint64_t total = 0;

    for (size_t isolation = 0; isolation <= ISOLATE_BARE; isolation++)
        total += total_ms(&schedule->queues[false][isolation]);
    return (unsigned)MAX(round(sqrt((double)total * repeat / WORKER_START_MS)), 1);
}
