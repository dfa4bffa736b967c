#include "rig.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    MOST_TESTS = 256,
    POLL_US = 5000,
    MOST_POLLS = 60 * G_USEC_PER_SEC / POLL_US
};

static struct registered {
    const char *path;
    void (*test)(void);
} tests[MOST_TESTS];
static size_t test_count;

static GPtrArray *texts;
static json_t *documents;

void rig_register(const char *path, void (*test)(void))
{
    g_assert_cmpuint(test_count, <, MOST_TESTS);
    tests[test_count++] = (struct registered){path, test};
}

static const char *keep(char *text)
{
    g_ptr_array_add(texts, text);
    return text;
}

static void run_in_own_folder(const void *registered)
{
    g_autofree char *folder = g_dir_make_tmp("clgltst-test-XXXXXX", NULL);
    g_autofree char *quoted = g_shell_quote(folder);

    texts = g_ptr_array_new_with_free_func(g_free);
    documents = json_array();
    g_assert_no_errno(g_chdir(folder));
    ((const struct registered *)registered)->test();
    g_assert_no_errno(g_chdir("/"));
    shell(0, text_of("rm -r %s", quoted)); /* a failed test's folder stays, to be looked at */
    g_ptr_array_unref(texts);
    json_decref(documents);
}

void rig_add_tests(const char *topic)
{
    size_t added = 0;

    for (size_t i = 0; i < test_count; i++) {
        if (!topic || g_str_has_prefix(tests[i].path + 1, topic)) {
            g_test_add_data_func(tests[i].path, &tests[i], run_in_own_folder);
            added++;
        }
    }
    g_assert_cmpuint(added, >, 0);
}

const char *text_of(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = keep(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return text;
}

static char *script_for(const char *line)
{
    return (char *)text_of("exec 2>&1; ulimit -c 0; clgltst() { \"$MOCK\" \"$@\"; }; "
                           "real_clgltst() { \"$REAL\" \"$@\"; }; %s",
                           line);
}

const char *shell(int code, const char *line)
{
    char *argv[] = {"/bin/sh", "-c", script_for(line), NULL}, *output;
    int status;

    g_assert_true(g_spawn_sync(NULL, argv, NULL, 0, NULL, NULL, &output, NULL, &status, NULL));
    if (!WIFEXITED(status) || WEXITSTATUS(status) != code)
        g_error("%s\nshould exit with %d, but has status 0x%x:\n%s", line, code, status, output);
    return keep(output);
}

GPid start_shell(const char *line)
{
    char *argv[] = {"/bin/sh", "-c", script_for(line), NULL};
    GPid pid;

    g_assert_true(g_spawn_async(NULL, argv, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                &pid, NULL));
    return pid;
}

int wait_for_exit(GPid pid)
{
    int status;

    g_assert_cmpint(waitpid(pid, &status, 0), ==, pid);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static bool file_has(const char *path, const char *part, bool if_missing)
{
    g_autofree char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, part) != NULL : if_missing;
}

static void wait_for(const char *path, const char *part, bool if_missing)
{
    for (int polls = 0; !file_has(path, part, if_missing); polls++) {
        if (polls == MOST_POLLS)
            g_error("%s never came to hold '%s'", path, part);
        g_usleep(POLL_US);
    }
}

void wait_for_text(const char *path, const char *text)
{
    wait_for(path, text, false);
}

void wait_until_dead(int pid)
{
    wait_for(text_of("/proc/%d/status", pid), "(zombie)", true);
}

const char *file_text(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *text = NULL;

    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return keep(text);
}

void write_file(const char *path, const char *text)
{
    g_remove(path); /* replacing it would wait for the disk */
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

unsigned count_of(const char *text, const char *part)
{
    unsigned count = 0;

    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

void check_has(const char *place, const char *text, const char *part, bool wanted)
{
    if ((strstr(text, part) != NULL) != wanted)
        g_error("%s: '%s' should%s be in:\n%s", place, part, wanted ? "" : " not", text);
}

json_t *saved_run(const char *folder)
{
    json_error_t mistake;
    json_t *run =
        json_loads(file_text(text_of("%s/results.json", folder)), JSON_REJECT_DUPLICATES, &mistake);

    if (!run)
        g_error("%s/results.json:%d: %s", folder, mistake.line, mistake.text);
    json_array_append_new(documents, run);
    return run;
}

json_t *saved_case(const char *folder, const char *name)
{
    json_t *cases = json_object_get(saved_run(folder), "cases"), *result;
    size_t i;

    json_array_foreach(cases, i, result)
    {
        if (g_strcmp0(json_string_value(json_object_get(result, "name")), name) == 0)
            return result;
    }
    g_error("%s has no case %s", folder, name);
}

const char *saved(const char *folder, const char *name, const char *key)
{
    const json_t *value = json_object_get(name ? saved_case(folder, name) : saved_run(folder), key);

    if (!value)
        return "";
    return json_is_string(value) ? json_string_value(value)
                                 : keep(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));
}

int pid_of_event(const char *event)
{
    const char *events = text_of("\n%s", file_text("events"));
    const char *found = g_strrstr(events, text_of(" %s\n", event));

    g_assert_nonnull(found);
    return (int)strtol(g_strrstr_len(events, found - events, "\n"), NULL, 10);
}
