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

/* Reads one such size. */
bool shape_parse(const char *text, struct shape *shape, GError **error);

/* A name in data/profiles, or a file. Keys that it lacks come from release, and a key that release
 * lacks is refused as a typo unless it starts with "private.". */
struct profile *profile_load(const char *name_or_path, GError **error);
void profile_free(struct profile *profile);

/* Whether profile_load() takes it for a path rather than a name. */
bool profile_is_file(const char *name_or_path);

/* Changes with any setting, but not with comments, spacing or letter case. */
const char *profile_digest(const struct profile *profile);

/* The globs of [cases], in lower case and NULL-terminated. */
const char *const *profile_includes(const struct profile *profile);
const char *const *profile_excludes(const struct profile *profile);

/* A key of [shapes]; NULL if there is none. */
const struct shape *profile_shapes(const struct profile *profile, const char *key, size_t *count);

/* A key of [counts]; false if there is none. */
bool profile_count(const struct profile *profile, const char *key, uint64_t *value);

#endif
