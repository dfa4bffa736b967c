/* Splits a selection between machines. */
#ifndef CLGLTST_CATALOG_SHARD_H
#define CLGLTST_CATALOG_SHARD_H

#include "catalog/catalog.h"

struct shard {
    unsigned index; /* from 1 */
    unsigned count;
};

/* Reads K/N. */
bool shard_parse(const char *text, struct shard *shard, GError **error);

/* The shard's cases, in the order of `cases`. They depend on names and costs alone, and the
 * shards' sizes differ by one case at most. */
GPtrArray *shard_cases(GPtrArray *cases, struct shard shard, GError **error);

/* The same for any two selections of the same cases. */
char *selection_digest(GPtrArray *cases);

#endif
