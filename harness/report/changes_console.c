#include "report/changes_console.h"

#include "report/console.h"
#include "report/evidence.h"
#include "report/summary.h"

#include <string.h>

enum {
    TALLIES_SHOWN = 8,
    CAUSES_SHOWN = 8,
    CASES_SHOWN = 20
};

struct tally {
    char *key;
    unsigned count;
    const struct result *first;
};

static void tally_free(void *tally)
{
    g_free(((struct tally *)tally)->key);
    g_free(tally);
}

static int largest_first(const void *a, const void *b)
{
    return (int)(*(struct tally *const *)b)->count - (int)(*(struct tally *const *)a)->count;
}

/* Cases whose key is NULL are left out. */
static GPtrArray *count_by(const GPtrArray *cases, char *(*key_of)(const struct result *result))
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *tallies = g_ptr_array_new_with_free_func(tally_free);

    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *key = key_of(cases->pdata[i]);
        struct tally *tally = key ? g_hash_table_lookup(by_key, key) : NULL;

        if (key && !tally) {
            tally = g_new(struct tally, 1);
            *tally = (struct tally){g_steal_pointer(&key), 0, cases->pdata[i]};
            g_hash_table_insert(by_key, tally->key, tally);
            g_ptr_array_add(tallies, tally);
        }
        if (tally)
            tally->count++;
    }
    g_ptr_array_sort(tallies, largest_first);
    return tallies;
}

static char *format_key(const struct result *result)
{
    return g_strdup(result->format);
}

static char *target_key(const struct result *result)
{
    return g_strdup(result->target);
}

static char *rule_key(const struct result *result)
{
    return g_strdup(result_text(result, "rule"));
}

static char *cause_key(const struct result *result)
{
    return result_text(result, "message") ? evidence_in_brief(result) : NULL;
}

static void print_tallies(const char *label, const GPtrArray *cases,
                          char *(*key_of)(const struct result *result))
{
    g_autoptr(GPtrArray) tallies = count_by(cases, key_of);

    if (tallies->len == 0)
        return;
    printf("  %-10s", label);
    for (unsigned i = 0; i < MIN(tallies->len, TALLIES_SHOWN); i++) {
        const struct tally *tally = tallies->pdata[i];

        console_print(stdout, "%s %s (%u)", i ? "," : "", tally->key, tally->count);
    }
    if (tallies->len > TALLIES_SHOWN)
        printf(" and %u more", tallies->len - TALLIES_SHOWN);
    putchar('\n');
}

static void print_causes(const struct change_group *group)
{
    g_autoptr(GPtrArray) tallies = count_by(group->cases, cause_key);

    for (unsigned i = 0; i < MIN(tallies->len, CAUSES_SHOWN); i++) {
        const struct tally *tally = tallies->pdata[i];
        const char *command = result_text(tally->first, "command");

        console_print(stdout, "  %-10s %.300s (%u)\n", "cause", tally->key, tally->count);
        if (command && group->kind->tone == TONE_BAD)
            console_print(stdout, "  %-10s   %s\n", "", command);
    }
    if (tallies->len > CAUSES_SHOWN)
        printf("  %-10s and %u more\n", "", tallies->len - CAUSES_SHOWN);
}

static void print_group(const struct change_group *group)
{
    size_t features = json_array_size(group->features);

    printf("%s: %zu\n", group->kind->title, group->cases->len + features);
    print_tallies("by format", group->cases, format_key);
    print_tallies("by target", group->cases, target_key);
    print_tallies("by rule", group->cases, rule_key);
    print_causes(group);
    for (unsigned i = 0; i < MIN(group->cases->len, CASES_SHOWN); i++) {
        console_print(stdout, "    %s: %s\n", ((const struct result *)group->cases->pdata[i])->name,
                      (const char *)group->notes->pdata[i]);
    }
    if (group->cases->len > CASES_SHOWN)
        printf("    and %u more\n", group->cases->len - CASES_SHOWN);
    for (size_t i = 0; i < features; i++)
        console_print(stdout, "    %s\n", json_string_value(json_array_get(group->features, i)));
    putchar('\n');
}

static void print_side(const char *label, const char *path, const struct results *results)
{
    const json_t *device = json_object_get(json_object_get(results->run, "driver"), "device");
    g_autofree char *totals = summary_totals(results);

    console_print(stdout, "%s  %s: %s, driver %s\n     %s\n", label, path,
                  json_fact(device, "name"), json_fact(device, "driver_version"), totals);
}

void changes_print(const struct changes *changes, const char *page)
{
    g_autofree char *totals = changes_totals(changes);

    print_side("Old", changes->old_path, changes->old);
    print_side("New", changes->new_path, changes->new);
    putchar('\n');
    for (unsigned i = 0; i < changes->groups->len; i++)
        print_group(changes->groups->pdata[i]);
    for (size_t i = 0; i < json_array_size(changes->notes); i++)
        console_print(stdout, "Note: %s\n", json_string_value(json_array_get(changes->notes, i)));
    if (results_are_reference(changes->new))
        puts(REFERENCE_NOTICE);
    if (page)
        console_print(stdout, "The whole comparison is in %s\n", page);
    printf("%s: %s\n", changes_verdict(changes), totals);
}
