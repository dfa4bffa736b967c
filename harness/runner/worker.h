/* A worker: this program again, under a hidden command, and the only process to touch a driver.
 *
 * Its arguments are KEY=VALUE. It reads a line for each case, and shuts down when the lines end.
 * It writes JSON, a line for each message:
 *   {attempt, description}   before it tries a GL device with a CL platform
 *   {ready}                  the driver's identity, or null if it is bare
 *   {refused}                why no device can share
 *   {result}                 of a case
 *   {inventory}              all that a worker started with inventory=1 says */
#ifndef CLGLTST_RUNNER_WORKER_H
#define CLGLTST_RUNNER_WORKER_H

#include "catalog/catalog.h"

#include <stdint.h>

#define WORKER_COMMAND "--worker"

int worker_main(char **arguments);

/* The line that has a worker run the case. */
char *worker_case_line(const struct test_case *test_case, bool save_pictures, double time_limit);

#endif
