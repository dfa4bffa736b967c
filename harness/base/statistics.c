#include "base/statistics.h"

#include <glib.h>
#include <stdlib.h>

/* Two runs differ by more than the samples of one do: clocks, caches and memory placement change.
 */
#define MARGIN_BETWEEN_RUNS 1.25

/* The first is the warm-up. */
#define PARTS 5

/* No part of a steady rise is less than this share of the average one. */
#define SLOWEST_RISE 0.5

static int rising(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;

    return (first > second) - (first < second);
}

static double quantile(const double *sorted, size_t count, double share)
{
    double place = share * (double)(count - 1);
    size_t below = (size_t)place, above = MIN(below + 1, count - 1);

    return sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
}

struct spread spread_of(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, rising);
    return (struct spread){quantile(samples, count, 0.05), quantile(samples, count, 0.25),
                           quantile(samples, count, 0.5), quantile(samples, count, 0.75),
                           quantile(samples, count, 0.95)};
}

bool is_worse_beyond_noise(struct spread before, struct spread after, bool higher_is_better)
{
    if (higher_is_better)
        return after.high * MARGIN_BETWEEN_RUNS < before.low &&
               after.top * MARGIN_BETWEEN_RUNS < before.median;
    return after.low > before.high * MARGIN_BETWEEN_RUNS &&
           after.bottom > before.median * MARGIN_BETWEEN_RUNS;
}

double steady_growth(const double *points, size_t count, double least)
{
    size_t length = count / PARTS;
    double floors[PARTS];

    if (count < FEWEST_GROWTH_POINTS)
        return 0;
    points += count % PARTS;
    for (size_t part = 0; part < PARTS; part++) {
        floors[part] = points[part * length];
        for (size_t i = 1; i < length; i++)
            floors[part] = MIN(floors[part], points[part * length + i]);
    }
    double rise = floors[PARTS - 1] - floors[1], average = rise / (PARTS - 2);

    for (size_t part = 2; part < PARTS; part++)
        if (floors[part] - floors[part - 1] < SLOWEST_RISE * average)
            return 0;
    return rise >= least ? average / (double)length : 0;
}
