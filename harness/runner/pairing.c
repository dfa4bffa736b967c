#include "runner/pairing.h"

#include <string.h>

void pairing_clear(struct pairing *pairing)
{
    g_free(pairing->chosen);
    json_decref(pairing->deaths);
    g_free(pairing->last_refusal);
}

GStrv pairing_arguments(const struct pairing *pairing, bool bare)
{
    GPtrArray *arguments = g_ptr_array_new();
    const char *attempt;
    json_t *report;

    if (bare)
        g_ptr_array_add(arguments, g_strdup("bare=1"));
    if (pairing->chosen) {
        g_ptr_array_add(arguments, g_strconcat("pairing=", pairing->chosen, NULL));
    } else {
        json_object_foreach(pairing->deaths, attempt, report)
            g_ptr_array_add(arguments, g_strconcat("fatal=", attempt, NULL));
    }
    g_ptr_array_add(arguments, NULL);
    return (GStrv)g_ptr_array_free(arguments, false);
}

/* A driver that dies when probed is only worth a note, unless it is the one under test. */
static void record_death(const struct pairing *pairing, const char *attempt, json_t *report,
                         struct recorder *recorder)
{
    size_t length = strlen(attempt);
    bool is_chosen =
        strncmp(pairing->chosen, attempt, length) == 0 && !g_ascii_isdigit(pairing->chosen[length]);

    if (is_chosen || strcmp(attempt, "opencl") == 0) /* every pair starts with that one */
        record_finding(recorder, FINDING_STARTUP, report);
    else
        record_note(recorder, json_text_at(report, "message"));
}

void pairing_settle(struct pairing *pairing, const json_t *driver, struct recorder *recorder)
{
    const char *name = json_text_at(driver, "pairing"), *attempt;
    json_t *report;

    pairing->chosen = g_strdup(name ? name : "");
    json_object_foreach(pairing->deaths, attempt, report)
        record_death(pairing, attempt, report, recorder);
}

bool pairing_add_death(struct pairing *pairing, const char *attempt, json_t *report,
                       struct recorder *recorder)
{
    if (pairing->chosen) {
        record_death(pairing, attempt ? attempt : pairing->chosen, report, recorder);
        return attempt != NULL;
    }
    if (!pairing->deaths)
        pairing->deaths = json_object();
    /* The empty name is a prefix of whichever pair is chosen. */
    if (!json_object_get(pairing->deaths, attempt ? attempt : ""))
        json_object_set(pairing->deaths, attempt ? attempt : "", report);
    return attempt != NULL;
}

void pairing_add_refusal(struct pairing *pairing, const char *reason, const char *output)
{
    g_free(pairing->last_refusal);
    pairing->last_refusal = g_strchomp(g_strjoin("\n", reason, output, NULL));
}

char *pairing_explain(const struct pairing *pairing)
{
    GString *text = g_string_new(pairing->last_refusal);
    const char *attempt;
    json_t *report;

    json_object_foreach(pairing->deaths, attempt, report)
    {
        const char *output = json_text_at(report, "output");
        g_autofree char *death =
            g_strchomp(g_strjoin("\n", json_text_at(report, "message"), output, NULL));

        if (!strstr(text->str, json_text_at(report, "message")))
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", death);
    }
    return g_string_free(text, false);
}
