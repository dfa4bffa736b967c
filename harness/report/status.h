/* Statuses, under deqp-runner's names. */
#ifndef CLGLTST_REPORT_STATUS_H
#define CLGLTST_REPORT_STATUS_H

#include <glib.h>
#include <stdbool.h>

enum status {
    STATUS_PASS,
    STATUS_WARN,
    STATUS_SKIP,
    STATUS_FAIL,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_MISSING,
    STATUS_FLAKE,
    /* Only the gate gives these. */
    STATUS_KNOWN_FLAKE,
    STATUS_EXPECTED_FAIL,
    STATUS_IMPROVED_TO_PASS,
    STATUS_IMPROVED_TO_WARN,
    STATUS_IMPROVED_TO_SKIP,
    STATUS_COUNT
};

const char *status_name(enum status status);

/* In any letter case. */
bool status_parse(const char *name, enum status *status, GError **error);

/* Whether it makes a run exit with 1. */
bool status_fails_run(enum status status);

/* Pass or Warn. */
bool status_passed(enum status status);

#endif
