#include "registry.h"

struct entry {
    void *record;
    unsigned references;
};

static struct entry *find_locked(struct registry *registry, const void *handle)
{
    return registry->entries ? g_hash_table_lookup(registry->entries, handle) : NULL;
}

void registry_add(struct registry *registry, void *handle, void *record)
{
    struct entry entry = {record, 1};

    g_mutex_lock(&registry->lock);
    if (!registry->entries)
        registry->entries = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(registry->entries, handle, g_memdup2(&entry, sizeof entry));
    g_mutex_unlock(&registry->lock);
}

void *registry_find(struct registry *registry, const void *handle)
{
    g_mutex_lock(&registry->lock);
    struct entry *entry = find_locked(registry, handle);
    void *record = entry ? entry->record : NULL;
    g_mutex_unlock(&registry->lock);
    return record;
}

void registry_retain(struct registry *registry, const void *handle)
{
    g_mutex_lock(&registry->lock);
    struct entry *entry = find_locked(registry, handle);
    if (entry)
        entry->references++;
    g_mutex_unlock(&registry->lock);
}

void registry_release(struct registry *registry, const void *handle)
{
    void *unused = NULL;

    g_mutex_lock(&registry->lock);
    struct entry *entry = find_locked(registry, handle);
    if (entry && --entry->references == 0) {
        unused = entry->record;
        g_hash_table_remove(registry->entries, handle);
    }
    g_mutex_unlock(&registry->lock);
    if (unused)
        registry->destroy(unused);
}
