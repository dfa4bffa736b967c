/* The worker's process: steps that may lawfully end it, other displays, and its memory. */
#ifndef CLGLTST_PROCESS_H
#define CLGLTST_PROCESS_H

#include <clgltst/api.h>

struct test;

struct apart_desc {
    void (*step)(struct test *t, void *notes);
    void *notes; /* what the step writes here comes back, even from a crash */
    size_t notes_size;
    unsigned seconds; /* 0 leaves a hang to the case's time limit */
};

/* For ISOLATE_BARE, before any driver is started. Runs the step in a process of its own, as
 * test_attempt() would. False if that process died or ran out of time: nothing is recorded then.
 * The notes are all that the step may take from the case, and hold no pointers. */
bool test_survives_apart(struct test *t, struct apart_desc desc);

/* Whether the last such step ran out of time. */
bool test_apart_timed_out(struct test *t);

/* Within such a step: it has this long from now. */
void test_limit_apart(double seconds);

/* For ISOLATE_BARE: the GL devices that any window system reaches, and test_start_gl() on one of
 * them. Each gives the reason if there is none, or NULL. */
const char *test_count_displays(struct test *t, const char *winsys, unsigned *count);
const char *test_start_gl_on(struct test *t, const char *winsys, unsigned display);

/* After calls whose effect is undefined: the worker ends with this case, without shutting the
 * drivers down, since nothing that they do from here on can be held against them. */
void test_leave_drivers_running(struct test *t);

/* The host memory that the process occupies. */
size_t test_resident_bytes(struct test *t);

#endif
