#include "rig.h"

#define TOPIC "compare"

/* A run of one steady case and one whose keys are given, or absent for NULL. */
static void write_run(const char *folder, const char *keys, const char *device)
{
    shell(0, text_of("mkdir -p %s", folder));
    write_file(text_of("%s/results.json", folder),
               text_of("{\"schema_version\": 1, \"complete\": true, \"driver\": {\"device\": {%s}},"
                       "\"cases\": [%s {\"name\": \"m.steady\", \"status\": \"Pass\"}]}",
                       device, keys ? text_of("{\"name\": \"m.t\", %s},", keys) : ""));
}

#define IS(status) "\"status\": \"" status "\""
#define JUDGED(status, outcome) IS(status) ", \"outcome\": \"" outcome "\""

TEST(each_change_of_a_case_has_its_verdict)
{
    static const struct {
        const char *old, *new;
        int code;
        const char *last_line;
    } changes[] = {
        {IS("Pass"), IS("Pass"), 0, "No regression: nothing changed"},
        {IS("Fail"), JUDGED("ExpectedFail", "Fail"), 0, "No regression: nothing changed"},
        {IS("Skip"), NULL, 0, "No regression: nothing changed"},
        {IS("Pass"), IS("Fail"), 1, "Regressed: new failures 1"},
        {IS("Warn"), IS("Flake"), 1, "Regressed: new failures 1"},
        {IS("Skip"), IS("Missing"), 1, "Regressed: new failures 1"},
        {NULL, IS("Timeout"), 1, "Regressed: new failures 1"},
        {IS("Pass"), JUDGED("ExpectedFail", "Fail"), 1, "Regressed: new failures 1"},
        {IS("Fail"), IS("Crash"), 1, "Regressed: failures that became crashes or hangs 1"},
        {IS("Pass"), IS("Skip"), 1, "Coverage lost: passes that became skips 1"},
        {IS("Fail"), IS("Skip"), 1, "Coverage lost: failures that became skips 1"},
        {IS("Pass"), NULL, 1, "Coverage lost: cases that vanished 1"},
        {IS("Fail"), NULL, 1, "Coverage lost: cases that vanished 1"},
        {IS("Pass"), IS("Missing") ", \"runs\": 0", 1, "Coverage lost: cases that vanished 1"},
        {IS("Crash"), IS("Fail"), 0, "No regression: failures that changed 1"},
        {IS("Pass"), JUDGED("KnownFlake", "Flake"), 0, "No regression: known flakes that struck 1"},
        {IS("Pass"), IS("Warn"), 0, "No regression: new warnings 1"},
        {IS("Fail"), JUDGED("UnexpectedImprovement(Pass)", "Pass"), 0, "No regression: fixes 1"},
        {IS("Skip"), IS("Pass"), 0, "No regression: new passes 1"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        write_run("old", changes[i].old, "");
        write_run("new", changes[i].new, "");
        assert_has(shell(changes[i].code, "clgltst compare old new"),
                   text_of("\n%s\n", changes[i].last_line));
    }
}

TEST(a_lost_extension_or_format_fails)
{
    write_run("old", NULL,
              "\"extensions\": [\"a\", \"b\"], \"image_formats\": [\"CL_R/CL_FLOAT\"]");
    write_run("new", NULL, "\"extensions\": [\"b\"]");
    assert_has(shell(1, "clgltst compare old new"),
               "Lost extensions: 1\n    a\n\nLost image formats: 1\n    CL_R/CL_FLOAT\n");
    assert_has(shell(0, "clgltst compare new old"), "new extensions 1, new image formats 1");
}

TEST(changes_are_grouped_by_format_target_and_rule)
{
    shell(0, "clgltst good.grid --out old");
    shell(1, "MOCK_FAILS='*.2d*.rgba8' clgltst good.grid --seed 2 --out new");

    const char *output = shell(1, "clgltst compare old new");
    assert_has(output, "New failures: 2\n"
                       "  by format  rgba8 (2)\n"
                       "  by target  2d (1), 2d_array (1)\n"
                       "  by rule    ACQ-09 (2)\n");
    assert_has(output, "good.grid.2d.rgba8: was Pass, now Fail\n");
    assert_has(output, "Note: the runs differ in their seed");
}

TEST(an_incomplete_run_never_passes)
{
    write_run("old", NULL, "");
    shell(0, "cp -r old new; sed -i 's/\"complete\": true/\"complete\": false/' new/results.json");
    assert_has(shell(1, "clgltst compare old new"), "\nIncomplete: ");
    assert_has(shell(0, "clgltst compare new old"), "the old run is incomplete");
}

TEST(the_page_goes_beside_the_new_run_or_to_out)
{
    shell(0, "clgltst good.plain --out old; cp -r old new");
    shell(0, "clgltst compare old new --out deep/page && test -s deep/page/compare.html");
    shell(0, "test ! -e new/compare.html && clgltst compare old new && test -s new/compare.html");
    shell(0, "clgltst good.plain --out new --overwrite && test ! -e new/compare.html");
    assert_has(shell(2, "touch file; clgltst compare old new --out file"), "cannot write to file");
    assert_has(shell(0, "mkdir new/compare.html; clgltst compare old new"), "--out puts the page");
    assert_has(shell(2, "clgltst compare old nowhere"), "nowhere/results.json");
    assert_has(shell(2, "clgltst compare old"), "compare OLD NEW");
}
