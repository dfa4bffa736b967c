/* Which cases the user asked for. */
#ifndef CLGLTST_CATALOG_SELECTION_H
#define CLGLTST_CATALOG_SELECTION_H

#include "base/profile.h"
#include "catalog/catalog.h"

/* Each list is NULL, or holds comma-separated globs in any letter case. A case must match one entry
 * of every list that is given, and none of `excludes`. */
struct selection {
    GStrv names; /* a name without a wildcard also stands for the cases below it */
    GStrv modules;
    GStrv formats; /* "none" for cases without one */
    GStrv targets; /* the same */
    GStrv requirements;
    GStrv excludes;
    const char *const *commands; /* what else a mistyped name may have meant, or NULL */
};

/* The chosen cases in the catalog's order. An entry that matches nothing is an error, and so is an
 * empty result. A name or module that lies wholly outside the profile is taken all the same.
 * Without a profile, all cases are on offer. */
GPtrArray *select_cases(const struct catalog *catalog, const struct selection *selection,
                        const struct profile *profile, GError **error);

#endif
