/* Random programs over a pool of shared objects, with every read checked against a model on the
 * host; and soak cases, which go on for as long as they are asked to. */
#include "churn.h"
#include "hunt.h"

#define BIT(index) (1U << (index))
#define FROM_TO(first, last) (2 * BIT(last) - BIT(first))

#define PLAIN_KINDS FROM_TO(KIND_BUFFER, KIND_RENDERBUFFER)
#define KERNELS FROM_TO(OP_CREATE, OP_KERNEL_COPY)
#define TRANSFERS FROM_TO(OP_READ, OP_COPY)
#define SWITCHES FROM_TO(OP_FENCE, OP_GL_CONTEXT)
#define EVERYTHING                                                                                 \
    {                                                                                              \
        BIT(KIND_COUNT) - 1, BIT(OP_COUNT) - 1, true                                               \
    }

#define REPEATING_SHARE 0.4
#define REPEATED_PROGRAMS 32

/* The names of the vocabularies below: the release profile has time for three processes. */
static const char *const quick_variants[] = {"transfers", "targets", "switches", NULL};
static const char *const soak_variants[] = {"transfers", "targets",    "switches",
                                            "contexts",  "everything", NULL};

static const struct vocabulary vocabularies[] = {
    {PLAIN_KINDS, .ops = KERNELS | TRANSFERS},
    {FROM_TO(KIND_RECTANGLE, KIND_BUFFER_TEXTURE), .ops = KERNELS},
    {PLAIN_KINDS, .ops = KERNELS | SWITCHES},
    {PLAIN_KINDS | BIT(KIND_CUBE_FACE) | BIT(KIND_2D_ARRAY) | BIT(KIND_3D),
     .ops = BIT(OP_COUNT) - 1},
    EVERYTHING,
};

static struct generator start_generator(struct test *t, struct hunt *hunt)
{
    struct vocabulary vocabulary = hunt->vocabulary;
    size_t side = test_count(t, "sequence_side");
    const char *reason = NULL;

    if (side < 1 || side > 1024)
        test_broken(t, "the profile's sequence_side must be from 1 to 1024");
    host_start(t, hunt);
    for (unsigned kind = 0; kind < KIND_COUNT; kind++) {
        if (vocabulary.kinds & BIT(kind) && !hunt->offer.shareable[kind][LAYOUT_RGBA8]) {
            reason = why_not_offered(t, kind, LAYOUT_RGBA8, false);
            vocabulary.kinds &= ~BIT(kind);
        }
    }
    if (!vocabulary.kinds)
        test_skip(t, "%s", reason);
    return (struct generator){&hunt->offer, vocabulary, (unsigned)side};
}

static bool run_another(const struct generator *generator, struct hunt *hunt, uint64_t seed)
{
    struct program *history = &hunt->history;

    if (history->count + LONGEST_PROGRAM > MOST_STEPS)
        history->count = 0;
    hunt->last_start = history->count;
    generate_program(generator, seed, history);
    bool passed = host_run(history->steps + hunt->last_start, history->count - hunt->last_start);

    hunt->steps_passed += hunt->trial.outcome.step;
    return passed;
}

static void search_by_count(struct test *t, void *notes)
{
    struct hunt *hunt = notes;
    struct generator generator = start_generator(t, hunt);

    while (run_another(&generator, hunt, test_random(t)) &&
           hunt->steps_passed < test_count(t, "sequence_steps"))
        continue;
}

/* New programs go on filling a driver's caches of shaders and kernels, which looks like a leak.
 * So growth is watched at the end, while the same programs run over and over. */
static void search_by_time(struct test *t, void *notes)
{
    struct hunt *hunt = notes;
    double end = test_seconds() + test_soak_seconds(t);
    double repeat_from = end - REPEATING_SHARE * test_soak_seconds(t);
    struct generator generator = start_generator(t, hunt);

    do {
        if (!run_another(&generator, hunt, test_random(t)))
            return;
    } while (test_seconds() < repeat_from);
    for (size_t i = 0; test_seconds() < end; i++) {
        if (!run_another(&generator, hunt, t->seed + i % REPEATED_PROGRAMS))
            return;
        if (i >= REPEATED_PROGRAMS)
            growth_sample(t, &hunt->growth);
    }
}

