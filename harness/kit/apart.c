/* Steps in a process of their own: what is the same on every system. */
#include "kit/run.h"

json_t *pack_findings(const struct run *run)
{
    json_t *rules = json_array();

    for (guint i = 0; i < run->rules_checked->len; i++)
        json_array_append_new(rules, json_text(run->rules_checked->pdata[i]));
    return json_pack("[iO?OoII]", run->verdict, run->finding, run->warnings, rules,
                     (json_int_t)run->checks, (json_int_t)run->texels);
}

/* The child started from a copy of these, so its own replace them. */
void adopt_findings(struct run *run, json_t *packed)
{
    json_t *finding, *warnings, *rules;
    json_int_t checks, texels;
    int verdict;

    json_unpack(packed, "[ioooII]", &verdict, &finding, &warnings, &rules, &checks, &texels);
    run->verdict = (enum verdict)verdict;
    run->checks = (uint64_t)checks;
    run->texels = (uint64_t)texels;
    json_decref(run->finding);
    run->finding = json_is_object(finding) ? json_incref(finding) : NULL;
    json_array_clear(run->warnings);
    json_array_extend(run->warnings, warnings);
    for (size_t i = run->rules_checked->len; i < json_array_size(rules); i++)
        g_ptr_array_add(run->rules_checked, g_strdup(json_string_value(json_array_get(rules, i))));
}

void require_no_driver(struct test *t)
{
    const struct pair *pair = &t->run->session->pair;

    if (pair->gl || pair->platform)
        test_broken(t, "a running driver cannot be taken into another process");
}

bool test_apart_timed_out(struct test *t)
{
    return t->run->apart_timed_out;
}
