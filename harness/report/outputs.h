/* The files of a results folder. A new one is a row in output_table. */
#ifndef CLGLTST_REPORT_OUTPUTS_H
#define CLGLTST_REPORT_OUTPUTS_H

#include "report/results.h"

/* The folder, within a results folder, of the files that a case's "pictures" name. */
#define PICTURES_DIR "pictures"

/* For a file that can be made again. Without ONLY_EXISTING, GLib waits for the disk twice. */
#define WRITE_WITHOUT_WAITING (G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING)

struct output {
    const char *file;
    void (*append)(GString *text, const struct results *results, const char *folder);
};

/* results.json comes first, and a row without a file last. */
extern const struct output output_table[];

/* Replaces the file in one step, or leaves it as it was. */
bool output_write(const struct output *output, const char *folder, const struct results *results,
                  GError **error);

/* Writes them all, and drops the journal, which results.json then includes. */
bool outputs_write_all(const char *folder, struct results *results, GError **error);

/* Whether a run has left anything in the folder. */
bool outputs_exist(const char *folder);

/* Removes what a run leaves, and nothing else. */
bool outputs_remove(const char *folder, GError **error);

#endif
