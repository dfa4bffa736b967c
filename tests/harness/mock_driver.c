/* Stands in for the kit's session, so that the harness is tested without a driver and at once.
 *
 *   MOCK_DRIVER    words: what goes wrong outside cases
 *   MOCK_VERSION   the driver's version
 *   MOCK_FAILS     a glob of cases that fail, all for one cause
 *   MOCK_HANGS     a glob of cases that hang
 *
 * Events are appended to the file "events" in the current folder, as "PID EVENT". */
#include "base/errors.h"
#include "kit/session.h"
#include "report/results.h"

#include <clgltst/test.h>
#include <fcntl.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

struct session {
    const struct session_options *options;
};

struct run {
    const struct session_options *options;
    const char *phase;
    const char *rule;
    json_t *result;
    jmp_buf end_of_phase;
};

static bool driver_is(const char *word)
{
    const char *words = g_getenv("MOCK_DRIVER");

    return words && strstr(words, word);
}

static bool is_listed(const char *variable, const char *name)
{
    return g_getenv(variable) && g_pattern_match_simple(g_getenv(variable), name);
}

static void log_event(const char *event, const char *detail)
{
    static int file;

    if (!file)
        file = open("events", O_WRONLY | O_APPEND | O_CREAT, 0666);
    dprintf(file, "%d %s%s\n", getpid(), event, detail);
}

static _Noreturn void hang(void)
{
    for (;;)
        pause();
}

static bool is_first_to_make(const char *marker)
{
    return open(marker, O_CREAT | O_EXCL, 0666) >= 0;
}

static bool begin_attempt(const struct session_options *options, const char *attempt,
                          const char *description)
{
    if (options->fatal_attempts && g_strv_contains(options->fatal_attempts, attempt))
        return false;
    options->on_attempt(attempt, description);
    return true;
}

/* Platform 0 cannot share; platform 1 can. */
static bool search(const struct session_options *options)
{
    if (begin_attempt(options, "egl:0/0", "the touchy platform")) {
        if (driver_is("probe-abort")) {
            fputs("not implemented\n", stderr);
            abort();
        }
        if (driver_is("probe-hang"))
            hang();
    }
    return g_strcmp0(options->platform, "0") != 0 && !driver_is("refusing") &&
           g_strcmp0(options->winsys, "glx") != 0 &&
           begin_attempt(options, "egl:0/1", "the mock platform");
}

struct session *session_open(const struct session_options *options, GError **error)
{
    const char *layers = g_getenv("OPENCL_LAYERS");
    bool is_lost = driver_is("lost-after-crash") && !is_first_to_make("started");

    log_event(options->bare ? "open bare" : "open", "");
    log_event("layers ", layers ? layers : "");
    log_event("device ", options->device ? options->device : "");
    if (is_lost || (!options->pairing && !search(options))) {
        error_set(error, "the mock platform: no device for this GL context");
        return NULL;
    }
    if (driver_is("exclusive") && flock(open("device", O_CREAT, 0666), LOCK_EX | LOCK_NB) != 0) {
        error_set(error, "the device is taken");
        return NULL;
    }
    if (driver_is("second-start-aborts") && !is_first_to_make("first") &&
        is_first_to_make("second"))
        abort();
    return g_memdup2(&(struct session){options}, sizeof(struct session));
}

void session_close(struct session *session)
{
    log_event("close", "");
    if (driver_is("close-hang"))
        hang();
    g_free(session);
}

static json_t *describe_device(void)
{
    const char *version = g_getenv("MOCK_VERSION");

    return json_pack("{ss ss so s[]}", "name", "Mock GPU", "type", "gpu", "driver_version",
                     json_text(version ? version : "1.0"), "extensions");
}

json_t *session_identity(const struct session *session G_GNUC_UNUSED)
{
    return json_pack("{ss ss s{ss} so s{ss}}", "pairing", "egl:0/1.0", "winsys", "egl", "platform",
                     "name", "Mock", "device", describe_device(), "gl", "renderer", "Mock GL");
}

json_t *session_inventory(void)
{
    if (driver_is("inventory-abort"))
        abort();
    return json_pack("[{ss s[o]} {ss s[o]} {ss s[]}]", "name", "Touchy", "devices",
                     describe_device(), "name", "Mock", "devices", describe_device(), "name",
                     "Empty", "devices");
}

static void set_verdict(struct run *run, const char *status, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);

    json_object_update_new(run->result, json_pack("{ss so ss ss ss*}", "status", status, "message",
                                                  json_text(message), "cause", "a mock cause",
                                                  "phase", run->phase, "rule", run->rule));
}

#define SET_VERDICT(status)                                                                        \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    set_verdict(t->run, status, format, arguments);                                                \
    va_end(arguments)

void test_fail(struct test *t, const char *format, ...)
{
    SET_VERDICT("Fail");
    longjmp(t->run->end_of_phase, 1);
}

void test_skip(struct test *t, const char *format, ...)
{
    SET_VERDICT("Skip");
    longjmp(t->run->end_of_phase, 1);
}

void test_broken(struct test *t, const char *format, ...)
{
    SET_VERDICT("Missing");
    longjmp(t->run->end_of_phase, 1);
}

void test_warn(struct test *t, const char *format, ...)
{
    SET_VERDICT("Warn");
}

void test_checked(struct test *t)
{
    json_object_set_new(t->run->result, "texels", json_integer(100));
}

void test_rule(struct test *t, const char *id)
{
    t->run->rule = id;
    t->run->options->on_step(t->run->phase, id);
}

static void fail_with_picture(struct test *t, void *state G_GNUC_UNUSED)
{
    const char *folder = t->run->options->evidence_dir;

    if (folder) {
        g_autofree char *file = g_strconcat(t->name, ".png", NULL);
        g_autofree char *path = g_build_filename(folder, file, NULL);

        log_event("picture ", t->name);
        g_file_set_contents_full(path, "picture", -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
        json_object_set_new(t->run->result, "pictures", json_pack("{ss}", "actual", file));
    }
    json_object_set_new(t->run->result, "from_a_later_kit", json_pack("{s[ii]}", "at", 1, 2));
    test_rule(t, "ACQ-09");
    test_fail(t, "wrong texel in %s", t->name);
}

static void run_phase(struct test *t, const char *name, void (*phase)(struct test *t, void *state))
{
    t->run->phase = name;
    test_rule(t, NULL);
    if (phase && setjmp(t->run->end_of_phase) == 0)
        phase(t, NULL);
}

json_t *session_run_case(struct session *session, const struct case_spec *spec)
{
    struct run run = {.options = session->options};
    struct test t = {.name = spec->name, .run = &run};

    run.result = json_pack("{ss s[ss] s{sf}}", "status", "Pass", "rules_checked", "CTX-01",
                           "ACQ-09", "phase_seconds", "run", 0.25);
    log_event("begin ", spec->name);
    if (driver_is("telling-limits"))
        printf("%.0f s allowed\n", spec->time_limit);
    if (is_listed("MOCK_HANGS", spec->name) && driver_is("wedging"))
        is_first_to_make("wedged");
    if (is_listed("MOCK_HANGS", spec->name) ||
        (driver_is("wedging") && g_file_test("wedged", G_FILE_TEST_EXISTS)))
        hang();
    run_phase(&t, "run", is_listed("MOCK_FAILS", spec->name) ? fail_with_picture : spec->desc->run);
    run_phase(&t, "close", spec->desc->close);
    if (driver_is("restarting"))
        json_object_set_new(run.result, "restart", json_true());
    log_event("end ", spec->name);
    return run.result;
}
