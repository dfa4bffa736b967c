/* report.html and compare.html, in a browser. */
#include "browser.h"

#define TOPIC "page"

#define assert_shown(count) assert_has(browser_text("#shown"), count " of ")

TEST(the_verdict_and_the_driver_come_first)
{
    shell(0, "clgltst --reference good.plain bad.skip --out good");
    browser_open("good/report.html");
    g_assert_cmpstr(browser_text("h1"), ==, "Passed");
    assert_has(browser_text("header"), "Mock GPU, driver 1.0");
    assert_has(browser_text("header"), "REFERENCE DRIVER");
    g_assert_cmpuint(browser_count("#failures"), ==, 0);

    shell(77, "clgltst bad.skip --out none");
    browser_open("none/report.html");
    g_assert_cmpstr(browser_text("h1"), ==, "Nothing was tested");

    shell(1, "sed -i 's/^\"complete\": true/\"complete\": false/' good/results.json; "
             "clgltst report good");
    browser_open("good/report.html");
    g_assert_cmpstr(browser_text("h1"), ==, "Incomplete");
}

TEST(the_map_and_the_filters_lead_to_a_failure)
{
    shell(1, "MOCK_FAILS='*.cube_*.rgba8' clgltst good.grid good.plain --out r");
    browser_open("r/report.html");
    g_assert_cmpstr(browser_text("h1"), ==, "Failed");
    g_assert_cmpuint(browser_count("#failures .entry"), ==, 1);
    assert_has(browser_text("#failures"), "ACQ-09 (must) ");
    assert_has(browser_text("#coverage [open]"), "6 of 83 cases");
    g_assert_cmpuint(browser_count(".cell.bad"), ==, 6);

    browser_click(".cell.bad");
    assert_shown("1");
    browser_click("#cases summary");
    assert_has(browser_text("#cases pre"), " good.grid.cube_px.rgba8");

    browser_click("#clear");
    assert_shown("83");
    g_assert_cmpuint(browser_count("#cases .entry"), ==, 50);
    browser_click("#cases .more");
    g_assert_cmpuint(browser_count("#cases .entry"), ==, 83);
    browser_type("[name=search]", "*.2D.* rgba16");
    assert_shown("4");

    browser_open("r/report.html#status=Fail&target=cube_nz");
    assert_has(browser_text("#cases"), "good.grid.cube_nz.rgba8");
    assert_shown("1");
}

TEST(thousands_of_cases_make_a_small_document)
{
    shell(1, "MOCK_FAILS='*.r8' clgltst --load \"$ODD/big.so\" --jobs 2 big --out r");
    browser_open("r/report.html");
    g_assert_cmpuint(count_of(file_text("r/results.csv"), "\n"), >, 5000);
    g_assert_cmpuint(browser_count("*"), <, 3000);
}

TEST(markup_from_a_driver_stays_text)
{
    shell(0, "clgltst good.plain --out old");
    shell(1, "MOCK_VERSION=$(printf '</script><b>{{.js}}<!--\\377\\342\\200\\256') "
             "clgltst good.plain bad.rubbish --out '<b>'");
    shell(1, "clgltst compare old '<b>' --out . && false; code=$?; mv '<b>' new; exit $code");
    for (int i = 0; i < 2; i++) {
        browser_open(i ? "compare.html" : "new/report.html");
        assert_has(browser_text("header"), "</script><b>{{.js}}<!--\xef\xbf\xbd\\x202e");
        assert_has(browser_text("main"), "=1+1 \"<b>\",\\x1b[31m\\x07");
        g_assert_cmpuint(browser_count("b"), ==, 0);
    }
}

TEST(a_comparison_has_a_section_for_each_kind_of_change)
{
    shell(1, "MOCK_FAILS='*.b' clgltst good.grid good.plain --out old");
    shell(1, "MOCK_VERSION=2 MOCK_FAILS='*.2d.*' clgltst good.grid good.plain.b --out new");
    shell(1,
          "sed -i 's/\"extensions\":\\[/&\"cl_gone\"/' old/results.json; clgltst compare old new");
    browser_open("new/compare.html");
    g_assert_cmpstr(browser_text("h1"), ==, "Regressed");
    g_assert_cmpstr(browser_text("h2"), ==,
                    "New failures\nCases that vanished\nLost extensions\nFormats and targets\n"
                    "Fixes\nCases");
    assert_has(browser_text(".facts"), "driver 1.0\tMock GPU, driver 2");
    assert_has(browser_text("#change-2"), "cl_gone");
    browser_click("#change-0 .link");
    assert_shown("1");
}
