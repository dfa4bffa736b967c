#include "report/evidence.h"

#include "base/rules.h"
#include "report/causes.h"

char *evidence_in_brief(const struct result *result)
{
    const char *rule = result_text(result, "rule");

    if (result_not_run(result) && !result_text(result, "message"))
        return g_strdup("the run stopped before this case");
    return g_strconcat(rule ? rule : "", rule ? ": " : "", result_cause(result), NULL);
}

static void append_field(GString *text, const char *label, const char *value)
{
    if (value && *value)
        g_string_append_printf(text, "%s%s\n", label, value);
}

char *evidence_in_full(const struct result *result)
{
    const char *id = result_text(result, "rule"), *message = result_text(result, "message");
    const struct rule *rule = id ? rule_find(id) : NULL;
    const json_t *warnings = json_object_get(result->details, "warnings");
    g_autofree char *brief = evidence_in_brief(result);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s: %s\n", status_name(result->status),
                    message && result->status < STATUS_IMPROVED_TO_PASS ? message : brief);
    if (rule)
        g_string_append_printf(text, "Rule: %s (%s): %s\n", id, strength_name(rule->strength),
                               rule->text);
    else
        append_field(text, "Rule: ", id);
    append_field(text, "Phase: ", result_text(result, "phase"));
    append_field(text, "Diagnosis: ", result_text(result, "diagnosis"));
    if (result->outcome == STATUS_FLAKE)
        g_string_append_printf(text, "Runs: %u of %u failed\n", result->failed_runs, result->runs);
    for (size_t i = 0; i < json_array_size(warnings); i++)
        append_field(text, "Warning: ", json_string_value(json_array_get(warnings, i)));
    append_field(text, "Reproduce: ", result_text(result, "command"));
    append_field(text, "Steps:\n", result_text(result, "listing"));
    append_field(text, "Log:\n", result_text(result, "log"));
    append_field(text, "The driver printed:\n", result_text(result, "output"));
    return g_string_free(text, false);
}
