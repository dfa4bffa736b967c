/* Acquire and release are held until their wait lists complete. */
#include "acquire_tests.h"
#include "common/hold.h"

/* Up to this length, every place in a wait list is tried. */
#define EVERY_PLACE_UP_TO 40

enum holder {
    USER_EVENT,
    OUT_OF_ORDER,
    OTHER_QUEUE,
    EARLIER_COMMAND
};

const char *const holder_names[] = {"user_event", "out_of_order", "other_queue", "earlier_command",
                                    NULL};

enum held_command {
    HELD_MARKER,
    HELD_KERNEL,
    HELD_FILL,
    HELD_READ,
    HELD_WRITE,
    HELD_COPY,
    HELD_ACQUIRE,
    HELD_RELEASE,
    HELD_COMMAND_COUNT
};

static const char *const held_command_names[] = {"a marker", "a kernel", "a fill",     "a read",
                                                 "a write",  "a copy",   "an acquire", "a release"};

struct bench {
    bool acquires;
    struct object_set set;
    double usual_seconds;
    cl_event *list;
    cl_event done[2]; /* a user event and a command */

    struct test *other;
    struct surface *other_object;
    cl_mem plain;
    cl_uint word;
};

double warm_up(struct test *t, struct object_set set)
{
    test_rule(t, "SYNC-01");
    set_pass_both_ways(t, set);
    double start = test_seconds();

    hand_to_cl(t, set.surfaces, set.count);
    hand_to_gl(t, set.surfaces, set.count);
    return test_seconds() - start;
}

static struct bench *bench_new(struct test *t, bool acquires, size_t longest)
{
    struct bench *bench = test_alloc(t, sizeof *bench);

    *bench = (struct bench){
        .acquires = acquires,
        .set = shared_basic_set(t, SMALL_SIDE),
        .list = test_alloc(t, longest * sizeof(cl_event)),
        .done = {cl_user_event(t), enqueue_marker(t, NO_WAIT)},
        .other = test_using_queue(t, cl_queue_new(t, t->context, 0)),
        .other_object = shared_set(t, KIND_BUFFER, 1, SMALL_SIDE).surfaces[0],
        .plain = cl_plain_buffer(t, sizeof(cl_ulong), &(cl_ulong){0}),
    };
    SETUP_CL(t, clSetUserEventStatus(bench->done[0], CL_COMPLETE));
    bench->usual_seconds = warm_up(t, bench->set);
    return bench;
}

static cl_event enqueue_kernel(struct test *t, cl_mem sink, cl_event after)
{
    cl_kernel kernel = load_kernel(t, "busy.cl", NULL, "stay_busy");
    cl_event event = NULL;

    SETUP_CL(t, clSetKernelArg(kernel, 0, sizeof sink, &sink));
    SETUP_CL(t, clSetKernelArg(kernel, 1, sizeof(cl_uint), &(cl_uint){1}));
    SETUP_CL(t, clEnqueueNDRangeKernel(t->queue, kernel, 1, NULL, &(size_t){1}, NULL, 1, &after,
                                       &event));
    return own_event(t, event);
}

/* On the other queue, and with nothing to do with the objects under test. */
static cl_event enqueue_held(struct bench *bench, enum held_command command, cl_event after)
{
    struct test *t = bench->other;
    size_t bytes = sizeof bench->word;
    cl_event event = NULL, released;

    switch (command) {
    case HELD_MARKER:
        return enqueue_marker(t, AFTER(after));
    case HELD_KERNEL:
        return enqueue_kernel(t, bench->plain, after);
    case HELD_FILL:
        SETUP_CL(t, clEnqueueFillBuffer(t->queue, bench->plain, &bench->word, bytes, 0, bytes, 1,
                                        &after, &event));
        return own_event(t, event);
    case HELD_READ:
        SETUP_CL(t, clEnqueueReadBuffer(t->queue, bench->plain, CL_FALSE, 0, bytes, &bench->word, 1,
                                        &after, &event));
        return own_event(t, event);
    case HELD_WRITE:
        SETUP_CL(t, clEnqueueWriteBuffer(t->queue, bench->plain, CL_FALSE, 0, bytes, &bench->word,
                                         1, &after, &event));
        return own_event(t, event);
    case HELD_COPY:
        SETUP_CL(t, clEnqueueCopyBuffer(t->queue, bench->plain, bench->plain, 0, bytes, bytes, 1,
                                        &after, &event));
        return own_event(t, event);
    default:
        event = acquire_after(t, &bench->other_object, 1, AFTER(after));
        released = release_after(t, &bench->other_object, 1, NO_WAIT);
        return command == HELD_ACQUIRE ? event : released;
    }
}

