/* Metrics and growth curves: on the console, and between two runs. */
#ifndef CLGLTST_REPORT_MEASUREMENTS_H
#define CLGLTST_REPORT_MEASUREMENTS_H

#include "report/changes.h"

/* Nothing for a run that has none. */
void measurements_print(const struct results *results);

/* Adds the cases with a metric that differs beyond the noise. */
void measurements_compare(struct changes *changes);

#endif
