/* The specification's requirements, from data/requirements.tsv. */
#ifndef CLGLTST_BASE_RULES_H
#define CLGLTST_BASE_RULES_H

#include <stddef.h>

enum strength {
    STRENGTH_MUST,
    STRENGTH_MAY,
    STRENGTH_UNDEFINED
};

struct rule {
    const char *id;
    enum strength strength;
    const char *text;
};

const struct rule *rule_table(size_t *count);

/* NULL for an id that is not in the table, such as a private module's own. */
const struct rule *rule_find(const char *id);

#endif
