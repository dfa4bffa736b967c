/* Follows which commands wait, directly or not, for a user event that is still open: a gate.
 *
 * A layer cannot make the program's GL context wait, so implicit synchronisation means blocking in
 * the release call. Behind a gate that would deadlock a program that opens the gate afterwards.
 * Such a release returns at once, and the thread blocks when it opens the last gate instead. */
#ifndef REFERENCE_GATES_H
#define REFERENCE_GATES_H

#include "command.h"

/* Records a command and, unless it is NULL, its event. Returns whether a gate holds it. */
bool gates_note(const struct command *command, cl_event event);

/* Whether a gate holds any command of the queue. */
bool gates_touch(cl_command_queue queue);

/* Blocks until the noted event completes: now, or else when this thread opens its last gate. */
void gates_wait(cl_event event);

#endif
