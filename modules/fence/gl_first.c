/* GL is still busy with the objects when OpenCL asks for them. */
#include "fence_tests.h"

#include <string.h>

enum gl_sync {
    BY_FINISH,
    BY_ACQUIRE,
    BY_EVENT,
    BY_EVENT_OF_DELETED_FENCE
};

/* With a GL context current, acquire would wait for it whatever its wait list holds. */
enum consumer_place {
    ON_THIS_THREAD,
    ON_THREAD_WITHOUT_GL,
    ON_THREAD_WITH_IDLE_GL /* the producer has a second context of the share group */
};

struct gl_first {
    enum object_kind kind;
    enum gl_sync sync;
    enum consumer_place place;
    const char *rule;
};

struct handover {
    struct gl_first mode;
    struct race race;
    cl_event drawn;
    GLsync trailing;   /* behind more busy work, and before the fence of `drawn` */
    struct gate *gate; /* 1: the consumer is ready; 2: so is the frame; 3: it is acquired */
};

/* A GL that orders flushed work across contexts keeps the data right even if the event is ignored.
 * So one round finishes the frame, and puts other work before the fence: then order is checked. */
static void fence_frame(struct test *t, struct handover *handover)
{
    struct race *race = &handover->race;

    handover->trailing = NULL;
    if (race->round == 2 && handover->mode.place != ON_THIS_THREAD) {
        glFinish();
        busy_start(t, race->busy);
        handover->trailing = gl_fence(t);
    }
    GLsync fence = gl_fence(t);

    glFlush();
    test_rule(t, "EVENT-01");
    handover->drawn = event_from_fence(t, fence);
    test_rule(t, race->rule);
    if (handover->mode.sync == BY_EVENT_OF_DELETED_FENCE)
        test_release(t, fence);
}

static void produce(struct test *t, struct handover *handover)
{
    struct race *race = &handover->race;
    enum gl_sync sync = handover->mode.sync;
    GLsync midway = frames_draw_late(t, race);

    if (sync == BY_EVENT || sync == BY_EVENT_OF_DELETED_FENCE)
        fence_frame(t, handover);
    if (sync == BY_ACQUIRE && race->round % 2 == 0)
        glFlush();
    race_note_producer(race, gl_sync_is_signalled(t, midway));
    if (sync == BY_FINISH)
        glFinish();
}

static void consume(struct test *t, struct handover *handover)
{
    struct object_set set = handover->race.set;

    /* The more there is to acquire, the likelier it waits for GL by accident. */
    if (handover->trailing)
        set.count = 1;
    /* The specification does not say that a thread without a GL context may do this. */
    if (handover->mode.place == ON_THREAD_WITHOUT_GL && !handover->drawn)
        test_rule_disputed(t, handover->race.rule);
    cl_event acquired = NULL;

    if (handover->drawn)
        acquired = acquire_after(t, set.surfaces, set.count, AFTER(handover->drawn));
    else
        acquire_surfaces(t, set.surfaces, set.count);
    if (handover->trailing) {
        CHECK_CL(t, clWaitForEvents(1, &acquired));
        gate_advance(handover->gate);
    }
    test_rule(t, handover->race.rule);
    set_each(t, set, kernel_check);
    hand_to_gl(t, set.surfaces, set.count);
}

static void consumer_thread(struct test *t, void *argument)
{
    struct handover *handover = argument;

    if (handover->mode.place == ON_THREAD_WITH_IDLE_GL)
        gl_make_current(t, t->gl);
    gate_advance(handover->gate);
    gate_wait(t, handover->gate, 2);
    consume(t, handover);
}

static void play_across_threads(struct test *t, struct test *producer, struct handover *handover)
{
    handover->gate = gate_new(t);
    struct test_thread *consumer = test_thread_start(t, consumer_thread, handover);

    gate_wait(t, handover->gate, 1);
    produce(producer, handover);
    gate_advance(handover->gate);
    if (handover->trailing) {
        gate_wait(t, handover->gate, 3);
        EXPECT(t, gl_sync_is_signalled(t, handover->trailing),
               "the acquire is complete before the fence has ended");
    }
    test_thread_join(t, consumer);
}

