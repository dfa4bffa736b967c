#include "report/merge.h"

#include "base/errors.h"
#include "report/outputs.h"
#include "report/results_json.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MISSING_SHOWN = 10
};

static const char *shard_of(const struct results *results)
{
    const char *shard = results_text(results, "shard");

    return shard && strchr(shard, '/') ? shard : "1/1";
}

static const char *count_of(const struct results *results)
{
    return strchr(shard_of(results), '/') + 1;
}

static bool check_pair(const struct results *first, const char *first_path,
                       const struct results *other, const char *path, GError **error)
{
    const char *setting = runs_differ_in(first->run, other->run);
    g_autofree char *part = drivers_differ_in(json_object_get(first->run, "driver"),
                                              json_object_get(other->run, "driver"));

    if (part) {
        return error_set(error, "%s and %s come from different drivers: their %s differs",
                         first_path, path, part);
    }
    if (!setting && strcmp(count_of(first), count_of(other)) != 0)
        setting = "number of shards";
    return !setting || error_set(error, "%s and %s are not shards of one run: their %s differs",
                                 first_path, path, setting);
}

static bool check_none_missing(GHashTable *paths_by_shard, const char *count, GError **error)
{
    g_autoptr(GString) missing = g_string_new(NULL);
    unsigned long last = strtoul(count, NULL, 10);

    for (unsigned long index = 1, found = 0; index <= last && found <= MISSING_SHOWN; index++) {
        g_autofree char *shard = g_strdup_printf("%lu/%s", index, count);

        if (!g_hash_table_contains(paths_by_shard, shard))
            g_string_append_printf(missing, " %s", found++ < MISSING_SHOWN ? shard : "...");
    }
    return !missing->len ||
           error_set(error, "missing shard%s; name the folder of every shard", missing->str);
}

static bool check_shards(const GPtrArray *shards, const char *const *paths, GError **error)
{
    g_autoptr(GHashTable) paths_by_shard = g_hash_table_new(g_str_hash, g_str_equal);

    for (unsigned i = 0; i < shards->len; i++) {
        const char *shard = shard_of(shards->pdata[i]);
        const char *twin = g_hash_table_lookup(paths_by_shard, shard);

        if (!check_pair(shards->pdata[0], paths[0], shards->pdata[i], paths[i], error))
            return false;
        if (twin)
            return error_set(error, "shard %s is there twice: in %s and in %s", shard, twin,
                             paths[i]);
        g_hash_table_insert(paths_by_shard, (char *)shard, (char *)paths[i]);
    }
    return check_none_missing(paths_by_shard, count_of(shards->pdata[0]), error);
}

static bool add_cases(struct results *whole, const struct results *shard, GError **error)
{
    for (unsigned i = 0; i < shard->cases->len; i++) {
        const struct result *result = shard->cases->pdata[i];
        const struct result *twin = results_find(whole, result->name);

        if (twin && !result_is_finding(result))
            return error_set(error, "%s is in two shards", result->name);
        if (!twin || !status_fails_run(twin->status))
            results_add_copy(whole, result);
    }
    return true;
}

static void add_run(struct results *whole, const struct results *shard)
{
    json_t *seconds = json_object_get(shard->run, "seconds"), *note;
    size_t i;

    if (json_number_value(seconds) > json_number_value(json_object_get(whole->run, "seconds")))
        json_object_set(whole->run, "seconds", seconds);
    json_array_foreach(json_object_get(shard->run, "notes"), i, note)
    {
        if (json_is_string(note))
            results_add_note(whole, json_string_value(note));
    }
    if (!results_are_complete(shard)) {
        const char *reason = results_text(shard, "stopped");

        json_object_set_new(whole->run, "complete", json_false());
        json_object_set_new(whole->run, "stopped",
                            json_sprintf("shard %s did not finish (%s); resume it and merge again",
                                         shard_of(shard), reason ? reason : "it was cut off"));
    }
}

static bool check_case_count(const struct results *whole, GError **error)
{
    json_int_t selected = json_integer_value(json_object_get(whole->run, "selected"));
    unsigned count = 0;

    for (unsigned i = 0; i < whole->cases->len; i++)
        count += !result_is_finding(whole->cases->pdata[i]);
    return count == selected || error_set(error, "the shards hold %u cases of the %lld selected",
                                          count, (long long)selected);
}

struct results *merge_shards(const GPtrArray *shards, const char *const *paths, GError **error)
{
    static const char *const of_one_shard[] = {"shard", "arguments", "boot_id", "notes", "jobs"};

    if (!check_shards(shards, paths, error))
        return NULL;

    struct results *whole = results_new();
    bool merged = true;

    json_object_update(whole->run, ((const struct results *)shards->pdata[0])->run);
    for (size_t i = 0; i < G_N_ELEMENTS(of_one_shard); i++)
        json_object_del(whole->run, of_one_shard[i]);
    json_object_set_new(whole->run, "merged_shards", json_integer(shards->len));
    for (unsigned i = 0; merged && i < shards->len; i++) {
        add_run(whole, shards->pdata[i]);
        merged = add_cases(whole, shards->pdata[i], error);
    }
    if (!merged || !check_case_count(whole, error)) {
        results_free(whole);
        return NULL;
    }
    results_sort(whole);
    return whole;
}

/* A picture that did not travel with its shard is no reason to refuse the verdicts. */
static bool copy_picture(const char *from, const char *to, const char *file, GError **error)
{
    g_autofree char *source = g_build_filename(from, PICTURES_DIR, file, NULL);
    g_autofree char *folder = g_build_filename(to, PICTURES_DIR, NULL);
    g_autofree char *copy = g_build_filename(folder, file, NULL);
    g_autofree char *bytes = NULL;
    size_t length;

    if (!g_file_get_contents(source, &bytes, &length, NULL))
        return true;
    g_mkdir(folder, 0777);
    return g_file_set_contents_full(copy, bytes, (gssize)length, WRITE_WITHOUT_WAITING, 0666,
                                    error);
}

bool merge_pictures(const GPtrArray *shards, const char *const *paths, const char *folder,
                    GError **error)
{
    for (unsigned i = 0; i < shards->len; i++) {
        const struct results *shard = shards->pdata[i];
        g_autofree char *from = results_folder(paths[i]);

        for (unsigned j = 0; j < shard->cases->len; j++) {
            g_auto(GStrv) files = result_pictures(shard->cases->pdata[j]);

            for (char **file = files; file && *file; file++) {
                if (!copy_picture(from, folder, *file, error))
                    return false;
            }
        }
    }
    return true;
}
