#include "common/canary.h"

#include <string.h>

void *guarded_output(struct test *t, size_t bytes)
{
    size_t whole = bytes + 2 * CANARY_BYTES;
    unsigned char *memory = memset(test_alloc(t, whole), POISON_BYTE, whole);

    return memory + CANARY_BYTES;
}

void expect_canaries(struct test *t, const void *output, size_t bytes, const char *what)
{
    const unsigned char *before = (const unsigned char *)output - CANARY_BYTES;
    const unsigned char *after = (const unsigned char *)output + bytes;
    bool intact = true;

    for (size_t i = 0; i < CANARY_BYTES; i++)
        intact &= before[i] == POISON_BYTE && after[i] == POISON_BYTE;
    EXPECT(t, intact, "%s is written outside its %zu bytes", what, bytes);
}
