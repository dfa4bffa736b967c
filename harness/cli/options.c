#include "cli/options.h"

#include "base/errors.h"
#include "base/system.h"
#include "cli/option_values.h"

#include <stddef.h>
#include <string.h>

enum kind {
    FLAG,
    TEXT,
    PATH,
    TEXTS, /* may be given several times */
    PATHS
};

struct option {
    const char *name;
    enum kind kind;
    size_t offset;
    unsigned commands;
    unsigned roles;
    const char *placeholder;
    const char *help; /* NULL hides it */
};

#define AT(member) offsetof(struct options, member)
#define SELECTING (COMMAND_RUN | COMMAND_LIST)
#define PROBING (COMMAND_RUN | COMMAND_DEVICES)
#define REPEATS_BOTH (REPEATS_CASE | REPEATS_RUN)

static const struct option table[] = {
    {"reference", FLAG, AT(reference), PROBING | COMMAND_LIST, REPEATS_BOTH, NULL,
     "Use the software sharing driver"},
    {"platform", TEXT, AT(platform), COMMAND_RUN, REPEATS_BOTH, "NAME|INDEX",
     "The OpenCL platform; part of a name is enough"},
    {"device", TEXT, AT(device), COMMAND_RUN, REPEATS_BOTH, "NAME|INDEX",
     "The device, within its platform; or cpu or gpu"},
    {"winsys", TEXT, AT(winsys), PROBING, REPEATS_BOTH, "NAME",
     "The window system, such as glx or egl (auto)"},

    {"module", TEXTS, AT(selection.modules), SELECTING, REPEATS_RUN, "LIST",
     "Only these modules; a LIST holds globs, separated by commas"},
    {"format", TEXTS, AT(selection.formats), SELECTING, REPEATS_RUN, "LIST",
     "Only these formats, such as rgba16f, or none"},
    {"target", TEXTS, AT(selection.targets), SELECTING, REPEATS_RUN, "LIST",
     "Only these targets, such as 2d, or none"},
    {"requirement", TEXTS, AT(selection.requirements), SELECTING, REPEATS_RUN, "LIST",
     "Only cases that check these rules, such as ACQ-09"},
    {"exclude", TEXTS, AT(selection.excludes), SELECTING, REPEATS_RUN, "GLOB",
     "Leave these cases out"},
    {"profile", TEXT, AT(profile), SELECTING, REPEATS_BOTH, "NAME|FILE",
     "Which cases run, at which sizes (release)"},
    {"shard", TEXT, AT(shard), SELECTING, REPEATS_RUN, "K/N", "Part K of N of the selection"},
    {"load", PATHS, AT(load), SELECTING, REPEATS_BOTH, "PATH",
     "Load a further module, or a folder of them"},

    {"size", TEXT, AT(size), COMMAND_RUN, REPEATS_BOTH, "WxHxD",
     "Use this size in place of the profile's"},
    {"seed", TEXT, AT(seed), COMMAND_RUN, REPEATS_BOTH, "N", "Seed the data and the sizes (1)"},
    {"repeat", TEXT, AT(repeat), COMMAND_RUN, REPEATS_BOTH, "N", "Run each case N times (1)"},
    {"jobs", TEXT, AT(jobs), COMMAND_RUN, REPEATS_RUN, "N",
     "Use N workers (by the cores and the work, 6 at most)"},
    {"timeout", TEXT, AT(timeout), COMMAND_RUN, REPEATS_BOTH, "SECONDS",
     "The time limit of a case (60, or more for a long or large one)"},
    {"start-timeout", TEXT, AT(start_timeout), PROBING, REPEATS_BOTH, "SECONDS",
     "The time a driver may take to start or to shut down (30)"},
    {"duration", TEXT, AT(duration), COMMAND_RUN, REPEATS_BOTH, "TIME",
     "Soak for this long, such as 90, 10m or 8h; the profile is stress"},
    {"replay", PATH, AT(replay), COMMAND_RUN, REPEATS_BOTH, "FILE",
     "Run the sequence that a failure saved"},
    {"window", FLAG, AT(window), COMMAND_RUN, 0, NULL, "Show the frames of perf.frames"},
    {"shuffle", FLAG, AT(shuffle), COMMAND_RUN, REPEATS_RUN, NULL,
     "Run the cases in an order that the seed picks"},
    {"fail-fast", FLAG, AT(fail_fast), COMMAND_RUN, 0, NULL, "Stop at the first failure"},
    {"verbose", FLAG, AT(verbose), COMMAND_RUN, 0, NULL,
     "Print every case, and what the driver prints"},

    {"baseline", PATHS, AT(baselines), COMMAND_RUN, REPEATS_RUN, "FILE",
     "Expected failures: name,Status on each line"},
    {"skips", PATHS, AT(skips), COMMAND_RUN, REPEATS_RUN, "FILE",
     "Cases not to run: a regular expression on each line"},
    {"flakes", PATHS, AT(flakes), COMMAND_RUN, REPEATS_RUN, "FILE",
     "Cases whose failures are excused: the same"},
    {"out", PATH, AT(out), COMMAND_RUN | COMMAND_MERGE | COMMAND_COMPARE, 0, "DIR",
     "Save the results there"},
    {"overwrite", FLAG, AT(overwrite), COMMAND_RUN | COMMAND_MERGE, 0, NULL,
     "Let --out replace earlier results"},
    {"resume", PATH, AT(resume), COMMAND_RUN, 0, "DIR", "Finish the run that was saved there"},

    {"requirements", FLAG, AT(requirements), COMMAND_LIST, 0, NULL,
     "With list: each rule and the tests that check it"},
    {"groups", FLAG, AT(groups), COMMAND_LIST, 0, NULL, NULL},
    {"version", FLAG, AT(version), ~0U, 0, NULL, "Print the version"},
};

