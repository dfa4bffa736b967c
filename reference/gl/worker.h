/* A thread with a hidden GL context. All of the layer's GL work happens on one, so it can be asked
 * for from any thread and never touches the program's GL state. */
#ifndef REFERENCE_GL_WORKER_H
#define REFERENCE_GL_WORKER_H

#include "gl/winsys.h"

struct worker;
typedef void (*worker_job)(void *data);

/* Joins the share group of the given context. Returns NULL if it cannot. */
struct worker *worker_start(struct gl_home share);

/* Runs the jobs that remain, and destroys the hidden context before it returns. */
void worker_stop(struct worker *worker);

/* The hidden context, which outlives the program's own. */
struct gl_home worker_home(const struct worker *worker);

/* Jobs run in order. worker_call also waits for the job. */
void worker_post(struct worker *worker, worker_job job, void *data);
void worker_call(struct worker *worker, worker_job job, void *data);

#endif
