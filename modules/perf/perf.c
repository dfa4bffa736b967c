/* What sharing costs. No time fails a case; what was timed must give right data. */
#include "perf.h"

#define FRAME_LOOP .rules = "SYNC-02 SYNC-05 EVENT-01", .needs = {.images = true}

static const struct test_desc tests[] = {
    {
        .name = "latency",
        .summary = "The time to share, acquire, release and unshare one object",
        .rules = "SYNC-01",
        .variants = latency_variants,
        .alone = true,
        .run = latency_run,
    },
    {
        .name = "bandwidth",
        .summary = "A kernel's copy between shared textures, beside one through the host",
        .rules = "SYNC-02",
        .formats = FORMATS_TYPICAL,
        .needs = {.desktop_gl = true},
        .alone = true,
        .run = bandwidth_run,
    },
    {
        .name = "sync",
        .summary = "The time of a tiny frame in each way of synchronising",
        FRAME_LOOP,
        .alone = true,
        .run = sync_run,
    },
    {
        .name = "frames",
        .summary = "The time of a frame that GL draws, a kernel filters and GL presents",
        FRAME_LOOP,
        .alone = true,
        .run = frames_run,
    },
};

TEST_MODULE("perf", tests);
