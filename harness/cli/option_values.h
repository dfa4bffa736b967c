/* Checks the options' values and supplies the defaults. */
#ifndef CLGLTST_CLI_OPTION_VALUES_H
#define CLGLTST_CLI_OPTION_VALUES_H

#include "cli/options.h"

/* Fills in `options->value`. */
bool option_values_read(struct options *options, GError **error);

#endif
