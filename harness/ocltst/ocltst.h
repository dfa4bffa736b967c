/* ocltst's command line: its one-letter flags, turned into our options. */
#ifndef CLGLTST_OCLTST_OCLTST_H
#define CLGLTST_OCLTST_OCLTST_H

#include "ocltst/names.h"
#include "report/results.h"

/* What the flags ask for that no option does. */
struct ocltst {
    struct names names;   /* empty if there was no flag */
    bool lists_tests;     /* -l, with ocltst's module */
    bool hides_identity;  /* -i */
    const char *service;  /* "teamcity" for -V, "jenkins" for -J, or NULL */
    const char *log_file; /* -o, or NULL */
};

/* The arguments with each flag replaced, or NULL. `ocltst` starts zeroed, points into `arguments`,
 * and needs ocltst_clear() even after a failure. */
GStrv ocltst_translate(struct ocltst *ocltst, char **arguments, GError **error);
void ocltst_clear(struct ocltst *ocltst);

void ocltst_list_tests(const struct ocltst *ocltst);

/* The service messages of -V or -J, if either was given. */
void ocltst_print_messages(const struct ocltst *ocltst, const struct results *results);

/* Copies standard output to the file of -o, if there is one, until the log ends. */
bool ocltst_log_begin(const struct ocltst *ocltst, GError **error);
bool ocltst_log_end(GError **error);

#endif
