/* How a run ends on the console: the tables, the failures by cause, and the totals. */
#ifndef CLGLTST_REPORT_SUMMARY_H
#define CLGLTST_REPORT_SUMMARY_H

#include "report/results.h"

/* The results must be sorted. `folder` is where they were saved, or NULL. */
void summary_print(const struct results *results, const char *folder);

/* "N passed, N failed, N skipped", and the other totals that are not zero. */
char *summary_totals(const struct results *results);

#endif
