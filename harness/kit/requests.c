/* Time limits, --duration and --replay, as a case sees them. */
#include "base/errors.h"
#include "base/text_file.h"
#include "kit/run.h"

double test_time_limit(struct test *t)
{
    return t->run->spec->time_limit;
}

void test_allow_time(struct test *t, double seconds)
{
    t->run->session->options->on_progress(test_time_limit(t) + seconds);
}

double test_soak_seconds(struct test *t)
{
    double asked = t->run->session->options->soak_seconds;

    return asked > 0 ? asked : (double)test_count(t, "soak_seconds");
}

struct replay {
    const char *(*reader)(char *line, void *context);
    void *context;
};

static bool read_replay_line(char *line, G_GNUC_UNUSED unsigned number, void *context,
                             GError **error)
{
    const struct replay *replay = context;
    g_autofree char *lower = g_ascii_strdown(line, -1);
    const char *complaint = replay->reader(lower, replay->context);

    return !complaint || error_set(error, "%s: %.200s", complaint, line);
}

void test_read_replay(struct test *t, const char *(*reader)(char *line, void *context),
                      void *context)
{
    const char *path = t->run->session->options->replay;
    GError *error = NULL;

    if (!path)
        test_broken(t, "name a file of steps with --replay");
    if (text_file_read(path, read_replay_line, &(struct replay){reader, context}, &error))
        return;
    const char *message = own_text(t, g_strdup(error->message));

    g_error_free(error);
    test_broken(t, "%s", message);
}
