/* Steps in a process of their own, and the size of this one. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): MAP_ANONYMOUS */
#include "kit/parallel.h"
#include "kit/run.h"

#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

void test_limit_apart(double seconds)
{
    gint64 us = (gint64)(seconds * G_USEC_PER_SEC);

    setitimer(ITIMER_REAL,
              &(struct itimerval){.it_value = {us / G_USEC_PER_SEC, us % G_USEC_PER_SEC}}, NULL);
}

/* Nothing is released: the drivers' state may be past saving. */
static _Noreturn void be_child(struct test *t, struct apart_desc desc, void *notes, int channel)
{
    parallel_after_fork();
    test_limit_apart(desc.seconds);
    test_attempt(t, desc.step, notes);
    _exit(json_dumpfd(pack_findings(t->run), channel, JSON_COMPACT) != 0);
}

bool test_survives_apart(struct test *t, struct apart_desc desc)
{
    size_t size = MAX(desc.notes_size, 1);
    int channel[2] = {-1, -1}, status = 0;
    pid_t child = -1;

    require_no_driver(t);
    void *notes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    if (notes != MAP_FAILED && g_unix_open_pipe(channel, FD_CLOEXEC, NULL)) {
        if (desc.notes)
            memcpy(notes, desc.notes, desc.notes_size);
        child = fork();
    }
    if (child < 0)
        test_broken(t, "cannot start a process: %s", g_strerror(errno));
    if (child == 0)
        be_child(t, desc, notes, channel[1]);
    close(channel[1]);
    json_auto_t *findings = json_loadfd(channel[0], JSON_DISABLE_EOF_CHECK, NULL);

    close(channel[0]);
    waitpid(child, &status, 0);
    t->run->apart_timed_out = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
    if (desc.notes)
        memcpy(desc.notes, notes, desc.notes_size);
    munmap(notes, size);
    if (findings)
        adopt_findings(t->run, findings);
    return findings != NULL;
}

unsigned count_descriptors(void)
{
    g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
    unsigned count = 0;

    while (folder && g_dir_read_name(folder))
        count++;
    return count;
}

size_t test_resident_bytes(struct test *t)
{
    char *text;

    if (!g_file_get_contents("/proc/self/statm", &text, NULL, NULL))
        test_broken(t, "cannot read /proc/self/statm");
    size_t pages = g_ascii_strtoull(text + strcspn(text, " "), NULL, 10);

    g_free(text);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}
