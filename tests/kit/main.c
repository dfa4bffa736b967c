#include "rig.h"

struct format_case {
    const struct format *format;
    void (*body)(struct test *t, void *state);
};

json_t *run_as_case(const struct format *format, void (*body)(struct test *t, void *state))
{
    g_autoptr(GHashTable) caches = g_hash_table_new(NULL, NULL);
    struct session session = {.options = &(struct session_options){.bare = true},
                              .cl_caches = caches};

    return session_run_case(&session, &(struct case_spec){.name = "kit",
                                                          .desc = &(struct test_desc){.run = body},
                                                          .format = format,
                                                          .seed = SEED});
}

static void (*current_body)(struct test *t, void *state);

/* The body's checks are GLib's assertions, which the kit does not count. */
static void run_body(struct test *t, void *state)
{
    current_body(t, state);
    test_checked(t);
}

static void run_format_case(const void *data)
{
    const struct format_case *format_case = data;

    current_body = format_case->body;
    json_t *result = run_as_case(format_case->format, run_body);

    g_assert_cmpstr(json_string_value(json_object_get(result, "message")), ==, NULL);
    json_decref(result);
}

void add_format_cases(const char *path, unsigned groups, void (*body)(struct test *t, void *state))
{
    size_t count;
    const struct format *formats = format_table(&count);

    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_strjoin("/", path, formats[i].name, NULL);
        struct format_case format_case = {&formats[i], body};

        if (formats[i].groups & groups)
            g_test_add_data_func_full(name, g_memdup2(&format_case, sizeof format_case),
                                      run_format_case, g_free);
    }
}

size_t code_count(const struct format *format)
{
    return format->channel_bytes == 1 ? 256 : 65536;
}

uint32_t nth_code(const struct format *format, size_t index)
{
    return (uint32_t)index * (format->channel_bytes == 4 ? 65537 : 1);
}

struct texels every_code(struct test *t)
{
    const struct format *format = t->format;
    struct texels texels = texels_new(t, format, (struct extent){code_count(format), 1, 1});

    for (size_t i = 0; i < code_count(format) * format->channels; i++)
        set_code(format, texels.data, i, nth_code(format, i / format->channels));
    return texels;
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_comparison_tests();
    add_conversion_tests();
    add_outstanding_tests();
    add_pattern_tests();
    add_tolerance_tests();
    return g_test_run();
}
