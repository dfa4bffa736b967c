/* results.json, and the one-line form of a case that it shares with the journal. */
#ifndef CLGLTST_REPORT_RESULTS_JSON_H
#define CLGLTST_REPORT_RESULTS_JSON_H

#include "report/results.h"

#define RESULTS_FILE "results.json"

/* Between these, each case is on a line of its own. */
#define RESULTS_CASES_START "\"cases\": ["
#define RESULTS_CASES_END "\n]}\n"

enum {
    RESULTS_SCHEMA_VERSION = 1,
    RESULTS_LIMIT_MIB = 1024
};

void results_append_json(GString *text, const struct results *results, const char *folder);
void result_append_json(GString *text, const struct result *result);
void json_append(GString *text, const json_t *value);

/* What "failed_runs" is when it is left out. */
unsigned result_usual_failed_runs(const struct result *result);

/* Adds the case, or replaces the one of that name. */
bool results_read_case(struct results *results, json_t *object, GError **error);

/* A results folder or its results.json, with whatever an unfinished run left in its journal. */
struct results *results_load(const char *path, GError **error);

/* Several at once, on threads. The array holds struct results and frees them. */
GPtrArray *results_load_all(const char *const *paths, GError **error);

/* The folder that results_load() reads for `path`. */
char *results_folder(const char *path);

#endif
