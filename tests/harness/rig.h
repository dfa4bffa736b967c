/* Runs clgltst as a user would, each test in an empty folder of its own. */
#ifndef CLGLTST_TESTS_HARNESS_RIG_H
#define CLGLTST_TESTS_HARNESS_RIG_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define ODD_MODULES MOCK_MODULES "/odd"

/* Defines and registers /TOPIC/name. */
#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        rig_register("/" TOPIC "/" #name, name);                                                   \
    }                                                                                              \
    static void name(void)

void rig_register(const char *path, void (*test)(void));
/* Those of one topic, or all for NULL. */
void rig_add_tests(const char *topic);

/* Whatever the rig returns lasts until the test ends. */
const char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs a shell line, in which `clgltst` is the program on the mock driver and `real_clgltst` the
 * real one. Checks the exit code, and returns stdout and stderr together. */
const char *shell(int code, const char *line);

/* Starts a line of the form "VARIABLES exec "$MOCK" ARGUMENTS" and does not wait. */
GPid start_shell(const char *line);
int wait_for_exit(GPid pid);

/* These wait for up to a minute, and fail the test after it. */
void wait_for_text(const char *path, const char *text);
void wait_until_dead(int pid);

const char *file_text(const char *path);
void write_file(const char *path, const char *text);

/* How often `part` occurs. */
unsigned count_of(const char *text, const char *part);

#define assert_has(text, part) check_has(G_STRLOC, text, part, true)
#define assert_lacks(text, part) check_has(G_STRLOC, text, part, false)
void check_has(const char *place, const char *text, const char *part, bool wanted);

/* A folder's results.json; a case of it; and a key of that case as text, or "" if it is absent.
 * Without a name, the key is the run's. */
json_t *saved_run(const char *folder);
json_t *saved_case(const char *folder, const char *name);
const char *saved(const char *folder, const char *name, const char *key);

#define assert_saved(folder, name, key, expected)                                                  \
    g_assert_cmpstr(saved(folder, name, key), ==, expected)

/* The process that logged `event` last, in the mock driver's file of events. */
int pid_of_event(const char *event);

#endif
