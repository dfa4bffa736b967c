/* Passes over large images on the host. One core cannot use all of the memory's speed, and threads,
 * unlike further workers, need no contexts. */
#ifndef CLGLTST_KIT_PARALLEL_H
#define CLGLTST_KIT_PARALLEL_H

#include <stddef.h>

/* It may run on any thread, so it makes no check and calls no driver. */
typedef void span_work(void *context, size_t first, size_t count);

/* Has `work` cover 0 to `count` once, in spans, and waits. Small passes are one span, done here. */
void in_parallel(size_t count, size_t bytes_each, span_work *work, void *context);

/* For a forked child, which has none of its parent's threads: every pass is then one span. */
void parallel_after_fork(void);

void copy_in_parallel(void *to, const void *from, size_t bytes);
void set_in_parallel(void *to, int byte, size_t bytes);

#endif
