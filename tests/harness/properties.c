/* Properties of the harness's own code, on seeded random input. */
#include "base/profile.h"
#include "report/outputs.h"
#include "report/results_json.h"
#include "rig.h"

#define TOPIC "properties"

enum {
    SEED = 20,
    ROUNDS = 200
};

static unsigned below(GRand *random, size_t bound)
{
    return (unsigned)g_rand_int_range(random, 0, (gint32)bound);
}

/* The same lines, with any ending, spacing and letter case. */
static char *mangle(GRand *random, const char *text)
{
    static const char *const endings[] = {"\n", "\r\n", "\r", " \t\r\n\r\n", "\n # note\n\xc2\xa0"};
    GString *mangled = g_string_new(below(random, 2) ? "\xef\xbb\xbf" : "");

    for (; *text; text++) {
        if (*text == '\n')
            g_string_append(mangled, endings[below(random, G_N_ELEMENTS(endings))]);
        else if (strchr("=x[]", *text) && text[1] != 'c' && below(random, 2))
            g_string_append_printf(mangled, " %c ", *text);
        else
            g_string_append_c(mangled, (char)(below(random, 2) ? g_ascii_toupper(*text) : *text));
    }
    return g_string_free(mangled, false);
}

TEST(a_profile_means_the_same_however_it_is_typed)
{
    static const char clean[] = "[shapes]\n2d = 3x4 ~50x6 7\n[counts]\nrounds = 9\n";
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);

    write_file("p.ini", clean);

    struct profile *original = profile_load("p.ini", NULL);
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *text = mangle(random, clean);
        g_autoptr(GError) error = NULL;
        uint64_t rounds;
        size_t count;

        write_file("p.ini", text);

        struct profile *profile = profile_load("p.ini", &error);
        g_assert_no_error(error);

        const struct shape *shapes = profile_shapes(profile, "2d", &count);
        g_assert_cmpuint(count, ==, 3);
        g_assert_true(shapes[1].random && extent_volume(shapes[1].size) == 300);
        g_assert_true(profile_count(profile, "rounds", &rounds) && rounds == 9);
        g_assert_nonnull(profile_shapes(profile, "3d", &count));
        g_assert_cmpstr(profile_digest(profile), ==, profile_digest(original));
        profile_free(profile);
    }
    profile_free(original);
}

static void add_random_case(struct results *results, GRand *random, int number)
{
    char bytes[16] = {0};

    for (size_t i = 0; i < sizeof bytes - 1; i++)
        bytes[i] = (char)below(random, 256);

    struct result *result = results_add(results, text_of("m%u.case%d", below(random, 5), number),
                                        below(random, 2) ? "2d" : NULL, "a \"format\"\n");
    result->outcome = below(random, STATUS_FLAKE + 1);
    result->status = below(random, STATUS_COUNT);
    result->runs = below(random, 3);
    result->failed_runs = below(random, 3);
    result->seconds = below(random, 1 << 30) / 1e6;
    result->texels = (uint64_t)below(random, 1 << 30) << 20;
    if (below(random, 2))
        result_set(result, "message", json_text(bytes));
}

TEST(results_survive_saving_and_loading)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    struct results *results = results_new();

    for (int round = 0; round < ROUNDS; round++)
        add_random_case(results, random, round);
    g_assert_true(outputs_write_all(".", results, NULL));

    struct results *loaded = results_load(".", NULL);
    g_assert_cmpuint(loaded->cases->len, ==, ROUNDS);
    for (unsigned i = 0; i < ROUNDS; i++) {
        const struct result *before = results->cases->pdata[i], *after = loaded->cases->pdata[i];

        g_assert_cmpstr(after->name, ==, before->name);
        g_assert_cmpstr(after->target, ==, before->target);
        g_assert_cmpstr(after->format, ==, before->format);
        g_assert_true(after->status == before->status && after->outcome == before->outcome);
        g_assert_true(after->runs == before->runs && after->failed_runs == before->failed_runs);
        g_assert_cmpuint(after->texels, ==, before->texels);
        g_assert_cmpfloat_with_epsilon(after->seconds, before->seconds, 1e-7);
        g_assert_cmpstr(result_text(after, "message"), ==, result_text(before, "message"));
    }
    results_free(loaded);
    results_free(results);
}
