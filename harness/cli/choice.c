#include "cli/choice.h"

#include "cli/requests.h"

bool choice_make(struct choice *choice, const struct options *options, GError **error)
{
    struct selection selection = options->selection;
    /* A rule counts as covered by a case of any profile, unless one is named. */
    bool all_profiles = options->requirements && !options->profile;

    selection.names = options->operands[0] ? options->operands : implied_cases(options);
    choice->profile = profile_load(options->value.launch.profile, error);
    if (choice->profile)
        choice->catalog = catalog_load((const char *const *)options->load, error);
    if (choice->catalog) {
        choice->selected =
            select_cases(choice->catalog, &selection, all_profiles ? NULL : choice->profile, error);
    }
    if (choice->selected) {
        choice->cases = options->shard ? shard_cases(choice->selected, options->value.shard, error)
                                       : g_ptr_array_ref(choice->selected);
    }
    return choice->cases != NULL;
}

void choice_clear(struct choice *choice)
{
    g_clear_pointer(&choice->cases, g_ptr_array_unref);
    g_clear_pointer(&choice->selected, g_ptr_array_unref);
    g_clear_pointer(&choice->catalog, catalog_free);
    g_clear_pointer(&choice->profile, profile_free);
}
