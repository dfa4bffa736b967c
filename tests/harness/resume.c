#include "rig.h"

#include <signal.h>

#define TOPIC "resume"

/* Of good.plain.a, b and c, the first has failed and the second is running. */
static GPid start_and_get_stuck(void)
{
    GPid run = start_shell("MOCK_FAILS='*.a' MOCK_HANGS='*.b' "
                           "exec \"$MOCK\" --jobs 1 --seed 5 good.plain --out r");

    wait_for_text("events", "begin good.plain.b");
    return run;
}

static void cut_off(int signal_number, int code)
{
    GPid run = start_and_get_stuck();

    kill(run, signal_number);
    g_assert_cmpint(wait_for_exit(run), ==, code);
    wait_until_dead(pid_of_event("begin good.plain.b"));
}

static void assert_cut_off_then_resume(void)
{
    assert_saved("r", NULL, "complete", "false");
    assert_saved("r", "good.plain.a", "status", "Fail");
    assert_saved("r", "good.plain.b", "message", "was running when the run stopped");
    assert_saved("r", "good.plain.c", "runs", "0");

    const char *output = shell(1, "mkdir elsewhere; cd elsewhere; clgltst --resume ../r");
    assert_has(output, "seed 5");
    assert_has(output, "\n2 passed, 1 failed, 0 skipped\n");
    assert_lacks(file_text("elsewhere/events"), "good.plain.a");
    assert_saved("r", "good.plain.b", "interruptions", "1");
    assert_saved("r", NULL, "complete", "true");
}

TEST(after_ctrl_c)
{
    cut_off(SIGINT, 1);
    assert_cut_off_then_resume();
}

TEST(after_every_process_was_told_to_end)
{
    GPid run = start_and_get_stuck();

    kill(pid_of_event("begin good.plain.b"), SIGTERM);
    g_usleep(G_USEC_PER_SEC / 10);
    kill(run, SIGTERM);
    g_assert_cmpint(wait_for_exit(run), ==, 1);
    assert_cut_off_then_resume();
}

TEST(after_kill)
{
    cut_off(SIGKILL, -SIGKILL);
    assert_saved("r", NULL, "complete", "false");
    assert_has(shell(1, "clgltst report r"), "good.plain.b was running");
    assert_cut_off_then_resume();
}

TEST(after_a_reboot_the_running_case_is_suspect)
{
    cut_off(SIGKILL, -SIGKILL);
    shell(0, "sed -i 's/\"boot_id\": \"/&old/' r/results.json; "
             "printf '{\"case\":{\"name\":\"good.pl\\0\\0\\0' >>r/journal.jsonl");
    assert_has(shell(1, "clgltst --resume r"), "\n1 passed, 2 failed, 0 skipped\n");
    assert_saved("r", "good.plain.b", "status", "Flake");
    assert_has(saved("r", "good.plain.b", "message"), "the machine went down");
}

TEST(after_a_full_disk)
{
    /* The limit leaves room for the list of cases, but not for their results. */
    const char *output = shell(2, "ln -s /dev/null events; ulimit -f 28; "
                                  "clgltst --jobs 1 good.grid --out r");

    assert_has(output, "INCOMPLETE: cannot write r/journal.jsonl");
    assert_has(shell(0, "rm events; clgltst --resume r"), "\n80 passed, 0 failed, 0 skipped\n");
    g_assert_cmpuint(count_of(file_text("events"), "begin"), <, 40);
}

TEST(a_folder_in_use_is_left_alone)
{
    GPid run = start_and_get_stuck();

    assert_has(shell(2, "clgltst --resume r"), "another clgltst is writing");
    assert_has(shell(2, "clgltst good --out r --overwrite"), "another clgltst is writing");
    assert_has(shell(2, "clgltst report r"), "another clgltst is writing");
    kill(run, SIGTERM);
    g_assert_cmpint(wait_for_exit(run), ==, 1);
}

TEST(another_driver_or_setting_is_refused)
{
    cut_off(SIGKILL, -SIGKILL);
    assert_has(shell(2, "MOCK_VERSION=2.0 clgltst --resume r"), "device.driver_version");
    assert_has(shell(2, "clgltst --resume r --seed 6"), "another seed");
    assert_has(shell(2, "clgltst --resume r --reference"), "reference");
    assert_has(shell(2, "clgltst --resume r good.grid"), "selection");
    assert_has(shell(2, "clgltst --resume r --shard 1/2"), "shard");
    assert_has(shell(2, "clgltst --resume r --out s"), "leave out --out");
    assert_has(shell(2, "clgltst --resume absent"), "not a folder");
    assert_has(shell(1, "clgltst --jobs 2 --seed 5 good.plain --out r --resume r"), "\n2 passed");
}

TEST(a_finished_run_keeps_its_verdict)
{
    shell(1, "clgltst bad.flake good.plain --out r; rm events; false");
    assert_has(shell(1, "clgltst --resume r"), "\n3 passed, 1 failed");
    assert_lacks(file_text("events"), "begin");
}
