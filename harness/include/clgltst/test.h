/* The module API. A module includes this file and nothing else of the harness. */
#ifndef CLGLTST_TEST_H
#define CLGLTST_TEST_H

#include <clgltst/check.h>
#include <clgltst/context.h>
#include <clgltst/evidence.h>
#include <clgltst/kernel.h>
#include <clgltst/measure.h>
#include <clgltst/module.h>
#include <clgltst/process.h>
#include <clgltst/surface.h>
#include <clgltst/texels.h>
#include <clgltst/thread.h>

/* One running case, and the contexts that the kit's calls work on. */
struct test {
    const char *name;
    const struct target *target; /* NULL if the descriptor spans none */
    const struct format *format; /* likewise */
    unsigned variant;
    uint64_t seed;

    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue; /* in order, unless from test_using_queue() */
    struct gl_context *gl;  /* current on the case's own thread */

    struct run *run; /* the harness's own */
};

/* Whatever a call that takes `t` makes belongs to the case, and is freed after close, newest first,
 * with the GL context of that `t` current. */

/* Zeroed memory. */
void *test_alloc(struct test *t, size_t bytes);
void test_defer(struct test *t, void (*release)(void *object), void *object);

/* Frees one of the case's objects now, or hands it over to the caller. */
void test_release(struct test *t, void *object);
void test_forget(struct test *t, void *object);

/* Unwinding settles the checks, finishes the queues and frees what was made since the mark. */
uint64_t test_mark(struct test *t);
void test_unwind(struct test *t, uint64_t mark);

/* Seeded by the run's seed and the case's name. */
uint64_t test_random(struct test *t);
size_t test_random_below(struct test *t, size_t bound);

/* A box of at least one texel within `size`. */
struct region test_random_region(struct test *t, struct extent size);

struct shape_list {
    struct extent *sizes;
    size_t count;
};

/* The profile's shapes under `key`, or --size, made to fit the target and the device's limits.
 * The case is skipped if --size is beyond them. */
struct shape_list test_shapes(struct test *t, const char *key, const struct target *target);

struct number_list {
    size_t *numbers;
    size_t count, largest;
};

/* A key of [shapes] that lists lengths, not sizes: neither --size nor a limit changes them. */
struct number_list test_numbers(struct test *t, const char *key);

/* A number from the profile's [counts]. */
size_t test_count(struct test *t, const char *key);

#endif