static void *member(const struct options *options, const struct option *option)
{
    return (char *)options + option->offset;
}

static bool is_list(const struct option *option)
{
    return option->kind == TEXTS || option->kind == PATHS;
}

static bool is_given(const struct options *options, const struct option *option)
{
    return option->kind == FLAG ? *(gboolean *)member(options, option)
                                : *(void **)member(options, option) != NULL;
}

/* All values count as file names, which GLib passes on whatever their encoding. */
static GOptionEntry entry_for(struct options *options, const struct option *option)
{
    return (GOptionEntry){
        .long_name = option->name,
        .flags = option->help ? 0 : G_OPTION_FLAG_HIDDEN,
        .arg = option->kind == FLAG ? G_OPTION_ARG_NONE
               : is_list(option)    ? G_OPTION_ARG_FILENAME_ARRAY
                                    : G_OPTION_ARG_FILENAME,
        .arg_data = member(options, option),
        .description = option->help,
        .arg_description = option->placeholder,
    };
}

static bool unknown_option(const char *argument, GError **error)
{
    g_autofree char *typed = g_strndup(argument, strcspn(argument, "="));
    g_auto(GStrv) names = g_new0(char *, G_N_ELEMENTS(table) + 2);

    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        names[i] = g_strconcat("--", table[i].name, NULL);
    names[G_N_ELEMENTS(table)] = g_strdup("--help");

    const char *nearest = nearest_name(typed, (const char *const *)names);
    if (nearest)
        return error_set(error, "unknown option '%s'; did you mean '%s'?", typed, nearest);
    return error_set(error, "unknown option '%s'; see clgltst --help", typed);
}

static bool take_operands(struct options *options, char **rest, GError **error)
{
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    bool literal = false;

    for (; *rest; rest++) {
        if (!literal && strcmp(*rest, "--") == 0)
            literal = true;
        else if (!literal && **rest == '-')
            return unknown_option(*rest, error);
        else
            g_strv_builder_add(operands, *rest);
    }
    options->operands = g_strv_builder_end(operands);
    return true;
}

/* An empty value is most often a variable that was not set; one like "--x" is a forgotten value. */
static bool check_values(const struct options *options, GError **error)
{
    for (const struct option *option = table; option < table + G_N_ELEMENTS(table); option++) {
        if (option->kind == FLAG || !is_given(options, option))
            continue;

        char *single[] = {*(char **)member(options, option), NULL};
        for (char **value = is_list(option) ? *(GStrv *)member(options, option) : single; *value;
             value++) {
            if (!**value || g_str_has_prefix(*value, "--"))
                return error_set(error, "--%s needs a value: %s", option->name,
                                 option->placeholder);
        }
    }
    return true;
}

