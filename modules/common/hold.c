#include "common/hold.h"

#include <math.h>

#define LONGEST_WINDOW_SECONDS 0.1

/* In case the driver blocks in a call that only looks. */
#define LONGEST_LOOK_SECONDS 0.2

static void keep_hold(struct test *t, void *argument)
{
    struct hold *hold = argument;
    bool enqueued = gate_wait_for(t, hold->gate, 1, 2 * hold->window);

    SETUP_CL(t, clSetUserEventStatus(hold->decoy, CL_COMPLETE));
    gate_wait_for(t, hold->gate, 2, enqueued ? LONGEST_LOOK_SECONDS : hold->window);
    atomic_store(&hold->lifted, true);
    SETUP_CL(t, clSetUserEventStatus(hold->event, CL_COMPLETE));
}

struct hold *hold_new(struct test *t, double usual_seconds)
{
    struct hold *hold = test_alloc(t, sizeof *hold);

    hold->event = cl_user_event(t);
    hold->decoy = cl_user_event(t);
    hold->window =
        (double)test_count(t, "hold_ms") / 1000 + fmin(2 * usual_seconds, LONGEST_WINDOW_SECONDS);
    hold->gate = gate_new(t);
    hold->thread = test_thread_start(t, keep_hold, hold);
    return hold;
}

void hold_linger(struct hold *hold)
{
    gate_advance(hold->gate);
    if (!atomic_load(&hold->lifted))
        test_sleep(hold->window);
}

/* `happened` was found out before this looks at the flag, which is set before the event is. */
void expect_held(struct test *t, const struct hold *hold, bool happened, const char *what)
{
    EXPECT(t, !happened || atomic_load(&hold->lifted), "%s while a user event still holds it up",
           what);
}

void hold_lift(struct test *t, struct hold *hold)
{
    gate_advance(hold->gate);
    test_thread_join(t, hold->thread);
}
