#include "rig.h"

#include <clgltst/format.h>

#define TOPIC "selection"

TEST(names_have_variant_target_and_format)
{
    const char *names = shell(0, "env -u DISPLAY \"$REAL\" list good");

    assert_has(names, "good.plain.b\n");
    assert_has(names, "good.grid.cube_nz.rgba16f\n");
    assert_has(names, "good.bare\n");
    g_assert_cmpuint(count_of(names, "good.grid."), ==, 80);
    assert_lacks(names, "bad.");
}

TEST(lists_intersect_and_their_entries_unite)
{
    g_assert_cmpstr(
        shell(0, "clgltst list --module 'g*' --format ' GL_RGBA8, rgba16f' --target 2D"), ==,
        "good.grid.2d.rgba8\ngood.grid.2d.rgba16f\n");
    g_assert_cmpuint(count_of(shell(0, "clgltst list --target cube --format rgba8"), "\n"), ==, 6);
    g_assert_cmpstr(shell(0, "clgltst list good.plain BAD.FAIL --exclude '*.b' --exclude '*.c'"),
                    ==, "bad.fail\ngood.plain.a\n");
    assert_lacks(shell(0, "clgltst list --format none"), "grid");
}

TEST(requirements_select_and_are_listed)
{
    const char *table = shell(0, "clgltst list --requirements good | tr -s ' '");

    assert_has(table, "CTX-01 must good.plain\n");
    assert_has(table, "ACQ-09 must good.grid\n");
    assert_has(table, "CTX-02 must (no test)\n");
    assert_has(table, "OWN-1 private good.alone\n");
    g_assert_cmpstr(shell(0, "clgltst list good --requirement ctx-01"), ==,
                    "good.plain.a\ngood.plain.b\ngood.plain.c\n");

    const char *shared = rule_for_sharing(target_named("2d"), format_named("rgba8"));
    assert_has(shell(0, text_of("clgltst list --requirement %s", shared)), "good.grid.2d.rgba8\n");
}

TEST(typos_get_the_nearest_name)
{
    static const char *const mistakes[][2] = {
        {"--formt rgba8", "did you mean '--format'"},
        {"--format rgba61f", "unknown format 'rgba61f'; did you mean 'rgba16f'"},
        {"--format rgba8,nonsense", "unknown format 'nonsense'; choose from"},
        {"--target 2darray", "did you mean '2d_array'"},
        {"--module godo", "did you mean 'good'"},
        {"--requirement ACQ-9", "did you mean 'ACQ-09'"},
        {"--profile relaese", "did you mean 'release'"},
        {"good.plain good.grid.2d.rbga8", "did you mean 'good.grid.2d.rgba8'"},
        {"'good.grd.*'", "did you mean 'good.grid.*'"},
        {"--exclude good.plian", "did you mean 'good.plain'"},
        {"lsit", "did you mean 'list'"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++)
        assert_has(shell(2, text_of("clgltst %s", mistakes[i][0])), mistakes[i][1]);
    g_assert_false(g_file_test("events", G_FILE_TEST_EXISTS));
}

TEST(an_empty_selection_is_refused)
{
    assert_has(shell(2, "clgltst good.plain --format rgba8"), "no case matches all parts");
    assert_has(shell(2, "clgltst --target 3d"), "no case matches '3d'");
    assert_has(shell(2, "clgltst ''"), "no case matches");
    assert_has(shell(2, "clgltst --module ''"), "--module needs a value");
}

TEST(a_profile_narrows_but_named_cases_still_run)
{
    write_file("few.ini", "[cases]\ninclude = good.plain\ninclude = good.bare\nexclude = *.c\n");
    g_assert_cmpstr(shell(0, "clgltst list --profile few.ini"), ==,
                    "good.plain.a\ngood.plain.b\ngood.bare\n");
    g_assert_cmpstr(shell(0, "clgltst list --profile few.ini good.plain good.long"), ==,
                    "good.plain.a\ngood.plain.b\ngood.long\n");
    assert_has(shell(2, "clgltst list --profile few.ini --format rgba8"), "another --profile");
}

TEST(a_profile_mistake_names_its_line)
{
    static const char *const mistakes[][2] = {
        {"[shapes]\n\n2d = 4x0\n", "p.ini:3: '4x0' is not a size"},
        {"[shapes]\r\n2d = 4\r\n2D = 5\r\n", "p.ini:3: '2d' is set twice"},
        {"[counts]\nronuds = 2\n", "p.ini:2: unknown key 'ronuds'; did you mean 'rounds'"},
        {"[counts]\nrounds = 1,000\n", "p.ini:2: a count is one whole number"},
        {"[counts]\nrounds =\n", "p.ini:2: 'rounds' has no value"},
        {"[shape]\n", "p.ini:1: unknown section 'shape'; did you mean 'shapes'"},
        {"rounds = 2\n", "p.ini:1: a key must follow"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        write_file("p.ini", mistakes[i][0]);
        assert_has(shell(2, "clgltst list --profile p.ini"), mistakes[i][1]);
    }
}

TEST(a_module_that_cannot_load_is_named)
{
    assert_has(shell(2, "clgltst --load \"$ODD/other_api.so\""),
               "other_api.so: it was built for module API version 2");
    assert_has(shell(2, "clgltst --load \"$ODD/unresolved.so\""), "call_of_a_later_kit");
    assert_has(shell(2, "echo text >text.so; clgltst --load text.so"), "cannot load the module");
    assert_has(shell(2, "clgltst --load nowhere"), "nowhere");
    assert_has(shell(2, "cp \"$CLGLTST_MODULE_DIR/good.so\" .; clgltst --load good.so"),
               "hold a module named 'good'");
    assert_has(shell(0, "clgltst list --load \"$ODD/big.so\" --format r8 --target 1d"),
               "big.nothing.m.1d.r8\n");
}
