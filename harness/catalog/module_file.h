/* Loads one module and checks its descriptors. Modules stay loaded for good. */
#ifndef CLGLTST_CATALOG_MODULE_FILE_H
#define CLGLTST_CATALOG_MODULE_FILE_H

#include <clgltst/module.h>
#include <glib.h>

const struct test_module *module_file_load(const char *path, GError **error);

/* Adds `path` to `files`, or the modules in it, sorted, if it is a folder. Skips what is there. */
bool module_files_find(const char *path, GPtrArray *files, GError **error);

#endif
