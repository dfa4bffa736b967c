#include "rig.h"

#define TOPIC "gate"

TEST(failures_serve_as_the_next_baseline)
{
    const char *cases = "bad.fail bad.crash bad.broken bad.flake good.plain";

    shell(1, text_of("clgltst --reference %s --out first; rm events bad.flake; false", cases));
    assert_has(shell(0, text_of("clgltst %s --baseline first/failures.csv --out second", cases)),
               "3 passed, 0 failed, 0 skipped, 4 known to fail");
    assert_saved("second", "bad.crash", "status", "ExpectedFail");
    assert_saved("second", "bad.crash", "outcome", "Crash");
    assert_saved("second", "bad.flake", "status", "KnownFlake");
    g_assert_cmpuint(count_of(file_text("events"), "begin bad.crash"), ==, 1);
    g_assert_cmpstr(file_text("second/failures.csv"), ==, "");
    g_assert_cmpstr(file_text("second/baseline.csv"), ==,
                    "bad.broken,Missing\nbad.crash,Crash\nbad.fail,Fail\nbad.flake,Flake\n");
    shell(0, text_of("clgltst %s --baseline first/results.csv", cases));
}

TEST(a_change_either_way_fails_the_run)
{
    write_file("b.csv", "bad.crash,Fail\ngood.plain.a,Fail\nbad.skip,Crash\nbad.warn,Fail\n");
    shell(1, "clgltst --baseline b.csv bad.crash bad.skip bad.warn good.plain --out r");
    g_assert_cmpstr(file_text("r/failures.csv"), ==,
                    "bad.crash,Crash\nbad.skip,UnexpectedImprovement(Skip)\n"
                    "bad.warn,UnexpectedImprovement(Warn)\n"
                    "good.plain.a,UnexpectedImprovement(Pass)\n");
    shell(0, "clgltst --baseline r/failures.csv bad.crash bad.skip bad.warn good.plain");
}

TEST(one_glob_covers_one_bug)
{
    write_file("b.csv", "good.grid.*.rgba16*,Fail\ngood.grid.2d.rgba16,Pass\nbad.s*,Fail\n");
    shell(1, "MOCK_FAILS='*.rgba16*' clgltst --baseline b.csv good.grid bad.skip --out r");
    g_assert_cmpstr(file_text("r/failures.csv"), ==, "good.grid.2d.rgba16,Fail\n");
    assert_has(shell(1, "clgltst --baseline b.csv good.grid.2d.rgba16f"), "UnexpectedImprovement");
}

TEST(skips_never_run)
{
    write_file("skips", "# hangs the lab\nBAD\\.HANG\nplain\\.[ab]$  # slow\n");
    write_file("b.csv", "bad.hang,Timeout\n");
    assert_has(shell(0, "clgltst --skips skips --baseline b.csv bad.hang good.plain --out r"),
               "\n1 passed, 0 failed, 3 skipped\n");
    assert_saved("r", "bad.hang", "message", "listed at skips:2");
    g_assert_cmpuint(count_of(file_text("events"), "begin"), ==, 1);
    shell(77, "clgltst --skips skips bad.hang");
}

TEST(flakes_run_and_are_excused)
{
    write_file("flakes", "flak\nplain\n");
    shell(0, "clgltst --flakes flakes bad.flake bad.flaky_crash good.plain --out r");
    assert_saved("r", "bad.flaky_crash", "status", "KnownFlake");
    assert_saved("r", "good.plain.a", "status", "Pass");
    shell(1, "clgltst --flakes flakes bad.fail");
}

TEST(an_entry_that_matches_no_case_is_reported)
{
    write_file("b.csv", "bad.fail,Fail\nbad.gone,Fail\nold.*,Fail\n");
    write_file("list", "bad\\.hang\nrenamed\n");

    const char *output = shell(0, "clgltst --baseline b.csv --skips list good.plain");
    assert_has(output, "b.csv:2: 'bad.gone' matches no case");
    assert_has(output, "b.csv:3: 'old.*' matches no case");
    assert_has(output, "list:2: 'renamed' matches no case");
    g_assert_cmpuint(count_of(output, "matches no case"), ==, 3);
}

TEST(a_file_counts_however_it_was_saved)
{
    write_file("b.csv",
               "\xef\xbb\xbf Bad.Fail , FAIL ,0.5 \r\n\r\n,,\r\n\"bad.broken\";\"missing\"");
    shell(0, "clgltst --baseline b.csv bad.fail bad.broken");
    shell(0, "tail -c +4 b.csv | iconv -f UTF-8 -t UTF-16 | "
             "clgltst --baseline /dev/stdin bad.fail bad.broken");
}

TEST(a_wrong_line_is_named)
{
    static const char *const mistakes[][3] = {
        {"baseline", "# x\r\nbad.fail,Fial\r\n", "f:2: unknown status 'Fial'; did you mean 'Fail'"},
        {"baseline", "bad.fail\n", "f:1: expected name,Status"},
        {"baseline", "bad.fail,Fail\nBAD.fail,Crash\n", "f:2: bad.fail is listed at f:1"},
        {"skips", "\n*.rgba8\n", "f:2: not a regular expression"},
        {"flakes", "(\n", "f:1: not a regular expression"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        write_file("f", mistakes[i][1]);
        assert_has(shell(2, text_of("clgltst --%s f good", mistakes[i][0])), mistakes[i][2]);
    }
    assert_has(shell(2, "clgltst --baseline absent good"), "cannot read absent");
    assert_has(shell(2, "clgltst --baseline . good"), "cannot read .");
    assert_has(shell(2, "clgltst --skips \"$ODD/big.so\" good"), "not a text file");
    assert_has(shell(2, "clgltst --flakes /dev/zero good"), "limit of 16 MiB");
}
