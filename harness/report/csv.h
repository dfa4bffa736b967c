/* The CSV files, in deqp-runner's format. They hold names and statuses alone, which need no
 * quoting. */
#ifndef CLGLTST_REPORT_CSV_H
#define CLGLTST_REPORT_CSV_H

#include "report/results.h"

/* name,Status,seconds for every case. */
void csv_append_results(GString *text, const struct results *results, const char *folder);

/* name,Status for what fails the run. */
void csv_append_failures(GString *text, const struct results *results, const char *folder);

/* name,Status for every failure, expected or not: the baseline under which this run passes. */
void csv_append_baseline(GString *text, const struct results *results, const char *folder);

#endif
