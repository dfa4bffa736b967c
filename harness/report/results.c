#include "report/results.h"

#include <string.h>

static void result_free(void *result)
{
    json_decref(((struct result *)result)->details);
    g_free(result);
}

struct results *results_new(void)
{
    struct results *results = g_new(struct results, 1);

    *results = (struct results){
        .run = json_object(),
        .cases = g_ptr_array_new_with_free_func(result_free),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .texts = g_string_chunk_new(1 << 16),
    };
    return results;
}

void results_free(struct results *results)
{
    if (!results)
        return;
    json_decref(results->run);
    g_ptr_array_unref(results->cases);
    g_hash_table_unref(results->by_name);
    g_string_chunk_free(results->texts);
    g_free(results);
}

static const char *keep(struct results *results, const char *text)
{
    return text ? g_string_chunk_insert_const(results->texts, text) : NULL;
}

struct result *results_add(struct results *results, const char *name, const char *target,
                           const char *format)
{
    struct result *result = results_find(results, name);

    if (result)
        return result;

    g_autofree char *module = g_strndup(name, strcspn(name, "."));
    result = g_new(struct result, 1);
    *result = (struct result){
        .name = g_string_chunk_insert(results->texts, name),
        .module = keep(results, module),
        .target = keep(results, target),
        .format = keep(results, format),
        .outcome = STATUS_MISSING,
        .status = STATUS_MISSING,
    };
    g_ptr_array_add(results->cases, result);
    g_hash_table_insert(results->by_name, (char *)result->name, result);
    return result;
}

struct result *results_add_copy(struct results *results, const struct result *original)
{
    struct result *result =
        results_add(results, original->name, original->target, original->format);
    struct result copy = *original;

    copy.name = result->name;
    copy.module = result->module;
    copy.target = result->target;
    copy.format = result->format;
    copy.rules_checked = keep(results, original->rules_checked);
    json_incref(copy.details);
    json_decref(result->details);
    *result = copy;
    return result;
}

struct result *results_find(const struct results *results, const char *name)
{
    return g_hash_table_lookup(results->by_name, name);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(struct result *const *)a)->name, (*(struct result *const *)b)->name);
}

void results_sort(struct results *results)
{
    g_ptr_array_sort(results->cases, by_name);
}

bool results_add_note(struct results *results, const char *note)
{
    json_auto_t *text = json_text(note);
    json_t *notes = json_object_get(results->run, "notes"), *earlier;
    size_t i;

    json_array_foreach(notes, i, earlier)
    {
        if (json_equal(earlier, text))
            return false;
    }
    if (!json_is_array(notes))
        json_object_set_new(results->run, "notes", notes = json_array());
    json_array_append(notes, text);
    return true;
}

const char *results_text(const struct results *results, const char *key)
{
    return json_text_at(results->run, key);
}

bool results_are_reference(const struct results *results)
{
    return json_is_true(json_object_get(results->run, "reference"));
}

bool results_are_complete(const struct results *results)
{
    return json_is_true(json_object_get(results->run, "complete"));
}

void totals_add(struct totals *totals, const struct result *result)
{
    if (result_not_run(result))
        totals->not_run++;
    else if (status_fails_run(result->status))
        totals->failed++;
    else if (status_passed(result->status))
        totals->passed++;
    else if (result->status == STATUS_SKIP)
        totals->skipped++;
    else
        totals->excused++;
    totals->warned += result->status == STATUS_WARN;
    totals->texels += result->texels;
}

struct totals results_totals(const struct results *results)
{
    struct totals totals = {0};

    for (unsigned i = 0; i < results->cases->len; i++)
        totals_add(&totals, results->cases->pdata[i]);
    return totals;
}

enum exit_code results_exit_code(const struct results *results)
{
    struct totals totals = results_totals(results);

    if (totals.failed > 0 || totals.not_run > 0 || !results_are_complete(results))
        return EXIT_FAILED;
    return totals.skipped == results->cases->len ? EXIT_ALL_SKIPPED : EXIT_AS_EXPECTED;
}

static bool same_at(const json_t *object, const json_t *other, const char *key)
{
    const json_t *a = json_object_get(object, key), *b = json_object_get(other, key);

    return a == b || json_equal(a, b);
}

const char *runs_differ_in(const json_t *run, const json_t *other)
{
    static const char *const settings[][2] = {
        {"version", "version of clgltst"},
        {"reference", "use of the reference driver"},
        {"seed", "seed"},
        {"size", "--size"},
        {"repeat", "--repeat"},
        {"profile_digest", "profile"},
        {"selection_digest", "selection of cases"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (!same_at(run, other, settings[i][0]))
            return settings[i][1];
    }
    return NULL;
}

char *drivers_differ_in(const json_t *driver, const json_t *other)
{
    static const char *const parts[] = {"platform", "device", "gl", "winsys"};

    /* The pairing is left out: it only says where in its machine the device sits. */
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        json_t *part = json_object_get(driver, parts[i]), *value;
        const char *key;

        json_object_foreach(part, key, value)
        {
            if (!same_at(part, json_object_get(other, parts[i]), key))
                return g_strconcat(parts[i], ".", key, NULL);
        }
        if (!same_at(driver, other, parts[i]))
            return g_strdup(parts[i]);
    }
    return NULL;
}

bool result_not_run(const struct result *result)
{
    return result->runs == 0 && result->outcome == STATUS_MISSING;
}

bool result_is_finding(const struct result *result)
{
    return strcmp(result->name, FINDING_STARTUP) == 0 ||
           strcmp(result->name, FINDING_SHUTDOWN) == 0;
}

const char *result_text(const struct result *result, const char *key)
{
    return json_text_at(result->details, key);
}

static void add_file_name(GStrvBuilder *files, const json_t *file)
{
    const char *name = json_string_value(file);

    if (name && g_ascii_isalnum(*name) && !strpbrk(name, "/\\"))
        g_strv_builder_add(files, name);
}

GStrv result_pictures(const struct result *result)
{
    json_t *pictures = json_object_get(result->details, "pictures"), *file;
    const json_t *others = json_object_get(result->details, "files");
    const char *key;

    if (!pictures && !others)
        return NULL;

    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    json_object_foreach(pictures, key, file)
    {
        add_file_name(files, file);
    }
    for (size_t i = 0; i < json_array_size(others); i++)
        add_file_name(files, json_array_get(others, i));
    return g_strv_builder_end(files);
}

void result_set(struct result *result, const char *key, json_t *value)
{
    if (!result->details)
        result->details = json_object();
    json_object_set_new(result->details, key, value);
}

void result_mark_interrupted(struct result *result)
{
    result_set(result, "running", json_true());
    if (result_not_run(result))
        result_set(result, "message", json_string("was running when the run stopped"));
}

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    return json_string(valid);
}

const char *json_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

const char *json_fact(const json_t *object, const char *key)
{
    const char *text = json_text_at(object, key);

    return text ? text : "unknown";
}
