#ifndef CLGLTST_FENCE_TESTS_H
#define CLGLTST_FENCE_TESTS_H

#include "common/busy.h"
#include "common/events.h"
#include "common/object_set.h"

/* ---- race.c ---- */

/* One API is kept busy and then writes or reads the objects; the other takes them over at once. */
struct race {
    struct object_set set;
    struct busy *busy;
    struct canvas *frame;   /* as large as one object */
    struct test *unordered; /* for race_hand_over() */
    uint32_t number;        /* of the frame that GL drew last */
    size_t round, rounds;
    const char *rule;
};

/* Shares objects of the kind, or one of the case's target and format if it has them. Passes them
 * with nobody busy, so that all is compiled and a fault that is no race is not taken for one. */
struct race race_new(struct test *t, enum object_kind kind, const char *rule);

/* Moves on to the next round; false after the last. */
bool race_next(struct test *t, struct race *race);

/* From the third round on, the objects are shared with only the access that the race needs: a
 * driver may think that such objects need no wait. */
void race_narrow_access(struct test *t, const struct race *race, cl_mem_flags access);

/* The case on an out-of-order queue, or on another in order if the device has none. */
struct test *on_unordered_queue(struct test *t);

/* Calls acquire_after() or release_after(), behind all that is in the case's queue. By turns it
 * does so plainly, with a wait list, and on an out-of-order queue. */
cl_event race_hand_over(struct test *t, const struct race *race, bool acquire);

/* A round in which the producer was done too soon is played again, with more work. */
void race_note_producer(struct race *race, bool done);

/* Without cl_khr_gl_event, synchronisation by acquire and release alone is optional. */
const char *implicit_rule(struct test *t, const char *with_gl_event);

/* ---- frames.c. Each keeps GL busy first, and gives a fence that lies between the two. ---- */

void frames_prepare(struct test *t, struct race *race);

/* GL stores a new frame in every object. */
GLsync frames_draw_late(struct test *t, struct race *race);

/* GL copies the first object to race->frame. */
GLsync frames_read_late(struct test *t, struct race *race);

/* ---- gl_first.c ---- */

void gl_finish_run(struct test *t, void *state);
void gl_finish_thread_run(struct test *t, void *state);
void gl_implicit_run(struct test *t, void *state);
void gl_acquire_event_run(struct test *t, void *state);
void gl_reading_run(struct test *t, void *state);
void gl_event_run(struct test *t, void *state);
void gl_event_thread_run(struct test *t, void *state);
void gl_event_context_run(struct test *t, void *state);
void gl_event_deleted_run(struct test *t, void *state);

/* ---- cl_first.c ---- */

/* Releases the set, and does what the mode calls for before GL may go on. */
typedef void hand_back(struct test *t, const struct race *race);

void run_cl_first(struct test *t, enum object_kind kind, hand_back *sync, const char *rule);

#define CL_FIRST(name, ...)                                                                        \
    void name(struct test *t, void *state)                                                         \
    {                                                                                              \
        (void)state;                                                                               \
        run_cl_first(t, __VA_ARGS__);                                                              \
    }

void cl_finish_run(struct test *t, void *state);
void cl_wait_run(struct test *t, void *state);
void cl_poll_run(struct test *t, void *state);
void cl_callback_run(struct test *t, void *state);
void cl_thread_run(struct test *t, void *state);
void cl_implicit_run(struct test *t, void *state);
void cl_release_event_run(struct test *t, void *state);
void cl_reading_run(struct test *t, void *state);

/* ---- fence_events.c ---- */

void event_queue_run(struct test *t, void *state);
void event_type_run(struct test *t, void *state);
void event_status_run(struct test *t, void *state);
void event_wait_run(struct test *t, void *state);
void event_callback_run(struct test *t, void *state);
void event_references_run(struct test *t, void *state);
void event_order_run(struct test *t, void *state);
extern const char *const deleted_uses[];
void event_deleted_run(struct test *t, void *state);
void event_many_run(struct test *t, void *state);

/* ---- gl_syncs.c ---- */

void sync_held_run(struct test *t, void *state);
void sync_client_wait_run(struct test *t, void *state);
void sync_server_wait_run(struct test *t, void *state);
void sync_properties_run(struct test *t, void *state);
void sync_reference_run(struct test *t, void *state);
void sync_flags_run(struct test *t, void *state);
void sync_other_events_run(struct test *t, void *state);

#endif
