/* A comparison on the console. */
#ifndef CLGLTST_REPORT_CHANGES_CONSOLE_H
#define CLGLTST_REPORT_CHANGES_CONSOLE_H

#include "report/changes.h"

/* `page` is the file that has all of it, or NULL. */
void changes_print(const struct changes *changes, const char *page);

#endif
