/* Cases grouped by what went wrong, so that one driver bug is one entry. */
#ifndef CLGLTST_REPORT_CAUSES_H
#define CLGLTST_REPORT_CAUSES_H

#include "report/results.h"

/* Why the case did not pass, without positions or values. Never NULL. */
const char *result_cause(const struct result *result);

/* The cases that ran or were skipped and whose status is `wanted`, grouped by status, rule and
 * cause: an array of arrays of struct result, the largest group first. */
GPtrArray *results_by_cause(const struct results *results, bool (*wanted)(enum status status));

#endif
