#include "base/rules.h"

#include "base/errors.h"
#include "base/paths.h"
#include "base/text_file.h"

static const char *const strength_names[] = {"must", "may", "undefined", NULL};

struct table {
    GArray *rules;
    GHashTable *by_id;
    GStringChunk *texts;
    GError *error;
};

static bool read_rule(char *line, unsigned number G_GNUC_UNUSED, void *context, GError **error)
{
    struct table *table = context;
    g_auto(GStrv) fields = text_split(line, "\t");

    if (g_strv_length(fields) < 3)
        return error_set(error, "expected an id, a strength and the rule, separated by tabs");
    for (enum strength strength = STRENGTH_MUST; strength_names[strength]; strength++) {
        if (g_ascii_strcasecmp(fields[1], strength_names[strength]) != 0)
            continue;

        struct rule rule = {
            .id = g_string_chunk_insert(table->texts, fields[0]),
            .strength = strength,
            .text = g_string_chunk_insert(table->texts, fields[2]),
            .unobservable = fields[3] ? g_string_chunk_insert(table->texts, fields[3]) : NULL,
        };
        g_array_append_val(table->rules, rule);
        return true;
    }
    return error_unknown(error, "strength", fields[1], strength_names);
}

static void *read_table(void *storage)
{
    struct table *table = storage;
    g_autofree char *path = product_share_path("data/requirements.tsv");

    table->rules = g_array_new(false, false, sizeof(struct rule));
    table->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    table->texts = g_string_chunk_new(1 << 14);
    if (!text_file_read(path, read_rule, table, &table->error))
        g_array_set_size(table->rules, 0);
    for (unsigned i = 0; i < table->rules->len; i++) {
        struct rule *rule = &g_array_index(table->rules, struct rule, i);

        g_hash_table_insert(table->by_id, (char *)rule->id, rule);
    }
    return table;
}

static const struct table *the_table(void)
{
    static GOnce once = G_ONCE_INIT;
    static struct table table;

    return g_once(&once, read_table, &table);
}

bool rules_load(GError **error)
{
    return !the_table()->error || error_set(error, "%s", the_table()->error->message);
}

const char *strength_name(enum strength strength)
{
    return strength_names[strength];
}

const struct rule *rule_table(size_t *count)
{
    *count = the_table()->rules->len;
    return (const struct rule *)the_table()->rules->data;
}

const struct rule *rule_find(const char *id)
{
    return g_hash_table_lookup(the_table()->by_id, id);
}
