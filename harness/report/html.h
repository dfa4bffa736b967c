/* report.html and compare.html. */
#ifndef CLGLTST_REPORT_HTML_H
#define CLGLTST_REPORT_HTML_H

#include "report/changes.h"

#define COMPARE_FILE "compare.html"

void html_append_report(GString *text, const struct results *results, const char *folder);
void html_append_changes(GString *text, const struct changes *changes);

#endif
