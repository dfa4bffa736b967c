/* Verdicts. A failed check ends the phase: under a must rule as Fail, under any other as Warn. */
#ifndef CLGLTST_CHECK_H
#define CLGLTST_CHECK_H

#include <clgltst/api.h>

struct test;

/* Names the requirement that this thread's following checks are about. A phase starts with the
 * first that its descriptor lists. `id` must outlive the case. */
void test_rule(struct test *t, const char *id);

/* The same, where the specification is silent or contradicts itself: failures give Warn. */
void test_rule_disputed(struct test *t, const char *id);

/* Moves to a more exact rule, unless the present one is no must: a step within an optional feature
 * cannot fail a driver. */
void test_rule_narrow(struct test *t, const char *id);

/* Says what this thread is doing, such as "round 2", for the message of a failure. */
void test_step(struct test *t, const char *format, ...) CLGLTST_PRINTF(2);

/* Failures with the same rule and `format` are reported together. */
_Noreturn void test_fail(struct test *t, const char *format, ...) CLGLTST_PRINTF(2);

/* The reason must be one that the driver gave: something it does not list, a limit it states. */
_Noreturn void test_skip(struct test *t, const char *format, ...) CLGLTST_PRINTF(2);

/* The case could not be set up, for a reason that has nothing to do with sharing: Missing. */
_Noreturn void test_broken(struct test *t, const char *format, ...) CLGLTST_PRINTF(2);

/* Records a Warn and goes on. */
void test_warn(struct test *t, const char *format, ...) CLGLTST_PRINTF(2);

/* Runs `step`. What would end the phase is recorded and ends only the step, which gives false. */
bool test_attempt(struct test *t, void (*step)(struct test *t, void *argument), void *argument);

/* Notes that a check was made. A case that made none cannot pass. */
void test_checked(struct test *t);

#define EXPECT(t, condition, ...) ((condition) ? test_checked(t) : test_fail(t, __VA_ARGS__))

#define EXPECT_EQUAL(t, actual, expected, what)                                                    \
    expect_equal(t, (int64_t)(actual), (int64_t)(expected), what)

/* The call gives one of the listed codes. */
#define EXPECT_CL(t, call, ...) EXPECT_CL_CODE(t, call, #call, __VA_ARGS__)
#define EXPECT_CL_CODE(t, code, call_name, ...)                                                    \
    expect_cl(t, code, call_name, (const cl_int[]){__VA_ARGS__},                                   \
              COUNT_OF(((const cl_int[]){__VA_ARGS__})))

/* The call succeeds, as a step towards a check: it does not count as one. */
#define CHECK_CL(t, call) check_cl(t, call, #call)

/* A call that involves nothing shared. If it fails, the case is Missing. */
#define SETUP_CL(t, call) setup_cl(t, call, #call)

void expect_equal(struct test *t, int64_t actual, int64_t expected, const char *what);
void expect_cl(struct test *t, cl_int code, const char *call, const cl_int *allowed, size_t count);
void check_cl(struct test *t, cl_int code, const char *call);
void setup_cl(struct test *t, cl_int code, const char *call);

/* If GL has recorded an error, the case is Missing. */
void setup_gl(struct test *t, const char *doing);

/* Such as "CL_INVALID_VALUE". The text for an unknown code lasts until this thread's next call. */
const char *cl_error_name(cl_int code);

/* Such as "CL_RGBA/CL_FLOAT". The text lasts until this thread's next call. */
const char *cl_image_format_name(cl_image_format format);

#endif
