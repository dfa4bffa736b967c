/* Facts about the program's command queues. */
#ifndef REFERENCE_QUEUE_H
#define REFERENCE_QUEUE_H

#include "driver.h"

/* NULL if the queue is not valid. */
cl_context queue_context(cl_command_queue queue);
bool queue_is_out_of_order(cl_command_queue queue);

/* Rusticl in Mesa 22 refuses to enqueue an unmap before its map has run, calls no callback for a
 * command that fails, and does not wait in clFinish for commands that were flushed earlier. */
bool queue_is_rusticl(cl_command_queue queue);

#endif
