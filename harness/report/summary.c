#include "report/summary.h"

#include "base/rules.h"
#include "base/system.h"
#include "report/causes.h"
#include "report/console.h"
#include "report/matrix.h"
#include "report/measurements.h"
#include "report/outputs.h"

#include <inttypes.h>
#include <string.h>

enum {
    CAUSES_IN_FULL = 8,
    CAUSES_IN_BRIEF = 20,
    REASONS_SHOWN = 6,
    NAMES_SHOWN = 5,
    NOTES_SHOWN = 20,
    LOG_LINES = 6,
    LISTING_LINES = 140
};

static const char *plural(unsigned count)
{
    return count == 1 ? "" : "s";
}

static void print_field(const char *label, const char *text)
{
    if (text)
        console_print(stdout, "    %-10s %.1000s\n", label, text);
}

static char *test_of(const struct result *result)
{
    const char *dot = strchr(result->name, '.');

    return g_strndup(result->name,
                     dot ? (size_t)(dot + 1 - result->name) + strcspn(dot + 1, ".") : 0);
}

static char *target_of(const struct result *result)
{
    return g_strdup(result->target);
}

static char *format_of(const struct result *result)
{
    return g_strdup(result->format);
}

/* The tests, targets or formats that a group spans. */
static void print_span(const char *label, const GPtrArray *group,
                       char *(*part_of)(const struct result *result))
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) list = g_string_new(NULL);

    for (unsigned i = 0; i < group->len; i++) {
        char *part = part_of(group->pdata[i]);

        if (part && g_hash_table_add(seen, part) && g_hash_table_size(seen) <= NAMES_SHOWN)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", part);
    }
    if (g_hash_table_size(seen) > NAMES_SHOWN)
        g_string_append_printf(list, " and %u more", g_hash_table_size(seen) - NAMES_SHOWN);
    print_field(label, list->len ? list->str : NULL);
}

static void print_rule(const char *id)
{
    const struct rule *rule = id ? rule_find(id) : NULL;
    g_autofree char *text =
        rule ? g_strdup_printf("%s (%s): %s", id, strength_name(rule->strength), rule->text) : NULL;

    print_field("rule", text ? text : id);
}

static void print_log(const char *label, const char *text)
{
    if (!text || !*text)
        return;
    printf("    %s\n", label);
    console_print_tail("      | ", text, LOG_LINES);
}

static void print_pictures(const struct result *result)
{
    g_auto(GStrv) files = result_pictures(result);

    for (char **file = files; file && *file; file++)
        console_print(stdout, "    %-10s " PICTURES_DIR "/%s\n",
                      g_str_has_suffix(*file, ".png") ? "picture" : "file", *file);
}

static void print_listing(const char *text)
{
    if (!text)
        return;
    puts("    steps");
    console_print_tail("      ", text, LISTING_LINES);
}

static void print_example(const struct result *result)
{
    const char *message = result_text(result, "message");

    print_field("case", result->name);
    print_field("phase", result_text(result, "phase"));
    if (message && strcmp(message, result_cause(result)) != 0)
        print_field("detail", message);
    print_field("diagnosis", result_text(result, "diagnosis"));
    print_pictures(result);
    if (result->outcome == STATUS_FLAKE)
        printf("    %-10s %u of %u failed\n", "runs", result->failed_runs, result->runs);
    print_listing(result_text(result, "listing"));
    print_log("log", result_text(result, "log"));
    print_log("the driver printed", result_text(result, "output"));
    print_field("reproduce", result_text(result, "command"));
}

static void print_in_full(const GPtrArray *group)
{
    const struct result *first = group->pdata[0];

    console_print(stdout, "  %s, %u case%s: %.1000s\n", status_name(first->status), group->len,
                  plural(group->len), result_cause(first));
    print_rule(result_text(first, "rule"));
    if (group->len > 1) {
        print_span("tests", group, test_of);
        print_span("targets", group, target_of);
        print_span("formats", group, format_of);
    }
    print_example(first);
    putchar('\n');
}

