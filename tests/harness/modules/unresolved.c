/* Calls a function that this kit does not have. */
#include <clgltst/module.h>

void call_of_a_later_kit(struct test *t, void *state);

static const struct test_desc tests[] = {{.name = "call", .run = call_of_a_later_kit}};

TEST_MODULE("unresolved", tests);
