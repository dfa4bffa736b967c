/* What every enqueue call goes through. */
#ifndef REFERENCE_COMMAND_H
#define REFERENCE_COMMAND_H

#include "driver.h"

enum ordering {
    ORDINARY,
    /* With an empty wait list, waits for everything before it in its queue. */
    MARKER,
    /* A marker that also holds everything after it. */
    BARRIER
};

struct command {
    /* The API call, for messages. */
    const char *name;
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
    enum ordering ordering;

    /* The objects that a transfer command reads and writes, and whether the host is the other end.
     */
    cl_mem source, destination;
    bool host;
    cl_int status;
};

/* Every hook gives its queue and its last three parameters these names. */
#define WAIT_PARAMETERS cl_uint wait_count, const cl_event *waits, cl_event *event
#define COMMAND(call, ...)                                                                         \
    ((struct command){.name = #call,                                                               \
                      .queue = queue,                                                              \
                      .wait_count = wait_count,                                                    \
                      .waits = waits,                                                              \
                      .event = event,                                                              \
                      __VA_ARGS__})

/* Return false, with the status set, if the command must be refused or has failed already. */
bool command_begin(struct command *command);
bool command_begin_map(struct command *command, cl_mem memory, cl_map_flags flags);

/* Takes the driver's status, and returns it. */
cl_int command_end(const struct command *command, cl_int status);

/* Refuses, and reports, the use of a shared object that is not acquired. */
cl_int command_use(const struct command *command, cl_mem memory, bool writes);

/* Begins the command, passes it to the driver beneath and ends it. */
#define FORWARD(command, call, ...)                                                                \
    (command_begin(&(command)) ? command_end(&(command), next.call(queue, __VA_ARGS__))            \
                               : (command).status)
#define WAITS wait_count, waits, event

#endif
