/* What has happened since results.json was last written, a line for each event. Every line reaches
 * the system at once, so it outlives the process, and the disk a moment later. */
#ifndef CLGLTST_REPORT_JOURNAL_H
#define CLGLTST_REPORT_JOURNAL_H

#include "report/results.h"

#define JOURNAL_FILE "journal.jsonl"

struct journal;

/* Writes results.json as it stands and starts an empty journal beside it. With `wait_for_disk`,
 * a case's start is on the disk before the case runs, in case it takes the machine down. */
struct journal *journal_begin(const char *folder, const struct results *results, bool wait_for_disk,
                              GError **error);
void journal_close(struct journal *journal);

/* These three do nothing without a journal. */
bool journal_case_started(struct journal *journal, const struct result *result, GError **error);
bool journal_case(struct journal *journal, const struct result *result, GError **error);
bool journal_run(struct journal *journal, const struct results *results, GError **error);

/* Applies the folder's journal, if there is one. A line that was cut short is passed over. */
bool journal_replay(const char *folder, struct results *results, GError **error);

#endif
