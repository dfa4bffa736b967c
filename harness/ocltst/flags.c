#include "ocltst/ocltst.h"

#include "base/errors.h"
#include "base/text_file.h"
#include "report/console.h"

#include <stdlib.h>
#include <string.h>

static const char plain_flags[] = "cdhilPrRVJw", value_flags[] = "aAgmMnopstTvxy";

struct translation {
    struct ocltst *ocltst;
    GStrvBuilder *selection;
    GStrvBuilder *running; /* options that `list` does not take */
    GPtrArray *modules;    /* ours */
    GStrv module_tests;    /* of ocltst's module, if that was named */
    unsigned entries;      /* modules and tests so far */
    bool lists, names_tests, wants_cpu;
};

static bool take_module(char *path, unsigned line G_GNUC_UNUSED, void *context,
                        GError **error G_GNUC_UNUSED)
{
    struct translation *t = context;
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *file = g_path_get_basename(g_strdelimit(lower, "\\", '/'));
    const char *name = file + (g_str_has_prefix(file, "lib") ? strlen("lib") : 0);

    t->entries++;
    file[strcspn(file, ".")] = '\0';

    g_autofree char *tests = names_look_up(&t->ocltst->names, "modules", name);
    if (tests && !t->module_tests)
        t->module_tests = text_split(tests, " ");
    if (!tests)
        g_ptr_array_add(t->modules, g_strdup(name));
    return true;
}

static bool take_test(char *name, unsigned line G_GNUC_UNUSED, void *context, GError **error)
{
    struct translation *t = context;

    t->entries++;
    if (is_ocltst_test(name))
        return names_mark(&t->ocltst->names, name, false, error);
    if (*name == '-')
        return error_set(error, "'%s' is not the name of a test", name);
    g_strv_builder_add(t->selection, name);
    return true;
}

