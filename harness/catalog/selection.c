#include "catalog/selection.h"

#include "base/errors.h"
#include "base/rules.h"
#include "base/text_file.h"

#include <string.h>

struct glob {
    char *text;
    GPatternSpec *pattern;
    GPatternSpec *below; /* the members of a group such as texture.read or cube, or NULL */
};

/* One of the selection's lists. */
struct filter {
    bool (*matches)(const struct glob *glob, const struct test_case *test_case);
    /* Called for an entry that matches no case. Sets `error` if that is for not being a name. */
    void (*explain)(const struct glob *glob, const struct catalog *catalog,
                    const struct selection *selection, GError **error);
    const char *below;
    const char *optional_prefix;
    bool overrides_profile;
};

static bool glob_matches(const struct glob *glob, const char *text)
{
    return g_pattern_spec_match_string(glob->pattern, text) ||
           (glob->below && g_pattern_spec_match_string(glob->below, text));
}

static bool name_matches(const struct glob *glob, const struct test_case *test_case)
{
    return glob_matches(glob, test_case->name);
}

static bool module_matches(const struct glob *glob, const struct test_case *test_case)
{
    return glob_matches(glob, test_case->module->name);
}

static bool format_matches(const struct glob *glob, const struct test_case *test_case)
{
    return test_case->format ? glob_matches(glob, test_case->format->name)
                             : strcmp(glob->text, "none") == 0;
}

static bool target_matches(const struct glob *glob, const struct test_case *test_case)
{
    return test_case->target ? glob_matches(glob, test_case->target->name)
                             : strcmp(glob->text, "none") == 0;
}

static bool requirement_matches(const struct glob *glob, const struct test_case *test_case)
{
    g_auto(GStrv) rules = case_rules(test_case);

    for (char **rule = rules; *rule; rule++) {
        g_autofree char *lower = g_ascii_strdown(*rule, -1);

        if (glob_matches(glob, lower))
            return true;
    }
    return false;
}

static void explain_name(const struct glob *glob, const struct catalog *catalog,
                         const struct selection *selection, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (const char *const *command = selection->commands; command && *command; command++)
        g_hash_table_add(names, g_strdup(*command));
    for (unsigned i = 0; i < catalog->cases->len; i++) {
        const char *name = ((const struct test_case *)catalog->cases->pdata[i])->name;
        const char *tail = g_str_has_suffix(glob->text, ".*") ? ".*" : "";

        g_hash_table_add(names, g_strdup(name));
        for (const char *dot = name; (dot = strchr(dot + 1, '.'));)
            g_hash_table_add(names, g_strdup_printf("%.*s%s", (int)(dot - name), name, tail));
    }

    g_autofree void **known = g_hash_table_get_keys_as_array(names, NULL);
    const char *nearest = nearest_name(glob->text, (const char *const *)known);

    if (nearest)
        error_set(error, "no case matches '%s'; did you mean '%s'?", glob->text, nearest);
}

/* `table` holds `count` rows of `row_size` bytes, each starting with a name. */
static void explain_row(const struct glob *glob, const char *kind, const void *table, size_t count,
                        size_t row_size, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (size_t i = 0; i < count; i++) {
        char *name = *(char *const *)((const char *)table + i * row_size);

        if (g_ascii_strcasecmp(name, glob->text) == 0)
            return;
        g_ptr_array_add(names, name);
    }
    g_ptr_array_add(names, NULL);
    error_unknown(error, kind, glob->text, (const char *const *)names->pdata);
}

static void explain_module(const struct glob *glob, const struct catalog *catalog,
                           const struct selection *selection G_GNUC_UNUSED, GError **error)
{
    explain_row(glob, "module", catalog->module_names->pdata, catalog->module_names->len - 1,
                sizeof(char *), error);
}

static void explain_format(const struct glob *glob, const struct catalog *catalog G_GNUC_UNUSED,
                           const struct selection *selection G_GNUC_UNUSED, GError **error)
{
    size_t count;
    const struct format *table = format_table(&count);

    explain_row(glob, "format", table, count, sizeof *table, error);
}

static void explain_target(const struct glob *glob, const struct catalog *catalog G_GNUC_UNUSED,
                           const struct selection *selection G_GNUC_UNUSED, GError **error)
{
    size_t count;
    const struct target *table = target_table(&count);

    explain_row(glob, "target", table, count, sizeof *table, error);
}

static void explain_rule(const struct glob *glob, const struct catalog *catalog G_GNUC_UNUSED,
                         const struct selection *selection G_GNUC_UNUSED, GError **error)
{
    size_t count;
    const struct rule *table = rule_table(&count);

    explain_row(glob, "requirement", table, count, sizeof *table, error);
}

static const struct filter by_name = {name_matches, explain_name, ".*", "", true};
static const struct filter by_module = {module_matches, explain_module, NULL, "", true};
static const struct filter by_format = {format_matches, explain_format, NULL, "gl_", false};
static const struct filter by_target = {target_matches, explain_target, "_*", "gl_texture_", false};
static const struct filter by_requirement = {requirement_matches, explain_rule, "-*", "", false};

/* What is known of each case of the catalog so far. */
enum mark {
    OUTSIDE_PROFILE = 1 << 0,
    ASKED_FOR = 1 << 1, /* although outside the profile */
    REJECTED = 1 << 2,
    MATCHED = 1 << 3, /* by the list at hand */
    HIT = 1 << 4      /* by the entry at hand */
};

struct sieve {
    const struct catalog *catalog;
    const struct selection *selection;
    unsigned *marks;
};

