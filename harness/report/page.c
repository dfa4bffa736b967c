#include "report/page.h"

#include "base/paths.h"
#include "base/rules.h"
#include "report/console.h"
#include "report/page_pictures.h"
#include "report/results_json.h"

#include <clgltst/format.h>
#include <string.h>

struct page {
    const char *kind;
    const char *folder;
    json_t *data;
    /* Rows of [name, class, target, format, microseconds, rules checked, details, note], where
     * target, format and rules are indices into `words`. */
    GString *rows;
    GHashTable *word_indices;
    GPtrArray *pictured; /* struct result */
};

static const char *const tone_names[] = {"bad", "unrun", "known", "warn", "good", "plain"};

static json_t *describe_rules(void)
{
    size_t count;
    const struct rule *rules = rule_table(&count);
    json_t *list = json_array();

    for (const struct rule *rule = rules; rule < rules + count; rule++) {
        json_array_append_new(list, json_pack("{ss ss ss ss*}", "id", rule->id, "strength",
                                              strength_name(rule->strength), "text", rule->text,
                                              "unobservable", rule->unobservable));
    }
    return list;
}

static unsigned word_index(struct page *page, const char *word)
{
    json_t *words = json_object_get(page->data, "words");
    unsigned index = word ? GPOINTER_TO_UINT(g_hash_table_lookup(page->word_indices, word)) : 0;

    if (word && !index) {
        index = (unsigned)json_array_size(words);
        json_array_append_new(words, json_text(word));
        g_hash_table_insert(page->word_indices, (char *)word, GUINT_TO_POINTER(index));
    }
    return index;
}

/* The page sorts targets and formats by their place among the words. */
static void add_table_words(struct page *page)
{
    size_t target_count, format_count;
    const struct target *targets = target_table(&target_count);
    const struct format *formats = format_table(&format_count);

    for (size_t i = 0; i < target_count; i++)
        word_index(page, targets[i].name);
    for (size_t i = 0; i < format_count; i++)
        word_index(page, formats[i].name);
}

struct page *page_new(const char *kind, const struct results *results, const char *folder)
{
    struct page *page = g_new(struct page, 1);

    *page = (struct page){
        .kind = kind,
        .folder = folder,
        .data = json_pack("{sO so s[] s[s]}", "run", results->run, "rules", describe_rules(),
                          "classes", "words", ""),
        .rows = g_string_new(NULL),
        .word_indices = g_hash_table_new(g_str_hash, g_str_equal),
        .pictured = g_ptr_array_new(),
    };
    if (results_are_reference(results))
        page_set(page, "notice", json_string(REFERENCE_NOTICE));
    add_table_words(page);
    return page;
}

void page_set(struct page *page, const char *key, json_t *value)
{
    json_object_set_new(page->data, key, value);
}

void page_set_verdict(struct page *page, enum tone tone, const char *headline, const char *detail)
{
    page_set(page, "verdict",
             json_pack("{ss ss so}", "tone", tone_names[tone], "headline", headline, "detail",
                       json_text(detail)));
}

void page_add_class(struct page *page, const char *name, enum tone tone)
{
    json_array_append_new(json_object_get(page->data, "classes"),
                          json_pack("{ss ss}", "name", name, "tone", tone_names[tone]));
}

void page_add_case(struct page *page, const struct result *result, unsigned class, const char *note)
{
    GString *row = page->rows;
    char numbers[96];

    g_snprintf(numbers, sizeof numbers, "\",%u,%u,%u,%" G_GUINT64_FORMAT ",%u", class,
               word_index(page, result->target), word_index(page, result->format),
               (guint64)(result->seconds * 1e6), word_index(page, result->rules_checked));
    g_string_append(row, row->len ? ",\n[\"" : "[\"");
    g_string_append(g_string_append(row, result->name), numbers);
    if (result->details)
        json_append(g_string_append_c(row, ','), result->details);
    if (note) {
        json_auto_t *text = json_text(note);

        json_append(g_string_append(row, result->details ? "," : ",{},"), text);
    }
    g_string_append_c(row, ']');
    if (json_object_get(result->details, "pictures"))
        g_ptr_array_add(page->pictured, (void *)result);
}

/* Without a "<", no text can end the script element that holds it. */
static void append_inert(GString *text, const GString *json)
{
    const char *next = json->str;

    for (const char *bracket; (bracket = strchr(next, '<')); next = bracket + 1)
        g_string_append(g_string_append_len(text, next, bracket - next), "\\u003c");
    g_string_append(text, next);
}

static bool append_file(GString *text, const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *contents = NULL;

    return g_file_get_contents(path, &contents, NULL, error) && g_string_append(text, contents);
}

/* In the order of their names. */
static bool append_files(GString *text, const char *root, const char *kind, const char *suffix,
                         GError **error)
{
    g_autofree char *path = g_build_filename(root, kind, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    GList *names = NULL;
    bool read = folder;

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_str_has_suffix(name, suffix))
            names = g_list_insert_sorted(names, g_strdup(name), (GCompareFunc)strcmp);
    }
    for (const GList *name = names; read && name; name = name->next)
        read = append_file(text, path, name->data, error);
    g_list_free_full(names, g_free);
    return read;
}

static bool fill_slot(const struct page *page, GString *text, const char *root, const char *slot,
                      GError **error)
{
    if (strcmp(slot, "cases") == 0) {
        append_inert(text, page->rows);
    } else if (strcmp(slot, "data") == 0) {
        g_autoptr(GString) json = g_string_new(NULL);

        json_append(json, page->data);
        append_inert(text, json);
    } else if (strcmp(slot, "pictures") == 0) {
        page_pictures_append(text, page->pictured, page->folder);
    } else {
        return append_files(text, root, "common", slot, error) &&
               append_files(text, root, page->kind, slot, error);
    }
    return true;
}

/* The template's slots are {{data}}, {{cases}}, {{pictures}}, and {{.SUFFIX}} for files. */
static bool fill_template(const struct page *page, GString *text, GError **error)
{
    g_autofree char *root = product_share_path("data/report");
    g_autoptr(GString) template = g_string_new(NULL);

    if (!append_file(template, root, "page.html", error))
        return false;

    g_auto(GStrv) parts = g_regex_split_simple("{{([.a-z]+)}}", template->str, 0, 0);
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2 == 0)
            g_string_append(text, parts[i]);
        else if (!fill_slot(page, text, root, parts[i], error))
            return false;
    }
    return true;
}

void page_finish(struct page *page, GString *text)
{
    g_autoptr(GError) error = NULL;

    if (!fill_template(page, text, &error)) {
        g_autofree char *reason = g_markup_escape_text(error->message, -1);

        console_print(stderr, "clgltst: cannot make the page: %s\n", error->message);
        g_string_printf(text, "<!doctype html>clgltst is not fully installed: %s\n", reason);
    }
    json_decref(page->data);
    g_string_free(page->rows, true);
    g_hash_table_unref(page->word_indices);
    g_ptr_array_unref(page->pictured);
    g_free(page);
}
