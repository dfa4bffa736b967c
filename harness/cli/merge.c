/* The commands that work on saved results. */
#include "report/merge.h"
#include "base/errors.h"
#include "cli/commands.h"
#include "cli/out_folder.h"
#include "report/console.h"
#include "report/outputs.h"
#include "report/results_json.h"
#include "report/summary.h"

/* Takes over `results`, which may be NULL. */
static enum exit_code publish(struct results *results, const char *folder, GError **error)
{
    enum exit_code code = EXIT_USAGE;

    if (results) {
        bool saved = !folder || outputs_write_all(folder, results, error);

        console_print_run(results);
        summary_print(results, saved ? folder : NULL);
        code = saved ? results_exit_code(results) : EXIT_USAGE;
    }
    results_free(results);
    return code;
}

enum exit_code command_report(const struct options *options, GError **error)
{
    g_autofree char *folder = results_folder(options->operands[0]);
    g_autofree char *file = g_build_filename(folder, RESULTS_FILE, NULL);
    /* A copy under another name must not replace the files of the run beside it. */
    bool is_copy =
        !same_file(options->operands[0], folder) && !same_file(options->operands[0], file);

    if (!is_copy && !out_folder_lock(folder, error))
        return EXIT_USAGE;
    return publish(results_load(options->operands[0], error), is_copy ? NULL : folder, error);
}

static bool claim_for_merge(const struct options *options, GError **error)
{
    for (char **shard = options->operands; *shard; shard++) {
        g_autofree char *folder = results_folder(*shard);

        if (same_file(folder, options->out))
            return error_set(error, "%s is one of the shards; give --out another folder", *shard);
    }
    return out_folder_claim(options->out, options->overwrite, error) &&
           outputs_remove(options->out, error);
}

enum exit_code command_merge(const struct options *options, GError **error)
{
    const char *const *paths = (const char *const *)options->operands;
    g_autoptr(GPtrArray) shards = results_load_all(paths, error);
    struct results *whole = shards ? merge_shards(shards, paths, error) : NULL;

    if (whole && options->out &&
        !(claim_for_merge(options, error) && merge_pictures(shards, paths, options->out, error)))
        g_clear_pointer(&whole, results_free);
    return publish(whole, options->out, error);
}
