/* The results of one run, or of merged shards: what every output is made from.
 * docs/results.md describes the keys of `run` and `details`. */
#ifndef CLGLTST_REPORT_RESULTS_H
#define CLGLTST_REPORT_RESULTS_H

#include "report/status.h"

#include <jansson.h>
#include <stdint.h>

enum exit_code {
    EXIT_AS_EXPECTED = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_ALL_SKIPPED = 77
};

enum {
    PHASE_COUNT = 3 /* open, run, close */
};

/* The results that belong to no case. They exist only where a worker died, so that one of them
 * going away is a fix and not a loss of coverage. */
#define FINDING_STARTUP "harness.startup"
#define FINDING_SHUTDOWN "harness.shutdown"

#define REFERENCE_NOTICE "REFERENCE DRIVER: sharing is done in software. No real driver is judged."

struct result {
    const char *name;
    const char *module;
    const char *target;  /* or NULL */
    const char *format;  /* or NULL */
    enum status outcome; /* what the driver did: Pass to Flake */
    enum status status;  /* the outcome, as the baseline and the flakes file judge it */
    unsigned runs;
    unsigned failed_runs;
    double seconds; /* this, phase_us and texels are sums over the runs */
    uint64_t phase_us[PHASE_COUNT];
    uint64_t texels;
    const char *rules_checked; /* ids separated by spaces, or NULL */
    json_t *details;           /* every other key, known or not; NULL if there is none */
};

struct results {
    json_t *run;      /* every key of results.json but "cases" and "totals" */
    GPtrArray *cases; /* struct result; sorted by name once loaded or written */
    GHashTable *by_name;
    GStringChunk *texts;
};

struct totals {
    unsigned passed; /* Pass and Warn */
    unsigned failed; /* what fails the run, but for those not run */
    unsigned skipped;
    unsigned excused; /* ExpectedFail and KnownFlake */
    unsigned not_run;
    unsigned warned;
    uint64_t texels;
};

struct results *results_new(void);
void results_free(struct results *results);

/* The case of that name; a new one starts out as not run. Target and format may be NULL. */
struct result *results_add(struct results *results, const char *name, const char *target,
                           const char *format);
/* A copy of another run's case. */
struct result *results_add_copy(struct results *results, const struct result *original);
struct result *results_find(const struct results *results, const char *name);
void results_sort(struct results *results);

/* Something the user should know that changes no verdict. False if it is there already. */
bool results_add_note(struct results *results, const char *note);

/* A string of `run`, or NULL. */
const char *results_text(const struct results *results, const char *key);
bool results_are_reference(const struct results *results);
bool results_are_complete(const struct results *results);
struct totals results_totals(const struct results *results);
void totals_add(struct totals *totals, const struct result *result);
enum exit_code results_exit_code(const struct results *results);

/* The first setting that keeps two runs from being parts of one, such as "seed"; or NULL. */
const char *runs_differ_in(const json_t *run, const json_t *other);
/* The first part of the identity that differs, such as "device.driver_version"; or NULL. */
char *drivers_differ_in(const json_t *driver, const json_t *other);

bool result_not_run(const struct result *result);
bool result_is_finding(const struct result *result);
/* A string of `details`, or NULL. */
const char *result_text(const struct result *result, const char *key);
/* The names of its pictures and other files, without any folder; NULL if it has none. */
GStrv result_pictures(const struct result *result);
/* Takes over `value`. */
void result_set(struct result *result, const char *key, json_t *value);
/* For a case that was running when its run stopped. */
void result_mark_interrupted(struct result *result);

/* A JSON string of any bytes: invalid UTF-8 is replaced. */
json_t *json_text(const char *text);
/* The string at a key of an object, or NULL. */
const char *json_text_at(const json_t *object, const char *key);
/* The same, or "unknown". */
const char *json_fact(const json_t *object, const char *key);

#endif
