#include "rig.h"

#include <stdlib.h>

#define TOPIC "isolation"

/* The case runs on the only worker, ahead of three that must still pass. */
static void assert_costs_one_case(const char *name, const char *status, const char *message)
{
    const char *limit = g_str_equal(status, "Timeout") ? "--timeout 1" : "";

    assert_has(shell(1, text_of("clgltst --jobs 1 %s --out r %s good.plain", limit, name)),
               "\n3 passed, 1 failed, 0 skipped\n");
    assert_saved("r", name, "status", status);
    assert_has(saved("r", name, "message"), message);
}

TEST(a_crash)
{
    assert_costs_one_case("bad.crash", "Crash", "signal 6");
    assert_saved("r", "bad.crash", "phase", "run");
    assert_saved("r", "bad.crash", "rule", "ACQ-09");
    assert_saved("r", "bad.crash", "output", "last words");
}

TEST(a_crash_in_close)
{
    assert_costs_one_case("bad.crash_in_close", "Crash", "signal 6");
    assert_saved("r", "bad.crash_in_close", "phase", "close");
}

TEST(a_hang)
{
    assert_costs_one_case("bad.hang", "Timeout", "within 1 s");
    assert_saved("r", "bad.hang", "rule", "ACQ-09");
    assert_saved("r", "bad.hang", "output", "waiting for the GPU\n");
    wait_until_dead(pid_of_event("begin bad.hang"));
}

TEST(a_large_size_is_given_more_time)
{
    static const char *const limits[][2] = {{"--size 64x64", " 60 s allowed"},
                                            {"--size 1000x500x4", " 240 s allowed"},
                                            {"--size 9000x9000x900", " 1800 s allowed"},
                                            {"--size 1000x500x4 --timeout 7", " 7 s allowed"}};

    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        assert_has(shell(0, text_of("MOCK_DRIVER=telling-limits clgltst --verbose %s good.plain.a",
                                    limits[i][0])),
                   limits[i][1]);
    }
}

TEST(an_exit_with_success)
{
    assert_costs_one_case("bad.exit", "Crash", "exited with status 0");
}

TEST(endless_output)
{
    assert_costs_one_case("bad.flood", "Timeout", "within 1 s");
    assert_has(saved("r", "bad.flood", "output"), "first line\n");
    assert_has(saved("r", "bad.flood", "output"), "bytes left out");
    g_assert_cmpuint(strlen(saved("r", "bad.flood", "output")), <, 20000);
}

TEST(writes_to_the_harness_s_channel)
{
    assert_costs_one_case("bad.scribble", "Crash", "channel");
}

TEST(a_child_that_outlives_its_worker)
{
    assert_costs_one_case("bad.orphan", "Crash", "signal 6");
    wait_until_dead((int)strtol(file_text("orphan"), NULL, 10));
}

TEST(an_isolated_case_answers_for_its_shutdown)
{
    assert_costs_one_case("bad.own_crash_at_exit", "Crash", "while shutting down");
    assert_saved("r", "bad.own_crash_at_exit", "phase", "shutdown");
}

TEST(a_shared_worker_s_crash_at_shutdown_is_a_finding)
{
    assert_has(shell(1, "clgltst bad.crash_at_exit --out r"), "\n1 passed, 1 failed");
    assert_has(saved("r", "harness.shutdown", "message"), "after bad.crash_at_exit");
    assert_has(shell(1, saved("r", "harness.shutdown", "command")), "harness.shutdown");
    assert_lacks(shell(0, "clgltst bad.crash_at_exit --baseline r/failures.csv"),
                 "matches no case");
}

TEST(a_hang_at_shutdown_is_a_finding)
{
    shell(1, "MOCK_DRIVER=close-hang clgltst good.plain --start-timeout 2 --out r");
    assert_saved("r", "harness.shutdown", "status", "Timeout");
}

TEST(a_failure_runs_twice_on_one_worker_and_the_first_stands)
{
    shell(1, "clgltst bad.fail --out r");
    assert_saved("r", "bad.fail", "status", "Fail");
    assert_saved("r", "bad.fail", "message", "wrong on the first run");
    g_assert_cmpuint(count_of(file_text("events"), "begin bad.fail"), ==, 2);
    g_assert_cmpuint(count_of(file_text("events"), " open\n"), ==, 1);
}

TEST(a_flake_fails_the_run)
{
    assert_has(shell(1, "clgltst bad.flake bad.flaky_crash --out r"), "1 of 2 failed");
    assert_saved("r", "bad.flake", "status", "Flake");
    assert_saved("r", "bad.flake", "message", "lost the race");
    assert_saved("r", "bad.flaky_crash", "status", "Flake");
    assert_has(saved("r", "bad.flaky_crash", "message"), "signal 6");
}

TEST(repeats_find_a_late_flake)
{
    shell(1, "clgltst --repeat 5 bad.late_flake bad.skip good.plain.a --out r");
    assert_saved("r", "bad.late_flake", "status", "Flake");
    assert_saved("r", "bad.late_flake", "failed_runs", "4");
    assert_saved("r", "bad.late_flake", "message", "lost the second race");
    assert_saved("r", "good.plain.a", "runs", "5");
    g_assert_cmpuint(count_of(file_text("events"), "begin bad.skip"), ==, 1);
}

TEST(fail_fast_leaves_the_rest_unrun)
{
    assert_has(shell(1, "clgltst --fail-fast --jobs 1 bad.fail good.plain --out r"),
               "0 passed, 1 failed, 0 skipped, 3 not run");
    assert_saved("r", "bad.fail", "runs", "2");
    assert_has(shell(1, "clgltst --resume r"), "\n3 passed, 1 failed, 0 skipped\n");
}
