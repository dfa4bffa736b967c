#include "report/html.h"

#include "report/causes.h"
#include "report/results_json.h"
#include "report/summary.h"

static enum tone tone_of(enum status status)
{
    if (status_fails_run(status))
        return TONE_BAD;
    if (status_passed(status))
        return status == STATUS_WARN ? TONE_WARN : TONE_GOOD;
    return status == STATUS_SKIP ? TONE_PLAIN : TONE_KNOWN;
}

static void set_run_verdict(struct page *page, const struct results *results)
{
    g_autofree char *totals = summary_totals(results);
    enum exit_code code = results_exit_code(results);

    if (code == EXIT_AS_EXPECTED)
        page_set_verdict(page, TONE_GOOD, "Passed", totals);
    else if (code == EXIT_ALL_SKIPPED)
        page_set_verdict(page, TONE_PLAIN, "Nothing was tested", totals);
    else if (results_totals(results).failed > 0)
        page_set_verdict(page, TONE_BAD, "Failed", totals);
    else
        page_set_verdict(page, TONE_UNRUN, "Incomplete", totals);
}

static char *note_for(const struct result *result)
{
    if (result->outcome == STATUS_FLAKE)
        return g_strdup_printf("%u of %u runs failed", result->failed_runs, result->runs);
    return result->status >= STATUS_IMPROVED_TO_PASS ? g_strdup(result_cause(result)) : NULL;
}

void html_append_report(GString *text, const struct results *results, const char *folder)
{
    struct page *page = page_new("run", results, folder);

    set_run_verdict(page, results);
    for (enum status status = STATUS_PASS; status < STATUS_COUNT; status++)
        page_add_class(page, status_name(status), tone_of(status));
    page_add_class(page, "Not run", TONE_UNRUN);
    for (unsigned i = 0; i < results->cases->len; i++) {
        const struct result *result = results->cases->pdata[i];
        g_autofree char *note = note_for(result);

        page_add_case(page, result, result_not_run(result) ? STATUS_COUNT : result->status, note);
    }
    page_finish(page, text);
}

static void add_changes(struct page *page, const struct changes *changes)
{
    json_t *features = json_array();

    for (unsigned i = 0; i < changes->groups->len; i++) {
        const struct change_group *group = changes->groups->pdata[i];

        page_add_class(page, group->kind->title, group->kind->tone);
        for (unsigned j = 0; j < group->cases->len; j++)
            page_add_case(page, group->cases->pdata[j], i, group->notes->pdata[j]);
        if (json_array_size(group->features) > 0)
            json_array_append_new(features, json_pack("[iO]", i, group->features));
    }
    page_set(page, "features", features);
}

void html_append_changes(GString *text, const struct changes *changes)
{
    g_autofree char *folder = results_folder(changes->new_path);
    g_autofree char *old_totals = summary_totals(changes->old);
    g_autofree char *new_totals = summary_totals(changes->new);
    g_autofree char *totals = changes_totals(changes);
    struct page *page = page_new("compare", changes->new, folder);

    page_set_verdict(page, changes_fail(changes) ? TONE_BAD : TONE_GOOD, changes_verdict(changes),
                     totals);
    page_set(page, "old",
             json_pack("{sO so ss}", "run", changes->old->run, "path", json_text(changes->old_path),
                       "totals", old_totals));
    page_set(page, "new",
             json_pack("{sO so ss}", "run", changes->new->run, "path", json_text(changes->new_path),
                       "totals", new_totals));
    page_set(page, "notes", json_incref(changes->notes));
    add_changes(page, changes);
    page_finish(page, text);
}
