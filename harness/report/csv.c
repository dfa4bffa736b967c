#include "report/csv.h"

static void append_rows(GString *text, const struct results *results,
                        void (*append_row)(GString *text, const struct result *result))
{
    if (results_are_reference(results))
        g_string_append(text, "# " REFERENCE_NOTICE "\n");
    for (unsigned i = 0; i < results->cases->len; i++)
        append_row(text, results->cases->pdata[i]);
}

static void append_result(GString *text, const struct result *result)
{
    g_string_append_printf(text, "%s,%s,%.6f\n", result->name, status_name(result->status),
                           result->seconds);
}

static void append_failure(GString *text, const struct result *result)
{
    if (status_fails_run(result->status))
        g_string_append_printf(text, "%s,%s\n", result->name, status_name(result->status));
}

static void append_expectation(GString *text, const struct result *result)
{
    enum status expected = result->status == STATUS_KNOWN_FLAKE ? STATUS_FLAKE : result->outcome;

    if (status_fails_run(expected) && !result_not_run(result))
        g_string_append_printf(text, "%s,%s\n", result->name, status_name(expected));
}

void csv_append_results(GString *text, const struct results *results,
                        const char *folder G_GNUC_UNUSED)
{
    append_rows(text, results, append_result);
}

void csv_append_failures(GString *text, const struct results *results,
                         const char *folder G_GNUC_UNUSED)
{
    append_rows(text, results, append_failure);
}

void csv_append_baseline(GString *text, const struct results *results,
                         const char *folder G_GNUC_UNUSED)
{
    append_rows(text, results, append_expectation);
}
