/* What the runner needs of the system beyond GLib. */
#ifndef CLGLTST_RUNNER_OS_H
#define CLGLTST_RUNNER_OS_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* A worker's phase and rule. They lie in shared memory, which outlives the worker and costs the
 * supervisor nothing until it looks. */
struct step {
    char phase[32];
    char rule[96];
};

/* The supervisor's ends of a worker. */
struct process {
    GPid pid;
    int commands;
    int messages;
    int output; /* stdout and stderr */
    struct step *step;
};

/* The worker's ends. */
struct supervisor {
    FILE *commands;
    FILE *messages;
    struct step *step;
};

/* Starts this program again. The process and all it starts get no signals from the terminal, and
 * it dies with the caller. */
bool os_start_worker(char **arguments, char **environment, struct process *process, GError **error);
/* Kills the process and all that it started. */
void os_kill(const struct process *process);
void os_close_commands(struct process *process);
void os_release(struct process *process);
void os_send(const struct process *process, const char *line);
/* Appends one block. The count of bytes; 0 if there are none yet, and -1 at the end. */
int os_receive(int channel, GString *bytes);
unsigned os_watch(int channel, gboolean (*readable)(int, GIOCondition, void *), void *context);
/* "was killed by signal 11 (Segmentation fault)" or "exited with status 3". */
char *os_describe_exit(int wait_status);

/* False in a process that os_start_worker() did not start. */
bool os_join_supervisor(struct supervisor *supervisor);

/* Has the main loop call `handler` for Ctrl-C and the like, and turns signals that a closed pipe
 * or a file size limit raise into errors. Removing the sources of `context` undoes the former. */
void os_catch_interrupts(GSourceFunc handler, void *context);

/* Keeps other runs out of the folder until this process ends. False if one is in it. */
bool os_lock_folder(const char *folder);

/* Differs after a reboot; empty if the system cannot tell. */
char *os_boot_id(void);
bool os_stdout_is_terminal(void);

#endif
