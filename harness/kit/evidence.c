/* Listings and files that go with a result. */
#include "kit/cache.h"

struct text {
    GString string;
};

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

struct text *text_new(struct test *t)
{
    GString *string = g_string_new(NULL);

    defer_without_gl(t, free_text, string);
    return (struct text *)string;
}

void text_add(struct text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(&text->string, format, arguments);
    va_end(arguments);
}

const char *text_of(const struct text *text)
{
    return text->string.str;
}

const char *test_source(struct test *t, const char *file)
{
    return read_source(t, file);
}

void test_listing(struct test *t, const char *text)
{
    json_object_set_new(t->run->extras, "listing", json_text(text));
}

const char *test_save_file(struct test *t, const char *extension, const char *text)
{
    const char *folder = t->run->session->options->evidence_dir;
    g_autofree char *name = g_strjoin(".", t->name, extension, NULL);
    g_autoptr(GError) error = NULL;

    if (!folder)
        return NULL;
    const char *path = own_text(t, g_build_filename(folder, name, NULL));

    g_mkdir_with_parents(folder, 0777);
    if (!g_file_set_contents(path, text, -1, &error)) {
        g_printerr("clgltst: %s\n", error->message);
        return NULL;
    }
    add_extra(t, "files", json_text(name));
    return path;
}

void add_extra(struct test *t, const char *key, json_t *item)
{
    if (!json_object_get(t->run->extras, key))
        json_object_set_new(t->run->extras, key, json_array());
    json_array_append_new(json_object_get(t->run->extras, key), item);
}

bool test_is_rerun(struct test *t)
{
    return t->run->spec->rerun;
}

bool test_has_ended(struct test *t)
{
    return t->run->verdict != VERDICT_PASS && t->run->verdict != VERDICT_WARN;
}

void test_died(struct test *t, bool hung)
{
    t->run->death = hung ? "Timeout" : "Crash";
}

void test_fail_as(struct test *t, const char *cause)
{
    fail_with(t, cause, cause, NULL);
}

void test_checked_texels(struct test *t, size_t texels)
{
    count_texels(t, texels);
}
