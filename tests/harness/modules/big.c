/* Thousands of cases that do nothing, which show the harness's own cost. */
#include <clgltst/test.h>

static void pass(struct test *t, void *state)
{
    (void)state;
    test_checked(t);
}

static const char *const letters[] = {"a", "b", "c", "d", "e", "f", "g",
                                      "h", "i", "j", "k", "l", "m", NULL};

static const struct test_desc tests[] = {{
    .name = "nothing",
    .rules = "@share @read",
    .variants = letters,
    .targets = TARGETS_TEXTURE,
    .formats = FORMATS_COLOR,
    .run = pass,
}};

TEST_MODULE("big", tests);