/* Takes the objects to just before the command under test, and from just after it. */
static void before_command(struct test *t, const struct bench *bench, struct object_set set)
{
    test_rule(t, "SYNC-01");
    set_each(t, set, gl_upload_new);
    glFinish();
    if (!bench->acquires) {
        acquire_surfaces(t, set.surfaces, set.count);
        set_each(t, set, use_as_allowed);
        CHECK_CL(t, clFinish(t->queue));
    }
    test_rule(t, "ACQ-09");
}

static void after_command(struct test *t, const struct bench *bench, struct object_set set)
{
    CHECK_CL(t, clFinish(t->queue));
    CHECK_CL(t, clFinish(bench->other->queue));
    if (bench->acquires) {
        set_each(t, set, use_as_allowed);
        hand_to_gl(t, set.surfaces, set.count);
    }
    set_gl_check(t, set);
}

static cl_event enqueue_command(struct test *t, const struct bench *bench, struct object_set set,
                                struct wait_list after)
{
    return (bench->acquires ? acquire_after : release_after)(t, set.surfaces, set.count, after);
}

static void watch_command(struct test *t, struct bench *bench, struct object_set set,
                          struct hold *hold, size_t length)
{
    struct wait_list after = {length ? bench->list : NULL, length};
    cl_event event = enqueue_command(t, bench, set, after);
    /* This shows a driver that runs the command and only holds its event back. */
    cl_event follower = enqueue_marker(t, NO_WAIT);

    /* The list is the caller's again once the call has returned. */
    for (size_t i = 0; i < length; i++)
        bench->list[i] = bench->done[0];
    CHECK_CL(t, clFlush(t->queue));
    hold_linger(hold);
    expect_held(t, hold, event_status(t, event) == CL_COMPLETE,
                bench->acquires ? "an acquire completes" : "a release completes");
    expect_held(t, hold, event_status(t, follower) == CL_COMPLETE, "the next command completes");
    hold_lift(t, hold);
    after_command(t, bench, set);
}

/* In turn each object alone, and all together. */
static struct object_set objects_for(const struct bench *bench, size_t turn)
{
    turn %= bench->set.count + 1;
    return turn < bench->set.count ? set_part(bench->set, turn, 1) : bench->set;
}

static void hold_by_user_event(struct test *t, struct bench *bench, struct object_set set,
                               size_t length, size_t place)
{
    test_step(t, "held by event %zu of %zu", place + 1, length);
    before_command(t, bench, set);
    struct hold *hold = hold_new(t, bench->usual_seconds);

    for (size_t i = 0; i < length; i++)
        bench->list[i] = bench->done[i % 2];
    bench->list[test_random_below(t, length)] = hold->decoy;
    bench->list[place] = hold->event;
    watch_command(t, bench, set, hold, length);
}

/* In a long list: both ends, and where a table or a mask of bits would end. */
static bool is_tried(size_t place, size_t length)
{
    bool power_of_two = (place & (place - 1)) == 0;

    return length <= EVERY_PLACE_UP_TO || place == 0 || place + 1 == length ||
           (power_of_two && place >= 32);
}

static void hold_at_places(struct test *t, struct bench *bench, struct number_list lengths,
                           size_t longest)
{
    for (size_t turn = 0; turn <= bench->set.count; turn++)
        hold_by_user_event(t, bench, objects_for(bench, turn), 1, 0);
    for (size_t i = 0, turn = 0; i < lengths.count; i++)
        for (size_t place = 0; place < lengths.numbers[i] && lengths.numbers[i] <= longest; place++)
            if (is_tried(place, lengths.numbers[i]))
                hold_by_user_event(t, bench, objects_for(bench, turn++), lengths.numbers[i], place);
}

/* A driver may think that an object with nothing to copy has nothing to wait for. */
static void hold_narrow_objects(struct test *t, struct bench *bench)
{
    for (size_t flag = 0; flag < NARROW_FLAGS; flag++) {
        struct object_set set = basic_set(t, SMALL_SIDE);

        set_share(t, set, every_access[flag]);
        for (size_t i = 0; i < set.count; i++)
            hold_by_user_event(t, bench, set_part(set, i, 1), 1, 0);
    }
}

