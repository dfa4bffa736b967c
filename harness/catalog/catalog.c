#include "catalog/catalog.h"

#include "base/errors.h"
#include "base/paths.h"
#include "base/rules.h"
#include "base/text_file.h"
#include "catalog/module_file.h"

#include <string.h>

static bool add_case(struct catalog *catalog, struct test_case test_case, GError **error)
{
    const struct test_desc *desc = test_case.desc;
    const char *module = test_case.module->name;
    const char *parts[6] = {module, desc->name};
    size_t count = 2;

    if (desc->variants)
        parts[count++] = desc->variants[test_case.variant];
    if (test_case.target && strcmp(test_case.target->name, module) != 0)
        parts[count++] = test_case.target->name;
    if (test_case.format)
        parts[count] = test_case.format->name;

    g_autofree char *name = g_strjoinv(".", (char **)parts);
    test_case.name = g_string_chunk_insert(catalog->names, name);

    struct test_case *added = g_memdup2(&test_case, sizeof test_case);
    g_ptr_array_add(catalog->cases, added);
    return g_hash_table_insert(catalog->by_name, (char *)added->name, added) ||
           error_set(error, "two cases are named %s; rename one of them", name);
}

static bool add_formats(struct catalog *catalog, struct test_case test_case, GError **error)
{
    size_t count;
    const struct format *formats = format_table(&count);

    if (!test_case.desc->formats)
        return add_case(catalog, test_case, error);
    for (size_t i = 0; i < count; i++) {
        test_case.format = &formats[i];
        if ((formats[i].groups & test_case.desc->formats) &&
            (!test_case.target || format_fits_target(&formats[i], test_case.target)) &&
            (!test_case.desc->spans || test_case.desc->spans(test_case.target, &formats[i])) &&
            !add_case(catalog, test_case, error))
            return false;
    }
    return true;
}

static bool add_targets(struct catalog *catalog, struct test_case test_case, GError **error)
{
    size_t count;
    const struct target *targets = target_table(&count);

    if (!test_case.desc->targets)
        return add_formats(catalog, test_case, error);
    for (size_t i = 0; i < count; i++) {
        test_case.target = &targets[i];
        if ((targets[i].bit & test_case.desc->targets) && !add_formats(catalog, test_case, error))
            return false;
    }
    return true;
}

static bool add_module(struct catalog *catalog, unsigned index, GError **error)
{
    const char *path = catalog->module_paths->pdata[index];
    const struct test_module *module = module_file_load(path, error);
    unsigned twin;

    if (!module)
        return false;
    if (g_ptr_array_find_with_equal_func(catalog->module_names, module->name, g_str_equal, &twin)) {
        return error_set(error, "both %s and %s hold a module named '%s'; rename or remove one",
                         (char *)catalog->module_paths->pdata[twin], path, module->name);
    }
    g_ptr_array_add(catalog->module_names, (char *)module->name);
    for (size_t i = 0; i < module->test_count; i++) {
        const struct test_desc *desc = &module->tests[i];
        struct test_case test_case = {.module = module, .module_index = index, .desc = desc};
        unsigned variants = desc->variants ? g_strv_length((char **)desc->variants) : 1;

        for (; test_case.variant < variants; test_case.variant++) {
            if (!add_targets(catalog, test_case, error))
                return false;
        }
    }
    return true;
}

static bool add_modules(struct catalog *catalog, const char *const *more, GError **error)
{
    g_autofree char *shipped = product_lib_path("modules");
    const char *chosen = g_getenv("CLGLTST_MODULE_DIR");

    if (!module_files_find(chosen && *chosen ? chosen : shipped, catalog->module_paths, error))
        return false;
    for (; more && *more; more++) {
        if (!module_files_find(*more, catalog->module_paths, error))
            return false;
    }
    for (unsigned i = 0; i < catalog->module_paths->len; i++) {
        if (!add_module(catalog, i, error))
            return false;
    }
    g_ptr_array_add(catalog->module_names, NULL);
    return true;
}

struct catalog *catalog_load(const char *const *more, GError **error)
{
    struct catalog *catalog = g_new(struct catalog, 1);

    *catalog = (struct catalog){
        .module_paths = g_ptr_array_new_with_free_func(g_free),
        .module_names = g_ptr_array_new(),
        .cases = g_ptr_array_new_with_free_func(g_free),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .names = g_string_chunk_new(1 << 16),
    };
    if (rules_load(error) && add_modules(catalog, more, error))
        return catalog;
    catalog_free(catalog);
    return NULL;
}

void catalog_free(struct catalog *catalog)
{
    if (!catalog)
        return;
    g_ptr_array_unref(catalog->module_paths);
    g_ptr_array_unref(catalog->module_names);
    g_ptr_array_unref(catalog->cases);
    g_hash_table_unref(catalog->by_name);
    g_string_chunk_free(catalog->names);
    g_free(catalog);
}

static const char *resolve_rule(const struct test_case *test_case, const char *id)
{
    if (*id != '@')
        return id;
    if (test_case->format && strcmp(id, "@share") == 0)
        return rule_for_sharing(test_case->target, test_case->format);
    if (!test_case->target || !test_case->format)
        return NULL;
    if (strcmp(id, "@read") == 0)
        return rule_for_reading(test_case->target, test_case->format);
    if (strcmp(id, "@write") == 0)
        return rule_for_writing(test_case->target, test_case->format);
    return id;
}

GStrv case_rules(const struct test_case *test_case)
{
    g_auto(GStrv) ids = text_split(test_case->desc->rules ? test_case->desc->rules : "", " ");
    g_autoptr(GStrvBuilder) rules = g_strv_builder_new();

    for (char **id = ids; *id; id++) {
        const char *rule = resolve_rule(test_case, *id);

        if (rule)
            g_strv_builder_add(rules, rule);
    }
    return g_strv_builder_end(rules);
}

unsigned case_cost_ms(const struct test_case *test_case)
{
    return MAX(test_case->desc->cost_ms, USUAL_CASE_MS) +
           (test_case->desc->isolation == ISOLATE_NONE ? 0 : WORKER_START_MS);
}
