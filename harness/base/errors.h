/* Errors that end in a message to the user. */
#ifndef CLGLTST_BASE_ERRORS_H
#define CLGLTST_BASE_ERRORS_H

#include <glib.h>
#include <stdbool.h>

/* Sets `error`. Always false, so that a caller can return it. */
bool error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The name that `typed` is most likely a typo of, or NULL. `names` ends with NULL. */
const char *nearest_name(const char *typed, const char *const *names);

/* "unknown KIND 'TYPED'", with the nearest of `names`, or else with the choices. Always false. */
bool error_unknown(GError **error, const char *kind, const char *typed, const char *const *names);

#endif
