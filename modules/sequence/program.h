/* Programs of steps: generating and shrinking them. Nothing here touches a driver. */
#ifndef SEQUENCE_PROGRAM_H
#define SEQUENCE_PROGRAM_H

#include "machine/step.h"

struct program {
    size_t count;
    struct step steps[MOST_STEPS];
};

/* What the drivers list. */
struct offer {
    bool shareable[KIND_COUNT][LAYOUT_COUNT], writable[KIND_COUNT][LAYOUT_COUNT];
    bool gl_event;
};

/* What a case's programs are made of. A known fault then ends only the cases that have its word. */
struct vocabulary {
    unsigned kinds, ops; /* a bit for each */
    /* GL may go on without waiting for a release. A driver that gets this wrong fails only now and
     * then, so it is left to the soak cases; the fence module provokes it every time. */
    bool racing;
};

/* Takes the step if it is lawful and the drivers offer what it needs. */
bool offer_advance(const struct offer *offer, struct world *world, const struct step *step);

struct generator {
    const struct offer *offer;
    struct vocabulary vocabulary;
    unsigned side; /* about the longest of an image */
};

#define LONGEST_PROGRAM 128

/* Appends a program that ends with the world as it began, so that another can follow it. */
void generate_program(const struct generator *generator, uint64_t seed, struct program *program);

/* Plain data, so that it outlives a process that dies of a candidate. */
struct shrinker {
    struct program best, candidate;
    size_t edit;   /* of this round */
    bool improved; /* in this round */
    bool done;
};

/* Each leaves the next candidate to try, or sets `done`. */
void shrinker_start(struct shrinker *shrinker, const struct offer *offer,
                    const struct program *failing);
void shrinker_reject(struct shrinker *shrinker, const struct offer *offer);

/* The candidate failed in the same way, at the step with this index. */
void shrinker_accept(struct shrinker *shrinker, const struct offer *offer, size_t failed_step);

#endif
