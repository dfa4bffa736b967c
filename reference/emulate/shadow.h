/* The images that kernels see in place of emulated ones. */
#ifndef REFERENCE_EMULATE_SHADOW_H
#define REFERENCE_EMULATE_SHADOW_H

#include "command.h"
#include "memory.h"

bool needs_shadow(const struct memory *memory);

/* Brings memory->shadow up to date after the command's wait list. Both append to `ends` as
 * host_step_enqueue does. */
cl_int shadow_refresh(struct memory *memory, const struct command *command, GPtrArray *ends);

/* Stores what a kernel wrote to the shadow. */
cl_int shadow_store(struct memory *memory, cl_command_queue queue, cl_event kernel,
                    GPtrArray *ends);

#endif
