#include "fence_tests.h"

struct race race_new(struct test *t, enum object_kind kind, const char *rule)
{
    size_t side = side_within_limits(t, kind, test_count(t, "race_side"));
    struct race race = {.set = shared_set(t, kind, kind_count(t, kind), side),
                        .frame = canvas_new(t, side, side),
                        .rounds = test_count(t, "race_rounds"),
                        .rule = rule};

    test_step(t, "with neither API busy");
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

void race_note_producer(struct race *race, bool done)
{
    if (done && busy_lengthen(race->busy))
        race->rounds++;
}

const char *implicit_rule(struct test *t, const char *with_gl_event)
{
    return test_has_cl_extension(t, "cl_khr_gl_event") ? with_gl_event : "SYNC-03";
}
