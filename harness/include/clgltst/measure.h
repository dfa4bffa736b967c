/* Measurements, soaking, and what the command line asks of cases that do these. */
#ifndef CLGLTST_MEASURE_H
#define CLGLTST_MEASURE_H

#include <clgltst/api.h>
#include <clgltst/extent.h>

struct test;

/* The case's time limit in seconds. */
double test_time_limit(struct test *t);

/* Starts the time limit again, with `seconds` more. For a case that shows progress as it goes. */
void test_allow_time(struct test *t, double seconds);

/* This case's part of --duration, or else the profile's soak_seconds. */
double test_soak_seconds(struct test *t);

/* Calls `reader` for each line of the file that --replay names, trimmed and in lower case, but for
 * blank lines and comments. If it gives a complaint, or there is no file, the case is Missing. */
void test_read_replay(struct test *t, const char *(*reader)(char *line, void *context),
                      void *context);

struct metric {
    const char *group; /* the metrics of a group belong in one chart */
    const char *name, *unit;
    bool higher_is_better;
};

/* Adds the samples' median and spread to the result. Sorts them. */
void test_metric(struct test *t, struct metric metric, double *samples, size_t count);

/* --window. Between the other two, GL draws to the window, which appears at this size. */
bool test_wants_window(struct test *t);
void gl_begin_window(struct test *t, struct extent size);
void gl_end_window(struct test *t);

enum {
    GROWTH_GAUGES = 3, /* host memory, file descriptors, GPU memory */
    GROWTH_POINTS = 64
};

/* The least use of each resource in equal spans of time. Starts zeroed, and is plain data. */
struct growth {
    double started, span;
    size_t count;
    bool known[GROWTH_GAUGES];
    double least[GROWTH_GAUGES][GROWTH_POINTS];
};

/* For whenever the case holds just what it held the time before. */
void growth_sample(struct test *t, struct growth *growth);

/* Adds the curves to the result, with how much was done, such as 5000 "steps". Steady growth gives
 * Warn. */
void growth_report(struct test *t, const struct growth *growth, size_t done, const char *unit);

#endif
