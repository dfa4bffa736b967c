#include "rig.h"

#define TOPIC "commands"

TEST(exit_codes_tell_the_verdict)
{
    assert_has(shell(0, "clgltst run good.plain bad.warn bad.skip"),
               "\n4 passed, 0 failed, 1 skipped\n");
    assert_has(shell(1, "clgltst good.plain bad.fail"), "\n3 passed, 1 failed, 0 skipped\n");
    assert_has(shell(1, "clgltst bad.broken"), "\n0 passed, 1 failed, 0 skipped\n");
    assert_has(shell(77, "clgltst bad.skip"), "\n0 passed, 0 failed, 1 skipped\n");
}

TEST(bad_values_are_refused)
{
    static const char *const mistakes[][2] = {
        {"--jobs 0", "--jobs takes a whole number from 1"},
        {"--repeat -1", "--repeat takes"},
        {"--seed 1e3", "--seed takes"},
        {"--timeout nan", "--timeout takes seconds"},
        {"--size 4x4x4x4", "is not a size"},
        {"--size 99999999x99999999", "the limit"},
        {"--shard 0/3", "is not a shard"},
        {"--shard 4/3", "is not a shard"},
        {"--shard 1/4 good.plain", "3 cases cannot fill 4 shards"},
        {"--winsys cgl", "choose from auto"},
        {"--out", "--out"},
        {"--out --fail-fast", "--out needs a value"},
        {"-z", "unknown option '-z'"},
        {"list --jobs 2", "list does not take --jobs"},
        {"report", "usage: clgltst report DIR"},
        {"--worker", "own use"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++)
        assert_has(shell(2, text_of("clgltst %s", mistakes[i][0])), mistakes[i][1]);
}

TEST(help_and_version)
{
    assert_has(shell(0, "clgltst --help"), "merge DIR...");
    assert_has(shell(0, "clgltst --version"), "module API 1");
    assert_has(shell(2, "clgltst list 2>&1 >/dev/full"), "cannot write the output");
}

TEST(the_reference_is_added_nearest_the_driver_and_only_on_request)
{
    assert_lacks(shell(0, "OPENCL_LAYERS=mine.so clgltst good.plain.a"), "REFERENCE");
    assert_has(file_text("events"), " layers mine.so\n");
    assert_has(shell(0, "OPENCL_LAYERS=mine.so clgltst --reference good.plain.a"), "REFERENCE");
    assert_has(file_text("events"), "libclgltst-reference.so:mine.so\n");
    assert_has(shell(0, "OPENCL_LAYERS=/x/libclgltst-reference.so clgltst good.plain.a"),
               "REFERENCE");
}

TEST(devices_shows_each_window_system_and_why_not)
{
    const char *list = shell(0, "MOCK_DRIVER=probe-abort clgltst devices");

    assert_has(list, "Platform 0: Touchy");
    assert_has(list, "Platform 2: Empty (unknown), unknown\n  no devices\n");
    assert_has(list, "glx   cannot share\n          the mock platform: no device for this GL");
    assert_has(list, "while trying the touchy platform\n          not implemented\n");
    g_assert_cmpuint(count_of(list, "egl   shares with Mock GL"), ==, 1);
    assert_has(list, "although it does not list cl_khr_gl_sharing");
    assert_has(shell(2, "MOCK_DRIVER=refusing clgltst devices"), "--reference");
}

TEST(devices_survives_a_driver_that_aborts_when_listed)
{
    const char *list = shell(0, "MOCK_DRIVER=inventory-abort clgltst devices");

    assert_has(list, "Cannot list the devices");
    assert_has(list, "shares with Mock GL");
}

TEST(a_terminal_gets_a_bar_and_a_log_does_not)
{
    assert_has(shell(0, "TERM=xterm script -qec \"'$MOCK' good.alone\" /dev/null </dev/null"),
               "\r[");
    assert_lacks(shell(0, "TERM=xterm clgltst good.alone"), "\r");
    assert_has(shell(0, "clgltst --verbose good.plain"), "Pass    good.plain.b (");
}

TEST(a_closed_pipe_does_not_end_the_run)
{
    shell(0, "clgltst --verbose good --out r | true");
    assert_saved("r", NULL, "complete", "true");
}
