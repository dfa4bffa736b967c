/* Calls for which the specification gives no result. A driver may even crash on them, so they are
 * made in a process of their own, and whatever happens gives Warn at most. */
#include "acquire_tests.h"
#include "common/exchange.h"

#define HANG_SECONDS 20

struct progress {
    size_t next;
    bool started;
};

static cl_int acquire(struct test *t, cl_uint count, const cl_mem *mems)
{
    return clEnqueueAcquireGLObjects(t->queue, count, mems, 0, NULL, NULL);
}

static cl_int release(struct test *t, cl_uint count, const cl_mem *mems)
{
    return clEnqueueReleaseGLObjects(t->queue, count, mems, 0, NULL, NULL);
}

static void list_twice(struct test *t, cl_mem mem)
{
    const cl_mem twice[] = {mem, mem};

    check_cl(t, acquire(t, 2, twice), "clEnqueueAcquireGLObjects");
    check_cl(t, release(t, 2, twice), "clEnqueueReleaseGLObjects");
}

/* To refuse the second call is as good an answer as to accept it. */
static void acquire_twice(struct test *t, cl_mem mem)
{
    check_cl(t, acquire(t, 1, &mem), "clEnqueueAcquireGLObjects");
    bool nested = acquire(t, 1, &mem) == CL_SUCCESS;

    check_cl(t, release(t, 1, &mem), "clEnqueueReleaseGLObjects");
    if (nested)
        release(t, 1, &mem);
}

static void release_unacquired(struct test *t, cl_mem mem)
{
    release(t, 1, &mem);
}

static void acquire_in_other_context(struct test *t, cl_mem mem)
{
    struct test *other = test_using_context(t, cl_context_new(t, t->gl));

    if (acquire(other, 1, &mem) != CL_SUCCESS)
        return;
    release(other, 1, &mem);
    clFinish(other->queue);
    test_warn(t, "a queue accepts an object of another OpenCL context");
}

static const struct oddity {
    const char *name;
    void (*call)(struct test *t, cl_mem mem);
    unsigned kinds;
} oddities[] = {
    {"an object twice in one list", list_twice, KINDS_BASIC},
    {"an acquire of what is acquired", acquire_twice, KINDS_BASIC},
    {"a release of what is not acquired", release_unacquired, KINDS_BASIC},
    {"an object of another OpenCL context", acquire_in_other_context, KIND_PLAIN_BUFFER},
};

static void try_oddity(struct test *t, void *argument)
{
    const struct oddity *oddity = argument;
    struct object_set list = shared_surfaces(t, oddity->kinds);

    test_step(t, "%s", oddity->name);
    for (size_t i = 0; i < list.count; i++) {
        oddity->call(t, list.surfaces[i]->mem);
        CHECK_CL(t, clFinish(t->queue));
        gl_upload_new(t, list.surfaces[i]);
        exchange_by_commands(t, list.surfaces[i]);
    }
}

static void try_oddities(struct test *t, void *notes)
{
    struct progress *progress = notes;

    test_start_cl(t);
    test_start_gl(t);
    test_start_sharing(t);
    progress->started = true;
    for (; progress->next < COUNT_OF(oddities); progress->next++)
        test_attempt(t, try_oddity, (void *)&oddities[progress->next]);
}

void unstated_run(struct test *t, void *state)
{
    struct progress progress = {0};

    (void)state;
    while (progress.next < COUNT_OF(oddities) &&
           !test_survives_apart(
               t, (struct apart_desc){try_oddities, &progress, sizeof progress, HANG_SECONDS})) {
        if (!progress.started || progress.next == COUNT_OF(oddities)) {
            test_warn(t, "the process that makes these calls did not start or end in time");
            return;
        }
        test_warn(t, "%s ends the process or hangs", oddities[progress.next++].name);
        progress.started = false;
    }
}
