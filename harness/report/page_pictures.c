#include "report/page_pictures.h"

#include "report/evidence.h"
#include "report/outputs.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    PAGE_PICTURE_BYTES = 12 << 20,
    LARGEST_PICTURE = 1 << 20
};

struct candidate {
    const struct result *result;
    unsigned turn; /* how many earlier cases have its cause */
};

static int by_turn(const void *a, const void *b)
{
    unsigned first = ((const struct candidate *)a)->turn;
    unsigned second = ((const struct candidate *)b)->turn;

    return (first > second) - (first < second);
}

static GArray *take_turns(const GPtrArray *cases)
{
    g_autoptr(GHashTable) turns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GArray *candidates = g_array_new(false, false, sizeof(struct candidate));

    for (unsigned i = 0; i < cases->len; i++) {
        char *cause = evidence_in_brief(cases->pdata[i]);
        struct candidate candidate = {cases->pdata[i],
                                      GPOINTER_TO_UINT(g_hash_table_lookup(turns, cause))};

        g_hash_table_insert(turns, cause, GUINT_TO_POINTER(candidate.turn + 1));
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, by_turn);
    return candidates;
}

static void append_picture(GString *text, size_t start, const char *folder, const char *file)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.";
    g_autofree char *path = g_build_filename(folder, PICTURES_DIR, file, NULL);
    g_autofree char *bytes = NULL;
    GStatBuf facts;
    size_t length;

    if (file[strspn(file, plain)] || g_lstat(path, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        facts.st_size > LARGEST_PICTURE || !g_file_get_contents(path, &bytes, &length, NULL))
        return;

    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
    g_string_append_printf(text, "%s\"%s\":\"", text->len > start ? ",\n" : "", file);
    g_string_append_c(g_string_append(text, encoded), '"');
}

void page_pictures_append(GString *text, const GPtrArray *cases, const char *folder)
{
    g_autoptr(GArray) candidates = take_turns(cases);
    size_t start = text->len;

    for (unsigned i = 0; i < candidates->len && text->len - start < PAGE_PICTURE_BYTES; i++) {
        g_auto(GStrv) files =
            result_pictures(g_array_index(candidates, struct candidate, i).result);

        for (char **file = files; *file; file++)
            append_picture(text, start, folder, *file);
    }
}
