/* The specification's requirements, from data/requirements.tsv. */
#ifndef CLGLTST_BASE_RULES_H
#define CLGLTST_BASE_RULES_H

#include <glib.h>
#include <stdbool.h>

enum strength {
    STRENGTH_MUST,
    STRENGTH_MAY,
    STRENGTH_UNDEFINED
};

struct rule {
    const char *id;
    enum strength strength;
    const char *text;
    const char *unobservable; /* why no case can check it, or NULL */
};

/* Says why the table cannot be read, in which case it is empty. The other calls read it as well. */
bool rules_load(GError **error);

const char *strength_name(enum strength strength);

const struct rule *rule_table(size_t *count);

/* NULL for an id that is not in the table, such as a private module's own. */
const struct rule *rule_find(const char *id);

#endif
