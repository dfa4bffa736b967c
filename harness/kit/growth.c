/* Watching what the process holds over a long run. */
#include "base/statistics.h"
#include "kit/run.h"

#define FIRST_SPAN_SECONDS 0.125
#define MIB (1024.0 * 1024.0)

struct gauge {
    const char *name, *unit, *warning;
    double least_growth;
    bool (*read)(struct test *t, double *value); /* false if nobody tells */
};

static bool read_host_memory(struct test *t, double *value)
{
    *value = (double)test_resident_bytes(t) / MIB;
    return true;
}

static bool read_descriptors(G_GNUC_UNUSED struct test *t, double *value)
{
    *value = count_descriptors();
    return *value > 0;
}

/* Drivers tell what is free, on the whole device, in KiB. Its curve is shifted to start at 0. */
static bool read_gpu_memory(struct test *t, double *value)
{
    GLint available[4] = {0};

    if (test_has_gl_extension(t, "GL_NVX_gpu_memory_info"))
        glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, available);
    else if (test_has_gl_extension(t, "GL_ATI_meminfo"))
        glGetIntegerv(GL_TEXTURE_FREE_MEMORY_ATI, available);
    *value = -available[0] / 1024.0;
    return available[0] > 0;
}

static const struct gauge gauges[GROWTH_GAUGES] = {
    {"host memory", "MiB", "host memory grows steadily, by %.1f MiB a minute", 4, read_host_memory},
    {"file descriptors", "open", "open files grow steadily, by %.1f a minute", 3, read_descriptors},
    {"GPU memory", "MiB", "GPU memory grows steadily, by %.1f MiB a minute", 8, read_gpu_memory},
};

static void double_span(struct growth *growth)
{
    for (size_t gauge = 0; gauge < GROWTH_GAUGES; gauge++) {
        double *least = growth->least[gauge];

        for (size_t i = 0; i < growth->count; i++)
            least[i / 2] = i % 2 ? MIN(least[i / 2], least[i]) : least[i];
    }
    growth->count = (growth->count + 1) / 2;
    growth->span *= 2;
}

/* A span that had no sample gets the next. */
void growth_sample(struct test *t, struct growth *growth)
{
    double now = test_seconds();

    if (growth->count == 0)
        *growth = (struct growth){now, .span = FIRST_SPAN_SECONDS};
    while (now - growth->started >= growth->span * GROWTH_POINTS)
        double_span(growth);
    size_t point = (size_t)((now - growth->started) / growth->span);

    for (size_t gauge = 0; gauge < GROWTH_GAUGES; gauge++) {
        double value = 0, *least = growth->least[gauge];

        growth->known[gauge] = gauges[gauge].read(t, &value);
        for (size_t i = growth->count; i <= point; i++)
            least[i] = value;
        least[point] = MIN(least[point], value);
    }
    growth->count = point + 1;
}

static void report_gauge(struct test *t, const struct growth *growth, size_t index)
{
    const struct gauge *gauge = &gauges[index];
    const double *least = growth->least[index];
    double rate = steady_growth(least, growth->count, gauge->least_growth) / growth->span * 60;
    json_t *values = json_array();

    for (size_t i = 0; i < growth->count; i++)
        json_array_append_new(values, json_real(least[i] - MIN(least[0], 0)));
    add_extra(t, "curves",
              json_pack("{ss ss sf so sf}", "name", gauge->name, "unit", gauge->unit, "interval",
                        growth->span, "values", values, "growth_per_minute", rate));
    if (rate > 0)
        test_warn(t, gauge->warning, rate);
}

void growth_report(struct test *t, const struct growth *growth, size_t done, const char *unit)
{
    if (test_has_ended(t))
        return;
    json_object_set_new(t->run->extras, "curves", json_array());
    json_object_set_new(t->run->extras, "soaked",
                        json_sprintf("%.0f %s%s", (double)done, unit,
                                     growth->count < FEWEST_GROWTH_POINTS
                                         ? ", too short a time to judge growth"
                                         : ""));
    test_step(t, "%s", "");
    test_rule_disputed(t, "LIFE-01");
    for (size_t gauge = 0; gauge < GROWTH_GAUGES; gauge++)
        if (growth->known[gauge])
            report_gauge(t, growth, gauge);
}
