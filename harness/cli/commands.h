/* The commands. A new one is a function here, a bit in options.h and a row in main.c.
 * Each returns the exit code; EXIT_USAGE goes with `error` set. */
#ifndef CLGLTST_CLI_COMMANDS_H
#define CLGLTST_CLI_COMMANDS_H

#include "cli/options.h"
#include "report/results.h"

enum exit_code command_run(const struct options *options, GError **error);
enum exit_code command_list(const struct options *options, GError **error);
enum exit_code command_devices(const struct options *options, GError **error);
enum exit_code command_merge(const struct options *options, GError **error);
enum exit_code command_compare(const struct options *options, GError **error);
enum exit_code command_report(const struct options *options, GError **error);

#endif
