/* Events that stand for something other than what the driver beneath made them as. */
#ifndef REFERENCE_EVENT_H
#define REFERENCE_EVENT_H

#include "driver.h"

/* Gives one reference to the program, as an event of that type, or drops it if `out` is NULL. */
void event_hand_out(cl_event event, cl_command_type type, cl_event *out);

/* 0 for an event that is the driver's own. */
cl_command_type event_type(cl_event event);
bool event_is_fence(cl_event event);

#endif
