/* The tables that end a run on the console. */
#ifndef CLGLTST_REPORT_MATRIX_H
#define CLGLTST_REPORT_MATRIX_H

#include "report/results.h"

/* Format by target, if any case has either. */
void matrix_print_formats(const struct results *results);

/* A line for each module, if there are several. */
void matrix_print_modules(const struct results *results);

#endif
