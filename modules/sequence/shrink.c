/* Shrinking a failing program. A round tries each edit in turn: leave out an object, leave out a
 * run of steps, make one step plainer. Rounds go on until none of their edits keeps the failure. */
#include "program.h"

#include <string.h>

#define PLAIN_SIDE 4

enum simplification {
    WHOLE_BOX,
    PLAIN_SYNC,
    PLAIN_ACCESS,
    PLAIN_LAYOUT,
    PLAIN_KIND,
    PLAIN_SIZE,
    DROP_FROM_LIST, /* and one more for each further position */
    SIMPLIFICATIONS = DROP_FROM_LIST + MOST_OBJECTS
};

static void drop_position(struct step *step, unsigned position)
{
    if (position < step->count)
        memmove(step->objects + position, step->objects + position + 1, --step->count - position);
}

/* What is left of a step that needed the object is no longer lawful. */
static void drop_object(struct program *program, size_t object)
{
    for (struct step *step = program->steps; step < program->steps + program->count; step++)
        for (unsigned i = 0; i < step->count; i++)
            if (step->objects[i] == object)
                drop_position(step, i);
}

static void drop_steps(struct program *program, size_t first, size_t count)
{
    size_t rest = program->count - first > count ? program->count - first - count : 0;

    memmove(program->steps + first, program->steps + program->count - rest,
            rest * sizeof *program->steps);
    program->count = first + rest;
}

static void simplify(struct step *step, unsigned how)
{
    unsigned traits = op_infos[step->op].traits;

    if (how == WHOLE_BOX && traits & HAS_ORIGIN)
        step->box = (struct box){0};
    else if (how == PLAIN_SYNC)
        step->sync = SYNC_FINISH;
    else if (how == PLAIN_ACCESS)
        step->access = ACCESS_READ_WRITE;
    else if (how == PLAIN_LAYOUT && (step->op != OP_CREATE || step->kind != KIND_BUFFER))
        step->layout = LAYOUT_RGBA8;
    else if (how == PLAIN_KIND && step->kind != KIND_BUFFER && step->box.size[2] == 1)
        step->kind = KIND_2D;
    else if (how >= DROP_FROM_LIST && step->count > 1)
        drop_position(step, how - DROP_FROM_LIST);
    for (size_t axis = 0; how == PLAIN_SIZE && traits & HAS_LAYOUT && axis < 3; axis++)
        if (step->box.size[axis] > PLAIN_SIDE)
            step->box.size[axis] = PLAIN_SIDE;
}

/* False if the round has no such edit. */
static bool apply_edit(struct program *program, size_t edit)
{
    if (edit < MOST_OBJECTS) {
        drop_object(program, edit);
        return true;
    }
    edit -= MOST_OBJECTS;
    for (size_t length = program->count / 2; length > 0; length /= 2) {
        size_t runs = (program->count + length - 1) / length;

        if (edit < runs) {
            drop_steps(program, edit * length, length);
            return true;
        }
        edit -= runs;
    }
    if (edit >= program->count * SIMPLIFICATIONS)
        return false;
    simplify(&program->steps[edit / SIMPLIFICATIONS], (unsigned)(edit % SIMPLIFICATIONS));
    return true;
}

static void keep_lawful_steps(struct program *program, const struct offer *offer)
{
    struct world world = {0};
    size_t kept = 0;

    for (size_t i = 0; i < program->count; i++)
        if (offer_advance(offer, &world, &program->steps[i]))
            program->steps[kept++] = program->steps[i];
    program->count = kept;
}

static void copy_program(struct program *to, const struct program *from)
{
    to->count = from->count;
    memcpy(to->steps, from->steps, from->count * sizeof *from->steps);
}

static bool is_new(const struct program *candidate, const struct program *best)
{
    char texts[2][STEP_TEXT_SIZE];

    for (size_t i = 0; candidate->count == best->count && i < best->count; i++) {
        step_print(&candidate->steps[i], texts[0]);
        step_print(&best->steps[i], texts[1]);
        if (strcmp(texts[0], texts[1]) != 0)
            return true;
    }
    return candidate->count > 0 && candidate->count < best->count;
}

static void find_candidate(struct shrinker *s, const struct offer *offer)
{
    while (!s->done) {
        copy_program(&s->candidate, &s->best);
        if (!apply_edit(&s->candidate, s->edit)) {
            s->done = !s->improved;
            s->improved = false;
            s->edit = 0;
            continue;
        }
        keep_lawful_steps(&s->candidate, offer);
        if (is_new(&s->candidate, &s->best))
            return;
        s->edit++;
    }
}

void shrinker_start(struct shrinker *shrinker, const struct offer *offer,
                    const struct program *failing)
{
    copy_program(&shrinker->best, failing);
    shrinker->edit = 0;
    shrinker->improved = shrinker->done = false;
    find_candidate(shrinker, offer);
}

void shrinker_reject(struct shrinker *shrinker, const struct offer *offer)
{
    shrinker->edit++;
    find_candidate(shrinker, offer);
}

void shrinker_accept(struct shrinker *shrinker, const struct offer *offer, size_t failed_step)
{
    copy_program(&shrinker->best, &shrinker->candidate);
    if (failed_step < shrinker->best.count)
        shrinker->best.count = failed_step + 1;
    shrinker->improved = true;
    find_candidate(shrinker, offer);
}
