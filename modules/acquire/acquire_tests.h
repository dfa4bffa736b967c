#ifndef CLGLTST_ACQUIRE_TESTS_H
#define CLGLTST_ACQUIRE_TESTS_H

#include "common/events.h"
#include "common/object_set.h"

/* Texels on a side. What is in the objects is other modules' concern. */
#define SMALL_SIDE 5

/* Read-only and write-only: the first of every_access. */
#define NARROW_FLAGS 2

/* ---- lists.c ---- */

void list_run(struct test *t, void *state);
void access_run(struct test *t, void *state);
void regroup_run(struct test *t, void *state);
void empty_run(struct test *t, void *state);
void empty_event_run(struct test *t, void *state);

/* ---- command_events.c ---- */

void event_type_run(struct test *t, void *state);
void event_access_run(struct test *t, void *state);
void event_wait_run(struct test *t, void *state);
void event_callback_run(struct test *t, void *state);
void event_stages_run(struct test *t, void *state);
void event_lifetime_run(struct test *t, void *state);
void event_profiling_run(struct test *t, void *state);

/* ---- waits.c ---- */

extern const char *const holder_names[];
void held_acquire_run(struct test *t, void *state);
void held_release_run(struct test *t, void *state);
void held_writer_run(struct test *t, void *state);

/* Passes the set under SYNC-01, and gives how long a cycle takes when nothing holds it up. */
double warm_up(struct test *t, struct object_set set);

/* ---- held_transfers.c, odd_waits.c, habits.c ---- */

void held_transfer_run(struct test *t, void *state);
void held_no_event_run(struct test *t, void *state);
void held_with_fence_run(struct test *t, void *state);
void kept_arguments_run(struct test *t, void *state);
void same_data_run(struct test *t, void *state);
void pending_error_run(struct test *t, void *state);

/* ---- queues.c ---- */

extern const char *const queue_names[];
void queue_run(struct test *t, void *state);
void across_run(struct test *t, void *state);
void many_queues_run(struct test *t, void *state);
void dropped_queue_run(struct test *t, void *state);
void second_context_run(struct test *t, void *state);

/* ---- cycles.c, unstated.c ---- */

void cycles_run(struct test *t, void *state);
void idle_cycles_run(struct test *t, void *state);
void unfinished_cycles_run(struct test *t, void *state);
void unstated_run(struct test *t, void *state);

#endif
