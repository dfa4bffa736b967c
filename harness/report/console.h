/* Text for a terminal or a log. */
#ifndef CLGLTST_REPORT_CONSOLE_H
#define CLGLTST_REPORT_CONSOLE_H

#include "report/results.h"

#include <stdio.h>

/* Like fprintf, but control characters other than newline and tab, and invalid UTF-8, are written
 * as \xNN: a driver's text cannot steer the terminal. */
void console_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What console_print() writes for `text`. XML can hold every character of it. */
GString *console_safe_text(const char *text);

/* The last `most` lines of `text`, each after `indent` and cut to a readable length. */
void console_print_tail(const char *indent, const char *text, unsigned most);

/* The driver's identity and the run's settings. */
void console_print_run(const struct results *results);

#endif
