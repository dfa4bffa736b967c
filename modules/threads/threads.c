/* Sharing, acquiring and releasing on other threads, and on several at once. */
#include "threads_tests.h"

static const struct test_desc tests[] = {
    {
        .name = "use",
        .summary = "Another thread acquires, uses, releases and frees objects",
        .rules = "SYNC-01 SYNC-02 LIFE-02",
        .variants = current_names,
        .cost_ms = 100,
        .run = use_run,
    },
    {
        .name = "share",
        .summary = "Objects that another thread shared pass both ways",
        .rules = "BUF-03 FMT-01 RB-04 SYNC-01 SYNC-02",
        .variants = current_names,
        .cost_ms = 100,
        .run = share_run,
    },
    {
        .name = "relay",
        .summary = "Acquire, use and release are each on a thread of their own",
        .rules = "SYNC-01 SYNC-02",
        .variants = current_names,
        .cost_ms = 100,
        .run = relay_run,
    },
    {
        .name = "pool",
        .summary = "A worker thread shares a pool of video frames, all at once",
        .rules = "TEX-01 FMT-01 ACQ-01",
        .needs = {.images = true},
        .cost_ms = 1500,
        .run = pool_run,
    },
    {
        .name = "cycle_together",
        .summary = "Several threads acquire and release at once",
        .rules = "SYNC-01 SYNC-02",
        .variants = queue_names,
        .cost_ms = 300,
        .run = cycle_together_run,
    },
    {
        .name = "share_together",
        .summary = "Several threads share, use and free objects at once",
        .rules = "CTX-04 SYNC-01 SYNC-02",
        .variants = queue_names,
        .cost_ms = 300,
        .run = share_together_run,
    },
    {
        .name = "beside_gl",
        .summary = "A thread without GL computes on one set while GL works on another",
        .rules = "SYNC-01 SYNC-02",
        .run = beside_gl_run,
    },
};

TEST_MODULE("threads", tests);
