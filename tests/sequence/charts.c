/* Measurements and failing steps in report.html. */
#define TOPIC "charts"

#include "../release/browser.h"

TEST(metrics_curves_and_steps_are_shown)
{
    shell(0, "mkdir out");
    write_file("out/results.json",
               "{\"schema_version\": 1, \"complete\": true, \"cases\": ["
               "{\"name\": \"perf.sync\", \"status\": \"Pass\", \"metrics\": ["
               " {\"group\": \"g\", \"name\": \"<b>x\", \"unit\": \"us\", \"low\": 10, "
               "  \"median\": 20, \"high\": 80}]},"
               "{\"name\": \"sequence.churn\", \"status\": \"Warn\", \"curves\": ["
               " {\"name\": \"host memory\", \"unit\": \"MiB\", \"interval\": 2, "
               "  \"values\": [5, 6, 7], \"growth_per_minute\": 30}]},"
               "{\"name\": \"sequence.random\", \"status\": \"Fail\", \"listing\": \"share a\"}]}");
    shell(1, "clgltst report out");
    browser_open("out/report.html");
    assert_has(browser_text("#measurements tr"), "<b>x");
    g_assert_cmpstr(browser_value("document.querySelector('.bar rect').getAttribute('width')"), ==,
                    "25%");
    assert_has(browser_text(".chart.warn"), "5 to 7 MiB in 6 s, growing by 30 a minute");
    assert_has(browser_text("#failures pre"), "share a");
}
