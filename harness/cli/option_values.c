#include "cli/option_values.h"

#include "base/errors.h"
#include "cli/requests.h"
#include "kit/session.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEFAULT_SEED = 1,
    DEFAULT_START_TIMEOUT_S = 30,
    LONGEST_TIMEOUT_S = 1000000,
    MOST_REPEATS = 1000000,
    MOST_JOBS = 256
};

static bool read_count(const char *name, const char *text, guint64 least, guint64 most,
                       guint64 *value, GError **error)
{
    return !text || g_ascii_string_to_unsigned(text, 10, least, most, value, NULL) ||
           error_set(error, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                     name, least, most, text);
}

static bool read_seconds(const char *name, const char *text, double *value, GError **error)
{
    char *end;

    if (!text)
        return true;
    *value = g_ascii_strtod(text, &end);
    return (!*end && *value > 0 && *value <= LONGEST_TIMEOUT_S) ||
           error_set(error, "--%s takes seconds, above 0 and up to %d, not '%s'", name,
                     LONGEST_TIMEOUT_S, text);
}

static bool read_size(const char *text, GError **error)
{
    struct shape shape;

    if (!text || (shape_parse(text, &shape, error) &&
                  (!shape.random || error_set(error, "~ is for profiles; leave it out"))))
        return true;
    g_prefix_error(error, "--size: ");
    return false;
}

static bool read_winsys(const char *text, const char **winsys, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    if (!text || g_ascii_strcasecmp(text, "auto") == 0)
        return true;
    for (const char *const *name = winsys_names(); *name; name++) {
        if (g_ascii_strcasecmp(text, *name) == 0) {
            *winsys = *name;
            return true;
        }
    }
    g_strv_builder_add(builder, "auto");
    g_strv_builder_addv(builder, (const char **)winsys_names());

    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *choices = g_strjoinv(", ", names);
    return error_set(error, "this build has no window system '%s'; choose from %s", text, choices);
}

/* CTest allots a device as "id:1,slots:1", or as "id:0_1,slots:1" for platform 0, device 1. */
static void take_allotted_device(struct options *options)
{
    const char *allotted = g_getenv("CTEST_RESOURCE_GROUP_0_GPUS");
    g_auto(GStrv) parts =
        g_regex_split_simple("^id:(?:(\\d+)_)?(\\d+),", allotted ? allotted : "", 0, 0);

    if (g_strv_length(parts) < 3 || options->device)
        return;
    options->device = g_strdup(parts[2]);
    if (*parts[1] && !options->platform)
        options->platform = g_strdup(parts[1]);
}

bool option_values_read(struct options *options, GError **error)
{
    struct launch *launch = &options->value.launch;
    guint64 seed = DEFAULT_SEED, repeat = 1, jobs = 0;

    take_allotted_device(options);
    *launch = (struct launch){
        .platform = options->platform,
        .device = options->device,
        .reference = options->reference || reference_in_environment(),
        .profile = options->profile    ? options->profile
                   : options->duration ? "stress"
                                       : "release",
        .replay = options->replay,
        .window = options->window,
        .size = options->size,
        .start_limit = DEFAULT_START_TIMEOUT_S,
    };
    options->value.shard = (struct shard){1, 1};
    if (!read_count("seed", options->seed, 0, G_MAXINT64, &seed, error) ||
        !read_count("repeat", options->repeat, 1, MOST_REPEATS, &repeat, error) ||
        !read_count("jobs", options->jobs, 1, MOST_JOBS, &jobs, error) ||
        !read_seconds("timeout", options->timeout, &options->value.timeout, error))
        return false;
    launch->seed = seed;
    launch->start_limit = MAX(launch->start_limit, options->value.timeout);
    options->value.repeat = (unsigned)repeat;
    options->value.jobs = (unsigned)jobs;
    return read_seconds("start-timeout", options->start_timeout, &launch->start_limit, error) &&
           read_duration(options->duration, &options->value.duration, error) &&
           read_size(options->size, error) &&
           read_winsys(options->winsys, &launch->winsys, error) &&
           (!options->shard || shard_parse(options->shard, &options->value.shard, error));
}
