/* Each round leaves nothing behind, so whatever keeps growing is the drivers'. */
#include "churn.h"

#include "common/events.h"

enum churn {
    CHURN_SHARES,
    CHURN_QUEUES,
    CHURN_FENCES
};

const char *const churn_variants[] = {"shares", "queues", "fences", NULL};

static struct surface *new_shared_object(struct test *t, size_t round)
{
    static const char *const targets[] = {NULL, "2d", "renderbuffer"};
    const char *target = test_has_images(t) ? targets[round % COUNT_OF(targets)] : NULL;
    size_t side = test_count(t, "sequence_side");
    struct extent size = {1 + test_random_below(t, side), 1 + test_random_below(t, side), 1};
    struct surface *surface =
        target ? gl_surface(t, (struct surface_desc){target_named(target), format_named("rgba8"),
                                                     .size = size})
               : gl_buffer(t, 4 * extent_volume(size));

    gl_upload_new(t, surface);
    share_surface(t, surface, CL_MEM_READ_WRITE);
    return surface;
}

static void acquire_after_fence(struct test *t, struct surface *surface)
{
    GLsync fence = gl_fence(t);

    glFlush();
    test_rule(t, "EVENT-01");
    cl_event event = event_from_fence(t, fence);

    acquire_after(t, &surface, 1, AFTER(event));
}

static void exchange(struct test *t, struct surface *surface)
{
    gl_upload_new(t, surface);
    if (t->variant == CHURN_FENCES)
        acquire_after_fence(t, surface);
    else
        hand_to_cl(t, &surface, 1);
    test_rule(t, "SYNC-01");
    kernel_check(t, surface);
    surface_new_pattern(t, surface);
    kernel_write(t, surface);
    test_rule(t, "SYNC-02");
    hand_to_gl(t, &surface, 1);
    gl_check(t, surface);
}

void churn_run(struct test *t, void *state)
{
    double end = test_seconds() + test_soak_seconds(t);
    struct surface *lasting = new_shared_object(t, 1);
    size_t round = 0;

    if (t->variant == CHURN_FENCES && !test_has_cl_extension(t, "cl_khr_gl_event"))
        test_skip(t, "the device does not list cl_khr_gl_event");
    do {
        uint64_t mark = test_mark(t);

        test_step(t, "round %zu", ++round);
        test_allow_time(t, 0);
        exchange(t->variant == CHURN_QUEUES ? test_using_queue(t, cl_queue_new(t, t->context, 0))
                                            : t,
                 t->variant == CHURN_SHARES ? new_shared_object(t, round) : lasting);
        test_unwind(t, mark);
        growth_sample(t, state);
    } while (test_seconds() < end);
    growth_report(t, state, round, "rounds");
}
