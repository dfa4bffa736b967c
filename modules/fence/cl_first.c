/* OpenCL is still busy with the objects when it releases them. */
#include "fence_tests.h"

#include "common/exchange.h"

static void by_finish(struct test *t, const struct race *race)
{
    hand_to_gl(t, race->set.surfaces, race->set.count);
}

static void by_release_alone(struct test *t, const struct race *race)
{
    release_surfaces(t, race->set.surfaces, race->set.count);
}

static void by_wait(struct test *t, const struct race *race)
{
    cl_event released = release_after(t, race->set.surfaces, race->set.count, NO_WAIT);

    CHECK_CL(t, clWaitForEvents(1, &released));
}

static void by_poll(struct test *t, const struct race *race)
{
    cl_event released = release_after(t, race->set.surfaces, race->set.count, NO_WAIT);

    CHECK_CL(t, clFlush(t->queue));
    poll_until_complete(t, released);
}

static void by_callback(struct test *t, const struct race *race)
{
    struct notice *notice =
        notice_on(t, release_after(t, race->set.surfaces, race->set.count, NO_WAIT));

    CHECK_CL(t, clFlush(t->queue));
    notice_await(t, notice);
}

static void release_and_wait(struct test *t, void *race)
{
    /* The specification does not say that a thread without a GL context may do this. */
    test_rule_disputed(t, "SYNC-02");
    by_wait(t, race);
}

/* There, the release has no GL context to hold back: only the wait protects the data. */
static void by_wait_on_another_thread(struct test *t, const struct race *race)
{
    test_thread_join(t, test_thread_start(t, release_and_wait, (void *)race));
}

static void by_release_with_event(struct test *t, const struct race *race)
{
    cl_event released = race_hand_over(t, race, false);

    gl_check(t, race->set.surfaces[0]);
    settle_checks(t);
    EXPECT(t, event_status(t, released) == CL_COMPLETE,
           "GL has read a released object, and the release's event is not complete");
}

static struct race cl_race(struct test *t, enum object_kind kind, const char *rule)
{
    test_rule(t, "SYNC-02");
    struct race race = race_new(t, kind, rule);

    race.busy = busy_cl(t);
    return race;
}

/* The queue is in order, so the action's commands follow the busy kernel. */
static void work_late(struct test *t, struct race *race,
                      void (*action)(struct test *t, struct surface *surface))
{
    hand_to_cl(t, race->set.surfaces, race->set.count);
    busy_start(t, race->busy);
    cl_event midway = enqueue_marker(t, NO_WAIT);

    set_each(t, race->set, action);
    if (race->round % 2 == 0)
        CHECK_CL(t, clFlush(t->queue));
    race_note_producer(race, event_status(t, midway) == CL_COMPLETE);
}

static void fill(struct test *t, struct surface *surface)
{
    fill_whole(t, surface, NO_WAIT);
}

void run_cl_first(struct test *t, enum object_kind kind, hand_back *sync, const char *rule)
{
    struct race race = cl_race(t, kind, rule);
    /* A GPU reads back and samples with different engines, and each has to wait. */
    bool sampled = kind == KIND_TEXTURE || kind == KIND_RENDERBUFFER;
    /* A driver may think that only kernels make an object busy, so one more round has none. */
    size_t fill_round =
        sync == by_release_alone && kind != KIND_MIXED && !t->target ? ++race.rounds : 0;

    if (sampled)
        set_each(t, race.set, gl_check_sampled);
    if (sync == by_release_with_event)
        race.unordered = on_unordered_queue(t);
    while (race_next(t, &race)) {
        if (sync == by_release_alone)
            race_narrow_access(t, &race, CL_MEM_WRITE_ONLY);
        set_each(t, race.set, surface_new_pattern);
        work_late(t, &race, race.round == fill_round ? fill : kernel_write);
        sync(t, &race);
        /* Each round begins with another object, since the first read may wait for all. */
        for (size_t i = 0; i < race.set.count; i++) {
            struct surface *surface = race.set.surfaces[(i + race.round * 4) % race.set.count];

            (sampled && race.round % 2 == 0 ? gl_check_sampled : gl_check)(t, surface);
        }
    }
}

CL_FIRST(cl_finish_run, t->variant, by_finish, "SYNC-02")
CL_FIRST(cl_wait_run, t->variant, by_wait, "SYNC-02")
CL_FIRST(cl_poll_run, KIND_MIXED, by_poll, "SYNC-02")
CL_FIRST(cl_callback_run, KIND_MIXED, by_callback, "SYNC-02")
CL_FIRST(cl_thread_run, t->variant, by_wait_on_another_thread, "SYNC-02")
CL_FIRST(cl_implicit_run, t->variant, by_release_alone, implicit_rule(t, "SYNC-05"))
CL_FIRST(cl_release_event_run, KIND_MIXED, by_release_with_event, "SYNC-05")

/* What GL stores after the release must not reach an earlier kernel, nor be undone by it. */
void cl_reading_run(struct test *t, void *state)
{
    struct race race = cl_race(t, t->variant, implicit_rule(t, "SYNC-05"));
    struct surface *surface = race.set.surfaces[0];

    (void)state;
    while (race_next(t, &race)) {
        race_narrow_access(t, &race, CL_MEM_READ_ONLY);
        /* The kernel's check still needs the old model. */
        struct surface next = *surface;

        next.content = texels_new(t, surface->format, surface->size);
        surface_new_pattern(t, &next);
        work_late(t, &race, kernel_check);
        release_surfaces(t, &surface, 1);
        gl_upload(t, &next);
        glFlush();
        settle_checks(t);
        CHECK_CL(t, clFinish(t->queue));
        *surface = next;
        gl_check(t, surface);
    }
}
