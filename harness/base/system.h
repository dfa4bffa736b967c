/* What both the supervisor and the kit need of the system beyond GLib. */
#ifndef CLGLTST_BASE_SYSTEM_H
#define CLGLTST_BASE_SYSTEM_H

/* The library or program that holds this code. The caller frees it. */
char *system_own_file(void);

/* A function that only some OpenCL loaders export, or NULL. */
void *system_loader_export(const char *name);

/* One word of a command for the system's shell. The caller frees it. */
char *system_quote(const char *word);

/* As pipe(). */
int system_pipe(int ends[2]);

/* Those that this process may run on. */
unsigned system_usable_cores(void);

#endif
