#include "perf.h"

/* These compile kernels and shaders, and make drivers allocate. */
#define WARM_UP_ROUNDS 2

#define FEWEST_SAMPLES 9
#define MOST_SAMPLES 20000

static double time_once(struct test *t, const struct timing *timing, const struct probe *probe)
{
    if (probe->prepare)
        probe->prepare(t, timing->subject);
    double start = test_seconds();

    probe->run(t, timing->subject);
    double seconds = (test_seconds() - start) / (timing->repeats ? timing->repeats : 1);

    return timing->bytes ? (double)timing->bytes / seconds / 1e9 : seconds * 1e6;
}

static void time_round(struct test *t, const struct timing *timing, double *first_samples)
{
    uint64_t mark = test_mark(t);

    test_allow_time(t, 0);
    for (size_t i = 0; i < timing->count; i++)
        first_samples[i * MOST_SAMPLES] = time_once(t, timing, &timing->probes[i]);
    test_unwind(t, mark);
}

void time_probes(struct test *t, struct timing timing)
{
    double *samples = test_alloc(t, timing.count * MOST_SAMPLES * sizeof *samples);
    size_t rounds = 0;

    for (int i = 0; i < WARM_UP_ROUNDS; i++)
        time_round(t, &timing, samples);
    double end = test_seconds() + (double)test_count(t, "perf_ms") / 1000;

    while (rounds < FEWEST_SAMPLES || (rounds < MOST_SAMPLES && test_seconds() < end))
        time_round(t, &timing, samples + rounds++);
    for (size_t i = 0; i < timing.count; i++)
        test_metric(t,
                    (struct metric){timing.group, timing.probes[i].name,
                                    timing.bytes ? "GB/s" : "us", timing.bytes > 0},
                    samples + i * MOST_SAMPLES, rounds);
}

const char *size_name(struct test *t, struct extent size)
{
    struct text *name = text_new(t);

    text_add(name, "%zux%zu", size.width, size.height);
    return text_of(name);
}
