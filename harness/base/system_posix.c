#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): dladdr, sched_getaffinity */
#include "base/system.h"

#include <dlfcn.h>
#include <glib.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

char *system_own_file(void)
{
    static const char anchor;
    Dl_info info;
    char *path = dladdr(&anchor, &info) ? realpath(info.dli_fname, NULL) : NULL;

    return path ? path : g_get_current_dir();
}

void *system_loader_export(const char *name)
{
    return dlsym(RTLD_DEFAULT, name);
}

char *system_quote(const char *word)
{
    return g_shell_quote(word);
}

int system_pipe(int ends[2])
{
    return pipe(ends);
}

unsigned system_usable_cores(void)
{
    cpu_set_t cores;

    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores)
                                                           : g_get_num_processors();
}
