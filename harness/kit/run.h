/* The kit's own view of a session and of the case that is running. */
#ifndef CLGLTST_KIT_RUN_H
#define CLGLTST_KIT_RUN_H

#include "binding/pairing.h"
#include "kit/session.h"

#include <clgltst/test.h>

struct session {
    const struct session_options *options;
    struct pair pair;
    cl_command_queue queue;
    bool leave_running; /* the drivers are not to be shut down */
    struct pair guest;  /* on EGL, once a case has needed that */

    char *cl_extensions;
    int cl_version;
    size_t widest_group; /* in work items, along x */
    bool has_images;
    bool embedded_profile;
    GHashTable *cl_caches; /* cl_context to struct cl_cache */
};

/* In rising order: a finding replaces only a lesser one. */
enum verdict {
    VERDICT_PASS,
    VERDICT_SKIP,
    VERDICT_WARN,
    VERDICT_MISSING,
    VERDICT_FAIL
};

struct run {
    struct session *session;
    const struct case_spec *spec;
    const char *phase;
    const char *first_rule;

    GRecMutex lock; /* over all that follows; never held across a check */
    enum verdict verdict;
    json_t *finding;
    json_t *warnings;
    json_t *extras;    /* further keys of the result; the case's own thread adds them */
    const char *death; /* the status to give a failure, or NULL */
    GPtrArray *rules_checked;
    const char *announced_phase, *announced_rule;
    uint64_t checks, texels;
    uint64_t random_state;
    bool apart_timed_out;
    bool unfit; /* the contexts cannot serve another case */

    GArray *owned; /* cleanup.c */
    uint64_t next_serial;
    GPtrArray *queues;      /* to finish before anything is freed */
    GPtrArray *user_events; /* to complete before that */
    GHashTable *acquired;   /* cl_mem to its queue */
    GPtrArray *surfaces;
    GPtrArray *threads;
    gint abandoned; /* a check has ended a thread: nobody may wait for it */
};

/* ---- verdict.c ---- */

/* What a thread's checks are about. */
struct subject {
    const char *rule;
    bool disputed;
    char step[120];
};

struct subject subject_get(void);
void subject_set(struct test *t, const struct subject *subject);

/* Notes that the current rule was put to the test, without counting a check. */
void note_rule_exercised(struct test *t);
void count_texels(struct test *t, size_t texels);

/* Records a broken rule and ends the phase. Takes over `details`, which may be NULL. */
_Noreturn void fail_with(struct test *t, const char *cause, const char *message, json_t *details);

/* Ends the phase without a finding of its own. If the case would still pass the gate, this thread's
 * outstanding checks are settled first: a Skip or a Warn must not hide their failure. */
_Noreturn void leave_phase(struct test *t);

/* Runs `step` and its outstanding checks; false if it was ended. */
bool run_guarded(struct test *t, void (*step)(struct test *t, void *argument), void *argument);

/* Text from a driver may be any bytes. */
json_t *json_text(const char *text);

/* ---- cleanup.c ---- */

void *test_alloc_undefined(struct test *t, size_t bytes);

/* For what can be freed whichever GL context is current. */
void defer_without_gl(struct test *t, void (*release)(void *object), void *object);

/* Takes over memory from GLib. */
char *own_text(struct test *t, char *text);

/* Frees what was made since `mark`, with no checks. */
void free_owned(struct run *run, uint64_t mark);

/* ---- evidence.c ---- */

/* Appends to a list of the result, and takes over `item`. */
void add_extra(struct test *t, const char *key, json_t *item);

/* ---- apart.c ---- */

void require_no_driver(struct test *t);
json_t *pack_findings(const struct run *run);
void adopt_findings(struct run *run, json_t *packed);

/* ---- process_posix.c, process_windows.c ---- */

/* 0 if the system does not tell. */
unsigned count_descriptors(void);

/* ---- heap.c ---- */

void heap_keep_freed_memory(void);
void heap_prepare_block(void *memory, size_t bytes);

/* ---- Putting things right after a phase that was ended ---- */

void abandon_threads(struct run *run);
void complete_user_events(struct run *run);
void release_acquired(struct run *run);
void drop_checks(void);

/* All but the check, if any, that is ending the phase. */
void settle_remaining_checks(struct test *t);

/* False if a queue reports an error. */
bool finish_queues(struct run *run);

#endif
