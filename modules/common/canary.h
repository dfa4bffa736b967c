/* Outputs for queries, with canaries on both sides. */
#ifndef CLGLTST_COMMON_CANARY_H
#define CLGLTST_COMMON_CANARY_H

#include <clgltst/test.h>

/* Poisoned memory, with CANARY_BYTES more before it and after it. */
#define CANARY_BYTES ((size_t)32)
void *guarded_output(struct test *t, size_t bytes);

/* The driver has written nothing before the output, nor right after its first `bytes`. */
void expect_canaries(struct test *t, const void *output, size_t bytes, const char *what);

#endif
