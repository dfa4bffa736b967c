#include "report/causes.h"

const char *result_cause(const struct result *result)
{
    const char *cause = result_text(result, "cause");

    if (result->status >= STATUS_IMPROVED_TO_PASS)
        return "the baseline expects a failure; take the entry out";
    if (!cause)
        cause = result_text(result, "message");
    return cause ? cause : "no reason was given";
}

static int largest_first(const void *a, const void *b)
{
    unsigned first = (*(GPtrArray *const *)a)->len, second = (*(GPtrArray *const *)b)->len;

    return (first < second) - (first > second);
}

GPtrArray *results_by_cause(const struct results *results, bool (*wanted)(enum status status))
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

    for (unsigned i = 0; i < results->cases->len; i++) {
        struct result *result = results->cases->pdata[i];

        if (!wanted(result->status) || result_not_run(result))
            continue;

        const char *rule = result_text(result, "rule");
        g_autofree char *key = g_strjoin("\n", status_name(result->status), rule ? rule : "",
                                         result_cause(result), NULL);
        GPtrArray *group = g_hash_table_lookup(by_key, key);

        if (!group) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group, result);
    }
    g_ptr_array_sort(groups, largest_first);
    return groups;
}
