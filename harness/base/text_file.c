#include "base/text_file.h"

#include "base/errors.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static const char utf8_bom[] = "\xef\xbb\xbf";

static bool read_bytes(const char *path, GString *bytes, GError **error)
{
    const size_t limit = (size_t)TEXT_FILE_LIMIT_MIB << 20;
    FILE *file = g_fopen(path, "rb");
    char block[1 << 14];
    size_t length;

    if (!file)
        return error_set(error, "cannot read %s: %s", path, g_strerror(errno));
    while (bytes->len <= limit && (length = fread(block, 1, sizeof block, file)) > 0)
        g_string_append_len(bytes, block, (gssize)length);

    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure)
        return error_set(error, "cannot read %s: %s", path, g_strerror(failure));
    if (bytes->len > limit)
        return error_set(error, "%s is larger than the limit of %d MiB", path, TEXT_FILE_LIMIT_MIB);
    return true;
}

/* PowerShell and Notepad save UTF-16. */
static char *decode(const char *path, const GString *bytes, GError **error)
{
    char *text = NULL;

    if (g_str_has_prefix(bytes->str, "\xff\xfe") || g_str_has_prefix(bytes->str, "\xfe\xff"))
        text = g_convert(bytes->str, (gssize)bytes->len, "UTF-8", "UTF-16", NULL, NULL, NULL);
    else if (strlen(bytes->str) == bytes->len)
        text = g_utf8_make_valid(bytes->str, -1);
    if (!text)
        error_set(error, "%s is not a text file; save it as UTF-8", path);
    return text;
}

/* Also takes off the no-break spaces that come with text pasted from a web page. */
static char *trim(char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)) || g_str_has_prefix(text, utf8_bom))
        text = g_utf8_next_char(text);

    char *end = text + strlen(text);
    while (end > text && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    *end = '\0';
    return text;
}

bool text_file_read(const char *path, text_line_reader *reader, void *context, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autofree char *text = read_bytes(path, bytes, error) ? decode(path, bytes, error) : NULL;
    unsigned number = 0;

    if (!text)
        return false;
    for (char *next = text; *next;) {
        char *line = next, *end = line + strcspn(line, "\r\n");

        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
        number++;
        line = trim(line);
        if (*line && *line != '#' && !reader(line, number, context, error)) {
            g_prefix_error(error, "%s:%u: ", path, number);
            return false;
        }
    }
    return true;
}

GStrv text_split(const char *text, const char *separators)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) parts = g_strsplit_set(valid, separators, -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    for (char **part = parts; *part; part++) {
        const char *word = trim(*part);

        if (*word)
            g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}
