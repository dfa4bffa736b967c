/* Cases that end their worker in the ways of Windows, between cases that pass. */
#include <clgltst/test.h>

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static void pass(struct test *t, void *state)
{
    (void)state;
    test_checked(t);
}

static void crash(struct test *t, void *state)
{
    static int *volatile nowhere;

    (void)state;
    test_rule(t, "ACQ-09");
    printf("last words\n");
    *nowhere = 1;
}

static void give_up(struct test *t, void *state)
{
    (void)state;
    test_rule(t, "ACQ-09");
    abort();
}

static void hang(struct test *t, void *state)
{
    (void)state;
    test_rule(t, "ACQ-09");
    Sleep(INFINITE);
}

static void count(struct test *t, void *notes)
{
    ++*(int *)notes;
    test_checked(t);
}

static void count_and_crash(struct test *t, void *notes)
{
    count(t, notes);
    crash(t, NULL);
}

static void count_and_hang(struct test *t, void *notes)
{
    count(t, notes);
    test_limit_apart(0.2);
    hang(t, NULL);
}

static bool survives(struct test *t, void (*step)(struct test *t, void *notes), void *steps)
{
    return test_survives_apart(t, (struct apart_desc){step, steps, sizeof(int), 0});
}

static void apart(struct test *t, void *state)
{
    int steps = 0;

    (void)state;
    EXPECT(t, !survives(t, count_and_crash, &steps) && !test_apart_timed_out(t), "no crash");
    EXPECT(t, !survives(t, count_and_hang, &steps) && test_apart_timed_out(t), "no time-out");
    EXPECT(t, survives(t, count, &steps), "a sound step died");
    EXPECT(t, steps == 3, "the notes tell of %d steps", steps);
}

static const struct test_desc tests[] = {
    {.name = "before", .run = pass},
    {.name = "crash", .run = crash},
    {.name = "abort", .run = give_up},
    {.name = "hang", .run = hang, .limit_s = 2},
    {.name = "apart", .rules = "CTX-01", .isolation = ISOLATE_BARE, .run = apart},
    {.name = "later", .run = pass},
};

TEST_MODULE("mishaps", tests);
