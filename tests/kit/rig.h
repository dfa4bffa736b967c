#ifndef CLGLTST_TESTS_KIT_RIG_H
#define CLGLTST_TESTS_KIT_RIG_H

#include "kit/codes.h"
#include "kit/compare.h"

#define SEED 1

/* Runs `body` as a case, on a session with no driver, and returns the case's result. */
json_t *run_as_case(const struct format *format, void (*body)(struct test *t, void *state));

/* A test for each format of the groups, named path/format, that runs `body` as a case. */
void add_format_cases(const char *path, unsigned groups, void (*body)(struct test *t, void *state));

static inline union value real(float value)
{
    return (union value){.f = value};
}

/* 256 or 65,536; the same number of samples from a 32-bit channel. */
size_t code_count(const struct format *format);
uint32_t nth_code(const struct format *format, size_t index);

/* Every channel of texel i holds nth_code(i). */
struct texels every_code(struct test *t);

void add_comparison_tests(void);
void add_conversion_tests(void);
void add_outstanding_tests(void);
void add_pattern_tests(void);
void add_tolerance_tests(void);

#endif
