#include "ocltst/names.h"

#include "base/errors.h"
#include "base/paths.h"
#include "base/text_file.h"

#include <stdlib.h>
#include <string.h>

static void subtest_clear(void *element)
{
    struct subtest *subtest = element;

    g_free(subtest->test);
    g_strfreev(subtest->globs);
}

static void add_test(struct names *names, const char *test)
{
    for (unsigned index = 0;; index++) {
        g_autofree char *key = g_strdup_printf("%u", index);
        g_autofree char *globs = names_look_up(names, test, key);

        if (!globs)
            return;

        struct subtest subtest = {g_strdup(test), index, text_split(globs, " "), false, false};
        g_array_append_val(names->subtests, subtest);
    }
}

bool names_load(struct names *names, GError **error)
{
    g_autofree char *path = product_share_path("data/ocltst.ini");

    names->file = g_key_file_new();
    names->subtests = g_array_new(false, false, sizeof(struct subtest));
    g_array_set_clear_func(names->subtests, subtest_clear);
    if (!g_key_file_load_from_file(names->file, path, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "cannot read %s: ", path);
        return false;
    }

    g_auto(GStrv) groups = g_key_file_get_groups(names->file, NULL);
    for (char **group = groups; *group; group++)
        add_test(names, *group);
    return true;
}

void names_clear(struct names *names)
{
    g_clear_pointer(&names->file, g_key_file_unref);
    g_clear_pointer(&names->subtests, g_array_unref);
}

char *names_look_up(const struct names *names, const char *group, const char *key)
{
    g_autofree char *lower = g_ascii_strdown(key, -1);

    return g_key_file_get_string(names->file, group, lower, NULL);
}

bool is_ocltst_test(const char *name)
{
    return g_ascii_strncasecmp(name, "ocl", 3) == 0;
}

static bool unknown_test(const struct names *names, const char *test, GError **error)
{
    g_autoptr(GPtrArray) tests = g_ptr_array_new();

    for (unsigned i = 0; i < names->subtests->len; i++) {
        const struct subtest *subtest = &g_array_index(names->subtests, struct subtest, i);

        if (subtest->index == 0)
            g_ptr_array_add(tests, subtest->test);
    }
    g_ptr_array_add(tests, NULL);
    return error_unknown(error, "ocltst test", test, (const char *const *)tests->pdata);
}

bool names_mark(struct names *names, const char *name, bool avoid, GError **error)
{
    /* "", the test, and where they are given the first index, a dash and the last; then "". */
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(\\w+) *(?|\\[ *(?=[-\\d])(\\d*) *(-?) *(\\d*) *\\]|()()())$", name, G_REGEX_RAW, 0);
    unsigned count = 0, marked = 0;

    if (g_strv_length(parts) < 5)
        return error_set(error, "'%s' is not of the form Test, Test[3] or Test[2-5]", name);

    unsigned long first = strtoul(parts[2], NULL, 10);
    const char *last = *parts[3] ? parts[4] : parts[2];
    for (unsigned i = 0; i < names->subtests->len; i++) {
        struct subtest *subtest = &g_array_index(names->subtests, struct subtest, i);

        if (g_ascii_strcasecmp(subtest->test, parts[1]) != 0)
            continue;
        count++;
        if (subtest->index < first || (*last && subtest->index > strtoul(last, NULL, 10)))
            continue;
        *(avoid ? &subtest->avoided : &subtest->wanted) = true;
        marked++;
    }
    if (count == 0)
        return unknown_test(names, parts[1], error);
    return marked > 0 ||
           error_set(error, "%s matches none of the subtests 0 to %u", name, count - 1);
}
