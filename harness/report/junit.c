#include "report/junit.h"

#include "report/console.h"
#include "report/evidence.h"
#include "report/outputs.h"

#include <string.h>

enum {
    LONGEST_BRIEF = 120,
    /* GitLab refuses a file of 30 MB. Evidence stops at this much, but for causes not yet seen,
     * which may go on to twice as much. */
    EVIDENCE_BYTES = 4 << 20
};

enum element {
    ELEMENT_NONE,
    ELEMENT_FAILURE,
    ELEMENT_ERROR,
    ELEMENT_SKIPPED,
    ELEMENT_COUNT
};

struct writer {
    GString *text;
    const struct results *results;
    char *pictures; /* their folder, as a CI job would name it */
    GHashTable *causes_seen;
    size_t evidence_bytes;
};

static enum element element_for(enum status status)
{
    if (status_passed(status))
        return ELEMENT_NONE;
    if (!status_fails_run(status))
        return ELEMENT_SKIPPED;
    return status >= STATUS_CRASH && status <= STATUS_MISSING ? ELEMENT_ERROR : ELEMENT_FAILURE;
}

/* XML cannot hold control characters even as references. CI systems publish any file that follows
 * [[ATTACHMENT|, so outside text may not say that. */
static char *escape(const char *text)
{
    g_autoptr(GString) safe = console_safe_text(text);

    g_string_replace(safe, "[[ATTACHMENT|", "[[ATTACHMENT |", 0);
    return g_markup_escape_text(safe->str, (gssize)safe->len);
}

static void append_escaped(GString *text, const char *before, const char *value, const char *after)
{
    g_autofree char *escaped = escape(value);

    g_string_append(g_string_append(g_string_append(text, before), escaped), after);
}

static bool has_room(struct writer *writer, const char *brief)
{
    bool is_new = g_hash_table_add(writer->causes_seen, g_strdup(brief));

    return writer->evidence_bytes < (size_t)(is_new ? 2 : 1) * EVIDENCE_BYTES;
}

static void append_attachments(struct writer *writer, const struct result *result)
{
    g_auto(GStrv) files = result_pictures(result);

    for (char **file = files; file && *file; file++) {
        g_autofree char *path = g_build_filename(writer->pictures, *file, NULL);

        append_escaped(writer->text, "[[ATTACHMENT|", path, "]]\n");
    }
}

/* Jenkins shows the attribute and GitLab the element's text, so the reason is in both. */
static void append_reason(struct writer *writer, const struct result *result)
{
    static const char *const names[] = {"system-out", "failure", "error", "skipped"};
    enum element element = element_for(result->status);
    g_autofree char *brief = evidence_in_brief(result);
    bool in_full = result->status != STATUS_SKIP && has_room(writer, brief);
    g_autofree char *full = in_full ? evidence_in_full(result) : NULL;
    GString *text = writer->text;
    size_t start = text->len;

    if (!in_full && strlen(brief) > LONGEST_BRIEF)
        *g_utf8_find_prev_char(brief, brief + LONGEST_BRIEF) = '\0';
    g_string_append_printf(text, "<%s", names[element]);
    if (element != ELEMENT_NONE)
        append_escaped(text, " message=\"", brief, "\"");
    if (element == ELEMENT_FAILURE || element == ELEMENT_ERROR)
        g_string_append_printf(text, " type=\"%s\"", status_name(result->status));
    append_escaped(text, ">", in_full ? full : brief, "");
    if (in_full && json_object_get(result->details, "pictures")) {
        if (element != ELEMENT_NONE)
            g_string_append_printf(text, "</%s><system-out>", names[element]);
        element = ELEMENT_NONE;
        append_attachments(writer, result);
    }
    g_string_append_printf(text, "</%s>", names[element]);
    writer->evidence_bytes += in_full ? text->len - start : 0;
}

