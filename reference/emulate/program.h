/* Programs built from source, which get the prelude. */
#ifndef REFERENCE_EMULATE_PROGRAM_H
#define REFERENCE_EMULATE_PROGRAM_H

#include "driver.h"
#include "registry.h"

struct program {
    cl_context context;
    /* As the caller gave them. */
    GString *source;
    char *options;
    /* From macros to the cl_program that was built with them. */
    GHashTable *variants;
    GMutex lock;
};

extern struct registry programs;

bool program_mentions(const struct program *program, const char *text);

/* Whether it takes a sampler as a parameter, or has one of its own with CLK_ADDRESS_CLAMP. */
bool program_may_read_borders(const struct program *program);

/* The same source and options, built once for each text of extra -D options. NULL on failure. */
cl_program program_variant(struct program *program, const char *macros);

#endif
