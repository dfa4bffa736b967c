#include "runner/worker.h"

#include "base/errors.h"
#include "catalog/module_file.h"
#include "kit/session.h"
#include "report/results.h"
#include "runner/os.h"

#include <stdlib.h>
#include <string.h>

/* The session's callbacks take no context. */
static struct supervisor supervisor;

enum field {
    FIELD_NAME,
    FIELD_MODULE,
    FIELD_TEST,
    FIELD_VARIANT,
    FIELD_TARGET,
    FIELD_FORMAT,
    FIELD_PICTURES,
    FIELD_TIME_LIMIT,
    FIELD_COUNT
};

struct worker {
    struct session_options options;
    struct session *session;
    struct extent size;
    uint64_t seed;
    const char *pictures;
    GStrv module_paths;
    const struct test_module **modules; /* loaded on first use */
};

char *worker_case_line(const struct test_case *test_case, bool save_pictures, double time_limit)
{
    return g_strdup_printf("%s %u %td %u %s %s %d %.0f\n", test_case->name, test_case->module_index,
                           test_case->desc - test_case->module->tests, test_case->variant,
                           test_case->target ? test_case->target->name : "-",
                           test_case->format ? test_case->format->name : "-", save_pictures,
                           time_limit * G_USEC_PER_SEC);
}

static void tell(json_t *message)
{
    fflush(stdout);
    json_dumpf(message, supervisor.messages, JSON_COMPACT | JSON_REAL_PRECISION(9));
    fputc('\n', supervisor.messages);
    if (fflush(supervisor.messages) != 0) {
        fputs("clgltst: the worker's channel to the harness was closed\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    json_decref(message);
}

static void on_attempt(const char *attempt, const char *description)
{
    tell(
        json_pack("{so so}", "attempt", json_text(attempt), "description", json_text(description)));
}

static void on_step(const char *phase, const char *rule)
{
    g_strlcpy(supervisor.step->phase, phase ? phase : "", sizeof supervisor.step->phase);
    g_strlcpy(supervisor.step->rule, rule ? rule : "", sizeof supervisor.step->rule);
}

static void on_progress(double seconds)
{
    tell(json_pack("{sf}", "limit", seconds));
}

static GStrv values_of(char **arguments, const char *prefix)
{
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();

    for (; *arguments; arguments++) {
        if (g_str_has_prefix(*arguments, prefix))
            g_strv_builder_add(values, *arguments + strlen(prefix));
    }
    return g_strv_builder_end(values);
}

static bool run_case(struct worker *worker, char *line, GError **error)
{
    g_auto(GStrv) fields = g_strsplit(line, " ", FIELD_COUNT);

    if (g_strv_length(fields) != FIELD_COUNT)
        return error_set(error, "cannot read the command '%s'", line);

    size_t index = strtoul(fields[FIELD_MODULE], NULL, 10);
    size_t test = strtoul(fields[FIELD_TEST], NULL, 10);
    const char *path = worker->module_paths[index];

    if (!worker->modules[index])
        worker->modules[index] = module_file_load(path, error);
    if (!worker->modules[index])
        return false;
    if (test >= worker->modules[index]->test_count ||
        !strstr(fields[FIELD_NAME], worker->modules[index]->tests[test].name))
        return error_set(error, "%s changed during the run", path);

    struct case_spec spec = {
        .name = fields[FIELD_NAME],
        .command = line,
        .module_path = path,
        .desc = &worker->modules[index]->tests[test],
        .variant = (unsigned)strtoul(fields[FIELD_VARIANT], NULL, 10),
        .target = target_named(fields[FIELD_TARGET]),
        .format = format_named(fields[FIELD_FORMAT]),
        .seed = worker->seed,
        .time_limit = g_ascii_strtod(fields[FIELD_TIME_LIMIT], NULL) / G_USEC_PER_SEC,
        .rerun = *fields[FIELD_PICTURES] != '1',
    };
    worker->options.evidence_dir = spec.rerun ? NULL : worker->pictures;
    tell(json_pack("{so}", "result", session_run_case(worker->session, &spec)));
    return true;
}

static void serve(struct worker *worker)
{
    char line[4096];

    tell(json_pack("{so?}", "ready",
                   worker->options.bare ? NULL : session_identity(worker->session)));
    while (fgets(line, sizeof line, supervisor.commands)) {
        g_autoptr(GError) error = NULL;

        if (!run_case(worker, line, &error)) {
            tell(json_pack("{s{ss so}}", "result", "status", "Missing", "message",
                           json_text(error->message)));
        }
    }
    on_step("shutdown", NULL);
    session_close(worker->session);
}

static bool open_and_serve(struct worker *worker, char **arguments, GError **error)
{
    const char *size = g_environ_getenv(arguments, "size");
    const char *seed = g_environ_getenv(arguments, "seed");
    struct profile *profile = profile_load(g_environ_getenv(arguments, "profile"), error);
    g_auto(GStrv) fatal_attempts = values_of(arguments, "fatal=");
    struct shape shape = {0};

    if (profile && (!size || shape_parse(size, &shape, error))) {
        worker->size = shape.size;
        worker->seed = g_ascii_strtoull(seed, NULL, 10);
        worker->pictures = g_environ_getenv(arguments, "pictures");
        worker->options = (struct session_options){
            .winsys = g_environ_getenv(arguments, "winsys"),
            .platform = g_environ_getenv(arguments, "platform"),
            .device = g_environ_getenv(arguments, "device"),
            .reference = g_environ_getenv(arguments, "reference") != NULL,
            .on_attempt = on_attempt,
            .fatal_attempts = (const char *const *)fatal_attempts,
            .pairing = g_environ_getenv(arguments, "pairing"),
            .bare = g_environ_getenv(arguments, "bare") != NULL,
            .profile = profile,
            .size = size ? &worker->size : NULL,
            .evidence_dir = worker->pictures,
            .replay = g_environ_getenv(arguments, "replay"),
            .soak_seconds = g_ascii_strtod(g_environ_getenv(arguments, "soak"), NULL),
            .window = g_environ_getenv(arguments, "window") != NULL,
            .on_step = on_step,
            .on_progress = on_progress,
        };
        worker->session = session_open(&worker->options, error);
    }
    if (worker->session)
        serve(worker);
    profile_free(profile);
    return worker->session != NULL;
}

int worker_main(char **arguments)
{
    if (!os_join_supervisor(&supervisor)) {
        fputs("clgltst: " WORKER_COMMAND " is for clgltst's own use\n", stderr);
        return EXIT_USAGE;
    }
    /* What a driver printed just before it crashed must not die in a buffer. */
    setvbuf(stdout, NULL, _IONBF, 0);
    if (g_environ_getenv(arguments, "inventory")) {
        tell(json_pack("{so}", "inventory", session_inventory()));
        return EXIT_SUCCESS;
    }

    g_auto(GStrv) module_paths = values_of(arguments, "module=");
    const struct test_module **modules =
        g_new0(const struct test_module *, g_strv_length(module_paths) + 1);
    struct worker worker = {.module_paths = module_paths, .modules = modules};
    g_autoptr(GError) error = NULL;

    if (!open_and_serve(&worker, arguments, &error))
        tell(json_pack("{so}", "refused", json_text(error->message)));
    g_free(modules);
    return EXIT_SUCCESS;
}
