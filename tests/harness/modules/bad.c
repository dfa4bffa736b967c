/* Every way for a case to go wrong. */
#include <clgltst/test.h>

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CASE(name) static void name(struct test *t, void *state G_GNUC_UNUSED)

/* False the first time in a test's folder, whichever process asks. */
static bool has_run_before(const struct test *t)
{
    return g_file_test(t->name, G_FILE_TEST_EXISTS) || !g_file_set_contents(t->name, "", 0, NULL);
}

CASE(pass)
{
    test_checked(t);
}

CASE(fail)
{
    test_fail(t, "wrong on the %s run", has_run_before(t) ? "second" : "first");
}

CASE(warn)
{
    test_checked(t);
    test_warn(t, "odd but lawful");
}

CASE(skip)
{
    test_skip(t, "the device lists no such thing");
}

CASE(broken)
{
    test_broken(t, "no memory to set up");
}

CASE(crash)
{
    test_rule(t, "ACQ-09");
    printf("last words");
    abort();
}

CASE(hang)
{
    test_rule(t, "ACQ-09");
    fputs("waiting for the GPU\n", stderr);
    signal(SIGTERM, SIG_IGN);
    for (;;)
        pause();
}

CASE(quit)
{
    test_checked(t);
    exit(0);
}

CASE(flake)
{
    EXPECT(t, has_run_before(t), "lost the race");
}

CASE(late_flake)
{
    EXPECT(t, !has_run_before(t), "lost the second race");
}

CASE(flaky_crash)
{
    if (!has_run_before(t))
        abort();
    test_checked(t);
}

CASE(rubbish)
{
    static const char bytes[] = "\033[2J\r\xff\xfe\0{\"result\":{\"status\":\"Pass\"}}\n";

    fwrite(bytes, 1, sizeof bytes, stdout);
    test_fail(t, "=1+1 \"<b>\",\033[31m\a\xff");
}

CASE(flood)
{
    test_checked(t);
    puts("first line");
    for (;;)
        printf("%4000s\n", "more");
}

CASE(scribble)
{
    test_checked(t);
    for (int file = 3; file < 10; file++)
        dprintf(file, "rubbish\n");
}

CASE(crash_at_exit)
{
    EXPECT(t, atexit(abort) == 0, "atexit failed");
}

/* The child keeps every channel of its dead parent open. */
CASE(orphan)
{
    pid_t child = fork();

    if (child == 0)
        hang(t, NULL);

    g_autofree char *pid = g_strdup_printf("%d", child);
    g_file_set_contents("orphan", pid, -1, NULL);
    abort();
}

static const struct test_desc tests[] = {
    {.name = "fail", .rules = "CTX-01", .run = fail},
    {.name = "warn", .run = warn},
    {.name = "skip", .run = skip},
    {.name = "broken", .run = broken},
    {.name = "crash", .run = crash},
    {.name = "crash_in_close", .run = pass, .close = crash},
    {.name = "hang", .run = hang},
    {.name = "exit", .run = quit},
    {.name = "flake", .rules = "CTX-01", .run = flake},
    {.name = "late_flake", .rules = "CTX-01", .run = late_flake},
    {.name = "flaky_crash", .run = flaky_crash},
    {.name = "rubbish", .rules = "CTX-01", .run = rubbish},
    {.name = "flood", .run = flood},
    {.name = "scribble", .run = scribble},
    {.name = "crash_at_exit", .run = crash_at_exit},
    {.name = "own_crash_at_exit", .isolation = ISOLATE_PROCESS, .run = crash_at_exit},
    {.name = "orphan", .run = orphan},
};

TEST_MODULE("bad", tests);
