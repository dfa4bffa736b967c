/* What differs between two runs. A new kind of difference is a struct change_kind, and a function
 * in the table of finders in changes.c that adds to it. The console and the page show every kind.
 */
#ifndef CLGLTST_REPORT_CHANGES_H
#define CLGLTST_REPORT_CHANGES_H

#include "report/page.h"

struct change_kind {
    const char *title;
    enum tone tone; /* TONE_BAD and TONE_UNRUN fail the comparison */
};

struct change_group {
    const struct change_kind *kind;
    GPtrArray *cases; /* struct result: the new one, unless the old one says more */
    GPtrArray *notes; /* one for each case */
    json_t *features; /* names of what is not a case */
};

struct changes {
    const struct results *old, *new;
    const char *old_path, *new_path;
    GPtrArray *groups; /* struct change_group, the worst news first; none is empty */
    json_t *notes;     /* what else bears on the comparison */
};

/* Fills `groups` and `notes`. */
void changes_find(struct changes *changes);
void changes_clear(struct changes *changes);

/* `note` says what changed, such as "Pass to Fail". */
void changes_add_case(struct changes *changes, const struct change_kind *kind,
                      const struct result *result, const char *note);

/* Whether there is a regression or lost coverage, or the new run is incomplete. */
bool changes_fail(const struct changes *changes);
const char *changes_verdict(const struct changes *changes);

/* Such as "new failures: 3, fixes: 1". */
char *changes_totals(const struct changes *changes);

#endif
