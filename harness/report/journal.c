#include "report/journal.h"

#include "base/errors.h"
#include "report/outputs.h"
#include "report/results_json.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

enum {
    SYNC_INTERVAL_US = 20000
};

struct journal {
    char *path;
    FILE *file;
    GString *line;
    bool wait_for_disk;
    int unsynced;   /* atomic */
    int sync_errno; /* atomic */
    GThread *syncer;
    GAsyncQueue *closing;
};

static void sync_now(struct journal *journal)
{
    if (g_fsync(fileno(journal->file)) != 0 && errno != EINVAL)
        g_atomic_int_set(&journal->sync_errno, errno);
}

/* A sync takes milliseconds, so it is kept out of the cases' way. */
static void *keep_syncing(void *context)
{
    struct journal *journal = context;

    while (!g_async_queue_timeout_pop(journal->closing, SYNC_INTERVAL_US)) {
        if (g_atomic_int_compare_and_exchange(&journal->unsynced, true, false))
            sync_now(journal);
    }
    return NULL;
}

struct journal *journal_begin(const char *folder, const struct results *results, bool wait_for_disk,
                              GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_FILE, NULL);

    if (!output_write(&output_table[0], folder, results, error))
        return NULL;

    FILE *file = g_fopen(path, "wb");
    if (!file) {
        error_set(error, "cannot write %s: %s", path, g_strerror(errno));
        return NULL;
    }

    struct journal *journal = g_new(struct journal, 1);
    *journal = (struct journal){
        .path = g_steal_pointer(&path),
        .file = file,
        .line = g_string_new(NULL),
        .wait_for_disk = wait_for_disk,
        .closing = g_async_queue_new(),
    };
    journal->syncer = g_thread_new("journal", keep_syncing, journal);
    return journal;
}

void journal_close(struct journal *journal)
{
    if (!journal)
        return;
    g_async_queue_push(journal->closing, journal);
    g_thread_join(journal->syncer);
    g_async_queue_unref(journal->closing);
    fclose(journal->file);
    g_string_free(journal->line, true);
    g_free(journal->path);
    g_free(journal);
}

static bool end_line(struct journal *journal, bool wait_for_disk, GError **error)
{
    g_string_append(journal->line, "}\n");

    int failure = fputs(journal->line->str, journal->file) < 0 || fflush(journal->file) ? errno : 0;

    if (wait_for_disk)
        sync_now(journal);
    else
        g_atomic_int_set(&journal->unsynced, true);
    if (!failure)
        failure = g_atomic_int_get(&journal->sync_errno);
    return !failure || error_set(error, "cannot write %s: %s", journal->path, g_strerror(failure));
}

bool journal_case_started(struct journal *journal, const struct result *result, GError **error)
{
    if (!journal)
        return true;
    g_string_printf(journal->line, "{\"started\":\"%s\"", result->name);
    return end_line(journal, journal->wait_for_disk, error);
}

bool journal_case(struct journal *journal, const struct result *result, GError **error)
{
    if (!journal)
        return true;
    result_append_json(g_string_assign(journal->line, "{\"case\":"), result);
    return end_line(journal, false, error);
}

bool journal_run(struct journal *journal, const struct results *results, GError **error)
{
    if (!journal)
        return true;
    json_append(g_string_assign(journal->line, "{\"run\":"), results->run);
    return end_line(journal, false, error);
}

static void replay_event(struct results *results, const json_t *event)
{
    const char *started = json_text_at(event, "started");
    struct result *running = started ? results_find(results, started) : NULL;

    if (running)
        result_mark_interrupted(running);
    else if (json_object_get(event, "case"))
        results_read_case(results, json_object_get(event, "case"), NULL);
    else
        json_object_update(results->run, json_object_get(event, "run"));
}

bool journal_replay(const char *folder, struct results *results, GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_FILE, NULL);
    g_autofree char *text = NULL;
    size_t length;

    if (results_are_complete(results) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    if (!g_file_get_contents(path, &text, &length, error))
        return false;
    for (char *line = text, *end; (end = memchr(line, '\n', length - (size_t)(line - text)));
         line = end + 1) {
        json_auto_t *event = json_loadb(line, (size_t)(end - line), 0, NULL);

        replay_event(results, event);
    }
    return true;
}
