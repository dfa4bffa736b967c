/* -o: standard output goes through a pipe to a thread, which writes it twice. */
#include "ocltst/ocltst.h"

#include "base/errors.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gstdio.h>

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
    copy.file = g_fopen(copy.path, "we");
    if (copy.file)
        copy.console = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    if (!copy.console)
        return error_set(error, "cannot write %s: %s", copy.path, g_strerror(errno));
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return false;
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
