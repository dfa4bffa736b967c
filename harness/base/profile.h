/* A profile: which cases run, at which sizes, how often. */
#ifndef CLGLTST_BASE_PROFILE_H
#define CLGLTST_BASE_PROFILE_H

#include <clgltst/extent.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct profile;

/* 67x35, or ~67x35 for a seeded size up to that. Axes that are left out are 1. */
struct shape {
    struct extent size;
    bool random;
};

/* A name in data/profiles, or a file. Shapes and counts that it lacks come from release. */
struct profile *profile_load(const char *name_or_path, GError **error);
void profile_free(struct profile *profile);

/* A key of [shapes]; NULL if there is none. */
const struct shape *profile_shapes(const struct profile *profile, const char *key, size_t *count);

/* A key of [counts]; false if there is none. */
bool profile_count(const struct profile *profile, const char *key, uint64_t *value);

#endif
