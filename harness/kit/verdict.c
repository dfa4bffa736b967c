/* Findings, and the way out of a phase. */
#include "base/rules.h"
#include "kit/run.h"

#include <inttypes.h>
#include <setjmp.h>
#include <string.h>

struct guard {
    jmp_buf exit;
    struct guard *outer;
};

static _Thread_local struct guard *innermost;
static _Thread_local struct subject current;

#define FORMAT_MESSAGE(t, format, message)                                                         \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *(message) = own_text(t, g_strdup_vprintf(format, arguments));                      \
    va_end(arguments)

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    return json_string_nocheck(valid);
}

struct subject subject_get(void)
{
    return current;
}

static void announce(struct run *run)
{
    void (*on_step)(const char *, const char *) = run->session->options->on_step;

    g_rec_mutex_lock(&run->lock);
    if (on_step && (run->announced_phase != run->phase || run->announced_rule != current.rule))
        on_step(run->phase, current.rule);
    run->announced_phase = run->phase;
    run->announced_rule = current.rule;
    g_rec_mutex_unlock(&run->lock);
}

void subject_set(struct test *t, const struct subject *subject)
{
    current = *subject;
    announce(t->run);
}

void test_rule(struct test *t, const char *id)
{
    current.rule = id;
    current.disputed = false;
    announce(t->run);
}

void test_rule_disputed(struct test *t, const char *id)
{
    test_rule(t, id);
    current.disputed = true;
}

/* A private module's own rules are musts. */
static bool subject_is_must(void)
{
    const struct rule *rule = current.rule ? rule_find(current.rule) : NULL;

    return !current.disputed && (!rule || rule->strength == STRENGTH_MUST);
}

void test_rule_narrow(struct test *t, const char *id)
{
    if (subject_is_must())
        test_rule(t, id);
}

void test_step(G_GNUC_UNUSED struct test *t, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_vsnprintf(current.step, sizeof current.step, format, arguments);
    va_end(arguments);
}

static json_t *make_finding(const struct run *run, enum verdict verdict, const char *cause,
                            const char *message, json_t *details)
{
    json_t *finding = details ? details : json_object();
    bool with_step = *current.step && verdict != VERDICT_SKIP;
    g_autofree char *full =
        with_step ? g_strdup_printf("%s (%s)", message, current.step) : g_strdup(message);

    json_object_set_new(finding, "message", json_text(full));
    json_object_set_new(finding, "cause", json_text(cause));
    if (verdict != VERDICT_SKIP)
        json_object_set_new(finding, "phase", json_string(run->phase));
    if (current.rule && (verdict == VERDICT_FAIL || verdict == VERDICT_WARN))
        json_object_set_new(finding, "rule", json_text(current.rule));
    return finding;
}

/* The first finding of the gravest kind stands; other warnings are listed beside it. */
static void record(struct run *run, enum verdict verdict, const char *cause, const char *message,
                   json_t *details)
{
    json_t *lesser = make_finding(run, verdict, cause, message, details);

    g_rec_mutex_lock(&run->lock);
    if (verdict > run->verdict) {
        json_t *graver = lesser;
        enum verdict before = run->verdict;

        lesser = run->finding;
        run->finding = graver;
        run->verdict = verdict;
        verdict = before;
    }
    if (verdict == VERDICT_WARN && json_array_size(run->warnings) < 20)
        json_array_append(run->warnings, json_object_get(lesser, "message"));
    json_decref(lesser);
    g_rec_mutex_unlock(&run->lock);
}

void leave_phase(struct test *t)
{
    g_rec_mutex_lock(&t->run->lock);
    bool passing = t->run->verdict == VERDICT_SKIP || t->run->verdict == VERDICT_WARN;
    g_rec_mutex_unlock(&t->run->lock);

    if (passing)
        settle_remaining_checks(t);
    longjmp(innermost->exit, 1);
}

bool run_guarded(struct test *t, void (*step)(struct test *t, void *argument), void *argument)
{
    struct guard guard = {.outer = innermost};

    innermost = &guard;
    if (setjmp(guard.exit)) {
        innermost = guard.outer;
        drop_checks();
        return false;
    }
    step(t, argument);
    settle_checks(t);
    innermost = guard.outer;
    return true;
}

