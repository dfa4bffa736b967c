#include "fence_tests.h"

#include "common/image_tests.h"

static struct object_set shared_raster(struct test *t, size_t side)
{
    struct object_set set = set_new(t, 1);

    set.surfaces[0] =
        filled_surface(t, (struct extent){side, side, t->target->axes == 3 ? 2 : 1}, false);
    set_share(t, set, widest_access(t));
    return set;
}

struct race race_new(struct test *t, enum object_kind kind, const char *rule)
{
    size_t side = side_within_limits(t, kind, test_count(t, "race_side"));
    struct race race = {.set = t->target ? shared_raster(t, side)
                                         : shared_set(t, kind, kind_count(t, kind), side),
                        .frame = canvas_new(t, side, side),
                        .rounds = test_count(t, "race_rounds"),
                        .rule = rule};

    test_step(t, "with neither API busy");
    if (t->target)
        exchange_by_kernels(t, race.set.surfaces[0]);
    else
        set_pass_both_ways(t, race.set);
    return race;
}

bool race_next(struct test *t, struct race *race)
{
    settle_checks(t);
    CHECK_CL(t, clFinish(t->queue));
    test_rule(t, race->rule);
    test_step(t, "frame %zu", ++race->round);
    return race->round <= race->rounds;
}

void race_narrow_access(struct test *t, const struct race *race, cl_mem_flags access)
{
    if (race->round != 3)
        return;
    set_each(t, race->set, unshare_surface);
    set_share(t, race->set, access);
    /* Nothing says that what an object held survives sharing it as write-only. */
    set_each(t, race->set, gl_upload);
    glFinish();
}

struct test *on_unordered_queue(struct test *t)
{
    cl_command_queue_properties offered = 0;

    SETUP_CL(
        t, clGetDeviceInfo(t->device, CL_DEVICE_QUEUE_PROPERTIES, sizeof offered, &offered, NULL));
    return test_using_queue(
        t, cl_queue_new(t, t->context, offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
}

cl_event race_hand_over(struct test *t, const struct race *race, bool acquire)
{
    size_t turn = (race->round - 1) % 3;
    cl_event earlier = turn > 0 ? enqueue_marker(t, NO_WAIT) : NULL;

    if (turn == 2)
        CHECK_CL(t, clFlush(t->queue));
    return (acquire ? acquire_after : release_after)(turn == 2 ? race->unordered : t,
                                                     race->set.surfaces, race->set.count,
                                                     earlier ? AFTER(earlier) : NO_WAIT);
}

void race_note_producer(struct race *race, bool done)
{
    if (done && busy_lengthen(race->busy))
        race->rounds++;
}

const char *implicit_rule(struct test *t, const char *with_gl_event)
{
    return test_has_cl_extension(t, "cl_khr_gl_event") ? with_gl_event : "SYNC-03";
}
