/* Random lawful programs: steps are drawn blindly, and those that the law refuses are dropped. */
#include "program.h"

/* Each object's last steps: a read after a hand-over, switch context, release, unshare, read,
 * delete. Then three switches. */
#define ENDING_STEPS (6 * MOST_OBJECTS + 3)
#define DRAWS_PER_STEP 200

/* clang-format off */
static const unsigned usual_weights[OP_COUNT] = {
    [OP_CREATE] = 8, [OP_RESIZE] = 6, [OP_DELETE] = 2,
    [OP_UPLOAD] = 2, [OP_CLEAR] = 2, [OP_DRAW] = 2, [OP_GL_MAP] = 2, [OP_GL_READ] = 1, [OP_SAMPLE] = 2,
    [OP_SHARE] = 16, [OP_UNSHARE] = 5, [OP_ACQUIRE] = 20, [OP_RELEASE] = 12,
    [OP_KERNEL_READ] = 2, [OP_KERNEL_WRITE] = 10, [OP_KERNEL_COPY] = 40,
    [OP_READ] = 4, [OP_WRITE] = 4, [OP_FILL] = 4, [OP_MAP_READ] = 4, [OP_MAP_WRITE] = 4, [OP_COPY] = 60,
    [OP_FENCE] = 1, [OP_QUEUE] = 12, [OP_GL_CONTEXT] = 3, [OP_CL_CONTEXT] = 1,
};
/* clang-format on */

/* Each program has tastes of its own: a few operations, done often to a few similar objects, reach
 * orders that an even mix of everything seldom does. */
struct draft {
    const struct generator *generator;
    struct program *program;
    uint64_t random;
    struct world world;
    unsigned weights[OP_COUNT], total_weight;
    unsigned objects, kind, layout;
    unsigned watchfulness; /* of four hand-overs, how many a read follows at once */
};

bool offer_advance(const struct offer *offer, struct world *world, const struct step *step)
{
    struct world after = *world;
    const struct facts *object = &after.objects[step->objects[0]];
    bool needs_gl_event = step->op == OP_FENCE || step->sync == SYNC_IMPLICIT;

    if (world_advance(&after, step) || (needs_gl_event && !offer->gl_event))
        return false;
    if (op_infos[step->op].traits & HAS_LAYOUT && !offer->shareable[object->kind][object->layout])
        return false;
    if (step->op == OP_SHARE && step->access != ACCESS_READ_ONLY &&
        !offer->writable[object->kind][object->layout])
        return false;
    *world = after;
    return true;
}

/* Knuth's 64-bit congruential generator, whose upper bits are the good ones. */
static unsigned below(struct draft *d, unsigned bound)
{
    d->random = d->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((d->random >> 32) * bound >> 32);
}

static unsigned any_kind(struct draft *d)
{
    unsigned kind;

    do
        kind = below(d, KIND_COUNT);
    while (!(d->generator->vocabulary.kinds & 1U << kind));
    return kind;
}

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

/* Now and then a power of two. */
static unsigned any_length(struct draft *d, unsigned most)
{
    unsigned length = 1 + below(d, most);

    if (below(d, 4) == 0)
        while (length & (length - 1))
            length &= length - 1;
    return length;
}

static void choose_store(struct draft *d, struct step *step, unsigned kind)
{
    const unsigned *limit = kind_infos[kind].limit;
    unsigned side = d->generator->side, *size = step->box.size;

    size[0] = any_length(d, least(limit[0], limit[1] == 1 ? 2 * side * side : side));
    size[1] = any_length(d, least(limit[1], kind == KIND_1D_ARRAY ? 8 : side));
    size[2] = any_length(d, least(limit[2], 4));
    if (kind == KIND_CUBE_FACE)
        size[1] = size[0];
    step->layout = kind == KIND_BUFFER ? LAYOUT_BYTES
                   : below(d, 4)       ? d->layout
                                       : below(d, LAYOUT_COUNT);
}

static void choose_box(struct draft *d, struct step *step)
{
    struct box whole = step_box(&d->world, step);
    const struct facts *to = &d->world.objects[step->objects[step->count - 1]];

    if (box_volume(&whole) == 0 || box_volume(&to->whole) == 0 || (step->count == 1 && below(d, 2)))
        return;
    for (size_t axis = 0; axis < 3; axis++) {
        if (to->kind != KIND_BUFFER || d->world.objects[step->objects[0]].kind == KIND_BUFFER)
            whole.size[axis] = least(whole.size[axis], to->whole.size[axis]);
        step->box.size[axis] = 1 + below(d, whole.size[axis]);
        step->box.at[axis] = below(d, whole.size[axis] - step->box.size[axis] + 1);
    }
}

/* A list takes some of the objects that could each be handed over alone. */
static void choose_objects(struct draft *d, struct step *step)
{
    unsigned wanted = op_infos[step->op].objects, first = below(d, d->objects);

    if (wanted < MOST_OBJECTS) {
        while (step->count < wanted)
            step->objects[step->count++] = (unsigned char)below(d, d->objects);
        return;
    }
    for (unsigned i = 0; i < d->objects; i++) {
        unsigned index = (first + i) % d->objects;
        const struct facts *object = &d->world.objects[index];

        if (object->shared && object->acquired == (step->op == OP_RELEASE) && below(d, 3))
            step->objects[step->count++] = (unsigned char)index;
    }
}

