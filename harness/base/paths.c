#include "base/paths.h"

#include "base/system.h"

#include <glib.h>
#include <string.h>

static const char share_dir[] = "share/clgltst";

/* Walks up from the library or program that holds this code. */
static void *find_root(void *unused G_GNUC_UNUSED)
{
    g_autofree char *file = system_own_file();
    char *folder = g_path_get_dirname(file);

    for (;;) {
        g_autofree char *share = g_build_filename(folder, share_dir, NULL);
        char *parent = g_path_get_dirname(folder);

        if (g_file_test(share, G_FILE_TEST_IS_DIR) || strcmp(parent, folder) == 0) {
            g_free(parent);
            return folder;
        }
        g_free(folder);
        folder = parent;
    }
}

const char *product_root(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, find_root, NULL);
}

char *product_share_path(const char *relative)
{
    return g_build_filename(product_root(), share_dir, relative, NULL);
}

char *product_lib_path(const char *relative)
{
    return g_build_filename(product_root(), "lib/clgltst", relative, NULL);
}
