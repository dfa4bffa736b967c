#include "base/errors.h"
#include "cli/commands.h"
#include "report/changes_console.h"
#include "report/console.h"
#include "report/html.h"
#include "report/outputs.h"
#include "report/results_json.h"

#include <errno.h>

static bool write_page(const struct changes *changes, const char *folder, const char *path,
                       GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, "cannot write to %s: %s", folder, g_strerror(errno));
    html_append_changes(text, changes);
    return g_file_set_contents_full(path, text->str, (gssize)text->len, WRITE_WITHOUT_WAITING, 0666,
                                    error);
}

enum exit_code command_compare(const struct options *options, GError **error)
{
    const char *const *paths = (const char *const *)options->operands;
    g_autoptr(GPtrArray) runs = results_load_all(paths, error);

    if (!runs)
        return EXIT_USAGE;

    struct changes changes = {runs->pdata[0], runs->pdata[1], paths[0], paths[1], NULL, NULL};
    g_autofree char *folder = options->out ? g_strdup(options->out) : results_folder(paths[1]);
    g_autofree char *page = g_build_filename(folder, COMPARE_FILE, NULL);
    g_autoptr(GError) unsaved = NULL;

    changes_find(&changes);
    changes_print(&changes, write_page(&changes, folder, page, &unsaved) ? page : NULL);

    enum exit_code code = changes_fail(&changes) ? EXIT_FAILED : EXIT_AS_EXPECTED;
    changes_clear(&changes);
    if (unsaved && options->out) {
        g_propagate_error(error, g_steal_pointer(&unsaved));
        return EXIT_USAGE;
    }
    /* Archived results may be read-only, which must not cost the verdict. */
    if (unsaved)
        console_print(stderr, "clgltst: %s; --out puts the page elsewhere\n", unsaved->message);
    return code;
}
