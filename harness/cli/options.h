/* The command line. A new option is a member here and a row in options.c. */
#ifndef CLGLTST_CLI_OPTIONS_H
#define CLGLTST_CLI_OPTIONS_H

#include "catalog/selection.h"
#include "catalog/shard.h"
#include "ocltst/ocltst.h"
#include "runner/launch.h"

enum command_bit {
    COMMAND_RUN = 1 << 0,
    COMMAND_LIST = 1 << 1,
    COMMAND_DEVICES = 1 << 2,
    COMMAND_MERGE = 1 << 3,
    COMMAND_REPORT = 1 << 4,
    COMMAND_COMPARE = 1 << 5,
};

/* What an option is for, beyond the command that it is given to. */
enum option_role {
    REPEATS_CASE = 1 << 0, /* belongs in the command that reproduces one case */
    REPEATS_RUN = 1 << 1   /* belongs in the one that reproduces the run; --resume keeps it */
};

/* As typed: NULL or false where an option was not given. */
struct options {
    GStrv operands; /* without the command; never NULL */
    struct selection selection;
    GStrv load;
    char *profile, *shard;
    char *size, *seed, *repeat, *jobs, *timeout, *start_timeout;
    char *duration, *replay;
    gboolean shuffle, fail_fast, verbose, window;
    gboolean reference;
    char *platform, *device, *winsys;
    GStrv baselines, skips, flakes;
    char *out, *resume;
    gboolean overwrite;
    gboolean requirements, groups;
    gboolean version;
    const struct ocltst *ocltst;

    /* Checked, and with their defaults. */
    struct {
        struct launch launch;
        struct shard shard;
        unsigned repeat, jobs;
        double timeout, duration;
    } value;
};

/* Reads `arguments`, which leave out the program. For --help, prints it and exits. */
bool options_parse(struct options *options, char **arguments, const char *summary, GError **error);
void options_clear(struct options *options);

/* Replaces each option with the one in `given`, where it has that one. */
void options_override(struct options *options, const struct options *given);

/* Refuses options that the command does not take. */
bool options_check(const struct options *options, const char *name, enum command_bit command,
                   GError **error);

/* The options of that role that were given, with absolute paths; for a run, its globs as well. */
GStrv options_arguments(const struct options *options, enum option_role role);

/* Those arguments after the program's name, quoted for a shell. */
char *options_command(const struct options *options, enum option_role role);

#endif
