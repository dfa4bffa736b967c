/* The folder that results go to. */
#ifndef CLGLTST_CLI_OUT_FOLDER_H
#define CLGLTST_CLI_OUT_FOLDER_H

#include <glib.h>
#include <stdbool.h>

/* Keeps other runs out of it. Fails if one is at work there. */
bool out_folder_lock(const char *folder, GError **error);

/* Makes and locks it, and checks that it can be written. Earlier results are a failure unless
 * they `may_be_there`; they are not touched. */
bool out_folder_claim(const char *folder, bool may_be_there, GError **error);

/* Whether both paths lead to one existing file or folder. */
bool same_file(const char *path, const char *other);

#endif
