/* --duration, --replay and --window: options that only some cases answer to. */
#ifndef CLGLTST_CLI_REQUESTS_H
#define CLGLTST_CLI_REQUESTS_H

#include "cli/options.h"

/* Seconds, or a number with s, m or h. `text` may be NULL. */
bool read_duration(const char *text, double *seconds, GError **error);

/* The globs that these options stand for where nothing else is selected; or NULL. */
GStrv implied_cases(const struct options *options);

/* Refuses an option that none of the cases would heed. */
bool requests_check(const struct options *options, const GPtrArray *cases, GError **error);

/* Soak cases run one at a time, so they share --duration. 0 if it is not given. */
double soak_seconds_each(const struct options *options, const GPtrArray *cases);

#endif
