#include "cli/requests.h"

#include "base/errors.h"

#include <string.h>

#define LONGEST_DURATION_DAYS 30
#define REPLAY_CASE "sequence.replay"
#define WINDOW_CASE "perf.frames"

bool read_duration(const char *text, double *seconds, GError **error)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
    char *unit;

    if (!text)
        return true;
    double number = g_ascii_strtod(text, &unit);

    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        *seconds = number * units[i].seconds;
        if (g_ascii_strcasecmp(unit + strspn(unit, " "), units[i].name) == 0 && *seconds > 0 &&
            *seconds <= LONGEST_DURATION_DAYS * 86400)
            return true;
    }
    return error_set(error,
                     "--duration takes a time such as 90, 10m or 8h, up to %d days, not '%s'",
                     LONGEST_DURATION_DAYS, text);
}

GStrv implied_cases(const struct options *options)
{
    static char *replay[] = {REPLAY_CASE, NULL}, *window[] = {WINDOW_CASE, NULL};

    if (options->replay)
        return replay;
    return options->window && !options->selection.modules ? window : NULL;
}

static unsigned count_soaks(const GPtrArray *cases)
{
    unsigned count = 0;

    for (unsigned i = 0; i < cases->len; i++)
        count += ((const struct test_case *)cases->pdata[i])->desc->soak;
    return count;
}

static bool has_case(const GPtrArray *cases, const char *name)
{
    for (unsigned i = 0; i < cases->len; i++)
        if (strcmp(((const struct test_case *)cases->pdata[i])->name, name) == 0)
            return true;
    return false;
}

bool requests_check(const struct options *options, const GPtrArray *cases, GError **error)
{
    const char *winsys = options->value.launch.winsys;

    if (options->duration && count_soaks(cases) == 0)
        return error_set(error, "--duration is for the cases of the stress profile, and none of "
                                "them is selected");
    if (options->replay && !has_case(cases, REPLAY_CASE))
        return error_set(error, "--replay runs " REPLAY_CASE " alone; leave out the other cases");
    /* Each run of the case reads it anew, which a pipe would not allow. */
    if (options->replay && !g_file_test(options->replay, G_FILE_TEST_IS_REGULAR))
        return error_set(error, "--replay: %s is not a file", options->replay);
    if (options->window && !has_case(cases, WINDOW_CASE))
        return error_set(error, "--window shows " WINDOW_CASE ", which is not selected");
    if (options->window && winsys && strcmp(winsys, "glx") != 0 && strcmp(winsys, "wgl") != 0)
        return error_set(error, "--winsys %s has no window; leave out --window", winsys);
    return true;
}

double soak_seconds_each(const struct options *options, const GPtrArray *cases)
{
    return options->value.duration / MAX(count_soaks(cases), 1) / options->value.repeat;
}
