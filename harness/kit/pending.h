/* Reads that have been started and not yet compared. Each thread has its own, in order. */
#ifndef CLGLTST_KIT_PENDING_H
#define CLGLTST_KIT_PENDING_H

#include "kit/band.h"
#include "kit/compare.h"
#include "kit/pool.h"

struct pending_read {
    struct test t;
    struct subject subject;
    struct comparison *comparison;
    size_t first, count; /* texels */
    struct block *block;
    cl_event event;

    /* Waits for the data and hands it to compare_span(). */
    void (*deliver)(struct pending_read *read);
};

struct comparison *begin_comparison(struct test *t, const struct surface *surface,
                                    enum reading reading, const char *reader);

/* The comparison is concluded with the read that reaches its last texel. */
void add_pending_read(struct test *t, struct pending_read read);

/* Before a surface's model changes. */
void settle_checks_of(struct test *t, const struct surface *surface);

#endif
