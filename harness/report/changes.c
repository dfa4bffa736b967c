#include "report/changes.h"

#include "report/measurements.h"

#include <string.h>

static const struct change_kind new_failure = {"New failures", TONE_BAD},
                                worse_failure = {"Failures that became crashes or hangs", TONE_BAD},
                                pass_skipped = {"Passes that became skips", TONE_UNRUN},
                                failure_skipped = {"Failures that became skips", TONE_UNRUN},
                                vanished = {"Cases that vanished", TONE_UNRUN},
                                lost_extension = {"Lost extensions", TONE_UNRUN},
                                lost_format = {"Lost image formats", TONE_UNRUN},
                                other_failure = {"Failures that changed", TONE_KNOWN},
                                new_known_flake = {"Known flakes that struck", TONE_KNOWN},
                                new_warning = {"New warnings", TONE_WARN},
                                fix = {"Fixes", TONE_GOOD}, new_pass = {"New passes", TONE_GOOD},
                                new_extension = {"New extensions", TONE_GOOD},
                                new_format = {"New image formats", TONE_GOOD};

static void group_free(void *data)
{
    struct change_group *group = data;

    g_ptr_array_unref(group->cases);
    g_ptr_array_unref(group->notes);
    json_decref(group->features);
    g_free(group);
}

static struct change_group *group_for(struct changes *changes, const struct change_kind *kind)
{
    struct change_group *group;

    for (unsigned i = 0; i < changes->groups->len; i++) {
        group = changes->groups->pdata[i];
        if (group->kind == kind)
            return group;
    }
    group = g_new(struct change_group, 1);
    *group = (struct change_group){kind, g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free),
                                   json_array()};
    g_ptr_array_add(changes->groups, group);
    return group;
}

void changes_add_case(struct changes *changes, const struct change_kind *kind,
                      const struct result *result, const char *note)
{
    struct change_group *group = group_for(changes, kind);

    g_ptr_array_add(group->cases, (void *)result);
    g_ptr_array_add(group->notes, g_strdup(note));
}

/* What the driver did. A baseline does not hide a change; the flakes file does excuse one. */
enum standing {
    ABSENT,
    SKIPPED,
    PASSED,
    FAILED
};

static enum standing standing_of(const struct result *result)
{
    if (!result || result_not_run(result))
        return ABSENT;
    if (result->outcome == STATUS_SKIP)
        return SKIPPED;
    return status_passed(result->outcome) || result->status == STATUS_KNOWN_FLAKE ? PASSED : FAILED;
}

static bool kills_worker(const struct result *result)
{
    return result->outcome == STATUS_CRASH || result->outcome == STATUS_TIMEOUT;
}

static const struct change_kind *between_failures(const struct result *old,
                                                  const struct result *new)
{
    if (kills_worker(new) && !kills_worker(old))
        return &worse_failure;
    return old->outcome != new->outcome ||
                   g_strcmp0(result_text(old, "rule"), result_text(new, "rule")) != 0 ||
                   g_strcmp0(result_text(old, "cause"), result_text(new, "cause")) != 0
               ? &other_failure
               : NULL;
}

static const struct change_kind *into_a_pass(const struct result *old, const struct result *new)
{
    enum standing was = standing_of(old);

    if (new->status == STATUS_KNOWN_FLAKE)
        return old && old->outcome == new->outcome ? NULL : &new_known_flake;
    if (was == FAILED)
        return &fix;
    if (new->outcome == STATUS_WARN)
        return old && old->outcome == STATUS_WARN ? NULL : &new_warning;
    return was == PASSED ? NULL : &new_pass;
}

/* Either result may be NULL. */
static const struct change_kind *kind_of_change(const struct result *old, const struct result *new)
{
    enum standing was = standing_of(old);

    switch (standing_of(new)) {
    case ABSENT:
        if (was == FAILED && result_is_finding(old))
            return &fix;
        return was >= PASSED ? &vanished : NULL;
    case SKIPPED:
        return was == PASSED ? &pass_skipped : was == FAILED ? &failure_skipped : NULL;
    case PASSED:
        return into_a_pass(old, new);
    default:
        return was == FAILED ? between_failures(old, new) : &new_failure;
    }
}

static const char *outcome_text(const struct result *result)
{
    return !result ? "absent" : result_not_run(result) ? "not run" : status_name(result->outcome);
}

static void compare_case(struct changes *changes, const struct result *old,
                         const struct result *new)
{
    const struct change_kind *kind = kind_of_change(old, new);
    char note[64];

    if (!kind)
        return;
    g_snprintf(note, sizeof note, "was %s, now %s", outcome_text(old), outcome_text(new));
    changes_add_case(changes, kind, kind == &fix || !new ? old : new, note);
}