static void print_in_brief(const GPtrArray *group)
{
    const struct result *first = group->pdata[0];
    const char *rule = result_text(first, "rule");

    console_print(stdout, "  %5u  %s%s%.200s (%s%s)\n", group->len, rule ? rule : "",
                  rule ? ": " : "", result_cause(first), first->name,
                  group->len > 1 ? ", ..." : "");
}

static void print_causes(const struct results *results, const char *title,
                         bool (*wanted)(enum status status), unsigned in_full, unsigned in_brief)
{
    g_autoptr(GPtrArray) groups = results_by_cause(results, wanted);
    unsigned shown = MIN(groups->len, in_full + in_brief);

    if (groups->len > 0)
        printf("%s\n", title);
    for (unsigned i = 0; i < shown; i++)
        (i < in_full ? print_in_full : print_in_brief)(groups->pdata[i]);
    if (groups->len > shown)
        printf("  and %u more; --out saves them all\n", groups->len - shown);
    if (shown > in_full)
        putchar('\n');
}

static bool is_skip(enum status status)
{
    return status == STATUS_SKIP;
}

static bool is_warning(enum status status)
{
    return status == STATUS_WARN;
}

static bool is_excused(enum status status)
{
    return status == STATUS_EXPECTED_FAIL || status == STATUS_KNOWN_FLAKE;
}

static void print_notes(const struct results *results)
{
    const json_t *notes = json_object_get(results->run, "notes");
    size_t count = json_array_size(notes);

    for (size_t i = 0; i < MIN(count, NOTES_SHOWN); i++) {
        const char *note = json_string_value(json_array_get(notes, i));

        console_print(stdout, "Note: %s\n", note ? note : "");
    }
    if (count > NOTES_SHOWN)
        printf("Note: %zu more notes; --out saves them all\n", count - NOTES_SHOWN);
}

static void print_unfinished(const struct results *results, const char *folder)
{
    const char *reason = results_text(results, "stopped");

    console_print(stdout, "INCOMPLETE: %s\n", reason ? reason : "the run was cut off");
    for (unsigned i = 0; i < results->cases->len; i++) {
        const struct result *result = results->cases->pdata[i];

        if (json_object_get(result->details, "running"))
            printf("  %s was running\n", result->name);
    }
    if (folder && !json_object_get(results->run, "merged_shards")) {
        g_autofree char *quoted = system_quote(folder);

        console_print(stdout, "  --resume %s runs the rest\n", quoted);
    }
}

char *summary_totals(const struct results *results)
{
    struct totals totals = results_totals(results);
    GString *line = g_string_new(NULL);

    g_string_printf(line, "%u passed, %u failed, %u skipped", totals.passed, totals.failed,
                    totals.skipped);
    if (totals.excused)
        g_string_append_printf(line, ", %u known to fail", totals.excused);
    if (totals.not_run)
        g_string_append_printf(line, ", %u not run", totals.not_run);
    return g_string_free(line, false);
}

void summary_print(const struct results *results, const char *folder)
{
    g_autofree char *totals = summary_totals(results);

    matrix_print_formats(results);
    matrix_print_modules(results);
    measurements_print(results);
    print_causes(results, "Skipped", is_skip, 0, REASONS_SHOWN);
    print_causes(results, "Warnings", is_warning, 0, REASONS_SHOWN);
    print_causes(results, "Known failures", is_excused, 0, REASONS_SHOWN);
    print_causes(results, "Failures, by cause", status_fails_run, CAUSES_IN_FULL, CAUSES_IN_BRIEF);
    print_notes(results);
    if (!results_are_complete(results))
        print_unfinished(results, folder);
    if (results_are_reference(results))
        puts(REFERENCE_NOTICE);
    console_print(stdout, "%" PRIu64 " texels verified in %.1f s%s%s\n",
                  results_totals(results).texels,
                  json_number_value(json_object_get(results->run, "seconds")),
                  folder ? "; results are in " : "", folder ? folder : "");
    puts(totals);
}