bool test_attempt(struct test *t, void (*step)(struct test *t, void *argument), void *argument)
{
    struct subject before = current;

    settle_checks(t);
    bool completed = run_guarded(t, step, argument);

    subject_set(t, &before);
    return completed;
}

void note_rule_exercised(struct test *t)
{
    GPtrArray *checked = t->run->rules_checked;

    g_rec_mutex_lock(&t->run->lock);
    if (current.rule && !current.disputed &&
        !g_ptr_array_find_with_equal_func(checked, current.rule, g_str_equal, NULL))
        g_ptr_array_add(checked, g_strdup(current.rule));
    g_rec_mutex_unlock(&t->run->lock);
}

void count_texels(struct test *t, size_t texels)
{
    note_rule_exercised(t);
    g_rec_mutex_lock(&t->run->lock);
    t->run->checks++;
    t->run->texels += texels;
    g_rec_mutex_unlock(&t->run->lock);
}

void test_checked(struct test *t)
{
    count_texels(t, 0);
}

void fail_with(struct test *t, const char *cause, const char *message, json_t *details)
{
    test_checked(t);
    record(t->run, subject_is_must() ? VERDICT_FAIL : VERDICT_WARN, cause, message, details);
    leave_phase(t);
}

/* The format with its conversions blanked, so that failures with other numbers group together. */
static const char *cause_from(struct test *t, const char *format)
{
    g_autoptr(GRegex) conversion = g_regex_new("%[-#0-9.*lhzjt]*[a-zA-Z]", 0, 0, NULL);

    return own_text(t, g_regex_replace_literal(conversion, format, -1, 0, "...", 0, NULL));
}

void test_fail(struct test *t, const char *format, ...)
{
    FORMAT_MESSAGE(t, format, message);

    fail_with(t, cause_from(t, format), message, NULL);
}

void test_skip(struct test *t, const char *format, ...)
{
    FORMAT_MESSAGE(t, format, message);

    record(t->run, VERDICT_SKIP, message, message, NULL);
    leave_phase(t);
}

void test_broken(struct test *t, const char *format, ...)
{
    FORMAT_MESSAGE(t, format, message);

    record(t->run, VERDICT_MISSING, message, message, NULL);
    leave_phase(t);
}

void test_warn(struct test *t, const char *format, ...)
{
    FORMAT_MESSAGE(t, format, message);

    test_checked(t);
    record(t->run, VERDICT_WARN, cause_from(t, format), message, NULL);
}

void expect_equal(struct test *t, int64_t actual, int64_t expected, const char *what)
{
    if (actual != expected)
        fail_with(t, own_text(t, g_strdup_printf("%s is wrong", what)),
                  own_text(t, g_strdup_printf("%s is %" PRId64 " (0x%" PRIx64 "), not %" PRId64
                                              " (0x%" PRIx64 ")",
                                              what, actual, actual, expected, expected)),
                  NULL);
    test_checked(t);
}

/* The function's name, from the text of a call. */
static const char *function_of(struct test *t, const char *call)
{
    return own_text(t, g_strndup(call, strcspn(call, "(")));
}

static _Noreturn void fail_call(struct test *t, cl_int code, const char *call,
                                const cl_int *allowed, size_t count)
{
    const char *function = function_of(t, call);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s gives %s", function, cl_error_name(code));
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i ? " or " : ", not ", cl_error_name(allowed[i]));
    const char *message = own_text(t, g_string_free(text, FALSE));

    fail_with(t, message, message,
              json_pack("{soss}", "call", json_text(function), "error", cl_error_name(code)));
}

void expect_cl(struct test *t, cl_int code, const char *call, const cl_int *allowed, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (code == allowed[i]) {
            test_checked(t);
            return;
        }
    }
    fail_call(t, code, call, allowed, count);
}

void check_cl(struct test *t, cl_int code, const char *call)
{
    if (code != CL_SUCCESS)
        fail_call(t, code, call, NULL, 0);
}

void setup_cl(struct test *t, cl_int code, const char *call)
{
    if (code != CL_SUCCESS)
        test_broken(t, "%s gives %s", function_of(t, call), cl_error_name(code));
}

void setup_gl(struct test *t, const char *doing)
{
    GLenum code = glGetError();

    if (code != GL_NO_ERROR)
        test_broken(t, "GL error 0x%04x while %s", code, doing);
}
