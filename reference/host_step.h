/* Host code as a command in one of the program's queues. The objects are mapped, the code runs
 * when the maps complete, and a user event holds the unmaps until it has. Nothing blocks, so a step
 * waits its turn like any other command. */
#ifndef REFERENCE_HOST_STEP_H
#define REFERENCE_HOST_STEP_H

#include "gl/worker.h"
#include "mapping.h"
#include "queue.h"

struct host_step {
    const struct host_map *maps;
    cl_uint map_count;
    /* Where to run. NULL for code that does not use GL. */
    struct worker *worker;
    /* Gets the pixels of each map. Not called if an earlier command failed. */
    void (*run)(void *data, const struct pixels *mapped);
    /* Always called, and before the step's event completes. */
    GDestroyNotify free_data;
    void *data;
};

/* Appends to `ends` (of cl_event) the events that together mark the step's end. */
cl_int host_step_enqueue(cl_command_queue queue, const struct host_step *step, cl_uint wait_count,
                         const cl_event *waits, GPtrArray *ends);

/* An array that releases its events. */
GPtrArray *event_array_new(void);
#define EVENT_LIST(array) (array)->len, (array)->len ? (const cl_event *)(array)->pdata : NULL

#endif
