#include "cli/resume.h"

#include "base/errors.h"
#include "cli/option_values.h"
#include "cli/out_folder.h"
#include "report/results_json.h"

json_t *resume_save_arguments(const struct options *options)
{
    g_auto(GStrv) arguments = options_arguments(options, REPEATS_RUN);
    json_t *saved = json_array();

    /* A path need not be UTF-8, which JSON must be. */
    for (char **argument = arguments; *argument; argument++) {
        g_autofree char *escaped = g_strescape(*argument, NULL);

        json_array_append_new(saved, json_string(escaped));
    }
    return saved;
}

static bool combine(const struct results *results, const struct options *given,
                    struct options *combined, GError **error)
{
    json_t *saved = json_object_get(results->run, "arguments"), *argument;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    size_t i;

    if (!json_is_array(saved))
        return error_set(error, "%s holds merged results; resume the shards", given->resume);
    json_array_foreach(saved, i, argument)
    {
        g_autofree char *text =
            g_strcompress(json_is_string(argument) ? json_string_value(argument) : "");

        g_strv_builder_add(builder, text);
    }

    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    if (!options_parse(combined, arguments, NULL, error))
        return false;
    options_override(combined, given);
    return option_values_read(combined, error);
}

struct results *resume_load(const struct options *given, struct options *combined, GError **error)
{
    if (given->overwrite || (given->out && !same_file(given->out, given->resume))) {
        error_set(error, "--resume adds to the results in its own folder; leave out %s",
                  given->overwrite ? "--overwrite" : "--out");
        return NULL;
    }
    if (!g_file_test(given->resume, G_FILE_TEST_IS_DIR)) {
        error_set(error, "%s is not a folder; --resume takes one that --out wrote", given->resume);
        return NULL;
    }

    struct results *results =
        out_folder_claim(given->resume, true, error) ? results_load(given->resume, error) : NULL;

    if (results && !combine(results, given, combined, error))
        g_clear_pointer(&results, results_free);
    return results;
}

bool resume_follows_reboot(const struct results *results)
{
    g_autofree char *boot_id = os_boot_id();

    return !results_are_complete(results) && !results_text(results, "stopped") &&
           g_strcmp0(results_text(results, "boot_id"), boot_id) != 0;
}

void resume_settle(struct recorder *recorder, bool rebooted)
{
    json_auto_t *crash = json_pack("{ss ss}", "status", "Crash", "message",
                                   "the machine went down while the case was running");

    for (unsigned i = 0; i < recorder->results->cases->len; i++) {
        struct result *result = recorder->results->cases->pdata[i];
        json_int_t earlier = json_integer_value(json_object_get(result->details, "interruptions"));

        if (json_object_del(result->details, "running") != 0)
            continue;
        if (result_not_run(result))
            json_object_del(result->details, "message");
        result_set(result, "interruptions", json_integer(earlier + 1));
        if (rebooted)
            record_run(recorder, result, crash, 0);
    }
}
