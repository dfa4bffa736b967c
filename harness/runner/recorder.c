#include "runner/recorder.h"

#include "report/console.h"

#include <string.h>

enum status report_status(const json_t *report)
{
    const char *name = json_text_at(report, "status");
    enum status status;

    return name && status_parse(name, &status, NULL) ? status : STATUS_MISSING;
}

void report_add_output(json_t *report, const char *output)
{
    const char *earlier = json_text_at(report, "output");

    if (output)
        json_object_set_new(report, "output", json_sprintf("%s%s", earlier ? earlier : "", output));
}

bool recorder_wants_run(const struct recorder *recorder, const struct result *result)
{
    /* Repeating a hang tells nothing more, and takes the whole time limit each time. */
    if (result->outcome == STATUS_SKIP || result->outcome == STATUS_TIMEOUT ||
        result_is_finding(result))
        return false;
    if (result->runs == 1 && status_fails_run(result->outcome) && status_fails_run(result->status))
        return true;
    return result->runs < recorder->repeat;
}

static GError **first_failure(struct recorder *recorder)
{
    return recorder->failure ? NULL : &recorder->failure;
}

void record_start(struct recorder *recorder, const struct result *result)
{
    journal_case_started(recorder->journal, result, first_failure(recorder));
}

static void add_work(struct results *results, struct result *result, const json_t *report)
{
    static const char *const phases[PHASE_COUNT] = {"open", "run", "close"};
    const json_t *times = json_object_get(report, "phase_seconds");
    json_t *rules = json_object_get(report, "rules_checked"), *rule;
    g_autoptr(GString) ids = g_string_new(NULL);
    size_t i;

    result->texels += (uint64_t)json_integer_value(json_object_get(report, "texels"));
    for (i = 0; i < PHASE_COUNT; i++)
        result->phase_us[i] +=
            (uint64_t)(json_number_value(json_object_get(times, phases[i])) * 1e6);
    json_array_foreach(rules, i, rule)
    {
        if (json_is_string(rule))
            g_string_append(g_string_append(ids, ids->len ? " " : ""), json_string_value(rule));
    }
    if (ids->len && !result->rules_checked)
        result->rules_checked = g_string_chunk_insert_const(results->texts, ids->str);
}

static void take_details(struct result *result, json_t *report)
{
    static const char *const counted[] = {"status",        "texels",  "phase_seconds",
                                          "rules_checked", "restart", NULL};
    json_auto_t *interruptions = json_incref(json_object_get(result->details, "interruptions"));
    const char *key;
    json_t *value;

    g_clear_pointer(&result->details, json_decref);
    if (interruptions)
        result_set(result, "interruptions", json_incref(interruptions));
    json_object_foreach(report, key, value)
    {
        bool is_noise = strcmp(key, "output") == 0 && report_status(report) == STATUS_PASS;

        if (!is_noise && !g_strv_contains(counted, key))
            result_set(result, key, json_incref(value));
    }
}

/* The first failure's details stand, whatever later runs do. */
static void add_outcome(struct result *result, json_t *report)
{
    enum status status = report_status(report);
    bool failed = status_fails_run(status), failed_before = result->failed_runs > 0;
    bool first_warning = status == STATUS_WARN && result->outcome == STATUS_PASS;

    if (result->runs == 0 || first_warning || (failed && !failed_before))
        take_details(result, report);
    if (result->runs == 0 || first_warning)
        result->outcome = status;
    else if (failed_before ? status_passed(status) : failed)
        result->outcome = STATUS_FLAKE;
    result->runs++;
    result->failed_runs += failed;
    json_object_del(result->details, "running");
}

static void set_command(const struct recorder *recorder, struct result *result)
{
    bool needs_repeats = result->outcome == STATUS_FLAKE && recorder->repeat == 1;
    g_autofree char *command =
        result_is_finding(result)
            ? g_strdup(recorder->run_command)
            : g_strconcat(recorder->case_command, needs_repeats ? " --repeat 20 " : " ",
                          result->name, NULL);

    result_set(result, "command", json_text(command));
}

void record_run(struct recorder *recorder, struct result *result, json_t *report, double seconds)
{
    const char *output = json_text_at(report, "output");
    bool was_final = result->runs > 0 && !recorder_wants_run(recorder, result);

    result->seconds += seconds;
    add_work(recorder->results, result, report);
    add_outcome(result, report);
    gate_judge(recorder->gate, result);
    if (result->status != STATUS_PASS && result->status != STATUS_SKIP)
        set_command(recorder, result);
    journal_case(recorder->journal, result, first_failure(recorder));
    if (output && recorder->progress.verbose) {
        progress_clear(&recorder->progress);
        console_print_tail("| ", output, G_MAXUINT);
    }
    if (!was_final && !recorder_wants_run(recorder, result))
        progress_case(&recorder->progress, result);
}

void record_finding(struct recorder *recorder, const char *name, json_t *report)
{
    record_run(recorder, results_add(recorder->results, name, NULL, NULL), report, 0);
}

void record_note(struct recorder *recorder, const char *note)
{
    if (results_add_note(recorder->results, note))
        journal_run(recorder->journal, recorder->results, first_failure(recorder));
}
