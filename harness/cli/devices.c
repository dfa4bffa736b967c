#include "base/errors.h"
#include "cli/commands.h"
#include "kit/session.h"
#include "report/console.h"
#include "runner/pool.h"

#include <string.h>

enum {
    REASON_LINES = 12
};

struct survey {
    struct launch launch;
    const char *only_winsys; /* or NULL */
    bool any_shares;
    bool interrupted;
};

static bool keep_driver(void *results, json_t *driver, GError **error G_GNUC_UNUSED)
{
    json_object_set(((struct results *)results)->run, "driver", driver);
    return true;
}

static bool lists_sharing(const json_t *device)
{
    json_t *extensions = json_object_get(device, "extensions"), *name;
    size_t i;

    json_array_foreach(extensions, i, name)
    {
        if (g_strcmp0(json_string_value(name), "cl_khr_gl_sharing") == 0)
            return true;
    }
    return false;
}

static void print_sharing(const struct results *results)
{
    const json_t *driver = json_object_get(results->run, "driver");
    const json_t *gl = json_object_get(driver, "gl");

    console_print(stdout, "shares with %s, %s\n", json_fact(gl, "renderer"),
                  json_fact(gl, "version"));
    if (!lists_sharing(json_object_get(driver, "device")))
        puts("          although it does not list cl_khr_gl_sharing");
    for (unsigned i = 0; i < results->cases->len; i++)
        console_print_tail(
            "          but ",
            json_fact(((struct result *)results->cases->pdata[i])->details, "message"), 1);
}

/* The other platforms have their own turn. */
static void print_reasons(const char *message)
{
    g_auto(GStrv) parts = g_regex_split_simple("^.*does not match --platform$", message,
                                               G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    g_autofree char *reasons = g_strjoinv("", parts);

    console_print_tail("          ", reasons, REASON_LINES);
}

/* A run without cases: its one worker looks for the pair as any other does. */
static void probe(struct survey *survey)
{
    g_autoptr(GArray) no_jobs = g_array_new(false, false, sizeof(struct job));
    g_autoptr(GError) error = NULL;
    struct results *results = results_new();
    struct gate *gate = gate_load(NULL, NULL, NULL, NULL);
    struct plan plan = {.launch = survey->launch, .jobs = no_jobs, .workers = 1};
    struct recorder recorder = {.results = results,
                                .gate = gate,
                                .run_command = "",
                                .begin = keep_driver,
                                .context = results,
                                .progress.quiet = true};

    printf("    %-5s ", survey->launch.winsys);
    fflush(stdout);

    enum pool_end end = pool_run(&plan, &recorder, &error);
    if (end == POOL_FINISHED) {
        print_sharing(results);
    } else {
        puts(end == POOL_NO_DEVICE ? "cannot share" : "unknown");
        print_reasons(error->message);
    }
    survey->any_shares |= end == POOL_FINISHED;
    survey->interrupted = end != POOL_FINISHED && end != POOL_NO_DEVICE;
    gate_free(gate);
    results_free(results);
}

static void probe_each_winsys(struct survey *survey)
{
    for (const char *const *name = winsys_names(); *name && !survey->interrupted; name++) {
        survey->launch.winsys = *name;
        if (!survey->only_winsys || strcmp(survey->only_winsys, *name) == 0)
            probe(survey);
    }
}

static void survey_platform(struct survey *survey, size_t index, const json_t *platform)
{
    const json_t *devices = json_object_get(platform, "devices");
    g_autofree char *platform_index = g_strdup_printf("%zu", index);

    console_print(stdout, "Platform %zu: %s (%s), %s\n", index, json_fact(platform, "name"),
                  json_fact(platform, "vendor"), json_fact(platform, "version"));
    if (json_array_size(devices) == 0)
        puts("  no devices");
    for (size_t i = 0; i < json_array_size(devices) && !survey->interrupted; i++) {
        const json_t *device = json_array_get(devices, i);
        g_autofree char *device_index = g_strdup_printf("%zu", i);

        console_print(stdout, "  Device %zu: %s (%s), driver %s\n", i, json_fact(device, "name"),
                      json_fact(device, "type"), json_fact(device, "driver_version"));
        survey->launch.platform = platform_index;
        survey->launch.device = device_index;
        probe_each_winsys(survey);
    }
}

enum exit_code command_devices(const struct options *options, GError **error)
{
    struct survey survey = {options->value.launch, options->value.launch.winsys, false, false};
    g_autoptr(GError) failure = NULL;
    json_auto_t *platforms = launch_inventory(&survey.launch, &failure);

    if (survey.launch.reference)
        puts(REFERENCE_NOTICE);
    if (!platforms) {
        console_print(stdout, "Cannot list the devices: %s\n  Any device\n", failure->message);
        probe_each_winsys(&survey);
    }
    for (size_t i = 0; i < json_array_size(platforms) && !survey.interrupted; i++)
        survey_platform(&survey, i, json_array_get(platforms, i));
    if (survey.interrupted) {
        error_set(error, "the list is incomplete");
    } else if (platforms && json_array_size(platforms) == 0) {
        error_set(error, "there is no OpenCL platform; install the GPU's OpenCL driver, or PoCL "
                         "(pocl-opencl-icd) for --reference");
    } else if (!survey.any_shares) {
        error_set(error, "no device can share with OpenGL%s",
                  survey.launch.reference ? "" : "; --reference adds the software sharing driver");
    }
    return *error ? EXIT_USAGE : EXIT_AS_EXPECTED;
}
