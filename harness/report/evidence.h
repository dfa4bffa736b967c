/* What is known about a case that did not pass, as plain text for a CI system. */
#ifndef CLGLTST_REPORT_EVIDENCE_H
#define CLGLTST_REPORT_EVIDENCE_H

#include "report/results.h"

/* One line: the rule, if there is one, and the cause. */
char *evidence_in_brief(const struct result *result);

/* The message, rule, diagnosis, logs and reproducing command, each after a label. */
char *evidence_in_full(const struct result *result);

#endif
