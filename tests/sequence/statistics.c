/* Growth and slowdowns, judged on numbers that were recorded on the reference driver. */
#define TOPIC "statistics"

#include "rig.h"

#include "base/statistics.h"

/* Microseconds for a texture's release in eleven runs on a busy machine, and with half_speed. */
static const struct spread clean[] = {
    {92, 113, 132, 148, 634},  {102, 127, 142, 370, 1586}, {88, 106, 119, 138, 166},
    {91, 113, 133, 153, 1516}, {101, 124, 141, 157, 541},  {91, 114, 132, 143, 419},
    {96, 121, 137, 148, 1620}, {89, 104, 118, 132, 330},   {94, 113, 132, 146, 2174},
    {93, 112, 133, 215, 421},  {91, 109, 126, 143, 1690},
};
static const struct spread slowed = {241, 298, 440, 11181, 21446};

/* MiB of host memory: with leaks_memory; while shader caches fill; after one allocation. */
static const double leaking[] = {134.3, 143.5, 157.7, 174.9, 190.2, 193.2, 199.3, 209.6, 211.3,
                                 219.5, 222.1, 225.1, 235.1, 235.1, 241.1, 258.2, 262.5, 264.2,
                                 264.2, 272.2, 276.3, 283.8, 283.8, 294.8, 300.1};
static const double warming[] = {131.1, 142.6, 156.7, 158.2, 163.6, 166.8, 169.1, 173.8,
                                 174.3, 177.7, 180.4, 180.4, 180.6, 182.3, 182.4, 183.4,
                                 184.0, 184.3, 187.1, 187.2, 187.3, 187.3, 187.4, 187.5,
                                 187.5, 187.6, 188.9, 189.0, 189.4, 189.9, 190.0};
static const double jumping[] = {109.0, 113.6, 113.6, 113.6, 113.6, 113.6,
                                 113.9, 113.9, 113.9, 113.9, 113.9, 113.9};

static struct spread doubled(struct spread s)
{
    return (struct spread){2 * s.bottom, 2 * s.low, 2 * s.median, 2 * s.high, 2 * s.top};
}

static struct spread as_rate(struct spread s)
{
    return (struct spread){1 / s.top, 1 / s.high, 1 / s.median, 1 / s.low, 1 / s.bottom};
}

TEST(percentiles)
{
    double samples[21];

    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        samples[i] = (double)(i * 8 % 21) * 5;
    struct spread s = spread_of(samples, G_N_ELEMENTS(samples));

    g_assert_cmpstr(text_of("%g %g %g %g %g", s.bottom, s.low, s.median, s.high, s.top), ==,
                    "5 25 50 75 95");
}

TEST(clean_runs_do_not_differ)
{
    for (size_t i = 0; i < G_N_ELEMENTS(clean); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(clean); j++) {
            g_assert_false(is_worse_beyond_noise(clean[i], clean[j], false));
            g_assert_false(is_worse_beyond_noise(as_rate(clean[i]), as_rate(clean[j]), true));
        }
    }
}

TEST(twice_the_time_does)
{
    g_assert_true(is_worse_beyond_noise(clean[0], doubled(clean[0]), false));
    g_assert_true(is_worse_beyond_noise(as_rate(clean[0]), as_rate(doubled(clean[0])), true));
    g_assert_false(is_worse_beyond_noise(doubled(clean[0]), clean[0], false));
}

TEST(only_a_leak_grows_steadily)
{
    g_assert_cmpfloat_with_epsilon(steady_growth(leaking, G_N_ELEMENTS(leaking), 4), 5.5, 1);
    g_assert_cmpfloat(steady_growth(leaking, G_N_ELEMENTS(leaking), 200), ==, 0);
    g_assert_cmpfloat(steady_growth(leaking, FEWEST_GROWTH_POINTS - 1, 4), ==, 0);
    g_assert_cmpfloat(steady_growth(warming, G_N_ELEMENTS(warming), 4), ==, 0);
    g_assert_cmpfloat(steady_growth(jumping, G_N_ELEMENTS(jumping), 0.1), ==, 0);
}

static void write_run(const char *folder, struct spread s)
{
    shell(0, text_of("mkdir %s", folder));
    write_file(text_of("%s/results.json", folder),
               text_of("{\"schema_version\": 1, \"complete\": true, \"cases\": [{\"name\": "
                       "\"perf.latency.texture\", \"status\": \"Pass\", \"metrics\": [{\"group\": "
                       "\"512x512\", \"name\": \"release\", \"unit\": \"us\", \"bottom\": %g, "
                       "\"low\": %g, \"median\": %g, \"high\": %g, \"top\": %g}]}]}",
                       s.bottom, s.low, s.median, s.high, s.top));
}

TEST(compare_names_the_slowdown)
{
    write_run("old", clean[0]);
    write_run("same", clean[1]);
    write_run("slow", slowed);
    write_run("one", (struct spread){1, 1, 1, 1, 1});
    write_run("two", (struct spread){2, 2, 2, 2, 2});
    assert_has(shell(0, "clgltst compare old same"), "nothing changed");
    assert_has(shell(0, "clgltst compare one two"), "nothing changed");
    assert_has(shell(1, "clgltst compare old slow"), "512x512 release was 132, now 440 us");
    assert_has(shell(0, "clgltst compare slow old"), "No regression: speed-ups 1");
}
