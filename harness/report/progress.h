/* How far a run has come: a bar on a terminal, plain lines in a log. */
#ifndef CLGLTST_REPORT_PROGRESS_H
#define CLGLTST_REPORT_PROGRESS_H

#include "report/results.h"

struct progress {
    unsigned total;
    bool terminal;
    bool quiet;
    bool verbose; /* a line for every case, and all that the driver prints */

    unsigned done;
    unsigned failed;
    bool bar_shown;
    gint64 started;
    gint64 last_shown;
};

/* Counts a case whose result is final. */
void progress_case(struct progress *progress, const struct result *result);

/* Shows the bar or a line if it is time to. `running` names a case in hand, or is NULL. */
void progress_tick(struct progress *progress, const char *running);

/* Takes the bar away, before other output. */
void progress_clear(struct progress *progress);

#endif
