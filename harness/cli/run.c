#include "base/errors.h"
#include "cli/choice.h"
#include "cli/commands.h"
#include "cli/out_folder.h"
#include "cli/requests.h"
#include "cli/resume.h"
#include "report/console.h"
#include "report/outputs.h"
#include "report/summary.h"
#include "runner/pool.h"

#include <glib/gstdio.h>

struct run {
    const struct options *options;
    const char *folder; /* or NULL */
    char *pictures;
    struct choice choice;
    struct gate *gate;
    struct results *results; /* loaded, when resuming */
    struct recorder recorder;
    bool rebooted;
    GArray *jobs;
    GTimer *timer;
};

static json_t *describe_size(const char *text)
{
    struct shape shape;

    if (!text || !shape_parse(text, &shape, NULL))
        return NULL;
    g_autofree char *size =
        g_strdup_printf("%zux%zux%zu", shape.size.width, shape.size.height, shape.size.depth);
    return json_string(size);
}

static json_t *describe_run(const struct run *run)
{
    const struct options *options = run->options;
    const struct launch *launch = &options->value.launch;
    struct shard shard = options->value.shard;
    g_autofree char *selection = selection_digest(run->choice.selected);
    g_autofree char *boot_id = os_boot_id();

    return json_pack(
        "{ss sb so ss sI so* si so* si ss so so sb}", "version", CLGLTST_VERSION, "reference",
        launch->reference, "profile", json_text(launch->profile), "profile_digest",
        profile_digest(run->choice.profile), "seed", (json_int_t)launch->seed, "size",
        describe_size(launch->size), "repeat", options->value.repeat, "shard",
        options->shard ? json_sprintf("%u/%u", shard.index, shard.count) : NULL, "selected",
        run->choice.selected->len, "selection_digest", selection, "arguments",
        resume_save_arguments(options), "boot_id", json_text(boot_id), "complete", false);
}

static bool adopt_settings(struct run *run, GError **error)
{
    json_auto_t *settings = describe_run(run);

    if (!run->results) {
        g_autoptr(GDateTime) now = g_date_time_new_now_utc();
        g_autofree char *started = g_date_time_format(now, "%FT%TZ");

        run->results = results_new();
        json_object_set_new(settings, "started", json_string(started));
    } else {
        const char *setting = runs_differ_in(run->results->run, settings);

        if (g_strcmp0(results_text(run->results, "shard"), json_text_at(settings, "shard")) != 0)
            setting = "shard";
        if (setting) {
            return error_set(error, "cannot resume %s with another %s; start a new run",
                             run->folder, setting);
        }
        run->rebooted = resume_follows_reboot(run->results);
        json_object_del(run->results->run, "stopped");
    }
    json_object_update(run->results->run, settings);
    return true;
}

static void add_cases(struct run *run)
{
    for (unsigned i = 0; i < run->choice.cases->len; i++) {
        const struct test_case *test_case = run->choice.cases->pdata[i];
        const char *listed_at = gate_skips(run->gate, test_case->name);
        struct result *result = results_add(run->results, test_case->name,
                                            test_case->target ? test_case->target->name : NULL,
                                            test_case->format ? test_case->format->name : NULL);

        if (listed_at && result_not_run(result)) {
            g_autofree char *message = g_strconcat("listed at ", listed_at, NULL);

            result->outcome = STATUS_SKIP;
            result_set(result, "message", json_text(message));
        }
    }
    for (unsigned i = 0; i < run->results->cases->len; i++)
        gate_judge(run->gate, run->results->cases->pdata[i]);
}

static void add_jobs(struct run *run)
{
    struct progress *progress = &run->recorder.progress;

    for (unsigned i = 0; i < run->choice.cases->len; i++) {
        struct job job = {.test_case = run->choice.cases->pdata[i]};

        job.result = results_find(run->results, job.test_case->name);
        if (recorder_wants_run(&run->recorder, job.result))
            g_array_append_val(run->jobs, job);
    }
    if (run->options->shuffle)
        schedule_shuffle(run->jobs, run->options->value.launch.seed);
    progress->total = run->choice.cases->len;
    progress->done = progress->total - run->jobs->len;
}

static void note_unmatched_entries(struct run *run)
{
    g_auto(GStrv) messages = gate_unmatched(run->gate, run->choice.catalog->by_name);

    for (char **message = messages; *message; message++)
        results_add_note(run->results, *message);
}