static struct step any_step(struct draft *d)
{
    struct step step = {0};
    bool unsynchronised = d->generator->vocabulary.ops & 1U << OP_FENCE;

    for (unsigned draw = below(d, d->total_weight); draw >= d->weights[step.op]; step.op++)
        draw -= d->weights[step.op];
    unsigned traits = op_infos[step.op].traits;

    choose_objects(d, &step);
    if (traits & HAS_KIND)
        step.kind = below(d, 3) ? d->kind : any_kind(d);
    if (traits & HAS_LAYOUT)
        choose_store(d, &step,
                     traits & HAS_KIND ? step.kind : d->world.objects[step.objects[0]].kind);
    if (traits & HAS_ORIGIN)
        choose_box(d, &step);
    if (traits & HAS_DATA)
        step.data = (unsigned)d->program->count;
    if (traits & HAS_ACCESS && below(d, 2))
        step.access = below(d, ACCESS_COUNT);
    if (traits & HAS_SYNC)
        step.sync =
            below(d, unsynchronised && (step.op != OP_RELEASE || d->generator->vocabulary.racing)
                         ? SYNC_COUNT
                         : SYNC_IMPLICIT);
    if (traits & HAS_INDEX)
        step.index = below(d, 2);
    return step;
}

static bool add_if_lawful(struct draft *d, struct step step)
{
    if (!offer_advance(d->generator->offer, &d->world, &step))
        return false;
    d->program->steps[d->program->count++] = step;
    return true;
}

static bool has_acquired(const struct world *world)
{
    for (size_t i = 0; i < MOST_OBJECTS; i++)
        if (world->objects[i].acquired)
            return true;
    return false;
}

/* These are nearly always lawful and seldom tell anything, so they would crowd out the rest. */
static bool is_dull(const struct draft *d, const struct step *step)
{
    const struct program *program = d->program;

    if (program->count > 0 && program->steps[program->count - 1].op == step->op)
        return true;
    if (op_infos[step->op].traits & HAS_INDEX)
        return !has_acquired(&d->world);
    return op_infos[step->op].traits & (READS | WRITES) &&
           !d->world.objects[step->objects[0]].shared;
}

/* Without reads soon after a hand-over, later writes would hide most of what it got wrong. */
static void add_any_step(struct draft *d)
{
    struct step step = any_step(d);
    enum op read = step.op == OP_ACQUIRE ? OP_KERNEL_READ : OP_GL_READ;

    if ((is_dull(d, &step) && below(d, 4)) || !add_if_lawful(d, step))
        return;
    for (unsigned i = 0; (step.op == OP_ACQUIRE || step.op == OP_RELEASE) && i < step.count; i++)
        if (below(d, 4) < d->watchfulness)
            add_if_lawful(d, (struct step){read, 1, .objects = {step.objects[i]}});
}

static void add_ending(struct draft *d)
{
    static const enum op last[] = {OP_RELEASE, OP_UNSHARE, OP_GL_READ, OP_DELETE};
    static const enum op switches[] = {OP_QUEUE, OP_GL_CONTEXT, OP_CL_CONTEXT};

    for (unsigned char object = 0; object < MOST_OBJECTS; object++) {
        if (d->world.objects[object].shared)
            add_if_lawful(d,
                          (struct step){OP_CL_CONTEXT, .index = d->world.objects[object].context});
        for (size_t i = 0; i < COUNT_OF(last); i++)
            add_if_lawful(d, (struct step){last[i], 1, .objects = {object}});
    }
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        add_if_lawful(d, (struct step){.op = switches[i]});
}

static void choose_tastes(struct draft *d)
{
    const unsigned essential = 1U << OP_CREATE | 1U << OP_SHARE | 1U << OP_ACQUIRE |
                               1U << OP_RELEASE | 1U << OP_GL_READ | 1U << OP_KERNEL_READ;

    d->objects = below(d, 8) ? 1 + (below(d, 4) + 1) / 2 : MOST_OBJECTS;
    d->watchfulness = 1 + below(d, 3);
    d->kind = any_kind(d);
    d->layout = below(d, 3) ? below(d, LAYOUT_COUNT) : LAYOUT_RGBA8;
    for (unsigned op = 0; op < OP_COUNT; op++) {
        if (d->generator->vocabulary.ops & 1U << op)
            d->weights[op] = usual_weights[op] * (essential & 1U << op ? 1 : (below(d, 4) + 1) / 2);
        d->total_weight += d->weights[op];
    }
}

void generate_program(const struct generator *generator, uint64_t seed, struct program *program)
{
    struct draft d = {generator, program, .random = seed};
    unsigned length = LONGEST_PROGRAM / 4 + below(&d, LONGEST_PROGRAM * 3 / 4 - ENDING_STEPS);
    size_t end = program->count + length;

    choose_tastes(&d);
    for (unsigned draws = 0; program->count < end && draws < length * DRAWS_PER_STEP; draws++)
        add_any_step(&d);
    add_ending(&d);
}
