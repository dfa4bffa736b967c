/* Threads of a case. They may make any kit call, and start with no GL context current. */
#ifndef CLGLTST_THREAD_H
#define CLGLTST_THREAD_H

#include <clgltst/api.h>

struct test;
struct test_thread;
struct gate;

/* The thread takes over the caller's rule and step. */
struct test_thread *test_thread_start(struct test *t, void (*body)(struct test *t, void *argument),
                                      void *argument);

/* If a check ended the thread, it ends the caller's phase too. */
void test_thread_join(struct test *t, struct test_thread *thread);

/* A counter to wait on. When a check ends any thread of the case, waiting threads end too. */
struct gate *gate_new(struct test *t);
void gate_advance(struct gate *gate);
void gate_wait(struct test *t, struct gate *gate, unsigned count);

/* False if the time ran out first. */
bool gate_wait_for(struct test *t, struct gate *gate, unsigned count, double seconds);

void test_sleep(double seconds);

/* A monotonic clock. */
double test_seconds(void);

#endif
