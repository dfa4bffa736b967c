/* What a case can add to a failure: text, files, and how it is to be called. */
#ifndef CLGLTST_EVIDENCE_H
#define CLGLTST_EVIDENCE_H

#include <clgltst/api.h>

struct test;
struct text;

/* Text that grows. */
struct text *text_new(struct test *t);
void text_add(struct text *text, const char *format, ...) CLGLTST_PRINTF(2);
const char *text_of(const struct text *text);

/* A file of kernels/, or from beside a private module. */
const char *test_source(struct test *t, const char *file);

/* Lines that every report shows in full. */
void test_listing(struct test *t, const char *text);

/* Saves CASE.EXTENSION with the results. Gives its path, or NULL if the run saves nothing. */
const char *test_save_file(struct test *t, const char *extension, const char *text);

/* The case has failed before in this run, and that failure's evidence stands. */
bool test_is_rerun(struct test *t);

/* Whether a skip, a failure or a broken set-up is on record, from this process or one apart. */
bool test_has_ended(struct test *t);

/* Has the case's failure reported as Crash, or as Timeout. */
void test_died(struct test *t, bool hung);

/* test_fail(), reported together with failures of the same `cause`. */
_Noreturn void test_fail_as(struct test *t, const char *cause);

/* test_checked(), for a comparison of the case's own. */
void test_checked_texels(struct test *t, size_t texels);

#endif
