/* The layer hands out the handles of the driver beneath it. A registry keeps what the layer knows
 * about each, for as long as the program or the layer holds a reference. */
#ifndef REFERENCE_REGISTRY_H
#define REFERENCE_REGISTRY_H

#include <glib.h>

struct registry {
    GDestroyNotify destroy;
    GMutex lock;
    GHashTable *entries;
};

/* Takes the record, with one reference. */
void registry_add(struct registry *registry, void *handle, void *record);

/* These three ignore a handle that has no record. */
void *registry_find(struct registry *registry, const void *handle);
void registry_retain(struct registry *registry, const void *handle);
void registry_release(struct registry *registry, const void *handle);

#endif
