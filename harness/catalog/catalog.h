/* Every case of every module, by name. Nothing here touches a driver. */
#ifndef CLGLTST_CATALOG_CATALOG_H
#define CLGLTST_CATALOG_CATALOG_H

#include <clgltst/module.h>
#include <glib.h>

struct test_case {
    const char *name;
    const struct test_module *module;
    unsigned module_index; /* in catalog.module_paths */
    const struct test_desc *desc;
    unsigned variant;
    const struct target *target; /* or NULL */
    const struct format *format; /* or NULL */
};

struct catalog {
    GPtrArray *module_paths;
    GPtrArray *module_names; /* NULL-terminated */
    GPtrArray *cases;        /* struct test_case */
    GHashTable *by_name;
    GStringChunk *names;
};

/* Loads the product's modules, or those in $CLGLTST_MODULE_DIR, and then the files and folders of
 * `more`, which may be NULL. */
struct catalog *catalog_load(const char *const *more, GError **error);
void catalog_free(struct catalog *catalog);

/* The requirement ids that a case checks. */
GStrv case_rules(const struct test_case *test_case);

/* A guess, which counts the start of a worker if the case needs its own. */
unsigned case_cost_ms(const struct test_case *test_case);

enum {
    USUAL_CASE_MS = 10,
    WORKER_START_MS = 400
};

#endif
