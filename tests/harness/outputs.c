#include "rig.h"

#define TOPIC "outputs"

TEST(the_files_hold_every_case)
{
    shell(1, "MOCK_FAILS='*.b' clgltst --seed 7 --size 3X4 good.plain bad.skip --out deep/r");
    g_assert_cmpstr(shell(0, "sed 's/,[0-9]*\\.[0-9]*$//' deep/r/results.csv"), ==,
                    "bad.skip,Skip\ngood.plain.a,Pass\ngood.plain.b,Fail\ngood.plain.c,Pass\n");
    g_assert_cmpstr(file_text("deep/r/failures.csv"), ==, "good.plain.b,Fail\n");
    assert_saved("deep/r", NULL, "schema_version", "1");
    assert_saved("deep/r", NULL, "seed", "7");
    assert_saved("deep/r", NULL, "size", "3x4x1");
    assert_has(saved("deep/r", NULL, "driver"), "Mock GPU");
    assert_saved("deep/r", "good.plain.a", "texels", "100");
    assert_saved("deep/r", "good.plain.a", "phase_us", "[0,250000,0]");
    assert_saved("deep/r", "good.plain.a", "rules_checked", "CTX-01 ACQ-09");
    g_assert_cmpuint(count_of(file_text("events"), "picture good.plain.b"), ==, 1);
    g_assert_false(g_file_test("deep/r/journal.jsonl", G_FILE_TEST_EXISTS));
}

TEST(every_output_names_the_reference)
{
    g_assert_cmpuint(count_of(shell(0, "clgltst --reference good.plain --out r"), "REFERENCE"), ==,
                     2);
    assert_saved("r", NULL, "reference", "true");
    g_assert_cmpstr(shell(0, "grep -L REFERENCE r/*.csv; true"), ==, "");
    assert_has(shell(0, "clgltst report r"), "REFERENCE");
}

TEST(the_table_shows_format_by_target)
{
    const char *output = shell(1, "MOCK_FAILS='*cube*.rgba8' clgltst --format rgba8,rgba16");

    assert_has(output, "        2d  2d_array  cube\n"
                       "rgba8   ok  ok        FAIL:6\n"
                       "rgba16  ok  ok        ok\n");
}

TEST(one_bug_in_hundreds_of_cases_is_one_entry)
{
    const char *output = shell(1, "MOCK_FAILS='*.2d.*' clgltst --load \"$ODD/big.so\" --jobs 2 "
                                  "--target 2d big");

    assert_has(output, "Fail, 507 cases: a mock cause\n    rule       ACQ-09 (must): ");
    g_assert_cmpuint(count_of(output, "reproduce"), ==, 1);
    g_assert_cmpuint(count_of(output, "big.nothing"), <, 20);
    g_assert_cmpuint(count_of(file_text("events"), " open\n"), <=, 2);
}

TEST(the_command_of_a_failure_reproduces_it)
{
    write_file("it's mine.ini", "[counts]\nrounds = 1\n");
    shell(1, "clgltst --seed 9 --profile \"it's mine.ini\" good.plain bad.fail --out r");

    const char *output = shell(1, text_of("cd r && %s", saved("r", "bad.fail", "command")));
    assert_has(output, "it's mine.ini, seed 9");
    assert_has(output, "\n0 passed, 1 failed");
}

TEST(a_driver_s_rubbish_stays_text)
{
    const char *output = shell(
        1, "MOCK_VERSION=$(printf '\\033]0;x\\a\\377') clgltst --verbose bad.rubbish --out r");

    g_assert_true(g_utf8_validate(output, -1, NULL));
    g_assert_null(strpbrk(output, "\033\a\r"));
    assert_has(output, "=1+1 \"<b>\",\\x1b[31m\\x07");
    assert_saved("r", "bad.rubbish", "status", "Fail");
    assert_has(saved("r", "bad.rubbish", "output"), "{\"result\":{\"status\":\"Pass\"}}");
    g_assert_cmpstr(file_text("r/failures.csv"), ==, "bad.rubbish,Fail\n");
}

TEST(out_never_replaces_a_run_unless_told)
{
    shell(
        1,
        "MOCK_FAILS='*' clgltst good.plain --out r; touch r/notes.txt r/pictures/mine.png; false");
    assert_has(shell(2, "clgltst good.bare --out r"), "--overwrite");
    assert_saved("r", "good.plain.a", "status", "Fail");
    shell(0, "clgltst good.bare --out r --overwrite");
    assert_lacks(file_text("r/results.json"), "good.plain");
    g_assert_cmpstr(shell(0, "ls r/notes.txt r/pictures/*"), ==,
                    "r/notes.txt\nr/pictures/mine.png\n");
}

TEST(an_out_that_cannot_be_written_is_refused_before_the_run)
{
    assert_has(shell(2, "touch file; clgltst good --out file/r"), "cannot write to file/r");
    assert_has(shell(2, "clgltst good --out file"), "cannot write to file");
    g_assert_false(g_file_test("events", G_FILE_TEST_EXISTS));
}

TEST(report_makes_the_same_files_and_keeps_unknown_keys)
{
    shell(1, "MOCK_FAILS='*.b' clgltst good.plain bad.flake --out r");
    shell(0, "sed -i '2a \"lab\": \"north\",' r/results.json");
    shell(1, "clgltst report r");
    shell(0, "cp -r r before && rm r/*.csv");
    assert_has(shell(1, "clgltst report r/results.json"), "\n2 passed, 2 failed, 0 skipped\n");
    shell(0, "diff -r before r");
    assert_saved("r", "good.plain.b", "from_a_later_kit", "{\"at\":[1,2]}");
    assert_saved("r", NULL, "lab", "north");
}

TEST(report_reads_any_layout_and_names_a_damaged_line)
{
    shell(1, "MOCK_FAILS='*.b' clgltst good.plain --out r");
    shell(0,
          "tr -d '\\n' <r/results.json >flat.json; sed '/plain.b/s/,$//' r/results.json >bad.json");
    assert_has(shell(1, "clgltst report flat.json"), "\n2 passed, 1 failed, 0 skipped\n");
    assert_has(shell(2, "clgltst report bad.json"), "bad.json: line ");
    g_assert_false(g_file_test("results.csv", G_FILE_TEST_EXISTS));
}

TEST(report_refuses_what_is_not_results)
{
    static const char *const files[][2] = {
        {"{\"schema_version\": 1,\n\"cases\": [", "line 2"},
        {"[]", "does not hold results"},
        {"{\"schema_version\": 2, \"cases\": []}", "schema version 2"},
        {"{\"schema_version\": 1, \"cases\": [{\"name\": \"=x\", \"status\": \"Pass\"}]}",
         "valid name"},
        {"{\"schema_version\": 1, \"cases\": [{\"name\": \"x\", \"status\": \"Good\"}]}",
         "unknown status"},
    };

    assert_has(shell(2, "clgltst report nowhere"), "nowhere/results.json");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_file("results.json", files[i][0]);
        assert_has(shell(2, "clgltst report ."), files[i][1]);
    }
}
