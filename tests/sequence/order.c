/* The default seeds find each fault of order, and shrink it. */
#define TOPIC "order"

#include "faulty.h"

#define MOST_SHRUNK_STEPS 10

static void expect_shrunk(const char *fault, const char *variant, const char *status,
                          const char *rule, const char *step)
{
    const char *name = text_of("sequence.random.%s", variant);
    /* The only way to learn of a hang is to wait for it. */
    const char *limit = g_str_equal(status, "Timeout") ? "--timeout 5" : "";
    const char *output = shell(1, text_of(FAULTY("%s") "--out out %s %s", fault, limit, name));
    const char *steps = file_text(text_of("out/pictures/%s.txt", name));

    assert_saved("out", name, "status", status);
    assert_saved("out", name, "rule", rule);
    assert_has(steps, step);
    assert_has(steps, "# No step can be left out.");
    g_assert_cmpuint(count_of(steps, "\n") - 1, <=, MOST_SHRUNK_STEPS);
    assert_has(output, text_of("      %s", step));
}

#define SHRINKS(fault, ...)                                                                        \
    TEST(fault)                                                                                    \
    {                                                                                              \
        expect_shrunk("order_" #fault, __VA_ARGS__);                                               \
    }

SHRINKS(fill_after_kernel, "transfers", "Fail", "SYNC-02", "fill ")
SHRINKS(after_idle_cycle, "transfers", "Fail", "SYNC-01", "release ")
SHRINKS(reshared_after_map, "transfers", "Fail", "SYNC-01", "unshare ")
SHRINKS(grown_after_use, "targets", "Fail", "SYNC-01", "resize ")
SHRINKS(acquired_in_between, "targets", "Fail", "SYNC-02", "kernel_")
SHRINKS(kernel_on_other_queue, "switches", "Fail", "SYNC-02", "queue ")
SHRINKS(other_gl_context, "switches", "Fail", "SYNC-02", "gl_context ")
SHRINKS(fence_used_twice, "switches", "Fail", "EVENT-01", "fence")
SHRINKS(map_after_copy, "transfers", "Crash", "TEX-14", "copy ")
SHRINKS(kernel_after_unshare, "transfers", "Timeout", "BUF-01", "unshare ")

/* The 65th fence is refused, so no one program fails alone. */
TEST(a_failure_that_needs_earlier_programs_keeps_them)
{
    write_file("hasty.ini", "[counts]\nshrink_seconds = 0\nsequence_steps = 4000\n");
    shell(1, FAULTY("fences_run_out") "--profile hasty.ini --out out sequence.random.switches");
    const char *steps = file_text("out/pictures/sequence.random.switches.txt");

    g_assert_cmpuint(count_of(steps, "fence\n"), ==, 65);
    assert_has(steps, "# Shrinking was cut short");
}

TEST(lawful_drivers_pass)
{
    shell(0, FAULTY("bgra_for_rgba8") "sequence.random.transfers");
    shell(0, FAULTY("write_only_discards") "sequence.random.transfers");
    shell(0, FAULTY("no_implicit_sync") "sequence.random.switches");
}