static void find_case_changes(struct changes *changes)
{
    for (unsigned i = 0; i < changes->new->cases->len; i++) {
        const struct result *new = changes->new->cases->pdata[i];

        compare_case(changes, results_find(changes->old, new->name), new);
    }
    for (unsigned i = 0; i < changes->old->cases->len; i++) {
        const struct result *old = changes->old->cases->pdata[i];

        if (!results_find(changes->new, old->name))
            compare_case(changes, old, NULL);
    }
}

/* The names in one list of the driver's identity, as the keys of an object. */
static json_t *features_of(const struct results *results, const char *part, const char *key)
{
    json_t *list =
        json_object_get(json_object_get(json_object_get(results->run, "driver"), part), key);
    json_t *set = json_object();

    for (size_t i = 0; i < json_array_size(list); i++)
        json_object_set_new(set, json_string_value(json_array_get(list, i)), json_true());
    return set;
}

static void add_missing(struct changes *changes, const struct change_kind *kind, json_t *set,
                        const json_t *other, const char *suffix)
{
    const char *name;
    json_t *unused;

    json_object_foreach(set, name, unused)
    {
        if (!json_object_get(other, name))
            json_array_append_new(group_for(changes, kind)->features,
                                  json_sprintf("%s%s", name, suffix));
    }
}

static void find_feature_changes(struct changes *changes)
{
    static const struct {
        const char *part, *key, *suffix;
        const struct change_kind *lost, *gained;
    } lists[] = {
        {"device", "extensions", "", &lost_extension, &new_extension},
        {"platform", "extensions", " (platform)", &lost_extension, &new_extension},
        {"device", "image_formats", "", &lost_format, &new_format},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        json_auto_t *old = features_of(changes->old, lists[i].part, lists[i].key);
        json_auto_t *new = features_of(changes->new, lists[i].part, lists[i].key);

        add_missing(changes, lists[i].lost, old, new, lists[i].suffix);
        add_missing(changes, lists[i].gained, new, old, lists[i].suffix);
    }
}

static void find_notes(struct changes *changes)
{
    const char *setting = runs_differ_in(changes->old->run, changes->new->run);

    if (results_are_reference(changes->old) && !results_are_reference(changes->new))
        json_array_append_new(changes->notes, json_string("the old run used the reference driver"));
    if (setting)
        json_array_append_new(changes->notes, json_sprintf("the runs differ in their %s", setting));
    if (!results_are_complete(changes->old))
        json_array_append_new(changes->notes, json_string("the old run is incomplete"));
    if (!results_are_complete(changes->new))
        json_array_append_new(changes->notes, json_string("the new run is incomplete"));
}

static int worst_first(const void *a, const void *b)
{
    return (int)(*(struct change_group *const *)a)->kind->tone -
           (int)(*(struct change_group *const *)b)->kind->tone;
}

void changes_find(struct changes *changes)
{
    static void (*const finders[])(struct changes *) = {
        find_case_changes,
        find_feature_changes,
        measurements_compare,
        find_notes,
    };

    changes->groups = g_ptr_array_new_with_free_func(group_free);
    changes->notes = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(finders); i++)
        finders[i](changes);
    g_ptr_array_sort(changes->groups, worst_first);
}

void changes_clear(struct changes *changes)
{
    g_clear_pointer(&changes->groups, g_ptr_array_unref);
    g_clear_pointer(&changes->notes, json_decref);
}

static enum tone worst_tone(const struct changes *changes)
{
    const struct change_group *first = changes->groups->len ? changes->groups->pdata[0] : NULL;

    return first ? first->kind->tone : TONE_PLAIN;
}

bool changes_fail(const struct changes *changes)
{
    return worst_tone(changes) <= TONE_UNRUN || !results_are_complete(changes->new);
}

const char *changes_verdict(const struct changes *changes)
{
    if (worst_tone(changes) == TONE_BAD)
        return "Regressed";
    if (!results_are_complete(changes->new))
        return "Incomplete";
    return changes_fail(changes) ? "Coverage lost" : "No regression";
}

char *changes_totals(const struct changes *changes)
{
    GString *text = g_string_new(changes->groups->len ? "" : "nothing changed");

    for (unsigned i = 0; i < changes->groups->len; i++) {
        const struct change_group *group = changes->groups->pdata[i];
        g_autofree char *title = g_ascii_strdown(group->kind->title, -1);

        g_string_append_printf(text, "%s%s %zu", i ? ", " : "", title,
                               group->cases->len + json_array_size(group->features));
    }
    return g_string_free(text, false);
}
