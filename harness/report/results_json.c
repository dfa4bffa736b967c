#include "report/results_json.h"

#include <inttypes.h>
#include <string.h>

static int append_bytes(const char *bytes, size_t length, void *text)
{
    g_string_append_len(text, bytes, (gssize)length);
    return 0;
}

static void append_with_flags(GString *text, const json_t *value, size_t flags)
{
    json_dump_callback(value, append_bytes, text, flags | JSON_REAL_PRECISION(9));
}

void json_append(GString *text, const json_t *value)
{
    append_with_flags(text, value, JSON_COMPACT | JSON_ENCODE_ANY);
}

static bool is_plain(const char *text)
{
    for (; *text; text++) {
        if (!g_ascii_isalnum(*text) && !strchr("_.- ()", *text))
            return false;
    }
    return true;
}

static void append_text(GString *text, const char *key, const char *value)
{
    if (!value)
        return;
    g_string_append(text, key);
    if (is_plain(value)) {
        g_string_append_c(g_string_append(g_string_append_c(text, '"'), value), '"');
    } else {
        json_auto_t *string = json_text(value);

        json_append(text, string);
    }
}

unsigned result_usual_failed_runs(const struct result *result)
{
    return status_fails_run(result->outcome) ? result->runs : 0;
}

/* The fixed keys are printed directly: building objects for them takes five times as long. */
void result_append_json(GString *text, const struct result *result)
{
    char numbers[256];
    uint64_t us = (uint64_t)(result->seconds * 1e6 + 0.5);

    append_text(text, "{\"name\":", result->name);
    append_text(text, ",\"status\":", status_name(result->status));
    if (result->outcome != result->status)
        append_text(text, ",\"outcome\":", status_name(result->outcome));
    append_text(text, ",\"target\":", result->target);
    append_text(text, ",\"format\":", result->format);
    if (result->runs != 1)
        g_string_append_printf(text, ",\"runs\":%u", result->runs);
    if (result->failed_runs != result_usual_failed_runs(result))
        g_string_append_printf(text, ",\"failed_runs\":%u", result->failed_runs);
    g_snprintf(numbers, sizeof numbers,
               ",\"seconds\":%" PRIu64 ".%06" PRIu64 ",\"texels\":%" PRIu64
               ",\"phase_us\":[%" PRIu64 ",%" PRIu64 ",%" PRIu64 "]",
               us / 1000000, us % 1000000, result->texels, result->phase_us[0], result->phase_us[1],
               result->phase_us[2]);
    g_string_append(text, numbers);
    append_text(text, ",\"rules_checked\":", result->rules_checked);
    if (json_object_size(result->details) > 0)
        append_with_flags(g_string_append_c(text, ','), result->details, JSON_COMPACT | JSON_EMBED);
    g_string_append_c(text, '}');
}

void results_append_json(GString *text, const struct results *results,
                         const char *folder G_GNUC_UNUSED)
{
    struct totals totals = results_totals(results);
    json_auto_t *head = json_pack("{si}", "schema_version", RESULTS_SCHEMA_VERSION);
    const char *key;
    json_t *value;

    json_object_update_missing(head, results->run);
    json_object_set_new(head, "totals",
                        json_pack("{si si si si si sI}", "passed", totals.passed, "failed",
                                  totals.failed, "skipped", totals.skipped, "excused",
                                  totals.excused, "not_run", totals.not_run, "texels",
                                  (json_int_t)totals.texels));
    g_string_append(text, "{\n");
    json_object_foreach(head, key, value)
    {
        append_text(text, "", key);
        json_append(g_string_append(text, ": "), value);
        g_string_append(text, ",\n");
    }
    g_string_append(text, RESULTS_CASES_START);
    for (unsigned i = 0; i < results->cases->len; i++)
        result_append_json(g_string_append(text, i ? ",\n" : "\n"), results->cases->pdata[i]);
    g_string_append(text, RESULTS_CASES_END);
}
