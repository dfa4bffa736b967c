/* The law, the generator and the shrinker, without a driver. */
#define TOPIC "programs"

#include "rig.h"

#include "program.h"

static struct offer full_offer(void)
{
    struct offer offer = {.gl_event = true};

    memset(offer.shareable, true, sizeof offer.shareable);
    memset(offer.writable, true, sizeof offer.writable);
    return offer;
}

/* Programs one after another, of every kind and operation. */
static struct program *generate(const struct offer *offer, guint32 seed, size_t steps)
{
    g_autoptr(GRand) source = g_rand_new_with_seed(seed);
    struct generator generator = {offer, {~0U, ~0U, true}, 40};
    struct program *program = g_new0(struct program, 1);

    while (program->count < steps) {
        size_t start = program->count;

        generate_program(&generator, g_rand_int(source), program);
        g_assert_cmpuint(program->count - start, <=, LONGEST_PROGRAM);
    }
    return program;
}

/* What is wrong with the first line that has a fault, or "". */
static const char *complaint_about(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, ";", -1);
    struct world world = {0};
    const char *complaint = NULL;
    struct step step;

    for (char **line = lines; *line && !complaint; line++) {
        complaint = step_parse(*line, &step);
        complaint = complaint ? complaint : world_advance(&world, &step);
    }
    return complaint ? complaint : "";
}

#define SHARED(access) "create a kind=2d size=4x4x1; share a access=" access ";"

TEST(undefined_behaviour_is_refused)
{
    static const char *const rows[][2] = {
        {SHARED("read_write") "kernel_read a", "not acquired"},
        {SHARED("read_write") "release a", "not acquired"},
        {SHARED("read_write") "acquire a; draw a", "GL cannot use"},
        {SHARED("read_write") "acquire a; acquire a", "is acquired"},
        {SHARED("read_write") "acquire a a", "twice"},
        {SHARED("read_write") "acquire a; unshare a", "is acquired"},
        {SHARED("read_write") "resize a size=2x2x1", "still shared"},
        {SHARED("read_write") "delete a", "is shared"},
        {SHARED("read_write") "cl_context to=1; acquire a", "this context"},
        {SHARED("read_write") "fence; gl_context to=1; acquire a sync=event", "no fence"},
        {SHARED("read_write") "upload a at=3,0,0 size=2x1x1", "does not fit"},
        {SHARED("read_only") "acquire a; fill a", "access"},
        {SHARED("write_only") "acquire a; kernel_read a", "access"},
        {SHARED("write_only") "acquire a; release a; sample a", "undefined"},
        {"create a kind=3d size=9999999x1x1", "too large"},
        {"create a kind=4d", "unknown value"},
        {"create a size=4x4", "numbers"},
        {"create g", "letters"},
        {"queue to=2", "other of 0 and 1"},
        {"explode a", "no such operation"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_has(complaint_about(rows[i][0]), rows[i][1]);
    g_assert_cmpstr(complaint_about(SHARED("write_only") "acquire a; fill a; release a; sample a"),
                    ==, "");
}

TEST(programs_use_every_operation_and_survive_as_text)
{
    struct offer offer = full_offer();
    unsigned uses[OP_COUNT] = {0};

    for (guint32 seed = 0; seed < 10; seed++) {
        g_autofree struct program *program = generate(&offer, seed, 3000);
        struct world world = {0};

        for (const struct step *step = program->steps; step < program->steps + program->count;
             step++) {
            char line[STEP_TEXT_SIZE];
            struct step again;

            step_print(step, line);
            g_assert_null(step_parse(line, &again));
            g_assert_null(world_advance(&world, &again));
            g_assert_true(again.op == step->op && again.data == step->data &&
                          again.layout == step->layout && again.sync == step->sync);
            g_assert_true(memcmp(&again.box, &step->box, sizeof again.box) == 0);
            uses[again.op]++;
        }
        for (size_t i = 0; i < MOST_OBJECTS; i++)
            g_assert_false(world.objects[i].exists);
    }
    for (size_t op = 0; op < OP_COUNT; op++) {
        g_test_message("%s: %u", op_infos[op].name, uses[op]);
        g_assert_cmpuint(uses[op], >=, 100);
    }
}

TEST(programs_keep_to_the_offer)
{
    struct offer offer = {.shareable[KIND_2D][LAYOUT_RGBA8] = true};
    g_autofree struct program *program = generate(&offer, 1, 1000);

    for (const struct step *step = program->steps; step < program->steps + program->count; step++) {
        g_assert_true(step->op != OP_FENCE && step->sync != SYNC_IMPLICIT);
        g_assert_true(step->op != OP_CREATE || step->kind == KIND_2D);
        g_assert_true(step->op != OP_SHARE || step->access == ACCESS_READ_ONLY);
        g_assert_cmpuint(step->layout, ==, LAYOUT_RGBA8);
    }
}

/* The index of a fill of an object that was once resized, or the count. */
static size_t failing_step(const struct program *program)
{
    bool resized[MOST_OBJECTS] = {false};

    for (size_t i = 0; i < program->count; i++) {
        const struct step *step = &program->steps[i];

        if (step->op == OP_CREATE || step->op == OP_RESIZE)
            resized[step->objects[0]] = step->op == OP_RESIZE;
        if (step->op == OP_FILL && resized[step->objects[0]])
            return i;
    }
    return program->count;
}

TEST(shrinking_leaves_only_what_a_failure_needs)
{
    static const enum op needed[] = {OP_CREATE, OP_RESIZE, OP_SHARE, OP_ACQUIRE, OP_FILL};
    struct offer offer = full_offer();
    g_autofree struct shrinker *shrinker = g_new0(struct shrinker, 1);

    for (guint32 seed = 0; seed < 10; seed++) {
        g_autofree struct program *program = generate(&offer, seed, 3000);

        g_assert_cmpuint(failing_step(program), <, program->count);
        for (shrinker_start(shrinker, &offer, program); !shrinker->done;) {
            size_t failed = failing_step(&shrinker->candidate);

            if (failed < shrinker->candidate.count)
                shrinker_accept(shrinker, &offer, failed);
            else
                shrinker_reject(shrinker, &offer);
        }
        g_assert_cmpuint(shrinker->best.count, ==, G_N_ELEMENTS(needed));
        for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
            g_assert_cmpint(shrinker->best.steps[i].op, ==, needed[i]);
    }
}
