#include "report/console.h"

#include "base/text_file.h"

enum {
    LONGEST_LINE = 300
};

static bool steers_terminal(gunichar letter)
{
    return (g_unichar_iscntrl(letter) && letter != '\n' && letter != '\t') ||
           g_unichar_type(letter) == G_UNICODE_FORMAT || (letter | 1) == 0xffff;
}

GString *console_safe_text(const char *text)
{
    GString *safe = g_string_new(NULL);

    for (const char *next = text; *next;) {
        if (g_ascii_isprint(*next)) {
            g_string_append_c(safe, *next++);
            continue;
        }

        gunichar letter = g_utf8_get_char_validated(next, -1);

        if (!g_unichar_validate(letter) || steers_terminal(letter)) {
            g_string_append_printf(safe, "\\x%02x", (unsigned char)*next++);
        } else {
            g_string_append_unichar(safe, letter);
            next = g_utf8_next_char(next);
        }
    }
    return safe;
}

void console_print(FILE *stream, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autoptr(GString) safe = console_safe_text(text);
    /* CI systems obey these anywhere in a line. */
    g_string_replace(safe, "##teamcity[", "##teamcity [", 0);
    g_string_replace(safe, "##jenkins[", "##jenkins [", 0);
    fputs(safe->str, stream);
}

void console_print_tail(const char *indent, const char *text, unsigned most)
{
    g_auto(GStrv) lines = text_split(text, "\n");
    unsigned count = g_strv_length(lines);

    if (count > most)
        printf("%s(%u earlier lines)\n", indent, count - most);
    for (unsigned i = count > most ? count - most : 0; i < count; i++)
        console_print(stdout, "%s%.*s\n", indent, LONGEST_LINE, lines[i]);
}

void console_print_run(const struct results *results)
{
    const json_t *driver = json_object_get(results->run, "driver");
    const json_t *platform = json_object_get(driver, "platform");
    const json_t *device = json_object_get(driver, "device");
    const json_t *gl = json_object_get(driver, "gl");
    const char *size = results_text(results, "size"), *shard = results_text(results, "shard");

    if (results_are_reference(results))
        puts(REFERENCE_NOTICE);
    console_print(stdout, "Platform  %s, %s\n", json_fact(platform, "name"),
                  json_fact(platform, "version"));
    console_print(stdout, "Device    %s, driver %s\n", json_fact(device, "name"),
                  json_fact(device, "driver_version"));
    console_print(stdout, "OpenGL    %s, %s, through %s\n", json_fact(gl, "renderer"),
                  json_fact(gl, "version"), json_fact(driver, "winsys"));
    console_print(
        stdout, "Run       %u case%s, profile %s, seed %lld%s%s%s%s\n\n", results->cases->len,
        results->cases->len == 1 ? "" : "s", json_fact(results->run, "profile"),
        (long long)json_integer_value(json_object_get(results->run, "seed")), size ? ", size " : "",
        size ? size : "", shard ? ", shard " : "", shard ? shard : "");
}
