/* Telling growth and slowdowns from noise. */
#ifndef CLGLTST_BASE_STATISTICS_H
#define CLGLTST_BASE_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* The median, between the lower and the upper quartile. */
struct spread {
    double low, median, high;
};

/* Sorts `samples`, of which there is at least one. */
struct spread spread_of(double *samples, size_t count);

/* Whether all of the middle half of `after` is clearly worse than all of that of `before`. */
bool is_worse_beyond_noise(struct spread before, struct spread after, bool higher_is_better);

/* With fewer, steady_growth() finds none. */
#define FEWEST_GROWTH_POINTS 10

/* How far a curve rose, for each of its points, if it rose steadily and by `least` in all; or 0.
 * A warm-up, a single jump and a curve that levels off are not steady. */
double steady_growth(const double *points, size_t count, double least);

#endif
