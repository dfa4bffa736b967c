/* Starting a worker on Windows. The supervisor does it, and so does a worker, in place of fork().
 */
#ifndef CLGLTST_BASE_SYSTEM_WINDOWS_H
#define CLGLTST_BASE_SYSTEM_WINDOWS_H

#include <glib.h>
#include <stdbool.h>
#include <windows.h>

/* What a worker inherits, and nothing else. */
enum worker_end {
    END_COMMANDS,
    END_MESSAGES,
    END_OUTPUT,
    END_STEP,  /* shared memory, or NULL */
    END_APART, /* the same */
    END_COUNT
};

struct started {
    HANDLE process;
    HANDLE job; /* closing it ends the process and all that it started */
};

/* Starts this program again. */
bool windows_start(const wchar_t *command_line, char **environment, const HANDLE ends[END_COUNT],
                   struct started *started, GError **error);

/* NULL in a process that did not get one. */
HANDLE windows_inherited(enum worker_end end);

/* Zeroed memory for another process to map. */
HANDLE windows_share_memory(size_t size);
void *windows_map(HANDLE memory);

/* Sets the error from GetLastError(), and gives false. */
bool windows_error(GError **error, const char *doing);

#endif