/* One exclude file often serves all of ocltst's modules, OCLGlobalOffset's among them. */
static bool take_avoided(char *name, unsigned line G_GNUC_UNUSED, void *context, GError **error)
{
    struct translation *t = context;

    if (!is_ocltst_test(name))
        g_strv_builder_add_many(t->selection, "--exclude", name, NULL);
    else if (g_regex_match_simple("^oclgl(?!obal)", name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return names_mark(&t->ocltst->names, name, true, error);
    return true;
}

static bool take_avoided_file(struct translation *t, const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return text_file_read(path, take_avoided, t, error);
    console_print(stderr, "clgltst: there is no file %s, so it excludes nothing\n", path);
    return true;
}

/* An empty list would select everything. */
static bool read_list(struct translation *t, const char *path, text_line_reader *reader,
                      GError **error)
{
    unsigned before = t->entries;

    return text_file_read(path, reader, t, error) &&
           (t->entries > before || error_set(error, "%s lists nothing", path));
}

static bool take_level(struct translation *t, const char *value, GError **error)
{
    guint64 level;

    if (!g_ascii_string_to_unsigned(value, 10, 0, 99, &level, NULL))
        return error_set(error, "-v takes a level from 0 to 99, not '%s'", value);
    if (level > 1)
        g_strv_builder_add(t->running, "--verbose");
    return true;
}

static bool take_value(struct translation *t, char flag, char *value, GError **error)
{
    g_autofree char *vendor = NULL;

    t->names_tests |= flag == 't' || flag == 'T';
    switch (flag) {
    case 'm':
        return take_module(value, 0, t, error);
    case 'M':
        return read_list(t, value, take_module, error);
    case 't':
        return take_test(value, 0, t, error);
    case 'T':
        return read_list(t, value, take_test, error);
    case 'a':
        return take_avoided(value, 0, t, error);
    case 'A':
        return take_avoided_file(t, value, error);
    case 'v':
        return take_level(t, value, error);
    case 'o':
        t->ocltst->log_file = value;
        break;
    case 'p':
        vendor = names_look_up(&t->ocltst->names, "platforms", value);
        g_strv_builder_add_many(t->running, "--platform", vendor ? vendor : value, NULL);
        break;
    case 'g':
        g_strv_builder_add_many(t->running, "--device", value, NULL);
        break;
    case 'n':
    case 's':
        g_strv_builder_add_many(t->running, flag == 'n' ? "--repeat" : "--jobs", value, NULL);
        break;
    default: /* -x and -y size ocltst's window */
        break;
    }
    return true;
}

/* -R, which runs a failure again, is always on. -w, -d and -P have nothing to act on. */
static void take_plain(struct translation *t, char flag)
{
    t->lists |= flag == 'l';
    t->wants_cpu |= flag == 'c';
    t->ocltst->hides_identity |= flag == 'i';
    if (flag == 'V' || flag == 'J')
        t->ocltst->service = flag == 'V' ? "teamcity" : "jenkins";
    if (flag == 'h')
        g_strv_builder_add(t->selection, "--help");
    if (flag == 'r') {
        g_autofree char *seed = g_strdup_printf("%d", g_random_int_range(1, G_MAXINT32));

        g_strv_builder_add_many(t->running, "--shuffle", "--seed", seed, NULL);
    }
}

/* Takes "-ir", "-n5" or "-n 5", and moves past the value. */
static bool take_flags(struct translation *t, char ***argument, GError **error)
{
    if (!t->ocltst->names.file && !names_load(&t->ocltst->names, error))
        return false;
    for (char *flag = **argument + 1; *flag; flag++) {
        if (strchr(value_flags, *flag)) {
            char *value = flag[1] ? flag + 1 : *++*argument;

            return value && *value ? take_value(t, *flag, value, error)
                                   : error_set(error, "-%c needs a value", *flag);
        }
        if (!strchr(plain_flags, *flag))
            return error_set(error, "unknown option '%s'; see clgltst --help", **argument);
        take_plain(t, *flag);
    }
    return true;
}

/* Subtests may have cases in common. */
static bool is_still_wanted(const struct names *names, const char *glob)
{
    for (unsigned i = 0; i < names->subtests->len; i++) {
        const struct subtest *subtest = &g_array_index(names->subtests, struct subtest, i);

        if (subtest->wanted && !subtest->avoided &&
            g_strv_contains((const char *const *)subtest->globs, glob))
            return true;
    }
    return false;
}

static bool select_tests(struct translation *t, GError **error)
{
    struct names *names = &t->ocltst->names;

    for (char **test = t->module_tests; test && *test && !t->names_tests; test++) {
        if (!names_mark(names, *test, false, error))
            return false;
    }
    for (unsigned i = 0; i < t->modules->len; i++) {
        /* Beside ocltst's module, one of ours adds to the selection rather than narrowing it. */
        g_strv_builder_add_many(t->selection, t->module_tests ? t->modules->pdata[i] : "--module",
                                t->module_tests ? NULL : t->modules->pdata[i], NULL);
    }
    for (unsigned i = 0; names->subtests && i < names->subtests->len; i++) {
        const struct subtest *subtest = &g_array_index(names->subtests, struct subtest, i);

        for (char **glob = subtest->globs; *glob; glob++) {
            if (subtest->wanted)
                g_strv_builder_add(t->selection, *glob);
            if (subtest->avoided && !is_still_wanted(names, *glob))
                g_strv_builder_add_many(t->selection, "--exclude", *glob, NULL);
        }
    }
    return true;
}

static void add_all(GStrvBuilder *to, GStrvBuilder *from)
{
    g_auto(GStrv) words = g_strv_builder_end(from);

    g_strv_builder_addv(to, (const char **)words);
}

GStrv ocltst_translate(struct ocltst *ocltst, char **arguments, GError **error)
{
    g_autoptr(GStrvBuilder) selection = g_strv_builder_new(), running = g_strv_builder_new();
    g_autoptr(GStrvBuilder) others = g_strv_builder_new(), all = g_strv_builder_new();
    g_autoptr(GPtrArray) modules = g_ptr_array_new_with_free_func(g_free);
    struct translation t = {ocltst, selection, running, .modules = modules};
    bool taken = true;

    for (; taken && *arguments && strcmp(*arguments, "--") != 0; arguments += taken) {
        if (**arguments == '-' && g_ascii_isalpha((*arguments)[1]))
            taken = take_flags(&t, &arguments, error);
        else
            g_strv_builder_add(others, *arguments);
    }
    taken = taken && select_tests(&t, error);
    ocltst->lists_tests = t.lists && t.module_tests;
    g_strfreev(t.module_tests);
    if (!taken)
        return NULL;
    if (t.wants_cpu)
        g_strv_builder_add_many(running, "--device", "cpu", NULL);
    /* Our own options come later, so that they win. */
    if (t.lists)
        g_strv_builder_add(all, "list");
    else
        add_all(all, running);
    add_all(all, others);
    add_all(all, selection);
    g_strv_builder_addv(all, (const char **)arguments);
    return g_strv_builder_end(all);
}

void ocltst_clear(struct ocltst *ocltst)
{
    names_clear(&ocltst->names);
}

void ocltst_list_tests(const struct ocltst *ocltst)
{
    const char *last = "";

    for (unsigned i = 0; i < ocltst->names.subtests->len; i++) {
        const struct subtest *subtest = &g_array_index(ocltst->names.subtests, struct subtest, i);

        if (subtest->wanted && !subtest->avoided && strcmp(subtest->test, last) != 0)
            puts(last = subtest->test);
    }
}