/* Nothing is written or replaced until there is a driver to test. */
static bool begin(void *context, json_t *driver, GError **error)
{
    struct run *run = context;
    const json_t *earlier = json_object_get(run->results->run, "driver");
    g_autofree char *part = earlier ? drivers_differ_in(earlier, driver) : NULL;

    if (part) {
        return error_set(error, "cannot resume %s on another driver: its %s differs", run->folder,
                         part);
    }
    json_object_set(run->results->run, "driver", driver);
    if (run->folder) {
        if (run->options->overwrite && !outputs_remove(run->folder, error))
            return false;
        run->recorder.journal = journal_begin(run->folder, run->results, run->rebooted, error);
        if (!run->recorder.journal)
            return false;
        g_mkdir(run->pictures, 0777);
    }
    if (!run->options->ocltst->hides_identity)
        console_print_run(run->results);
    fflush(stdout);
    return true;
}

static void explain_no_device(const struct options *options, GError **error)
{
    g_autofree char *reasons = g_strdup((*error)->message);

    g_clear_error(error);
    error_set(
        error, "no device can share with OpenGL\n%s\n'clgltst devices' shows them all%s.", reasons,
        options->value.launch.reference ? "" : "; --reference tests the software sharing driver");
}

static enum exit_code conclude(struct run *run, const GError *stopped, GError **error)
{
    json_t *facts = run->results->run;
    double seconds = json_number_value(json_object_get(facts, "seconds"));

    json_object_set_new(facts, "seconds", json_real(seconds + g_timer_elapsed(run->timer, NULL)));
    json_object_set_new(facts, "complete", json_boolean(!stopped));
    if (stopped)
        json_object_set_new(facts, "stopped", json_text(stopped->message));
    journal_run(run->recorder.journal, run->results, NULL);
    g_clear_pointer(&run->recorder.journal, journal_close);
    results_sort(run->results);

    bool saved = !run->folder || outputs_write_all(run->folder, run->results, error);
    if (run->recorder.progress.failed || run->recorder.progress.verbose)
        putchar('\n');
    ocltst_print_messages(run->options->ocltst, run->results);
    summary_print(run->results, run->folder);
    return saved ? results_exit_code(run->results) : EXIT_USAGE;
}

static enum exit_code execute(struct run *run, GError **error)
{
    const struct options *options = run->options;
    g_autofree char *case_command = options_command(options, REPEATS_CASE);
    g_autofree char *run_command = options_command(options, REPEATS_RUN);
    g_autoptr(GError) stopped = NULL;
    struct plan plan = {options->value.launch, run->jobs, options->value.jobs,
                        options->value.timeout, options->fail_fast};

    plan.launch.soak_seconds = soak_seconds_each(options, run->choice.cases);
    plan.launch.pictures = run->pictures;
    plan.launch.module_paths = run->choice.catalog->module_paths;
    run->recorder = (struct recorder){
        .results = run->results,
        .gate = run->gate,
        .repeat = options->value.repeat,
        .case_command = case_command,
        .run_command = run_command,
        .begin = begin,
        .context = run,
        .progress = {.terminal = os_stdout_is_terminal(), .verbose = options->verbose},
    };
    add_cases(run);
    resume_settle(&run->recorder, run->rebooted);
    add_jobs(run);
    note_unmatched_entries(run);

    enum pool_end end = pool_run(&plan, &run->recorder, &stopped);
    if (end == POOL_FINISHED || end == POOL_STOPPED)
        return conclude(run, stopped, error);
    if (end == POOL_NO_DEVICE)
        explain_no_device(options, &stopped);
    g_propagate_error(error, g_steal_pointer(&stopped));
    return EXIT_USAGE;
}

static bool prepare(struct run *run, GError **error)
{
    const struct options *options = run->options;

    run->folder = options->resume ? options->resume : options->out;
    run->pictures = run->folder ? g_build_filename(run->folder, PICTURES_DIR, NULL) : NULL;
    if (!choice_make(&run->choice, options, error) ||
        !requests_check(options, run->choice.selected, error))
        return false;
    run->gate = gate_load(options->baselines, options->skips, options->flakes, error);
    if (!run->gate || !adopt_settings(run, error))
        return false;
    return options->resume || !options->out ||
           out_folder_claim(options->out, options->overwrite, error);
}

enum exit_code command_run(const struct options *options, GError **error)
{
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(struct job));
    g_autoptr(GTimer) timer = g_timer_new();
    struct options resumed = {0};
    struct run run = {
        .options = options->resume ? &resumed : options, .jobs = jobs, .timer = timer};
    enum exit_code code = EXIT_USAGE;

    if (options->resume)
        run.results = resume_load(options, &resumed, error);
    if ((run.results || !options->resume) && prepare(&run, error))
        code = execute(&run, error);
    g_clear_error(&run.recorder.failure);
    results_free(run.results);
    gate_free(run.gate);
    choice_clear(&run.choice);
    g_free(run.pictures);
    options_clear(&resumed);
    return code;
}
