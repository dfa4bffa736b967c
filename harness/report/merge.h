/* Joins the shards of one run. */
#ifndef CLGLTST_REPORT_MERGE_H
#define CLGLTST_REPORT_MERGE_H

#include "report/results.h"

/* `shards` holds struct results, one for each of `paths`. Refuses a missing or doubled shard, and
 * shards of different drivers or settings. An unfinished shard makes the whole unfinished. */
struct results *merge_shards(const GPtrArray *shards, const char *const *paths, GError **error);

/* Copies the pictures that the shards' cases name into `folder`. */
bool merge_pictures(const GPtrArray *shards, const char *const *paths, const char *folder,
                    GError **error);

#endif
