/* junit.xml, in the shape that both GitLab and Jenkins read. */
#ifndef CLGLTST_REPORT_JUNIT_H
#define CLGLTST_REPORT_JUNIT_H

#include "report/results.h"

/* The results must be sorted. */
void junit_append(GString *text, const struct results *results, const char *folder);

#endif
