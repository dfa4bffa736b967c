/* A self-contained HTML page: the files of data/report, with the results in it as JSON.
 * docs/reports.md says how to add a section. */
#ifndef CLGLTST_REPORT_PAGE_H
#define CLGLTST_REPORT_PAGE_H

#include "report/results.h"

/* From the worst news to the least. The page's styles have the same names. */
enum tone {
    TONE_BAD,
    TONE_UNRUN,
    TONE_KNOWN,
    TONE_WARN,
    TONE_GOOD,
    TONE_PLAIN
};

struct page;

/* `kind` is the folder in data/report whose scripts follow the common ones. `folder` holds the
 * run's pictures. */
struct page *page_new(const char *kind, const struct results *results, const char *folder);

/* Sets a key of the scripts' `data`. Takes over `value`. */
void page_set(struct page *page, const char *key, json_t *value);
void page_set_verdict(struct page *page, enum tone tone, const char *headline, const char *detail);

/* Every case is of one class, such as a status. Classes are numbered as they are added. */
void page_add_class(struct page *page, const char *name, enum tone tone);

/* `note` is shown beside the cause, or is NULL. */
void page_add_case(struct page *page, const struct result *result, unsigned class,
                   const char *note);

/* Appends the HTML, and frees the page. */
void page_finish(struct page *page, GString *text);

#endif
