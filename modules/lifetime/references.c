/* Reference counts, destructors, and what keeps a shared object alive. */
#include "cases.h"

#include "common/exchange.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define RETAINS 3

static cl_uint references_to(struct test *t, cl_mem mem)
{
    cl_uint count = 0;

    CHECK_CL(t, clGetMemObjectInfo(mem, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL));
    return count;
}

static void retain(struct test *t, cl_mem mem)
{
    CHECK_CL(t, clRetainMemObject(mem));
    own_mem(t, mem);
}

static void release(struct test *t, cl_mem mem)
{
    test_forget(t, mem);
    CHECK_CL(t, clReleaseMemObject(mem));
}

void references_run(struct test *t, void *state)
{
    struct object_set list = shared_surfaces(t, KINDS_ALL);
    cl_uint first = references_to(t, cl_plain_buffer(t, 64, NULL));

    (void)state;
    for (size_t i = 0; i < list.count; i++) {
        cl_mem mem = list.surfaces[i]->mem;

        test_step(t, "%s", list.surfaces[i]->target->name);
        EXPECT_EQUAL(t, references_to(t, mem), first, "a new object's reference count");
        for (cl_uint held = 1; held <= RETAINS; held++) {
            retain(t, mem);
            EXPECT_EQUAL(t, references_to(t, mem), first + held, "the count after a retain");
        }
        for (cl_uint held = RETAINS; held-- > 0;) {
            release(t, mem);
            EXPECT_EQUAL(t, references_to(t, mem), first + held, "the count after a release");
        }
        /* The reference that remains is not the one that creation gave. */
        retain(t, mem);
        release(t, mem);
        exchange_by_commands(t, list.surfaces[i]);
    }
}

/* Two callbacks for one object. Each notes how many calls the object had had before it. */
struct watch {
    cl_mem mem;
    const char *kind;
    atomic_int calls, older_at, newer_at;
    atomic_bool wrong_object;
};

static void note_call(struct watch *watch, cl_mem mem, atomic_int *at)
{
    if (mem != watch->mem)
        watch->wrong_object = true;
    *at = watch->calls;
    watch->calls++;
}

static void CL_CALLBACK older_destructor(cl_mem mem, void *data)
{
    note_call(data, mem, &((struct watch *)data)->older_at);
}

static void CL_CALLBACK newer_destructor(cl_mem mem, void *data)
{
    note_call(data, mem, &((struct watch *)data)->newer_at);
}

static void watch_until_last_release(struct test *t, struct surface *surface, struct watch *watch,
                                     bool use)
{
    watch->mem = surface->mem;
    watch->kind = surface->target->name;
    test_step(t, "%s", watch->kind);
    CHECK_CL(t, clSetMemObjectDestructorCallback(surface->mem, older_destructor, watch));
    CHECK_CL(t, clSetMemObjectDestructorCallback(surface->mem, newer_destructor, watch));
    retain(t, surface->mem);
    if (use)
        exchange_by_commands(t, surface);
    release(t, surface->mem);
    CHECK_CL(t, clFinish(t->queue));
    EXPECT(t, watch->calls == 0, "a destructor is called while a reference remains");
    unshare_surface(t, surface);
}

static void expect_destroyed(struct test *t, const struct watch *watch)
{
    test_step(t, "%s", watch->kind);
    /* Nothing says how soon. If they never come, the case's time limit ends the wait, and its
     * report has this output. */
    for (unsigned waits = 0; watch->calls < 2; waits++) {
        if (waits == 100)
            fprintf(stderr, "waiting for the destructors of a released %s\n", watch->kind);
        test_sleep(0.001);
    }
    EXPECT(t, watch->calls == 2, "two destructors are called %d times", watch->calls);
    EXPECT(t, !watch->wrong_object, "a destructor is given another object");
    EXPECT(t, watch->newer_at == 0 && watch->older_at == 1,
           "destructors are not called newest first");
}

/* In a context of its own, so that in the end nothing is left that could hold an object. */
void destructors_run(struct test *t, void *state)
{
    /* A driver may call back after a failed case has been freed, so that leaves this behind. */
    static struct watch *watches;
    uint64_t mark = test_mark(t);
    struct test *view = test_using_context(t, cl_context_new(t, t->gl));
    size_t count = 0, targets;

    (void)state;
    target_table(&targets);
    watches = calloc(2 * (targets + 1), sizeof *watches);
    if (!watches)
        test_broken(t, "out of host memory");
    for (int use = 0; use < 2; use++) {
        struct object_set list = shared_surfaces(view, KINDS_ALL);

        for (size_t i = 0; i < list.count; i++)
            watch_until_last_release(view, list.surfaces[i], &watches[count++], use);
    }
    test_unwind(t, mark);
    for (size_t i = 0; i < count; i++)
        expect_destroyed(t, &watches[i]);
    free(watches);
}

/* The commands hold the objects, whose last references go before anything has been flushed. */
void in_flight_run(struct test *t, void *state)
{
    struct object_set list = shared_surfaces(t, KINDS_ALL);

    (void)state;
    hand_to_cl(t, list.surfaces, list.count);
    for (size_t i = 0; i < list.count; i++) {
        if (!why_unwritable(t, list.surfaces[i]->target, list.surfaces[i]->format))
            kernel_write_new(t, list.surfaces[i]);
    }
    release_surfaces(t, list.surfaces, list.count);
    set_each(t, list, unshare_surface);
    CHECK_CL(t, clFinish(t->queue));
    set_each(t, list, gl_check);
}

static void exchange_through(struct test *t, struct surface *surface, cl_mem mem)
{
    surface->mem = mem;
    exchange_by_commands(t, surface);
}

/* `other` may work in another context. Releasing either object must leave its twin whole. */
static void use_twins(struct test *t, struct test *other, struct surface *surface, size_t survivor)
{
    struct test *views[] = {t, other};
    cl_mem twins[2] = {surface->mem};

    test_step(t, "%s, twice in %s", surface->target->name,
              other == t ? "one context" : "two contexts");
    /* The specification neither grants nor forbids a second object. */
    test_rule_disputed(t, "LIFE-01");
    check_cl(t, try_share_surface(other, surface, CL_MEM_READ_WRITE), sharing_call_name(surface));
    twins[1] = surface->mem;
    test_rule(t, "LIFE-01");
    for (size_t turn = 0; turn < 3; turn++)
        exchange_through(views[turn % 2], surface, twins[turn % 2]);
    release(t, twins[1 - survivor]);
    gl_upload_new(t, surface);
    exchange_through(views[survivor], surface, twins[survivor]);
}

void twins_run(struct test *t, void *state)
{
    struct test *views[] = {t, test_using_context(t, cl_context_new(t, t->gl))};

    (void)state;
    for (size_t round = 0; round < 4; round++) {
        struct object_set list = shared_surfaces(t, round < 2 ? KINDS_ALL : KINDS_BASIC);

        for (size_t i = 0; i < list.count; i++)
            use_twins(t, views[round / 2], list.surfaces[i], round % 2);
    }
}
