#ifndef CLGLTST_ERRORS_CASES_H
#define CLGLTST_ERRORS_CASES_H

#include <clgltst/test.h>

/* arguments.c: what the three create calls have in common. The open chooses the call. */
void buffer_open(struct test *t, void *state);
void texture_open(struct test *t, void *state);
void renderbuffer_open(struct test *t, void *state);
void null_context_run(struct test *t, void *state);
void plain_context_run(struct test *t, void *state);
void access_flags_run(struct test *t, void *state);
void other_flags_run(struct test *t, void *state);
void bad_name_run(struct test *t, void *state);
void null_errcode_run(struct test *t, void *state);

/* stores.c */
void buffer_store_run(struct test *t, void *state);
void renderbuffer_store_run(struct test *t, void *state);
void renderbuffer_multisample_run(struct test *t, void *state);
void repaired_run(struct test *t, void *state);

/* textures.c */
extern const char *const level_faults[], *const incomplete_faults[];
void texture_unlisted_target_run(struct test *t, void *state);
void texture_wrong_target_run(struct test *t, void *state);
void texture_level_run(struct test *t, void *state);
void texture_buffer_level_run(struct test *t, void *state);
void texture_undefined_run(struct test *t, void *state);
void texture_incomplete_run(struct test *t, void *state);
void texture_border_run(struct test *t, void *state);

/* queries.c */
extern const char *const query_calls[];
void query_null_run(struct test *t, void *state);
void query_plain_run(struct test *t, void *state);
void query_not_texture_run(struct test *t, void *state);
void query_unknown_run(struct test *t, void *state);
void query_small_output_run(struct test *t, void *state);
void query_no_output_run(struct test *t, void *state);

/* hand_over.c. The variant is the call. */
extern const char *const hand_over_calls[];
void object_count_run(struct test *t, void *state);
void null_object_run(struct test *t, void *state);
void null_queue_run(struct test *t, void *state);
void plain_queue_run(struct test *t, void *state);
void plain_object_run(struct test *t, void *state);
void wait_count_run(struct test *t, void *state);
void null_wait_event_run(struct test *t, void *state);
void no_event_run(struct test *t, void *state);

/* fences.c */
extern const char *const fence_commands[];
void fence_context_run(struct test *t, void *state);
void fence_sync_run(struct test *t, void *state);
void fence_misplaced_run(struct test *t, void *state);

#endif
