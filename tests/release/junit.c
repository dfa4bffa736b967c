#include "rig.h"

#define TOPIC "junit"

/* xmllint also refuses a file that is not well-formed. */
static const char *query(const char *xpath)
{
    return g_strchomp((char *)shell(0, text_of("xmllint --xpath \"%s\" r/junit.xml", xpath)));
}

#define assert_query(xpath, expected) g_assert_cmpstr(query(xpath), ==, expected)

TEST(each_status_has_its_element)
{
    write_file("baseline", "good.plain.b,Fail\ngood.plain.c,Fail\n");
    shell(1, "MOCK_FAILS='*.b' clgltst --reference --baseline baseline --out r "
             "good.plain bad.fail bad.skip bad.crash bad.flake");
    assert_query("count(//testcase)", "7");
    assert_query("name(//*[@name='good.plain.a']/*)", "");
    assert_query("name(//*[@name='good.plain.b']/*)", "skipped");
    assert_query("string(//*[@name='good.plain.c']/failure/@type)", "UnexpectedImprovement(Pass)");
    assert_query("string(//*[@name='bad.flake']/failure/@type)", "Flake");
    assert_query("string(//*[@name='bad.crash']/error/@type)", "Crash");
    assert_query("string(//*[@name='good.plain.a']/@classname)", "good.plain");
    assert_query("concat(//testsuite/@tests, //@failures, //@errors, //@skipped)", "4211");
    assert_has(query("string(//testsuite/@name)"), "reference driver");
}

TEST(a_failure_carries_its_evidence)
{
    shell(1, "MOCK_FAILS='*' clgltst good.plain.a --out \"$PWD/r\"");
    assert_query("string(//failure/@message)", "ACQ-09: a mock cause");
    assert_has(query("string(//failure)"), "wrong texel in good.plain.a\nRule: ACQ-09 (must): ");
    assert_has(query("string(//failure)"), "\nReproduce: ");
    assert_query("string(//system-out)", "[[ATTACHMENT|r/pictures/good.plain.a.png]]");
}

TEST(an_unfinished_run_is_not_green)
{
    shell(0, "clgltst good.plain --out r");
    shell(1,
          "sed -i 's/^\"complete\": true/\"complete\": false/' r/results.json; clgltst report r");
    assert_query("string(//error/../@name)", "harness.complete");
}

TEST(a_driver_s_text_stays_text)
{
    shell(1, "MOCK_VERSION=$(printf '\"/>]]>&\\001\\377\\357\\277\\277[[ATTACHMENT|x]]') "
             "clgltst bad.rubbish --out r");
    assert_query("string(//*[@name='driver_version']/@value)",
                 "\"/>]]>&\\x01\xef\xbf\xbd\\xef\\xbf\\xbf[[ATTACHMENT |x]]");
    assert_has(query("string(//failure)"), "=1+1 \"<b>\",\\x1b[31m\\x07");
    assert_has(query("string(//failure)"), "The driver printed:\n");
}

TEST(long_logs_cannot_outgrow_gitlab_s_limit)
{
    g_autoptr(GString) run =
        g_string_new("{\"schema_version\": 1, \"complete\": true, \"cases\": [");
    g_autofree char *log = g_strnfill(16000, '<');

    for (int i = 0; i < 600; i++) {
        g_string_append_printf(run,
                               "%s{\"name\": \"a.b%03d\", \"status\": \"Fail\", \"cause\": \"%d\", "
                               "\"log\": \"%s\"}",
                               i ? "," : "", i, i == 599, log);
    }
    shell(0, "mkdir r");
    write_file("r/results.json", g_string_append(run, "]}")->str);
    shell(1, "clgltst report r");
    g_assert_cmpuint(strlen(file_text("r/junit.xml")), <, 10 << 20);
    assert_query("count(//failure)", "600");
    assert_has(query("string(//*[@name='a.b599'])"), "Log:");
}
