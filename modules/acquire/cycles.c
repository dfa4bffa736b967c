/* The same objects, handed over again and again. */
#include "acquire_tests.h"

#define UNFINISHED_SIDE 12

void cycles_run(struct test *t, void *state)
{
    struct object_set set = shared_basic_set(t, SMALL_SIDE);

    (void)state;
    for (size_t cycle = 0; cycle < test_count(t, "cycles"); cycle++) {
        uint64_t mark = test_mark(t);

        test_step(t, "cycle %zu", cycle + 1);
        set_cycle(t, set);
        test_unwind(t, mark);
    }
}

enum {
    GL_WRITES = 1,
    CL_READS = 2,
    CL_WRITES = 4,
    GL_READS = 8,
    ALL_USES = 15
};

static void cycle_with(struct test *t, struct object_set set, unsigned uses)
{
    test_rule(t, "SYNC-01");
    if (uses & GL_WRITES)
        set_each(t, set, gl_upload_new);
    hand_to_cl(t, set.surfaces, set.count);
    if (uses & CL_READS)
        set_each(t, set, kernel_check);
    test_rule(t, "SYNC-02");
    if (uses & CL_WRITES)
        set_each(t, set, kernel_write_new);
    hand_to_gl(t, set.surfaces, set.count);
    if (uses & GL_READS)
        set_gl_check(t, set);
}

/* A driver that copies only what it thinks has changed must be right after any kind of cycle,
 * whichever API looks next. */
void idle_cycles_run(struct test *t, void *state)
{
    static const unsigned next_uses[] = {CL_READS, GL_READS, ALL_USES};
    struct object_set set = shared_basic_set(t, SMALL_SIDE);

    (void)state;
    for (unsigned uses = 0; uses <= ALL_USES; uses++) {
        test_step(t, "around a cycle with%s%s%s%s%s", uses ? "" : " no use",
                  uses & GL_WRITES ? " GL-write" : "", uses & CL_READS ? " CL-read" : "",
                  uses & CL_WRITES ? " CL-write" : "", uses & GL_READS ? " GL-read" : "");
        for (size_t i = 0; i < COUNT_OF(next_uses); i++) {
            cycle_with(t, set, uses);
            cycle_with(t, set, next_uses[i]);
        }
    }
}

/* GL never touches the objects in between, so nothing has to be waited for. Each cycle writes a
 * row of its own, which an acquire that overtakes the release before it would undo. */
void unfinished_cycles_run(struct test *t, void *state)
{
    struct object_set set = shared_basic_set(t, UNFINISHED_SIDE);

    (void)state;
    glFinish();
    set_each(t, set, surface_new_pattern);
    for (size_t row = 0; row < UNFINISHED_SIDE; row++) {
        acquire_surfaces(t, set.surfaces, set.count);
        for (size_t i = 0; i < set.count; i++) {
            struct surface *surface = set.surfaces[i];
            size_t length = extent_volume(surface->size) / UNFINISHED_SIDE;

            kernel_write_region(
                t, surface,
                (struct region){position_of(surface->size, row * length), {length, 1, 1}});
        }
        release_surfaces(t, set.surfaces, set.count);
    }
    CHECK_CL(t, clFinish(t->queue));
    set_gl_check(t, set);
}
