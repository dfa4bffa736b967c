#include "report/outputs.h"

#include "base/errors.h"
#include "report/csv.h"
#include "report/html.h"
#include "report/journal.h"
#include "report/junit.h"
#include "report/results_json.h"

#include <errno.h>
#include <glib/gstdio.h>

const struct output output_table[] = {
    {RESULTS_FILE, results_append_json},
    {"results.csv", csv_append_results},
    {"failures.csv", csv_append_failures},
    {"baseline.csv", csv_append_baseline},
    {"junit.xml", junit_append},
    {"report.html", html_append_report},
    {NULL, NULL},
};

bool output_write(const struct output *output, const char *folder, const struct results *results,
                  GError **error)
{
    g_autofree char *path = g_build_filename(folder, output->file, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    /* Only results.json waits for the disk: the others can be made again from it. */
    GFileSetContentsFlags flags = output == output_table
                                      ? G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE
                                      : WRITE_WITHOUT_WAITING;

    output->append(text, results, folder);
    if (g_file_set_contents_full(path, text->str, (gssize)text->len, flags, 0666, error))
        return true;
    g_prefix_error(error, "cannot write %s: ", path);
    return false;
}

static bool remove_file(const char *folder, const char *file, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);

    return g_remove(path) == 0 || errno == ENOENT ||
           error_set(error, "cannot remove %s: %s", path, g_strerror(errno));
}

bool outputs_write_all(const char *folder, struct results *results, GError **error)
{
    g_autofree char *pictures = g_build_filename(folder, PICTURES_DIR, NULL);

    results_sort(results);
    g_rmdir(pictures); /* if it is empty */
    if (!output_write(output_table, folder, results, error) ||
        !remove_file(folder, JOURNAL_FILE, error))
        return false;
    for (const struct output *output = output_table + 1; output->file; output++) {
        if (!output_write(output, folder, results, error))
            return false;
    }
    return true;
}

static bool has_file(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);

    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool outputs_exist(const char *folder)
{
    for (const struct output *output = output_table; output->file; output++) {
        if (has_file(folder, output->file))
            return true;
    }
    return has_file(folder, JOURNAL_FILE);
}

/* Only those that the results name: the folder may hold the user's own pictures too. */
static void remove_pictures(const char *folder)
{
    g_autofree char *pictures = g_build_filename(folder, PICTURES_DIR, NULL);
    struct results *results = has_file(folder, PICTURES_DIR) ? results_load(folder, NULL) : NULL;

    for (unsigned i = 0; results && i < results->cases->len; i++) {
        g_auto(GStrv) files = result_pictures(results->cases->pdata[i]);

        for (char **file = files; file && *file; file++)
            remove_file(pictures, *file, NULL);
    }
    results_free(results);
}

bool outputs_remove(const char *folder, GError **error)
{
    remove_pictures(folder);
    for (const struct output *output = output_table; output->file; output++) {
        if (!remove_file(folder, output->file, error))
            return false;
    }
    return remove_file(folder, COMPARE_FILE, error) && remove_file(folder, JOURNAL_FILE, error);
}
