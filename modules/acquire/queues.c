/* Objects belong to the context, not to the queue that acquired them. */
#include "acquire_tests.h"

#define RELAY_QUEUES 3
#define MANY_QUEUES 20

const char *const queue_names[] = {"in_order", "profiling", "out_of_order", NULL};
static const cl_command_queue_properties queue_properties[] = {
    0, CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};

static struct test *on_new_queue(struct test *t, cl_command_queue_properties properties)
{
    return test_using_queue(t, cl_queue_new(t, t->context, properties));
}

/* Nothing but events orders the three steps. */
static void relay(struct object_set set, struct test *acquirer, struct test *user,
                  struct test *releaser)
{
    set_each(acquirer, set, gl_upload_new);
    glFinish();
    cl_event acquired = acquire_after(acquirer, set.surfaces, set.count, NO_WAIT);

    CHECK_CL(acquirer, clFlush(acquirer->queue));
    CHECK_CL(user, clEnqueueBarrierWithWaitList(user->queue, 1, &acquired, NULL));
    set_check_and_rewrite(user, set);
    cl_event used = enqueue_marker(user, NO_WAIT);

    CHECK_CL(user, clFlush(user->queue));
    cl_event released = release_after(releaser, set.surfaces, set.count, AFTER(used));

    CHECK_CL(releaser, clWaitForEvents(1, &released));
    set_gl_check(releaser, set);
}

/* A fault on the case's own queue is not about queues. */
static struct object_set proven_set(struct test *t, const char *rule)
{
    struct object_set set = shared_basic_set(t, SMALL_SIDE);

    test_rule(t, "SYNC-01");
    set_pass_both_ways(t, set);
    test_rule(t, rule);
    return set;
}

void queue_run(struct test *t, void *state)
{
    struct test *older = on_new_queue(t, queue_properties[t->variant]);
    struct object_set set = proven_set(t, "ACQ-13");
    struct test *queues[] = {older, on_new_queue(t, queue_properties[t->variant])};

    (void)state;
    for (size_t round = 0; round < 2 * test_count(t, "rounds"); round++) {
        struct test *queue = queues[round % 2];

        test_step(t, "on a queue made %s the objects", round % 2 ? "after" : "before");
        relay(set, queue, queue, queue);
    }
}

void across_run(struct test *t, void *state)
{
    struct object_set set = proven_set(t, "ACQ-14");
    struct test *queues[RELAY_QUEUES] = {t};

    (void)state;
    for (size_t i = 1; i < RELAY_QUEUES; i++)
        queues[i] = on_new_queue(t, queue_properties[t->variant]);
    for (size_t way = 0; way < (size_t)RELAY_QUEUES * RELAY_QUEUES * RELAY_QUEUES; way++) {
        size_t a = way / RELAY_QUEUES / RELAY_QUEUES, b = way / RELAY_QUEUES % RELAY_QUEUES;
        size_t c = way % RELAY_QUEUES;

        test_step(t, "acquired on queue %zu, used on %zu, released on %zu", a + 1, b + 1, c + 1);
        test_rule(t, a == b && b == c ? "ACQ-13" : "ACQ-14");
        relay(set, queues[a], queues[b], queues[c]);
    }
}

/* Every queue holds an object at the same time; then one object visits them all. */
void many_queues_run(struct test *t, void *state)
{
    struct object_set set = shared_set(t, KIND_MIXED, MANY_QUEUES, SMALL_SIDE);
    struct test *queues[MANY_QUEUES];

    (void)state;
    for (size_t i = 0; i < MANY_QUEUES; i++) {
        queues[i] = on_new_queue(t, 0);
        hand_to_cl(queues[i], &set.surfaces[i], 1);
    }
    for (size_t i = 0; i < MANY_QUEUES; i++) {
        test_step(t, "queue %zu", i + 1);
        set_check_and_rewrite(queues[i], set_part(set, i, 1));
        hand_to_gl(queues[i], &set.surfaces[i], 1);
        gl_check(t, set.surfaces[i]);
    }
    test_rule(t, "ACQ-14");
    hand_to_cl(t, set.surfaces, 1);
    CHECK_CL(t, clFinish(t->queue));
    for (size_t i = 0; i < MANY_QUEUES; i++) {
        test_step(t, "queue %zu", i + 1);
        set_check_and_rewrite(queues[i], set_part(set, 0, 1));
        CHECK_CL(t, clFinish(queues[i]->queue));
    }
    hand_to_gl(t, set.surfaces, 1);
    gl_check(t, set.surfaces[0]);
}

/* The harness knows neither the queue nor what it acquires: both are gone when this returns.
 * Releasing a queue flushes it, and the command is still to complete. */
static void hand_over_and_drop(struct test *t, struct object_set set, bool acquires)
{
    cl_mem mems[KIND_MIXED];
    cl_event event = NULL;
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = clCreateCommandQueue(t->context, t->device, 0, &code);

    check_cl(t, code, "clCreateCommandQueue");
    for (size_t i = 0; i < set.count; i++)
        mems[i] = set.surfaces[i]->mem;
    code = (acquires ? clEnqueueAcquireGLObjects
                     : clEnqueueReleaseGLObjects)(queue, (cl_uint)set.count, mems, 0, NULL, &event);
    CHECK_CL(t, clReleaseCommandQueue(queue));
    check_cl(t, code, acquires ? "clEnqueueAcquireGLObjects" : "clEnqueueReleaseGLObjects");
    own_event(t, event);
    CHECK_CL(t, clWaitForEvents(1, &event));
}

void dropped_queue_run(struct test *t, void *state)
{
    struct object_set set = proven_set(t, "ACQ-14");

    (void)state;
    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        test_step(t, "round %zu", round + 1);
        set_each(t, set, gl_upload_new);
        glFinish();
        hand_over_and_drop(t, set, true);
        set_check_and_rewrite(t, set);
        CHECK_CL(t, clFinish(t->queue));
        hand_over_and_drop(t, set, false);
        set_gl_check(t, set);
    }
}

static void make_and_drop_others(struct test *t)
{
    uint64_t mark = test_mark(t);

    cl_queue_new(t, t->context, 0);
    cl_queue_new(t, cl_context_new(t, t->gl), 0);
    test_unwind(t, mark);
}

/* Drivers have deadlocked here, between their own lock and GL's. */
void second_context_run(struct test *t, void *state)
{
    struct object_set set = proven_set(t, "CTX-12");

    (void)state;
    test_step(t, "while objects are shared");
    make_and_drop_others(t);
    test_step(t, "while objects are acquired");
    hand_to_cl(t, set.surfaces, set.count);
    set_check_and_rewrite(t, set);
    make_and_drop_others(t);
    set_check_and_rewrite(t, set);
    hand_to_gl(t, set.surfaces, set.count);
    set_gl_check(t, set);
    set_each(t, set, gl_upload_new);
    set_pass_both_ways(t, set);
}
