/* docs/release-walk-through.md, step by step. */
#include "browser.h"
#include "product.h"

#include <signal.h>

#define TOPIC "walk_through"

#define RUN "--reference --jobs 1 texture.read --target 2d,rectangle --format 'rgba*'"
#define FAULT "read_rectangle_flipped"

TEST(a_fault_is_traced_from_shards_to_the_page)
{
    real_shell(0, "clgltst " RUN " --out good");
    shell(1, real_line(FAULT, "clgltst " RUN " --shard 1/3 --out shards/1"));
    shell(1, real_line(FAULT, "clgltst " RUN " --shard 2/3 --out shards/2"));

    /* A hang keeps the third from finishing before it is killed, however fast the machine is. */
    GPid third = start_shell(
        real_line("rectangle_sharing_hangs", "exec \"$REAL\" " RUN " --shard 3/3 --out shards/3"));
    wait_for_text("shards/3/journal.jsonl", ".rectangle.");
    kill(third, SIGKILL);
    g_assert_cmpint(wait_for_exit(third), ==, -SIGKILL);
    assert_has(real_shell(1, "clgltst merge shards/*"), "shard 3/3 did not finish");
    shell(1, real_line(FAULT, "clgltst --resume shards/3"));

    assert_lacks(real_shell(1, "clgltst merge shards/* --out candidate"), "INCOMPLETE");
    assert_has(real_shell(1, "clgltst compare good candidate"), "by target  rectangle (");
    g_assert_cmpstr(shell(0, "cut -d, -f1 candidate/results.csv"), ==,
                    shell(0, "cut -d, -f1 good/results.csv"));
    g_assert_cmpstr(shell(0, "grep -v '^#' candidate/failures.csv"), ==,
                    shell(0, "sed -n 's/\\(.*rectangle.*\\),Pass,.*/\\1,Fail/p' good/results.csv"));

    for (int i = 0; i < 2; i++) {
        browser_open(i ? "candidate/compare.html" : "candidate/report.html");
        g_assert_cmpstr(browser_text("h1"), ==, i ? "Regressed" : "Failed");
        assert_has(browser_text(".entry[open]"), "flipped rows");
        assert_has(browser_text(".entry[open]"), "TEX-08 (must)");
        g_assert_cmpuint(browser_count(".entry[open] img"), ==, 3);
    }

    const char *command = browser_text(".entry[open] pre");
    assert_has(shell(1, real_line(FAULT, command)), "flipped rows");
}
