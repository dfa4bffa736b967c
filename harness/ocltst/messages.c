/* Service messages, under the names that ocltst gives its subtests, so that a CI system keeps their
 * history. Cases outside those subtests go by their own names. */
#include "ocltst/ocltst.h"

#include "report/console.h"
#include "report/evidence.h"

#include <string.h>

#define LIBRARY "oclgl"

static void append_escaped(GString *line, const char *text)
{
    g_autoptr(GString) safe = console_safe_text(text);

    for (const char *letter = safe->str; *letter; letter++) {
        if (strchr("|'[]\n", *letter))
            g_string_append_c(line, '|');
        g_string_append_c(line, *letter == '\n' ? 'n' : *letter);
    }
}

/* `cases` holds struct result. */
static void print_test(const char *service, const char *name, const GPtrArray *cases)
{
    g_autoptr(GString) details = g_string_new(NULL);
    unsigned skipped = 0;
    double seconds = 0;

    for (unsigned i = 0; i < cases->len; i++) {
        const struct result *result = cases->pdata[i];

        seconds += result->seconds;
        skipped += !status_passed(result->status);
        if (status_fails_run(result->status)) {
            g_autofree char *evidence = evidence_in_full(result);

            g_string_append_printf(details, "%s: ", result->name);
            append_escaped(details, evidence);
        }
    }
    printf("##%s[testStarted name='%s']\n", service, name);
    if (details->len)
        printf("##%s[testFailed name='%s' message='FAILED' details='%s']\n", service, name,
               details->str);
    else if (skipped == cases->len)
        printf("##%s[testIgnored name='%s']\n", service, name);
    printf("##%s[testFinished name='%s' duration='%.0f']\n", service, name, seconds * 1000);
}

static void print_subtest(const char *service, const struct subtest *subtest,
                          const struct results *results, GHashTable *covered)
{
    g_autofree char *name = g_strdup_printf(LIBRARY ".%s.%u", subtest->test, subtest->index);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();

    for (char **glob = subtest->globs; *glob; glob++) {
        g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(*glob);

        for (unsigned i = 0; i < results->cases->len; i++) {
            struct result *result = results->cases->pdata[i];

            if (g_pattern_spec_match_string(pattern, result->name)) {
                g_ptr_array_add(cases, result);
                g_hash_table_add(covered, result);
            }
        }
    }
    print_test(service, name, cases);
}

void ocltst_print_messages(const struct ocltst *ocltst, const struct results *results)
{
    if (!ocltst->service)
        return;

    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    printf("##%s[testSuiteStarted name='ocltst " LIBRARY "']\n", ocltst->service);
    for (unsigned i = 0; i < ocltst->names.subtests->len; i++) {
        const struct subtest *subtest = &g_array_index(ocltst->names.subtests, struct subtest, i);

        if (subtest->wanted)
            print_subtest(ocltst->service, subtest, results, covered);
    }
    for (unsigned i = 0; i < results->cases->len; i++) {
        const struct result *result = results->cases->pdata[i];

        if (!g_hash_table_contains(covered, result))
            print_test(ocltst->service, result->name, &(GPtrArray){&results->cases->pdata[i], 1});
    }
    printf("##%s[testSuiteFinished name='ocltst " LIBRARY "']\n", ocltst->service);
}
