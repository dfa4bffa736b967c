/* -o: standard output goes through a pipe to a thread, which writes it twice. */
#include "ocltst/ocltst.h"

#include "base/errors.h"
#include "base/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

static struct {
    GThread *thread;
    const char *path;
    FILE *file, *console;
    int source;
    int failure;
} copy;

static void *copy_output(void *unused G_GNUC_UNUSED)
{
    char block[4096];

    for (ssize_t length; (length = read(copy.source, block, sizeof block)) != 0;) {
        if (length < 0)
            continue; /* a signal */
        fwrite(block, 1, (size_t)length, copy.console);
        fflush(copy.console);
        fwrite(block, 1, (size_t)length, copy.file);
        if (fflush(copy.file) != 0)
            copy.failure = errno;
    }
    return NULL;
}

bool ocltst_log_begin(const struct ocltst *ocltst, GError **error)
{
    int ends[2];

    if (!ocltst->log_file)
        return true;
    copy.path = ocltst->log_file;
    copy.file = g_fopen(copy.path, "w");
    if (copy.file)
        copy.console = fdopen(dup(STDOUT_FILENO), "w");
    if (!copy.console)
        return error_set(error, "cannot write %s: %s", copy.path, g_strerror(errno));
    if (system_pipe(ends) != 0)
        return error_set(error, "cannot make a pipe: %s", g_strerror(errno));
    dup2(ends[1], STDOUT_FILENO);
    close(ends[1]);
    copy.source = ends[0];
    copy.thread = g_thread_new("log", copy_output, NULL);
    return true;
}

bool ocltst_log_end(GError **error)
{
    if (!copy.thread)
        return true;
    fflush(stdout);
    dup2(fileno(copy.console), STDOUT_FILENO);
    g_thread_join(copy.thread);
    fclose(copy.file);
    return !copy.failure ||
           error_set(error, "cannot write %s: %s", copy.path, g_strerror(copy.failure));
}
