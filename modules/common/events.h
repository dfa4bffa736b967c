/* Asking about OpenCL events and GL sync objects. A call that fails ends the phase. */
#ifndef CLGLTST_COMMON_EVENTS_H
#define CLGLTST_COMMON_EVENTS_H

#include <clgltst/test.h>

cl_int event_status(struct test *t, cl_event event);
void expect_event_type(struct test *t, cl_event event, cl_command_type type);

/* `queue` may be NULL. The context is that of `t`. */
void expect_event_owner(struct test *t, cl_event event, cl_command_queue queue);

/* Waits by asking for the status alone. The event's queue must have been flushed. */
void poll_until_complete(struct test *t, cl_event event);

/* A callback for CL_COMPLETE, or for `status`. Awaiting it also checks what it was given. */
struct notice *notice_on(struct test *t, cl_event event);
struct notice *notice_at(struct test *t, cl_event event, cl_int status);
bool notice_has_come(const struct notice *notice);
void notice_await(struct test *t, const struct notice *notice);

/* Completes when all that is in the queue has. */
cl_event enqueue_marker(struct test *t, struct wait_list after);

/* The case owns the sync object. Neither of the first two flushes GL. */
GLsync gl_fence(struct test *t);
bool gl_sync_is_signalled(struct test *t, GLsync sync);
GLsync own_gl_sync(struct test *t, GLsync sync);

cl_event event_from_fence(struct test *t, GLsync fence);

#endif
