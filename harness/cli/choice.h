/* The cases that a command line stands for. */
#ifndef CLGLTST_CLI_CHOICE_H
#define CLGLTST_CLI_CHOICE_H

#include "cli/options.h"

struct choice {
    struct catalog *catalog;
    struct profile *profile;
    GPtrArray *selected; /* struct test_case, of all shards */
    GPtrArray *cases;    /* of this shard */
};

/* `choice` starts zeroed, and needs clearing even after a failure. */
bool choice_make(struct choice *choice, const struct options *options, GError **error);
void choice_clear(struct choice *choice);

#endif