bool options_parse(struct options *options, char **arguments, const char *summary, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new("[COMMAND] [GLOB...]");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GOptionEntry entries[G_N_ELEMENTS(table) + 1] = {0};

    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        entries[i] = entry_for(options, &table[i]);
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context,
                                     "Exit: 0 nothing unexpected; 1 the driver failed something, "
                                     "or the run is incomplete;\n2 bad usage, or no device that "
                                     "can share; 77 every selected case was skipped.");
    g_option_context_set_ignore_unknown_options(context, true);
    g_strv_builder_add(builder, "clgltst");
    g_strv_builder_addv(builder, (const char **)arguments);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return g_option_context_parse_strv(context, &argv, error) && check_values(options, error) &&
           take_operands(options, argv + 1, error) && option_values_read(options, error);
}

static void free_value(struct options *options, const struct option *option)
{
    if (is_list(option))
        g_strfreev(*(GStrv *)member(options, option));
    else if (option->kind != FLAG)
        g_free(*(char **)member(options, option));
}

void options_clear(struct options *options)
{
    for (const struct option *option = table; option < table + G_N_ELEMENTS(table); option++)
        free_value(options, option);
    g_strfreev(options->operands);
    *options = (struct options){0};
}

void options_override(struct options *options, const struct options *given)
{
    for (const struct option *option = table; option < table + G_N_ELEMENTS(table); option++) {
        if (!is_given(given, option))
            continue;
        free_value(options, option);
        if (option->kind == FLAG)
            *(gboolean *)member(options, option) = true;
        else if (is_list(option))
            *(GStrv *)member(options, option) = g_strdupv(*(GStrv *)member(given, option));
        else
            *(char **)member(options, option) = g_strdup(*(char **)member(given, option));
    }
    options->ocltst = given->ocltst;
    if (given->operands[0]) {
        g_strfreev(options->operands);
        options->operands = g_strdupv(given->operands);
    }
}

bool options_check(const struct options *options, const char *name, enum command_bit command,
                   GError **error)
{
    for (const struct option *option = table; option < table + G_N_ELEMENTS(table); option++) {
        if (is_given(options, option) && !(option->commands & command))
            return error_set(error, "%s does not take --%s; leave it out", name, option->name);
    }
    return true;
}

static void add_value(GStrvBuilder *arguments, const struct option *option, const char *value)
{
    bool is_path = option->kind == PATH || option->kind == PATHS ||
                   (option->offset == AT(profile) && profile_is_file(value));
    g_autofree char *flag = g_strconcat("--", option->name, NULL);
    g_autofree char *absolute = is_path ? g_canonicalize_filename(value, NULL) : NULL;

    g_strv_builder_add_many(arguments, flag, absolute ? absolute : value, NULL);
}

GStrv options_arguments(const struct options *options, enum option_role role)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();

    for (const struct option *option = table; option < table + G_N_ELEMENTS(table); option++) {
        if (!(option->roles & role) || !is_given(options, option))
            continue;
        if (!is_list(option)) {
            add_value(arguments, option,
                      option->kind == FLAG ? NULL : *(char **)member(options, option));
            continue;
        }
        for (char **value = *(GStrv *)member(options, option); *value; value++)
            add_value(arguments, option, *value);
    }
    if (role == REPEATS_RUN)
        g_strv_builder_addv(arguments, (const char **)options->operands);
    return g_strv_builder_end(arguments);
}

static void append_word(GString *command, const char *word)
{
    static const char safe[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./,:";
    g_autofree char *quoted = word[strspn(word, safe)] ? system_quote(word) : NULL;

    g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted ? quoted : word);
}

char *options_command(const struct options *options, enum option_role role)
{
    g_auto(GStrv) arguments = options_arguments(options, role);
    GString *command = g_string_new(NULL);

    append_word(command, g_get_application_name());
    for (char **argument = arguments; *argument; argument++)
        append_word(command, *argument);
    return g_string_free(command, false);
}
