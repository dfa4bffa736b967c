/* The one reader for files that people edit: profiles, baselines and lists. */
#ifndef CLGLTST_BASE_TEXT_FILE_H
#define CLGLTST_BASE_TEXT_FILE_H

#include <glib.h>
#include <stdbool.h>

enum {
    TEXT_FILE_LIMIT_MIB = 16
};

/* `line` is trimmed UTF-8, and may be changed but not kept. Readers compare it in any letter case.
 * To stop, set `error` and return false. */
typedef bool text_line_reader(char *line, unsigned number, void *context, GError **error);

/* Calls `reader` for each line that is not blank or a # comment. Takes any line ending, a BOM,
 * UTF-16, and pipes. An error from `reader` gets "PATH:LINE: " in front. */
bool text_file_read(const char *path, text_line_reader *reader, void *context, GError **error);

/* The words of `text` between any of `separators`, trimmed, without empty ones. */
GStrv text_split(const char *text, const char *separators);

#endif
