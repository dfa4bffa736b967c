/* Events made from fences: user events that a waiting thread completes. */
#ifndef REFERENCE_FENCE_H
#define REFERENCE_FENCE_H

#include "driver.h"

enum fence_state {
    FENCE_INVALID,
    FENCE_PENDING,
    FENCE_ENDED
};

struct fence {
    void *sync;
    void *display;
    /* Asks for the state, or waits for the fence to end. Runs on a worker. */
    enum fence_state (*wait)(const struct fence *fence, bool block);
    enum fence_state state;
    cl_event event;
};

/* Makes an event of the given type, or fails with `invalid_sync` if the fence is not valid. */
cl_event fence_link(cl_context handle, struct fence fence, cl_command_type type,
                    cl_int invalid_sync, cl_int *status_out);

#endif
