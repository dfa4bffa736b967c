/* Cases of every shape, which pass unless the mock driver is told otherwise. */
#include <clgltst/test.h>

#include <glib.h>

static void pass(struct test *t, void *state G_GNUC_UNUSED)
{
    test_checked(t);
}

static void dawdle(struct test *t, void *state)
{
    g_usleep(G_USEC_PER_SEC / 10);
    pass(t, state);
}

static const char *const abc[] = {"a", "b", "c", NULL};

static const struct test_desc tests[] = {
    {.name = "plain", .rules = "CTX-01", .variants = abc, .run = pass},
    {.name = "grid",
     .rules = "@share ACQ-09",
     .targets = TARGET_2D | TARGET_2D_ARRAY | TARGET_CUBE,
     .formats = FORMATS_COMMON,
     .run = pass},
    {.name = "alone", .rules = "OWN-1", .variants = abc, .alone = true, .run = dawdle},
    {.name = "own", .variants = abc, .isolation = ISOLATE_PROCESS, .run = pass},
    {.name = "bare", .isolation = ISOLATE_BARE, .run = pass},
    {.name = "long", .cost_ms = 1000, .run = dawdle},
};

TEST_MODULE("good", tests);
