#include "base/statistics.h"
#include "kit/run.h"

void test_metric(struct test *t, struct metric metric, double *samples, size_t count)
{
    if (count == 0)
        test_broken(t, "the metric \"%s\" has no samples", metric.name);
    struct spread spread = spread_of(samples, count);

    add_extra(t, "metrics",
              json_pack("{so so so sb sf sf sf sf sf sI}", "group", json_text(metric.group), "name",
                        json_text(metric.name), "unit", json_text(metric.unit), "higher_is_better",
                        metric.higher_is_better, "median", spread.median, "low", spread.low, "high",
                        spread.high, "bottom", spread.bottom, "top", spread.top, "samples",
                        (json_int_t)count));
}
