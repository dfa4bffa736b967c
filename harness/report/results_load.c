/* The reading half of results_json.h. */
#include "base/errors.h"
#include "report/journal.h"
#include "report/results_json.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static uint64_t count_of(const json_t *number, uint64_t fallback)
{
    return number ? (uint64_t)MAX(json_integer_value(number), 0) : fallback;
}

static bool is_case_name(const char *name)
{
    return name && g_ascii_isalnum(*name) &&
           !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.")];
}

static void read_numbers(struct result *result, const json_t *object)
{
    const json_t *phases = json_object_get(object, "phase_us");
    double seconds = json_number_value(json_object_get(object, "seconds"));

    result->runs = (unsigned)count_of(json_object_get(object, "runs"), 1);
    result->failed_runs = (unsigned)count_of(json_object_get(object, "failed_runs"),
                                             result_usual_failed_runs(result));
    result->seconds = CLAMP(seconds, 0, 1e12);
    result->texels = count_of(json_object_get(object, "texels"), 0);
    for (size_t i = 0; i < PHASE_COUNT; i++)
        result->phase_us[i] = count_of(json_array_get(phases, i), 0);
}

static json_t *other_keys(json_t *object)
{
    static const char *const fixed[] = {"name",    "status",      "target",   "format",
                                        "seconds", "texels",      "phase_us", "rules_checked",
                                        "runs",    "failed_runs", "outcome",  NULL};
    json_t *details = NULL, *value;
    const char *key;

    json_object_foreach(object, key, value)
    {
        if (g_strv_contains(fixed, key))
            continue;
        if (!details)
            details = json_object();
        json_object_set(details, key, value);
    }
    return details;
}

bool results_read_case(struct results *results, json_t *object, GError **error)
{
    const char *status = json_text_at(object, "status"), *outcome = json_text_at(object, "outcome");
    struct result result = {
        .name = json_text_at(object, "name"),
        .target = json_text_at(object, "target"),
        .format = json_text_at(object, "format"),
        .rules_checked = json_text_at(object, "rules_checked"),
    };

    if (!is_case_name(result.name) || !status)
        return error_set(error, "a case needs a valid name and a status");
    if (!status_parse(status, &result.status, error) ||
        !status_parse(outcome ? outcome : status, &result.outcome, error))
        return false;
    read_numbers(&result, object);
    result.details = other_keys(object);
    results_add_copy(results, &result);
    json_decref(result.details);
    return true;
}

static bool read_new_case(struct results *results, json_t *object, GError **error)
{
    unsigned before = results->cases->len;

    return results_read_case(results, object, error) &&
           (results->cases->len > before ||
            error_set(error, "it lists %s twice", json_text_at(object, "name")));
}

static bool read_document(struct results *results, json_t *document, GError **error)
{
    const json_t *version = json_object_get(document, "schema_version");
    json_t *cases = json_object_get(document, "cases"), *object;
    size_t i;

    if (json_is_integer(version) && json_integer_value(version) != RESULTS_SCHEMA_VERSION) {
        return error_set(error, "it has schema version %lld, and this clgltst reads version %d",
                         (long long)json_integer_value(version), RESULTS_SCHEMA_VERSION);
    }
    if (!json_is_integer(version) || !json_is_array(cases))
        return error_set(error, "it does not hold results of clgltst");
    json_array_foreach(cases, i, object)
    {
        if (!read_new_case(results, object, error))
            return false;
    }
    json_object_update(results->run, document);
    json_object_del(results->run, "cases");
    json_object_del(results->run, "totals");
    return true;
}

/* Our own layout is read a case at a time, which halves the time that one large tree takes. False,
 * with nothing kept, for any other layout or any mistake. */
static bool read_by_line(struct results *results, const char *text, size_t length)
{
    const char *start = strstr(text, "\n" RESULTS_CASES_START "\n");

    if (!start || strlen(text) != length || !g_str_has_suffix(text, RESULTS_CASES_END))
        return false;

    const char *line = start + strlen("\n" RESULTS_CASES_START "\n");
    const char *last = text + length - strlen(RESULTS_CASES_END);
    g_autofree char *head_text = g_strdup_printf("%.*s]}", (int)(line - text), text);
    json_auto_t *head = json_loads(head_text, 0, NULL);
    bool valid = head && read_document(results, head, NULL);

    for (const char *end; valid && line < last; line = end + 1) {
        end = strchr(line, '\n');

        bool has_comma = end[-1] == ',';
        json_auto_t *object = json_loadb(line, (size_t)(end - line) - has_comma, 0, NULL);
        valid = has_comma == (end < last) && read_new_case(results, object, NULL);
    }
    if (!valid) {
        json_object_clear(results->run);
        g_hash_table_remove_all(results->by_name);
        g_ptr_array_set_size(results->cases, 0);
    }
    return valid;
}

static bool read_file(struct results *results, const char *file, GError **error)
{
    static const char bom[] = "\xef\xbb\xbf";
    g_autofree char *text = NULL;
    GStatBuf facts;
    size_t length;
    json_error_t mistake;

    if (g_stat(file, &facts) != 0)
        return error_set(error, "%s; name a folder that --out wrote", g_strerror(errno));
    if (!S_ISREG(facts.st_mode) || facts.st_size >> 20 >= RESULTS_LIMIT_MIB)
        return error_set(error, "it is not a file within the limit of %d MiB", RESULTS_LIMIT_MIB);
    if (!g_file_get_contents(file, &text, &length, error))
        return false;
    if (read_by_line(results, text, length))
        return true;

    size_t start = g_str_has_prefix(text, bom) ? strlen(bom) : 0;
    json_auto_t *document = json_loadb(text + start, length - start, 0, &mistake);

    if (!document)
        return error_set(error, "line %d: %s", mistake.line, mistake.text);
    return read_document(results, document, error);
}

char *results_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_path_get_dirname(path) : g_strdup(path);
}

struct results *results_load(const char *path, GError **error)
{
    g_autofree char *folder = results_folder(path);
    g_autofree char *file =
        strcmp(folder, path) == 0 ? g_build_filename(folder, RESULTS_FILE, NULL) : g_strdup(path);
    g_autofree char *file_name = g_path_get_basename(file);
    struct results *results = results_new();

    if (read_file(results, file, error) &&
        (strcmp(file_name, RESULTS_FILE) != 0 || journal_replay(folder, results, error))) {
        results_sort(results);
        return results;
    }
    g_prefix_error(error, "cannot read %s: ", file);
    results_free(results);
    return NULL;
}

struct loading {
    const char *path;
    struct results *results;
    GError *error;
};

static void load_one(void *task, void *unused G_GNUC_UNUSED)
{
    struct loading *loading = task;

    loading->results = results_load(loading->path, &loading->error);
}

GPtrArray *results_load_all(const char *const *paths, GError **error)
{
    unsigned count = g_strv_length((char **)paths);
    g_autofree struct loading *loadings = g_new0(struct loading, count);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    GThreadPool *threads =
        g_thread_pool_new(load_one, NULL, (int)g_get_num_processors(), false, NULL);
    bool loaded = true;

    for (unsigned i = 0; i < count; i++) {
        loadings[i].path = paths[i];
        g_thread_pool_push(threads, &loadings[i], NULL);
    }
    g_thread_pool_free(threads, false, true);
    for (unsigned i = 0; i < count; i++) {
        g_ptr_array_add(all, loadings[i].results);
        if (loaded && loadings[i].error)
            loaded = error_set(error, "%s", loadings[i].error->message);
        g_clear_error(&loadings[i].error);
    }
    return loaded ? g_steal_pointer(&all) : NULL;
}