static void random_run(struct test *t, void *state)
{
    struct hunt *hunt = state;

    hunt->vocabulary = vocabularies[t->variant];
    hunt_with(t, hunt, search_by_count);
}

static void soak_run(struct test *t, void *state)
{
    struct hunt *hunt = state;

    hunt->vocabulary = vocabularies[t->variant];
    hunt->vocabulary.racing = true;
    hunt_with(t, hunt, search_by_time);
    growth_report(t, &hunt->growth, hunt->steps_passed, "steps");
}

struct reading {
    struct hunt *hunt;
    struct world world;
};

static const char *read_step(char *line, void *context)
{
    struct reading *reading = context;
    struct program *program = &reading->hunt->history;
    struct step *step = &program->steps[program->count];

    if (program->count == MOST_STEPS)
        return "a sequence has at most 4096 steps";
    const char *complaint = step_parse(line, step);

    if (complaint)
        return complaint;
    program->count++;
    reading->hunt->vocabulary.ops |= BIT(step->op);
    return world_advance(&reading->world, step);
}

static void skip_unless_offered(struct test *t, const struct hunt *hunt)
{
    struct world world = {0};

    for (size_t i = 0; i < hunt->history.count; i++) {
        const struct step *step = &hunt->history.steps[i];
        const struct facts *object = &world.objects[step->objects[0]];

        if (offer_advance(&hunt->offer, &world, step))
            continue;
        if (step->op == OP_FENCE || step->sync == SYNC_IMPLICIT)
            test_skip(t, "the device does not list cl_khr_gl_event");
        world_advance(&world, step);
        test_skip(t, "%s", why_not_offered(t, object->kind, object->layout, step->op == OP_SHARE));
    }
}

static void search_replayed(struct test *t, void *notes)
{
    struct hunt *hunt = notes;

    host_start(t, hunt);
    skip_unless_offered(t, hunt);
    /* A sequence that once crashed may have no read: getting through it is the check. */
    if (host_run(hunt->history.steps, hunt->history.count))
        test_checked(t);
}

static void replay_run(struct test *t, void *state)
{
    struct hunt *hunt = state;

    test_read_replay(t, read_step, &(struct reading){.hunt = hunt});
    if (hunt->history.count == 0)
        test_broken(t, "the file to replay has no steps");
    hunt_with(t, hunt, search_replayed);
}

#define RULES                                                                                      \
    "SYNC-01 SYNC-02 SYNC-04 SYNC-05 ACQ-01 ACQ-14 EVENT-01 CTX-04 LIFE-01 BUF-01 BUF-04 BUF-06 "  \
    "TEX-01 TEX-02 TEX-03 TEX-04 TEX-05 TEX-06 TEX-07 TEX-08 TEX-10 TEX-14 RB-01 RB-03 FMT-07"
#define HUNT .isolation = ISOLATE_BARE, .state_size = sizeof(struct hunt)

static const struct test_desc tests[] = {
    {
        .name = "random",
        .summary = "Seeded programs of sharing steps agree with a model on the host",
        .rules = RULES,
        .variants = quick_variants,
        .cost_ms = 1000,
        .run = random_run,
        HUNT,
    },
    {
        .name = "replay",
        .summary = "The steps in the file that --replay names agree with the model",
        .rules = RULES " CTX-12",
        .run = replay_run,
        HUNT,
    },
    {
        .name = "soak",
        .summary = "Such programs go on agreeing, and the process does not keep growing",
        .rules = RULES " CTX-12",
        .variants = soak_variants,
        .alone = true,
        .soak = true,
        .run = soak_run,
        HUNT,
    },
    {
        .name = "churn",
        .summary = "Making and freeing the same things over and over leaves nothing behind",
        .rules = "SYNC-01 SYNC-02 EVENT-01 LIFE-01",
        .variants = churn_variants,
        .isolation = ISOLATE_PROCESS,
        .alone = true,
        .soak = true,
        .state_size = sizeof(struct growth),
        .run = churn_run,
    },
};

TEST_MODULE("sequence", tests);
