/* Telling growth and slowdowns from noise. */
#ifndef CLGLTST_BASE_STATISTICS_H
#define CLGLTST_BASE_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* The 5th, 25th, 50th, 75th and 95th percentile. */
struct spread {
    double bottom, low, median, high, top;
};

/* Sorts `samples`, of which there is at least one. */
struct spread spread_of(double *samples, size_t count);

/* Whether all of the middle half of `after` is clearly worse than all of that of `before`, and
 * even its best samples than the median before. Other work on the machine spares some samples; a
 * slower driver spares none. */
bool is_worse_beyond_noise(struct spread before, struct spread after, bool higher_is_better);

/* With fewer, steady_growth() finds none. */
#define FEWEST_GROWTH_POINTS 10

/* How far a curve rose, for each of its points, if it rose steadily and by `least` in all; or 0.
 * A warm-up, a single jump and a curve that levels off are not steady. */
double steady_growth(const double *points, size_t count, double least);

#endif