static void glob_clear(struct glob *glob)
{
    g_free(glob->text);
    g_pattern_spec_free(glob->pattern);
    g_clear_pointer(&glob->below, g_pattern_spec_free);
}

static struct glob make_glob(const struct sieve *sieve, const struct filter *filter,
                             const char *typed)
{
    size_t prefix = strlen(filter->optional_prefix);

    if (g_ascii_strncasecmp(typed, filter->optional_prefix, prefix) == 0)
        typed += prefix;

    struct glob glob = {.text = g_ascii_strdown(typed, -1)};
    bool is_whole = strpbrk(glob.text, "*?") || target_named(glob.text) ||
                    g_hash_table_contains(sieve->catalog->by_name, glob.text);

    /* "buffer" is a module as well as a target. */
    if (filter == &by_name && target_named(glob.text))
        is_whole = false;
    glob.pattern = g_pattern_spec_new(glob.text);
    if (filter->below && !is_whole) {
        g_autofree char *below = g_strconcat(glob.text, filter->below, NULL);

        glob.below = g_pattern_spec_new(below);
    }
    return glob;
}

/* Sets `mark` on the cases that the entry matches. False if there is none. */
static bool mark_matches(struct sieve *sieve, const struct filter *filter, const struct glob *glob,
                         unsigned mark)
{
    const GPtrArray *cases = sieve->catalog->cases;
    bool any = false, any_in_profile = false;

    for (unsigned i = 0; i < cases->len; i++) {
        sieve->marks[i] &= ~(unsigned)HIT;
        if (!filter->matches(glob, cases->pdata[i]))
            continue;
        any = true;
        any_in_profile |= !(sieve->marks[i] & OUTSIDE_PROFILE);
        sieve->marks[i] |= mark | HIT;
    }
    if (mark == MATCHED && filter->overrides_profile && !any_in_profile) {
        for (unsigned i = 0; i < cases->len; i++)
            sieve->marks[i] |= sieve->marks[i] & HIT ? ASKED_FOR : 0;
    }
    return any;
}

static GStrv entries_of(const char *const *list)
{
    g_autofree char *joined = g_strjoinv(",", (char **)list);

    return text_split(joined, ", ");
}

static void mark_names(struct sieve *sieve, const char *const *list, unsigned mark)
{
    g_auto(GStrv) entries = entries_of(list);

    for (char **entry = entries; *entry; entry++) {
        struct glob glob = make_glob(sieve, &by_name, *entry);

        mark_matches(sieve, &by_name, &glob, mark);
        glob_clear(&glob);
    }
}

/* Sets `mark` on whatever the last list did not match. */
static void mark_the_rest(struct sieve *sieve, unsigned mark)
{
    for (unsigned i = 0; i < sieve->catalog->cases->len; i++)
        sieve->marks[i] =
            (sieve->marks[i] & ~(unsigned)MATCHED) | (sieve->marks[i] & MATCHED ? 0 : mark);
}

static bool mark_list(struct sieve *sieve, const struct filter *filter, GStrv list, unsigned mark,
                      GError **error)
{
    g_auto(GStrv) entries = list ? entries_of((const char *const *)list) : NULL;
    g_autoptr(GError) mistake = NULL;

    for (char **entry = entries; entry && *entry && !mistake; entry++) {
        struct glob glob = make_glob(sieve, filter, *entry);

        if (!mark_matches(sieve, filter, &glob, mark)) {
            filter->explain(&glob, sieve->catalog, sieve->selection, &mistake);
            if (!mistake)
                error_set(&mistake, "no case matches '%s'; see clgltst list", *entry);
        }
        glob_clear(&glob);
    }
    if (list && mark == MATCHED)
        mark_the_rest(sieve, REJECTED);
    return !mistake || error_set(error, "%s", mistake->message);
}

static GPtrArray *gather(const struct sieve *sieve, GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    unsigned outside = 0;

    for (unsigned i = 0; i < sieve->catalog->cases->len; i++) {
        if (sieve->marks[i] & REJECTED)
            continue;
        if ((sieve->marks[i] & (OUTSIDE_PROFILE | ASKED_FOR)) == OUTSIDE_PROFILE)
            outside++;
        else
            g_ptr_array_add(chosen, sieve->catalog->cases->pdata[i]);
    }
    if (chosen->len > 0)
        return g_steal_pointer(&chosen);
    if (outside > 0)
        error_set(error, "the profile leaves out all %u selected cases; choose another --profile",
                  outside);
    else
        error_set(error, "no case matches all parts of the selection; widen it, and try it with "
                         "clgltst list");
    return NULL;
}

GPtrArray *select_cases(const struct catalog *catalog, const struct selection *selection,
                        const struct profile *profile, GError **error)
{
    struct sieve sieve = {catalog, selection, g_new0(unsigned, catalog->cases->len + 1)};
    GPtrArray *chosen = NULL;

    if (profile) {
        mark_names(&sieve, profile_includes(profile), MATCHED);
        mark_the_rest(&sieve, OUTSIDE_PROFILE);
        mark_names(&sieve, profile_excludes(profile), OUTSIDE_PROFILE);
    }
    if (mark_list(&sieve, &by_name, selection->names, MATCHED, error) &&
        mark_list(&sieve, &by_module, selection->modules, MATCHED, error) &&
        mark_list(&sieve, &by_format, selection->formats, MATCHED, error) &&
        mark_list(&sieve, &by_target, selection->targets, MATCHED, error) &&
        mark_list(&sieve, &by_requirement, selection->requirements, MATCHED, error) &&
        mark_list(&sieve, &by_name, selection->excludes, REJECTED, error))
        chosen = gather(&sieve, error);
    g_free(sieve.marks);
    return chosen;
}
