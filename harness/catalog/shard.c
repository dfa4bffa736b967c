#include "catalog/shard.h"

#include "base/errors.h"

#include <string.h>

enum {
    MOST_SHARDS = 10000
};

bool shard_parse(const char *text, struct shard *shard, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    guint64 index, count;

    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(g_strstrip(parts[1]), 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(g_strstrip(parts[0]), 10, 1, count, &index, NULL)) {
        return error_set(error, "'%s' is not a shard; write K/N, with K from 1 to N and N up to %d",
                         text, MOST_SHARDS);
    }
    *shard = (struct shard){(unsigned)index, (unsigned)count};
    return true;
}

static int dearest_first(const void *a, const void *b)
{
    const struct test_case *first = *(void *const *)a, *second = *(void *const *)b;

    if (case_cost_ms(first) != case_cost_ms(second))
        return case_cost_ms(first) > case_cost_ms(second) ? -1 : 1;
    return strcmp(first->name, second->name);
}

GPtrArray *shard_cases(GPtrArray *cases, struct shard shard, GError **error)
{
    if (shard.count > cases->len) {
        error_set(error, "%u cases cannot fill %u shards; use fewer", cases->len, shard.count);
        return NULL;
    }

    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) deck = g_ptr_array_copy(cases, NULL, NULL);
    g_autoptr(GHashTable) hand = g_hash_table_new(NULL, NULL);

    g_ptr_array_sort(deck, dearest_first);
    /* Dealing back and forth gives no shard the dearest case of every round. */
    for (unsigned i = 0; i < deck->len; i++) {
        unsigned seat = i % shard.count;

        if ((i / shard.count % 2 ? shard.count - seat : seat + 1) == shard.index)
            g_hash_table_add(hand, deck->pdata[i]);
    }
    for (unsigned i = 0; i < cases->len; i++) {
        if (g_hash_table_contains(hand, cases->pdata[i]))
            g_ptr_array_add(chosen, cases->pdata[i]);
    }
    return chosen;
}

char *selection_digest(GPtrArray *cases)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy(cases, NULL, NULL);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);

    g_ptr_array_sort(sorted, dearest_first);
    for (unsigned i = 0; i < sorted->len; i++) {
        const char *name = ((const struct test_case *)sorted->pdata[i])->name;

        g_checksum_update(digest, (const guchar *)name, (gssize)strlen(name) + 1);
    }
    return g_strdup(g_checksum_get_string(digest));
}
