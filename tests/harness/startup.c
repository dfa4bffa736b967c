#include "rig.h"

#define TOPIC "startup"

TEST(a_platform_that_aborts_when_probed_is_passed_over)
{
    const char *output = shell(0, "MOCK_DRIVER=probe-abort clgltst --jobs 3 good");

    g_assert_cmpuint(count_of(output, "while trying the touchy platform"), ==, 1);
    assert_has(output, "Device    Mock GPU, driver 1.0\n");
}

TEST(a_platform_that_hangs_when_probed_is_passed_over)
{
    assert_has(shell(0, "MOCK_DRIVER=probe-hang clgltst --start-timeout 2 good.plain"),
               "did not answer within 2 s while trying the touchy platform");
}

TEST(no_device_is_exit_2_and_leaves_no_results)
{
    const char *output = shell(2, "MOCK_DRIVER=refusing,probe-abort clgltst --jobs 3 good --out r");

    assert_has(output, "no device for this GL context");
    assert_has(output, "not implemented");
    assert_has(output, "--reference");
    shell(0, "clgltst good.plain --out r");
    shell(2, "MOCK_DRIVER=refusing clgltst good.bare --out r --overwrite");
    assert_saved("r", "good.plain.a", "status", "Pass");
}

TEST(a_crash_while_starting_the_chosen_device_is_a_finding)
{
    assert_has(shell(1, "MOCK_DRIVER=second-start-aborts clgltst --jobs 1 good.own --out r"),
               "\n3 passed, 1 failed");
    assert_saved("r", "harness.startup", "status", "Crash");
}

TEST(a_device_that_takes_one_process_gets_one)
{
    assert_has(shell(0, "MOCK_DRIVER=exclusive clgltst --jobs 4 good"), "\n91 passed, 0 failed");
}

TEST(a_device_that_is_lost_ends_the_run)
{
    const char *output =
        shell(1, "MOCK_DRIVER=lost-after-crash clgltst --jobs 1 bad.crash good.plain --out r");

    assert_has(output, "INCOMPLETE: the device has stopped answering");
    assert_has(output, "3 not run");
    assert_saved("r", "bad.crash", "status", "Crash");
}

TEST(a_device_that_hangs_every_case_ends_the_run)
{
    const char *output = shell(1, "MOCK_DRIVER=wedging MOCK_HANGS=good.plain.c "
                                  "clgltst --jobs 1 --timeout 0.5 good.plain good.grid --out r");

    assert_has(output, "INCOMPLETE: the device has stopped answering");
    assert_has(output, "\n2 passed, 3 failed, 0 skipped, 78 not run");
    assert_has(shell(1, "MOCK_HANGS='*' clgltst --jobs 1 --timeout 0.05 good.grid"),
               "INCOMPLETE: the device does not answer");
}

/* Either worker may get the device, and only the isolated one leads to an isolated canary. */
TEST(a_dead_device_that_takes_one_process_ends_the_run)
{
    for (int i = 0; i < 6; i++) {
        shell(1, "rm -rf wedged r; MOCK_DRIVER='exclusive wedging' MOCK_HANGS='good.grid*' "
                 "clgltst --jobs 2 --timeout 0.1 good.grid good.own --out r");
        g_assert_cmpuint(count_of(file_text("r/results.csv"), ",Timeout,"), <, 20);
    }
}

TEST(one_bug_that_hangs_many_cases_does_not)
{
    assert_has(shell(1, "MOCK_HANGS='*cube_p*' clgltst --jobs 1 --timeout 0.5 "
                        "--format rgba8 --target '2d,cube_p*'"),
               "\n1 passed, 3 failed, 0 skipped\n");
}