static void run_gl_first(struct test *t, struct gl_first mode)
{
    struct handover *handover = test_alloc(t, sizeof *handover);
    struct race *race = &handover->race;
    struct test *producer = t;

    test_rule(t, "SYNC-01");
    *handover = (struct handover){.mode = mode, .race = race_new(t, mode.kind, mode.rule)};
    if (mode.place == ON_THREAD_WITH_IDLE_GL) {
        producer = test_using_gl(t, gl_context_new(t, (struct gl_context_desc){.share = t->gl}));
        race->frame = canvas_new(producer, (size_t)race->frame->width, (size_t)race->frame->height);
    }
    frames_prepare(producer, race);
    while (race_next(t, race)) {
        if (mode.sync == BY_ACQUIRE)
            race_narrow_access(t, race, CL_MEM_READ_ONLY);
        if (mode.place == ON_THIS_THREAD) {
            produce(t, handover);
            consume(t, handover);
        } else {
            play_across_threads(t, producer, handover);
        }
    }
}

#define GL_FIRST(name, ...)                                                                        \
    void name(struct test *t, void *state)                                                         \
    {                                                                                              \
        (void)state;                                                                               \
        run_gl_first(t, (struct gl_first){__VA_ARGS__});                                           \
    }

GL_FIRST(gl_finish_run, t->variant, BY_FINISH, ON_THIS_THREAD, "SYNC-01")
GL_FIRST(gl_finish_thread_run, KIND_MIXED, BY_FINISH, ON_THREAD_WITHOUT_GL, "SYNC-01")
GL_FIRST(gl_implicit_run, t->variant, BY_ACQUIRE, ON_THIS_THREAD, implicit_rule(t, "SYNC-04"))
GL_FIRST(gl_event_run, t->variant, BY_EVENT, ON_THIS_THREAD, "EVENT-01")
GL_FIRST(gl_event_thread_run, t->variant, BY_EVENT, ON_THREAD_WITHOUT_GL, "EVENT-02")
GL_FIRST(gl_event_context_run, KIND_MIXED, BY_EVENT, ON_THREAD_WITH_IDLE_GL, "EVENT-02")
GL_FIRST(gl_event_deleted_run, KIND_MIXED, BY_EVENT_OF_DELETED_FENCE, ON_THREAD_WITHOUT_GL,
         "EVENT-07")

/* Only the event orders the second queue after the acquire. */
void gl_acquire_event_run(struct test *t, void *state)
{
    struct test *other = test_using_queue(t, cl_queue_new(t, t->context, 0));

    (void)state;
    test_rule(t, "SYNC-01");
    struct race race = race_new(t, t->variant, "SYNC-04");

    race.unordered = on_unordered_queue(t);
    frames_prepare(t, &race);
    while (race_next(t, &race)) {
        GLsync midway = frames_draw_late(t, &race);

        race_note_producer(&race, gl_sync_is_signalled(t, midway));
        cl_event acquired = race_hand_over(t, &race, true);

        CHECK_CL(t, clWaitForEvents(1, &acquired));
        EXPECT(t, gl_sync_is_signalled(t, midway),
               "the acquire's event is complete before earlier GL work on its objects");
        set_each(other, race.set, kernel_check);
        CHECK_CL(t, clFinish(other->queue));
        hand_to_gl(t, race.set.surfaces, race.set.count);
    }
}

/* What a kernel writes must not reach a GL read that was issued before the acquire. */
void gl_reading_run(struct test *t, void *state)
{
    (void)state;
    test_rule(t, "SYNC-01");
    struct race race = race_new(t, t->variant, implicit_rule(t, "SYNC-04"));
    struct surface *surface = race.set.surfaces[0];
    void *before = test_alloc(t, canvas_bytes(race.frame));

    race.busy = busy_gl(t);
    frames_read_late(t, &race); /* compiles the shaders */
    glFinish();
    while (race_next(t, &race)) {
        race_narrow_access(t, &race, CL_MEM_WRITE_ONLY);
        memcpy(before, surface->content.data, canvas_bytes(race.frame));
        surface_new_pattern(t, surface);
        race_note_producer(&race, gl_sync_is_signalled(t, frames_read_late(t, &race)));
        acquire_surfaces(t, &surface, 1);
        kernel_write(t, surface);
        hand_to_gl(t, &surface, 1);
        canvas_bind(race.frame);
        expect_canvas(t, race.frame, before, "a GL read issued before the acquire");
        canvas_unbind();
    }
}
