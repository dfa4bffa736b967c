#include "rig.h"

#define TOPIC "scheduling"

static unsigned count_events(const char *event)
{
    return count_of(file_text("events"), event);
}

static const char *events_of(int pid)
{
    return shell(0, text_of("sed -n 's/^%d //p' events | grep -v '^layers\\|^device'", pid));
}

TEST(one_case_starts_one_process)
{
    shell(0, "clgltst --jobs 8 --repeat 3 good.long");
    g_assert_cmpuint(count_events(" open"), ==, 1);
}

TEST(little_work_starts_one_process)
{
    shell(0, "clgltst good.plain");
    g_assert_cmpuint(count_events(" open"), ==, 1);
}

TEST(workers_start_together)
{
    /* None gets past the probe before its time is up. */
    GPid run = start_shell("MOCK_DRIVER=probe-hang exec \"$MOCK\" --jobs 3 good.grid");

    shell(0,
          "for i in $(seq 500); do [ \"$(grep -sc open events)\" = 3 ] && exit; sleep 0.05; done; "
          "false");
    shell(0, text_of("kill %d", run));
    g_assert_cmpint(wait_for_exit(run), !=, 0);
}

TEST(long_cases_come_first)
{
    shell(0, "clgltst --jobs 1 good.plain good.long");
    assert_has(shell(0, "grep -m 1 begin events"), "good.long");
}

TEST(isolated_cases_have_a_process_each)
{
    shell(0, "clgltst --jobs 2 good.plain good.long good.own good.bare");
    g_assert_cmpstr(events_of(pid_of_event("begin good.own.b")), ==,
                    "open\nbegin good.own.b\nend good.own.b\nclose\n");
    g_assert_cmpstr(events_of(pid_of_event("begin good.bare")), ==,
                    "open bare\nbegin good.bare\nend good.bare\nclose\n");
    assert_has(shell(0, "clgltst good.bare"), "\n1 passed");
}

TEST(isolated_cases_are_not_left_to_the_end)
{
    GPid run = start_shell("MOCK_HANGS='good.plain.*' exec \"$MOCK\" --jobs 2 good.plain good.own");

    shell(0, "for i in $(seq 500); do grep -sq 'end good.own.c' events && exit; sleep 0.05; done; "
             "false");
    shell(0, text_of("kill %d", run));
    g_assert_cmpint(wait_for_exit(run), !=, 0);
}

TEST(a_single_worker_takes_isolated_cases_last)
{
    shell(0, "clgltst --jobs 1 good.own good.bare good.plain");
    assert_has(shell(0, "grep -m 1 begin events"), "good.plain");
}

TEST(the_rerun_of_a_crash_hides_no_crash_at_shutdown)
{
    shell(1, "clgltst --jobs 1 bad.crash bad.crash_at_exit --out r");
    assert_saved("r", "bad.crash", "runs", "2");
    assert_saved("r", "harness.shutdown", "status", "Crash");
}

TEST(a_case_that_runs_alone_has_no_company)
{
    shell(0, "clgltst --jobs 4 good");

    const char *last = shell(0, "sed -n '/begin good.alone.a/,$s/^[0-9]* //p' events");
    g_assert_cmpstr(last, ==,
                    "begin good.alone.a\nend good.alone.a\nbegin good.alone.b\nend good.alone.b\n"
                    "begin good.alone.c\nend good.alone.c\nclose\n");
}

TEST(an_unfit_worker_is_replaced)
{
    shell(0, "MOCK_DRIVER=restarting clgltst --jobs 1 good.plain");
    g_assert_cmpuint(count_events(" open"), ==, 3);
    g_assert_cmpuint(count_events(" close"), ==, 3);
}

TEST(verdicts_are_the_same_at_any_number_of_jobs)
{
    for (int jobs = 1; jobs <= 7; jobs += 6) {
        shell(1,
              text_of("MOCK_FAILS='*.rgba16*' clgltst --jobs %d --out %d good bad.crash bad.skip",
                      jobs, jobs));
    }
    g_assert_cmpstr(shell(0, "cut -d, -f1,2 1/results.csv"), ==,
                    shell(0, "cut -d, -f1,2 7/results.csv"));
}
