#include "base/errors.h"

#include <string.h>

enum {
    LONGEST_NAME = 255,
    MOST_CHOICES_SHOWN = 80
};

bool error_set(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(g_quark_from_static_string("clgltst"), 0, format, arguments));
    va_end(arguments);
    return false;
}

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strnlen(a, LONGEST_NAME), b_length = strnlen(b, LONGEST_NAME);
    size_t rows[3][LONGEST_NAME + 1];

    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];

        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = MIN(above[j], row[j - 1]) + 1;
            row[j] = MIN(row[j], above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

const char *nearest_name(const char *typed, const char *const *names)
{
    const char *nearest = NULL;
    size_t least = MIN(strlen(typed) / 3 + 2, 6);

    for (; *names; names++) {
        size_t distance = edit_distance(typed, *names);

        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

bool error_unknown(GError **error, const char *kind, const char *typed, const char *const *names)
{
    const char *nearest = nearest_name(typed, names);

    if (nearest)
        return error_set(error, "unknown %s '%s'; did you mean '%s'?", kind, typed, nearest);
    if (!names[0] || g_strv_length((char **)names) > MOST_CHOICES_SHOWN)
        return error_set(error, "unknown %s '%s'", kind, typed);

    g_autofree char *choices = g_strjoinv(", ", (char **)names);
    return error_set(error, "unknown %s '%s'; choose from %s", kind, typed, choices);
}