static void hold_by_command(struct test *t, struct bench *bench, enum held_command command)
{
    struct object_set set = objects_for(bench, command);

    test_step(t, "held by %s on another queue", held_command_names[command]);
    /* A first run builds the kernel, for which the hold would not last. */
    enqueue_held(bench, command, bench->done[0]);
    CHECK_CL(t, clFinish(bench->other->queue));
    before_command(t, bench, set);
    struct hold *hold = hold_new(t, bench->usual_seconds);

    bench->list[0] = enqueue_held(bench, command, hold->event);
    CHECK_CL(t, clFlush(bench->other->queue));
    watch_command(t, bench, set, hold, 1);
}

/* The other way round: the command on the other queue waits for the one under test. */
static void hold_dependant(struct test *t, struct bench *bench, enum held_command command)
{
    struct object_set set = objects_for(bench, command);

    test_step(t, "awaited by %s on another queue", held_command_names[command]);
    before_command(t, bench, set);
    struct hold *hold = hold_new(t, bench->usual_seconds);
    cl_event event = enqueue_command(t, bench, set, AFTER(hold->event));

    CHECK_CL(t, clFlush(t->queue));
    test_rule(t, "ACQ-10");
    cl_event dependant = enqueue_held(bench, command, event);

    CHECK_CL(t, clFlush(bench->other->queue));
    hold_linger(hold);
    expect_held(t, hold, event_status(t, dependant) == CL_COMPLETE,
                "a command that waits for a hand-over completes");
    hold_lift(t, hold);
    after_command(t, bench, set);
}

/* In an out-of-order queue, only a barrier holds up what follows it. */
static void hold_by_queue_order(struct test *t, struct bench *bench, size_t turn)
{
    struct object_set set = objects_for(bench, turn / 2);

    test_step(t, "behind a held %s, %s a wait list",
              t->variant == OUT_OF_ORDER ? "barrier" : "marker", turn % 2 ? "with" : "without");
    before_command(t, bench, set);
    struct hold *hold = hold_new(t, bench->usual_seconds);

    if (t->variant == OUT_OF_ORDER)
        SETUP_CL(t, clEnqueueBarrierWithWaitList(t->queue, 1, &hold->event, NULL));
    else
        enqueue_marker(t, AFTER(hold->event));
    bench->list[0] = bench->done[1];
    watch_command(t, bench, set, hold, turn % 2);
}

static void run_held(struct test *t, bool acquires)
{
    struct number_list lengths = test_numbers(t, "wait_lists");

    if (t->variant == OUT_OF_ORDER)
        t = test_using_queue(t,
                             cl_queue_new(t, t->context, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    struct bench *bench = bench_new(t, acquires, lengths.largest);

    if (t->variant == USER_EVENT || t->variant == OUT_OF_ORDER)
        hold_at_places(t, bench, lengths, t->variant == USER_EVENT ? lengths.largest : 4);
    if (t->variant == USER_EVENT)
        hold_narrow_objects(t, bench);
    for (size_t i = 0; t->variant == OUT_OF_ORDER && i < 2; i++)
        hold_by_queue_order(t, bench, i);
    for (enum held_command i = 0; t->variant == OTHER_QUEUE && i < HELD_COMMAND_COUNT; i++)
        hold_by_command(t, bench, i);
    for (enum held_command i = HELD_KERNEL; t->variant == OTHER_QUEUE && i <= HELD_READ; i++)
        hold_dependant(t, bench, i);
    for (size_t i = 0; t->variant == EARLIER_COMMAND && i < 2 * (bench->set.count + 1); i++)
        hold_by_queue_order(t, bench, i);
}

void held_acquire_run(struct test *t, void *state)
{
    (void)state;
    run_held(t, true);
}

void held_release_run(struct test *t, void *state)
{
    (void)state;
    run_held(t, false);
}

/* By the data alone: a release that runs early gives GL what was there before the kernels. */
void held_writer_run(struct test *t, void *state)
{
    struct bench *bench = bench_new(t, false, 1);

    (void)state;
    for (size_t turn = 0; turn <= bench->set.count; turn++) {
        struct object_set set = objects_for(bench, turn);

        before_command(t, bench, set);
        set_each(t, set, surface_new_pattern);
        struct hold *hold = hold_new(t, bench->usual_seconds);

        enqueue_marker(bench->other, AFTER(hold->event));
        set_each(bench->other, set, kernel_write);
        cl_event written = enqueue_marker(bench->other, NO_WAIT);

        CHECK_CL(t, clFlush(bench->other->queue));
        release_after(t, set.surfaces, set.count, AFTER(written));
        CHECK_CL(t, clFlush(t->queue));
        hold_linger(hold);
        hold_lift(t, hold);
        after_command(t, bench, set);
    }
}
