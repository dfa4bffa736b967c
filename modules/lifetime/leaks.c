/* Steady growth of the worker's own memory, which other processes and load do not affect. Caches
 * and allocators grow in fits, so only the least growth of all batches counts. */
#include "cases.h"

#include "common/exchange.h"

#define BATCHES 5
#define WARM_UP_BATCHES 1

/* Of each object, and what a batch may grow by. */
#define SIDE ((size_t)256)
#define OBJECT_BYTES (SIDE * SIDE * 4)
#define TOLERATED_BYTES ((int64_t)256 * 1024)

typedef void batch(struct test *t, bool shared);

/* 0 as soon as one batch stays within the tolerance. */
static int64_t steady_growth(struct test *t, batch *run, bool shared)
{
    int64_t least = INT64_MAX;

    for (int i = -WARM_UP_BATCHES; i < BATCHES; i++) {
        int64_t before = (int64_t)test_resident_bytes(t);

        run(t, shared);
        int64_t growth = (int64_t)test_resident_bytes(t) - before;

        if (i >= 0 && growth <= TOLERATED_BYTES)
            return 0;
        if (i >= 0 && growth < least)
            least = growth;
    }
    return least;
}

static void expect_no_leak(struct test *t, batch *run, const char *what)
{
    int64_t growth = steady_growth(t, run, true);
    int64_t control = growth > 0 ? steady_growth(t, run, false) : 0;

    EXPECT(t, growth <= 2 * control,
           "each batch of shared %s takes %lld KB or more for good; one of plain %s takes %lld KB",
           what, (long long)growth / 1024, what, (long long)control / 1024);
}

/* GL does the same either way, so that its own growth is in the control too. */
static void cycle_object(struct test *t, const struct target *target, bool shared)
{
    bool is_buffer = target == plain_buffer_target();
    uint64_t mark = test_mark(t);
    struct surface *surface =
        patterned_surface(t, target, (struct extent){SIDE, SIDE, is_buffer ? 4 : 1});

    if (shared) {
        check_cl(t, try_share_surface(t, surface, CL_MEM_READ_WRITE), sharing_call_name(surface));
        hand_to_cl(t, &surface, 1);
    } else {
        surface->mem =
            is_buffer ? cl_plain_buffer(t, OBJECT_BYTES, NULL) : cl_plain_image(t, SIDE, SIDE);
    }
    CHECK_CL(t, write_whole(t, surface, surface->content.data));
    if (shared)
        hand_to_gl(t, &surface, 1);
    test_unwind(t, mark);
}

static void cycle_each_kind(struct test *t, bool shared)
{
    cycle_object(t, plain_buffer_target(), shared);
    if (test_has_images(t)) {
        cycle_object(t, target_named("2d"), shared);
        cycle_object(t, target_named("renderbuffer"), shared);
    }
}

static void object_batch(struct test *t, bool shared)
{
    for (size_t i = 0; i < test_count(t, "leak_cycles"); i++)
        cycle_each_kind(t, shared);
}

static void context_batch(struct test *t, bool shared)
{
    uint64_t mark = test_mark(t);

    cycle_each_kind(test_using_context(t, cl_context_new(t, shared ? t->gl : NULL)), shared);
    test_unwind(t, mark);
}

void leak_objects_run(struct test *t, void *state)
{
    (void)state;
    expect_no_leak(t, object_batch, "objects");
}

void leak_contexts_run(struct test *t, void *state)
{
    (void)state;
    expect_no_leak(t, context_batch, "contexts");
}