/* Case names need no escaping. The whole name is repeated, since GitLab drops equal names. */
static void append_case(struct writer *writer, const struct result *result)
{
    size_t length = strlen(result->module);
    char line[1024];

    length += result->name[length] ? 1 + strcspn(result->name + length + 1, ".") : 0;
    g_snprintf(line, sizeof line, "<testcase classname=\"%.*s\" name=\"%.400s\" time=\"%.6f\"",
               (int)MIN(length, 400), result->name, result->name, result->seconds);
    g_string_append(writer->text, line);
    if (result->status == STATUS_PASS) {
        g_string_append(writer->text, "/>\n");
        return;
    }
    g_string_append_c(writer->text, '>');
    append_reason(writer, result);
    g_string_append(writer->text, "</testcase>\n");
}

static void append_property(GString *text, const char *name, const char *value)
{
    g_string_append_printf(text, "<property name=\"%s\"", name);
    append_escaped(text, " value=\"", value, "\"/>");
}

static void append_properties(GString *text, const struct results *results)
{
    const json_t *driver = json_object_get(results->run, "driver");
    const json_t *device = json_object_get(driver, "device");

    g_string_append(text, "<properties>");
    if (results_are_reference(results))
        append_property(text, "reference", REFERENCE_NOTICE);
    append_property(text, "platform", json_fact(json_object_get(driver, "platform"), "name"));
    append_property(text, "device", json_fact(device, "name"));
    append_property(text, "driver_version", json_fact(device, "driver_version"));
    append_property(text, "opengl", json_fact(json_object_get(driver, "gl"), "version"));
    append_property(text, "profile", json_fact(results->run, "profile"));
    g_string_append(text, "</properties>\n");
}

static void append_suite(struct writer *writer, struct result *const *cases, unsigned count)
{
    unsigned counts[ELEMENT_COUNT] = {0};
    double seconds = 0;

    for (unsigned i = 0; i < count; i++) {
        counts[element_for(cases[i]->status)]++;
        seconds += cases[i]->seconds;
    }
    /* The suite's name is the only place where GitLab can show it. */
    g_string_append_printf(
        writer->text,
        "<testsuite name=\"%s%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" "
        "skipped=\"%u\" time=\"%.3f\">\n",
        cases[0]->module, results_are_reference(writer->results) ? " (reference driver)" : "",
        count, counts[ELEMENT_FAILURE], counts[ELEMENT_ERROR], counts[ELEMENT_SKIPPED], seconds);
    append_properties(writer->text, writer->results);
    for (unsigned i = 0; i < count; i++)
        append_case(writer, cases[i]);
    g_string_append(writer->text, "</testsuite>\n");
}

/* A run can stop after its last case, and must not look green for that. */
static void append_unfinished(struct writer *writer)
{
    const char *reason = results_text(writer->results, "stopped");
    struct result result = {.name = "harness.complete", .module = "harness", .runs = 1};

    result.outcome = result.status = STATUS_MISSING;
    result_set(&result, "message", json_text(reason ? reason : "the run was cut off"));
    append_suite(writer, (struct result *[]){&result}, 1);
    json_decref(result.details);
}

/* GitLab takes paths from the job's folder only. */
static char *pictures_folder(const char *folder)
{
    g_autofree char *current = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(current, G_DIR_SEPARATOR_S, NULL);
    g_autofree char *path = g_build_filename(folder, PICTURES_DIR, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    return g_strdup(absolute + (g_str_has_prefix(absolute, prefix) ? strlen(prefix) : 0));
}

void junit_append(GString *text, const struct results *results, const char *folder)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *pictures = pictures_folder(folder);
    struct writer writer = {text, results, pictures, seen, 0};
    struct result *const *cases = (struct result *const *)results->cases->pdata;

    g_string_append(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<testsuites name=\"clgltst\">\n");
    for (unsigned first = 0, end = 1; end <= results->cases->len; end++) {
        if (end < results->cases->len && cases[end]->module == cases[first]->module)
            continue;
        append_suite(&writer, cases + first, end - first);
        first = end;
    }
    if (!results_are_complete(results))
        append_unfinished(&writer);
    g_string_append(text, "</testsuites>\n");
}
