/* A user event that holds commands up while a test looks at them. A driver may block in the call
 * that enqueues such a command, so another thread completes the event. How long it waits decides
 * only whether a fault is seen, never whether a sound driver passes. */
#ifndef CLGLTST_COMMON_HOLD_H
#define CLGLTST_COMMON_HOLD_H

#include <clgltst/test.h>

#include <stdatomic.h>

struct hold {
    cl_event event;
    cl_event decoy; /* completes before `event`, as soon as the commands are enqueued */

    double window;
    struct gate *gate; /* 1: the commands are enqueued; 2: they have been looked at */
    struct test_thread *thread;
    atomic_bool lifted;
};

/* `usual_seconds` is how long the commands take when nothing holds them. */
struct hold *hold_new(struct test *t, double usual_seconds);

/* Once they are enqueued and flushed: gives the commands time to run, if they wrongly can. */
void hold_linger(struct hold *hold);

/* Fails if something has `happened` while the event was certainly incomplete. */
void expect_held(struct test *t, const struct hold *hold, bool happened, const char *what);

/* Completes the event. */
void hold_lift(struct test *t, struct hold *hold);

#endif
