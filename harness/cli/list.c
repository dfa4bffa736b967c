#include "base/rules.h"
#include "cli/choice.h"
#include "cli/commands.h"

#include <string.h>

static void add_test(GHashTable *tests_by_rule, const char *id, const struct test_case *test_case)
{
    g_autofree char *test = g_strconcat(test_case->module->name, ".", test_case->desc->name, NULL);
    GPtrArray *tests = g_hash_table_lookup(tests_by_rule, id);

    if (!tests) {
        tests = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(tests_by_rule, g_strdup(id), tests);
    }
    /* A test's cases are neighbours. */
    if (tests->len == 0 || strcmp(tests->pdata[tests->len - 1], test) != 0)
        g_ptr_array_add(tests, g_steal_pointer(&test));
}

static void print_rule(const char *id, const char *strength, const GPtrArray *tests,
                       const char *unobservable)
{
    printf("%-10s %-9s", id, strength);
    for (unsigned i = 0; tests && i < tests->len; i++)
        printf(" %s", (const char *)tests->pdata[i]);
    if (unobservable)
        printf(" (%s)", unobservable);
    puts(tests || unobservable ? "" : " (no test)");
}

static void list_requirements(const GPtrArray *cases)
{
    g_autoptr(GHashTable) tests_by_rule =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    size_t count;
    const struct rule *rules = rule_table(&count);

    for (unsigned i = 0; i < cases->len; i++) {
        g_auto(GStrv) ids = case_rules(cases->pdata[i]);

        for (char **id = ids; *id; id++)
            add_test(tests_by_rule, *id, cases->pdata[i]);
    }
    for (const struct rule *rule = rules; rule < rules + count; rule++) {
        print_rule(rule->id, strength_name(rule->strength),
                   g_hash_table_lookup(tests_by_rule, rule->id), rule->unobservable);
        g_hash_table_remove(tests_by_rule, rule->id);
    }

    g_autoptr(GList) others =
        g_list_sort(g_hash_table_get_keys(tests_by_rule), (GCompareFunc)strcmp);
    for (const GList *id = others; id; id = id->next)
        print_rule(id->data, "private", g_hash_table_lookup(tests_by_rule, id->data), NULL);
}

struct group {
    uint64_t cost_ms;
    bool alone;
};

static gboolean print_group(void *key, void *value, void *unused G_GNUC_UNUSED)
{
    const struct group *group = value;

    printf("%s %" G_GUINT64_FORMAT " %s\n", (const char *)key, group->cost_ms,
           group->alone ? "alone" : "shared");
    return false;
}

static int compare_keys(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

/* For CTest: "MODULE FORMAT COST_MS alone|shared" for each pair. */
static void list_groups(const GPtrArray *cases)
{
    g_autoptr(GTree) groups = g_tree_new_full(compare_keys, NULL, g_free, g_free);

    for (unsigned i = 0; i < cases->len; i++) {
        const struct test_case *test_case = cases->pdata[i];
        g_autofree char *key =
            g_strjoin(" ", test_case->module->name,
                      test_case->format ? test_case->format->name : "none", NULL);
        struct group *group = g_tree_lookup(groups, key);

        if (!group)
            g_tree_insert(groups, g_steal_pointer(&key), group = g_new0(struct group, 1));
        group->cost_ms += case_cost_ms(test_case);
        group->alone |= test_case->desc->alone;
    }
    g_tree_foreach(groups, print_group, NULL);
}

static void list_names(const GPtrArray *cases)
{
    for (unsigned i = 0; i < cases->len; i++)
        puts(((const struct test_case *)cases->pdata[i])->name);
}

enum exit_code command_list(const struct options *options, GError **error)
{
    struct choice choice = {0};
    bool chosen = choice_make(&choice, options, error);

    if (chosen && options->ocltst->lists_tests)
        ocltst_list_tests(options->ocltst);
    else if (chosen && options->requirements)
        list_requirements(choice.cases);
    else if (chosen && options->groups)
        list_groups(choice.cases);
    else if (chosen)
        list_names(choice.cases);
    choice_clear(&choice);
    return chosen ? EXIT_AS_EXPECTED : EXIT_USAGE;
}
