/* Perf and soak cases as a user runs them: what they report, whatever the figures. */
#define TOPIC "measuring"

#include "faulty.h"

TEST(metrics_reach_the_console_and_the_results)
{
    write_file("quick.ini", "[counts]\nperf_ms = 1\nwindow_seconds = 1\n");
    const char *output = shell(0, SOUND "--profile quick.ini --size 33x17 --window --out out "
                                        "--module perf --format rgba8,none");
    const json_t *metrics = json_object_get(saved_case("out", "perf.bandwidth.rgba8"), "metrics");
    double low, median, high;
    const char *unit;
    int samples;

    assert_has(output, "6 passed");
    assert_has(output, "33x17      through the host");
    g_assert_cmpuint(json_array_size(metrics), ==, 3);
    g_assert_cmpint(json_unpack(json_array_get(metrics, 1), "{ss sF sF sF si}", "unit", &unit,
                                "low", &low, "median", &median, "high", &high, "samples", &samples),
                    ==, 0);
    g_assert_cmpstr(unit, ==, "GB/s");
    g_assert_true(0 < low && low <= median && median <= high && samples >= 9);
}

TEST(a_fast_wrong_answer_fails)
{
    shell(1, FAULTY("write_previous_round") "--size 33x17 --out out perf.frames");
    assert_saved("out", "perf.frames", "status", "Fail");
}

TEST(duration_runs_the_soak_cases)
{
    const char *output = shell(0, SOUND "--duration 0.2s --out out 'sequence.*.transfers' "
                                        "'sequence.churn.*'");

    assert_saved("out", NULL, "profile", "stress");
    assert_has(output, "4 passed");
    assert_has(saved("out", "sequence.soak.transfers", "soaked"), "steps, too short a time");
    assert_has(saved("out", "sequence.churn.shares", "curves"), "file descriptors");
}

TEST(options_that_no_case_heeds_are_refused)
{
    assert_has(shell(2, SOUND "--duration soon"), "such as 90, 10m or 8h");
    assert_has(shell(2, SOUND "--duration -5"), "such as 90, 10m or 8h");
    assert_has(shell(2, SOUND "--duration 5 --profile release"), "none of them is selected");
    assert_has(shell(2, SOUND "--window texture"), "perf.frames, which is not selected");
    assert_has(shell(2, SOUND "--window --winsys egl"), "has no window");
}
