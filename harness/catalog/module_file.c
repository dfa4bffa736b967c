#include "catalog/module_file.h"

#include "base/errors.h"

#include <gmodule.h>
#include <string.h>

/* Names end up in globs, CSV files and commands, none of which then needs quoting. */
static bool check_name(const char *kind, const char *name, GError **error)
{
    if (name && g_ascii_isalnum(*name) &&
        !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-.")])
        return true;
    return error_set(error, "the %s name '%s' must be lower-case letters, digits and _", kind,
                     name ? name : "");
}

static bool check_descriptor(const struct test_desc *desc, GError **error)
{
    if (!check_name("test", desc->name, error))
        return false;
    if (!desc->run)
        return error_set(error, "the test '%s' has no run function", desc->name);
    if (desc->isolation > ISOLATE_BARE)
        return error_set(error, "the test '%s' has an unknown isolation", desc->name);
    for (const char *const *variant = desc->variants; variant && *variant; variant++) {
        if (!check_name("variant", *variant, error))
            return false;
    }
    return true;
}

static bool check_module(const struct test_module *module, GError **error)
{
    if (module->api_version != CLGLTST_API_VERSION) {
        return error_set(error,
                         "it was built for module API version %u, and this clgltst has version %d; "
                         "rebuild it against this clgltst's headers",
                         module->api_version, CLGLTST_API_VERSION);
    }
    if (!check_name("module", module->name, error))
        return false;
    if (strchr(module->name, '.') || strcmp(module->name, "harness") == 0)
        return error_set(error, "a module cannot be named '%s'", module->name);
    for (size_t i = 0; i < module->test_count; i++) {
        if (!check_descriptor(&module->tests[i], error))
            return false;
    }
    return true;
}

const struct test_module *module_file_load(const char *path, GError **error)
{
    GModule *library = g_module_open(path, G_MODULE_BIND_LOCAL);
    void *module = NULL;

    if (!library)
        error_set(error, "%s; rebuild or remove it", g_module_error());
    else if (!g_module_symbol(library, CLGLTST_MODULE_SYMBOL, &module))
        error_set(error, "it does not export " CLGLTST_MODULE_SYMBOL "; see TEST_MODULE()");
    else if (check_module(module, error))
        return module;
    g_prefix_error(error, "cannot load the module %s: ", path);
    return NULL;
}

static void add_once(GPtrArray *files, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    if (!g_ptr_array_find_with_equal_func(files, absolute, g_str_equal, NULL))
        g_ptr_array_add(files, g_steal_pointer(&absolute));
}

bool module_files_find(const char *path, GPtrArray *files, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        add_once(files, path);
        return true;
    }

    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    GList *found = NULL;

    if (!folder) {
        g_prefix_error(error, "cannot look for modules: ");
        return false;
    }
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (g_str_has_suffix(name, "." G_MODULE_SUFFIX))
            found = g_list_insert_sorted(found, g_build_filename(path, name, NULL),
                                         (GCompareFunc)strcmp);
    }
    for (const GList *file = found; file; file = file->next)
        add_once(files, file->data);
    g_list_free_full(found, g_free);
    return true;
}
