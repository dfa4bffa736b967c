#include "report/gate.h"

#include "base/errors.h"
#include "base/text_file.h"

#include <string.h>

struct entry {
    char *text;
    char *place; /* FILE:LINE */
    GPatternSpec *glob;
    GRegex *regex;
    enum status expected;
};

struct gate {
    GPtrArray *entries;   /* owns them all */
    GHashTable *baseline; /* by name or glob */
    GPtrArray *globs;
    GPtrArray *skips;
    GPtrArray *flakes;
};

struct reading {
    struct gate *gate;
    const char *path;
    GPtrArray *regexes;
};

static void entry_free(void *item)
{
    struct entry *entry = item;

    g_free(entry->text);
    g_free(entry->place);
    g_clear_pointer(&entry->glob, g_pattern_spec_free);
    g_clear_pointer(&entry->regex, g_regex_unref);
    g_free(entry);
}

static struct entry *add_entry(const struct reading *reading, char *text, unsigned number)
{
    struct entry *entry = g_new0(struct entry, 1);

    entry->text = text;
    entry->place = g_strdup_printf("%s:%u", reading->path, number);
    g_ptr_array_add(reading->gate->entries, entry);
    return entry;
}

static bool read_expectation(char *line, unsigned number, void *context, GError **error)
{
    const struct reading *reading = context;
    /* A spreadsheet may save with quotes, semicolons or tabs, and pad an empty row with commas. */
    line[strcspn(line, "#")] = '\0';
    g_auto(GStrv) fields = text_split(line, ",;\t\"");

    if (!fields[0])
        return true;
    if (!fields[1])
        return error_set(error, "expected name,Status, as in texture.read.2d.rgba8,Fail");

    struct entry *entry = add_entry(reading, g_ascii_strdown(fields[0], -1), number);
    const struct entry *twin = g_hash_table_lookup(reading->gate->baseline, entry->text);

    if (twin)
        return error_set(error, "%s is listed at %s already", entry->text, twin->place);
    g_hash_table_insert(reading->gate->baseline, entry->text, entry);
    if (strpbrk(entry->text, "*?")) {
        entry->glob = g_pattern_spec_new(entry->text);
        g_ptr_array_add(reading->gate->globs, entry);
    }
    return status_parse(fields[1], &entry->expected, error);
}

static bool read_regex(char *line, unsigned number, void *context, GError **error)
{
    const struct reading *reading = context;
    struct entry *entry = add_entry(reading, g_strdup(line), number);
    g_autoptr(GError) mistake = NULL;

    /* No name holds a space or a #, so EXTENDED only lets a comment follow. */
    entry->regex =
        g_regex_new(line, G_REGEX_CASELESS | G_REGEX_EXTENDED | G_REGEX_RAW, 0, &mistake);
    if (!entry->regex)
        return error_set(error, "not a regular expression (write .* for any text): %s",
                         mistake->message);
    g_ptr_array_add(reading->regexes, entry);
    return true;
}

static bool read_files(struct gate *gate, GStrv paths, GPtrArray *regexes, GError **error)
{
    for (char **path = paths; path && *path; path++) {
        struct reading reading = {gate, *path, regexes};

        if (!text_file_read(*path, regexes ? read_regex : read_expectation, &reading, error))
            return false;
    }
    return true;
}

struct gate *gate_load(GStrv baselines, GStrv skips, GStrv flakes, GError **error)
{
    struct gate *gate = g_new(struct gate, 1);

    *gate = (struct gate){
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .baseline = g_hash_table_new(g_str_hash, g_str_equal),
        .globs = g_ptr_array_new(),
        .skips = g_ptr_array_new(),
        .flakes = g_ptr_array_new(),
    };
    if (read_files(gate, baselines, NULL, error) && read_files(gate, skips, gate->skips, error) &&
        read_files(gate, flakes, gate->flakes, error))
        return gate;
    gate_free(gate);
    return NULL;
}

void gate_free(struct gate *gate)
{
    if (!gate)
        return;
    g_hash_table_unref(gate->baseline);
    g_ptr_array_unref(gate->globs);
    g_ptr_array_unref(gate->skips);
    g_ptr_array_unref(gate->flakes);
    g_ptr_array_unref(gate->entries);
    g_free(gate);
}

static bool entry_matches(const struct entry *entry, const char *name)
{
    if (entry->regex)
        return g_regex_match(entry->regex, name, 0, NULL);
    return entry->glob ? g_pattern_spec_match_string(entry->glob, name)
                       : strcmp(entry->text, name) == 0;
}

static const struct entry *first_match(const GPtrArray *entries, const char *name)
{
    for (unsigned i = 0; i < entries->len; i++) {
        if (entry_matches(entries->pdata[i], name))
            return entries->pdata[i];
    }
    return NULL;
}

const char *gate_skips(const struct gate *gate, const char *name)
{
    const struct entry *entry = first_match(gate->skips, name);

    return entry ? entry->place : NULL;
}

static enum status against_baseline(const struct entry *entry, enum status outcome)
{
    enum status expected = entry ? entry->expected : STATUS_PASS;
    bool failed = status_fails_run(outcome);

    if (expected == STATUS_FLAKE || expected == STATUS_KNOWN_FLAKE)
        return failed ? STATUS_KNOWN_FLAKE : outcome;
    /* A row from results.csv no longer says how the case failed; only a plain Fail is excused. */
    if (expected == STATUS_EXPECTED_FAIL)
        expected = STATUS_FAIL;
    if (expected < STATUS_FAIL || expected > STATUS_MISSING)
        return outcome;
    if (failed)
        return outcome == expected ? STATUS_EXPECTED_FAIL : outcome;
    /* A glob for one bug also spans cases that the device cannot run. */
    if (outcome == STATUS_SKIP)
        return entry->glob ? STATUS_SKIP : STATUS_IMPROVED_TO_SKIP;
    return outcome == STATUS_PASS ? STATUS_IMPROVED_TO_PASS : STATUS_IMPROVED_TO_WARN;
}

void gate_judge(const struct gate *gate, struct result *result)
{
    result->status = result->outcome;
    if (result->runs == 0)
        return;

    const struct entry *entry = g_hash_table_lookup(gate->baseline, result->name);

    result->status =
        against_baseline(entry ? entry : first_match(gate->globs, result->name), result->outcome);
    if (status_fails_run(result->status) && first_match(gate->flakes, result->name))
        result->status = STATUS_KNOWN_FLAKE;
}

static gboolean matches_key(void *name, void *value G_GNUC_UNUSED, void *entry)
{
    return entry_matches(entry, name);
}

GStrv gate_unmatched(const struct gate *gate, GHashTable *names)
{
    g_autoptr(GStrvBuilder) messages = g_strv_builder_new();

    for (unsigned i = 0; i < gate->entries->len; i++) {
        struct entry *entry = gate->entries->pdata[i];
        bool is_name = !entry->glob && !entry->regex;

        if (entry_matches(entry, FINDING_STARTUP) || entry_matches(entry, FINDING_SHUTDOWN) ||
            (is_name ? g_hash_table_lookup(names, entry->text)
                     : g_hash_table_find(names, matches_key, entry)))
            continue;

        g_autofree char *message =
            g_strdup_printf("%s: '%s' matches no case", entry->place, entry->text);
        g_strv_builder_add(messages, message);
    }
    return g_strv_builder_end(messages);
}
