/* Lists the layer's table, and tests the suite against one row of it. */
#include "table.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static int list_rows(void)
{
    for (guint i = 0; i < table_rows()->len; i++) {
        const struct row *row = table_rows()->pdata[i];

        if (row->name)
            printf("%s\t%s\t%s\n", row->name, row->rule ? row->rule : "oddity", row->description);
    }
    return EXIT_SUCCESS;
}

/* Exits with a message if the program cannot start. Gives its exit status, or -1. */
static int run_program(GStrv arguments, GStrv environment, char **output)
{
    g_autoptr(GError) error = NULL;
    int status;

    if (!g_spawn_sync(NULL, arguments, environment, 0, NULL, NULL, output, NULL, &status, &error))
        g_error("%s", error->message);
    if (g_spawn_check_wait_status(status, &error))
        return 0;
    return error->domain == G_SPAWN_EXIT_ERROR ? error->code : -1;
}

static int run_suite(const struct row *row, const char *folder, const char *mark, char **instead)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) environment = g_get_environ();
    g_auto(GStrv) words = NULL;

    g_shell_parse_argv(row->cases, NULL, &words, NULL);
    environment = g_environ_setenv(environment, "OPENCL_LAYERS", LAYER_FILE, true);
    environment = g_environ_setenv(environment, FAULT_VARIABLE, row->name, true);
    environment = g_environ_setenv(environment, MARK_VARIABLE, mark, true);
    g_strv_builder_add_many(builder, CLGLTST_FILE, "--reference", "--jobs", "1", "--out", folder,
                            "--overwrite", NULL);
    if (row->rule)
        g_strv_builder_add_many(builder, "--fail-fast", "--requirement", row->rule, NULL);
    for (char **word = *instead ? instead : words; word && *word; word++) {
        g_auto(GStrv) setting = g_strsplit(*word, "=", 2);

        if (g_ascii_isupper(**word) && setting[1])
            environment = g_environ_setenv(environment, setting[0], setting[1], true);
        else
            g_strv_builder_add(builder, *word);
    }

    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *command = g_strjoinv(" ", arguments);

    printf("OPENCL_LAYERS=%s %s=%s %s\n", LAYER_FILE, FAULT_VARIABLE, row->name, command);
    fflush(stdout);
    return run_program(arguments, environment, NULL);
}

static const char *const passes[] = {"Pass", NULL};
static const char *const failures[] = {"Fail", "Crash", "Timeout", NULL};

/* Whether some case has one of the statuses and, unless that is NULL, the rule under `key`. */
static bool has_result(const char *folder, const char *const *statuses, const char *key,
                       const char *rule)
{
    g_autofree char *path = g_build_filename(folder, "results.json", NULL);
    json_auto_t *results = json_load_file(path, 0, NULL);
    json_t *result;
    size_t i;

    json_array_foreach(json_object_get(results, "cases"), i, result)
    {
        const char *text = json_string_value(json_object_get(result, key));
        g_auto(GStrv) rules = g_strsplit(text ? text : "", " ", -1);

        if (g_strv_contains(statuses, json_string_value(json_object_get(result, "status"))) &&
            (!rule || g_strv_contains((const char *const *)rules, rule)))
            return true;
    }
    return false;
}

static const char *judge(const struct row *row, int status, const char *folder, const char *mark)
{
    if (status != 0 && status != 1)
        return "the suite gave no verdict";
    if (!g_file_test(mark, G_FILE_TEST_EXISTS))
        return "no selected case set it off";
    if (!row->rule && status != 0)
        return "a lawful driver failed";
    if (!row->rule)
        return has_result(folder, passes, "rule", NULL) ? NULL : "nothing passed";
    if (status == 0)
        return "it was set off, and missed";
    return has_result(folder, failures, "rule", row->rule) ? NULL
                                                           : "it did not fail under its own rule";
}

static int test_row(const struct row *row, char **instead)
{
    g_autofree char *folder = g_build_filename(RESULTS_FOLDER, row->name, NULL);
    g_autofree char *mark = g_strconcat(folder, ".mark", NULL);

    g_mkdir_with_parents(RESULTS_FOLDER, 0755);
    g_remove(mark);
    const char *complaint = judge(row, run_suite(row, folder, mark, instead), folder, mark);

    if (complaint)
        printf("%s (%s): %s\n", row->name, row->rule ? row->rule : "oddity", complaint);
    return complaint ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* Whether a must rule is covered in some way. `tests` is its line of `clgltst list --requirements`,
 * which has a reason or "(no test)" if no case checks it. */
typedef bool cover_test(const char *rule, const char *tests, char **folders);

static bool has_case(const char *rule G_GNUC_UNUSED, const char *tests,
                     char **folders G_GNUC_UNUSED)
{
    return !strstr(tests, "(no test)");
}

static bool has_row(const char *rule, const char *tests G_GNUC_UNUSED, char **folders G_GNUC_UNUSED)
{
    for (guint i = 0; i < table_rows()->len; i++)
        if (g_strcmp0(((const struct row *)table_rows()->pdata[i])->rule, rule) == 0)
            return true;
    return false;
}

static bool has_passed(const char *rule, const char *tests G_GNUC_UNUSED, char **folders)
{
    for (; *folders; folders++)
        if (has_result(*folders, passes, "rules_checked", rule))
            return true;
    return false;
}

static int test_must_rules(cover_test *is_covered, char **folders)
{
    g_autofree char *output = NULL;
    int status =
        run_program((char *[]){CLGLTST_FILE, "list", "--requirements", NULL}, NULL, &output);
    g_autoptr(GRegex) must = g_regex_new("^(\\S+) +must\\b(.*)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    unsigned rules = 0, covered = 0;

    for (g_regex_match(must, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *rule = g_match_info_fetch(match, 1);
        g_autofree char *tests = g_match_info_fetch(match, 2);

        rules++;
        if (is_covered(rule, tests, folders))
            covered++;
        else
            printf("%s is not covered\n", rule);
    }
    printf("%u of %u must rules\n", covered, rules);
    return status == 0 && rules > 0 && covered == rules ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    const char *command = argc > 1 ? argv[1] : "";

    if (strcmp(command, "list") == 0)
        return list_rows();
    if (strcmp(command, "rules-have-cases") == 0)
        return test_must_rules(has_case, NULL);
    if (strcmp(command, "rules-have-faults") == 0)
        return test_must_rules(has_row, NULL);
    if (strcmp(command, "rules-have-passed") == 0)
        return test_must_rules(has_passed, argv + 2);
    if (strcmp(command, "run") == 0 && table_find(argv[2]))
        return test_row(table_find(argv[2]), argv + 3);
    fputs("usage: test-faults list | run NAME [SELECTION...]\n"
          "       test-faults rules-have-cases | rules-have-faults | rules-have-passed DIR...\n",
          stderr);
    return 2;
}
