/* Several threads in the sharing calls at once. Each has its own objects and its own GL context of
 * the share group, and all have one OpenCL context. */
#include "threads_tests.h"

const char *const queue_names[] = {"own_queues", "one_queue", NULL};

struct crew {
    size_t size;
    struct gate *gate; /* counts arrivals, so that the threads begin each round together */
    void (*round)(struct test *t, struct object_set set);
    bool shared_once;
};

struct member {
    const struct crew *crew;
    struct gl_context *gl;
};

static void share_and_cycle(struct test *t, struct object_set set)
{
    test_rule(t, "CTX-04");
    for (size_t i = 0; i < set.count; i++)
        check_cl(t, try_share_surface(t, set.surfaces[i], CL_MEM_READ_WRITE),
                 sharing_call_name(set.surfaces[i]));
    set_cycle(t, set);
    set_each(t, set, unshare_surface);
}

static void work(struct test *t, void *argument)
{
    const struct member *member = argument;
    const struct crew *crew = member->crew;

    t = test_using_gl(t, member->gl);
    if (t->variant == 0)
        t = test_using_queue(t, cl_queue_new(t, t->context, 0));
    struct object_set set = (crew->shared_once ? shared_basic_set : basic_set)(t, SMALL_SIDE);

    glFinish();
    for (size_t round = 1; round <= test_count(t, "thread_rounds"); round++) {
        test_step(t, "round %zu, with %zu threads at once", round, crew->size);
        gate_advance(crew->gate);
        gate_wait(t, crew->gate, (unsigned)(round * crew->size));
        crew->round(t, set);
    }
}

static void run_crew(struct test *t, void (*round)(struct test *t, struct object_set set))
{
    struct crew *crew = test_alloc(t, sizeof *crew);

    *crew = (struct crew){test_count(t, "threads"), gate_new(t), round, round == set_cycle};
    struct member *members = test_alloc(t, crew->size * sizeof *members);
    struct test_thread **threads = test_alloc(t, crew->size * sizeof *threads);

    /* Alone first: this builds the kernels, and a fault here is not about threads. */
    set_cycle(t, shared_basic_set(t, SMALL_SIDE));
    /* The first member is this thread. */
    for (size_t i = 0; i < crew->size; i++)
        members[i] = (struct member){
            crew, i == 0 ? t->gl : gl_context_new(t, (struct gl_context_desc){.share = t->gl})};
    for (size_t i = 1; i < crew->size; i++)
        threads[i] = test_thread_start(t, work, &members[i]);
    work(t, &members[0]);
    for (size_t i = 1; i < crew->size; i++)
        test_thread_join(t, threads[i]);
}

void cycle_together_run(struct test *t, void *state)
{
    (void)state;
    run_crew(t, set_cycle);
}

void share_together_run(struct test *t, void *state)
{
    (void)state;
    run_crew(t, share_and_cycle);
}

/* Two sets change places each frame: a thread with no GL context computes on one while GL works on
 * the other, as in a renderer with a compute thread. */
struct double_buffer {
    struct object_set sets[2];
    struct gate *given, *returned;
    size_t frames;
};

static void compute_frames(struct test *t, void *argument)
{
    struct double_buffer *buffers = argument;

    for (unsigned frame = 0; frame < buffers->frames; frame++) {
        struct object_set set = buffers->sets[frame % 2];

        test_step(t, "frame %u", frame + 1);
        gate_wait(t, buffers->given, frame + 1);
        test_rule_disputed(t, "SYNC-01");
        acquire_surfaces(t, set.surfaces, set.count);
        test_rule(t, "SYNC-01");
        set_check_and_rewrite(t, set);
        test_rule_disputed(t, "SYNC-02");
        hand_to_gl(t, set.surfaces, set.count);
        gate_advance(buffers->returned);
    }
}

void beside_gl_run(struct test *t, void *state)
{
    struct double_buffer *buffers = test_alloc(t, sizeof *buffers);

    (void)state;
    *buffers =
        (struct double_buffer){{shared_basic_set(t, SMALL_SIDE), shared_basic_set(t, SMALL_SIDE)},
                               gate_new(t),
                               gate_new(t),
                               2 * test_count(t, "thread_rounds")};
    struct test_thread *compute = test_thread_start(t, compute_frames, buffers);

    test_rule(t, "SYNC-02");
    for (unsigned frame = 0; frame < buffers->frames + 2; frame++) {
        struct object_set set = buffers->sets[frame % 2];

        if (frame >= 2) {
            test_step(t, "frame %u", frame - 1);
            gate_wait(t, buffers->returned, frame - 1);
            set_gl_check(t, set);
        }
        set_each(t, set, gl_upload_new);
        glFinish();
        gate_advance(buffers->given);
    }
    test_thread_join(t, compute);
}
