#include "base/profile.h"

#include "base/errors.h"
#include "base/paths.h"
#include "base/text_file.h"

#include <string.h>

enum section {
    SECTION_CASES,
    SECTION_SHAPES,
    SECTION_COUNTS,
    SECTION_NONE
};

static const char *const section_names[] = {"cases", "shapes", "counts", NULL};

/* Each value is a zero-terminated GArray: of globs, of shapes, or of one count. */
struct profile {
    GHashTable *sections[SECTION_NONE];
    GStringChunk *texts;
    GChecksum *digest;
};

/* GKeyFile cannot name the line of a mistake, and lets a doubled key pass. */
struct reading {
    struct profile *profile;
    enum section section;
    bool defines_keys;
    GHashTable *seen; /* "section.key" */
};

bool shape_parse(const char *text, struct shape *shape, GError **error)
{
    g_auto(GStrv) axes = g_strsplit_set(text + (*text == '~'), "xX", -1);
    size_t sides[] = {1, 1, 1};
    guint64 volume = 1, side;
    bool valid = axes[0] && g_strv_length(axes) <= G_N_ELEMENTS(sides);

    for (size_t i = 0; valid && axes[i]; i++) {
        valid = g_ascii_string_to_unsigned(g_strstrip(axes[i]), 10, 1, G_MAXINT64, &side, NULL);
        /* Far beyond any device, and small enough for sizes in bytes not to overflow. */
        if (valid && (!g_uint64_checked_mul(&volume, volume, side) || volume > 1ULL << 48))
            return error_set(error, "'%s' has more than the limit of 2^48 texels", text);
        sides[i] = valid ? side : 0;
    }
    if (!valid)
        return error_set(error, "'%s' is not a size; write W, WxH or WxHxD, each from 1", text);
    *shape = (struct shape){{sides[0], sides[1], sides[2]}, *text == '~'};
    return true;
}

static bool append_word(struct reading *reading, GArray *values, const char *word, GError **error)
{
    struct shape shape;
    guint64 count;

    if (reading->section == SECTION_CASES) {
        const char *glob = g_string_chunk_insert(reading->profile->texts, word);

        g_array_append_val(values, glob);
    } else if (reading->section == SECTION_SHAPES) {
        if (!shape_parse(word, &shape, error))
            return false;
        g_array_append_val(values, shape);
    } else {
        if (values->len > 0 || !g_ascii_string_to_unsigned(word, 10, 0, G_MAXUINT64, &count, NULL))
            return error_set(error, "a count is one whole number, without separators");
        g_array_append_val(values, count);
    }
    return true;
}

/* The array that this line adds to. Only [cases] may spread a key over several lines. */
static GArray *values_of(struct reading *reading, const char *key, GError **error)
{
    static const unsigned sizes[] = {sizeof(char *), sizeof(struct shape), sizeof(uint64_t)};
    GHashTable *keys = reading->profile->sections[reading->section];
    const char *section = section_names[reading->section];

    if (!reading->defines_keys && !g_hash_table_contains(keys, key) &&
        !g_str_has_prefix(key, "private.")) {
        g_autofree void **known = g_hash_table_get_keys_as_array(keys, NULL);

        error_unknown(error, "key", key, (const char *const *)known);
        return NULL;
    }
    if (g_hash_table_add(reading->seen, g_strconcat(section, ".", key, NULL))) {
        g_hash_table_insert(keys, g_strdup(key), g_array_new(true, false, sizes[reading->section]));
    } else if (reading->section != SECTION_CASES) {
        error_set(error, "'%s' is set twice in [%s]", key, section);
        return NULL;
    }
    return g_hash_table_lookup(keys, key);
}

static bool read_setting(struct reading *reading, const char *key, const char *value,
                         GError **error)
{
    /* "64 x 64" is one size. */
    g_auto(GStrv) words = reading->section == SECTION_SHAPES
                              ? g_regex_split_simple("(?<![x~\\s])[\\s,]+(?![x\\s])", value, 0, 0)
                              : text_split(value, " \t,");
    GArray *values = values_of(reading, key, error);

    if (!values)
        return false;
    for (char **word = words; *word; word++) {
        if (**word && !append_word(reading, values, *word, error))
            return false;
    }
    if (values->len == 0 && reading->section != SECTION_CASES)
        return error_set(error, "'%s' has no value", key);
    return true;
}

static bool enter_section(struct reading *reading, const char *name, GError **error)
{
    for (reading->section = 0; reading->section < SECTION_NONE; reading->section++) {
        if (strcmp(name, section_names[reading->section]) == 0)
            return true;
    }
    return error_unknown(error, "section", name, section_names);
}

static bool read_line(char *text, unsigned number G_GNUC_UNUSED, void *context, GError **error)
{
    struct reading *reading = context;
    g_autofree char *line = g_ascii_strdown(text, (gssize)strcspn(text, "#;"));
    char *equals = strchr(g_strchomp(line), '=');

    if (!*line)
        return true;
    for (const char *letter = line; *letter; letter++)
        g_checksum_update(reading->profile->digest, (const guchar *)letter,
                          !g_ascii_isspace(*letter));
    if (*line == '[' && g_str_has_suffix(line, "]"))
        return enter_section(reading, g_strstrip(g_strdelimit(line, "[]", ' ')), error);
    if (!equals)
        return error_set(error, "expected [section] or key = value");
    if (reading->section == SECTION_NONE)
        return error_set(error, "a key must follow [cases], [shapes] or [counts]");
    *equals = '\0';
    return read_setting(reading, g_strchomp(line), g_strchug(equals + 1), error);
}

static bool read_file(struct profile *profile, const char *path, bool defines_keys, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct reading reading = {profile, SECTION_NONE, defines_keys, seen};

    return text_file_read(path, read_line, &reading, error);
}

static char *shipped_path(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *relative = g_strdup_printf("data/profiles/%s.ini", lower);

    return product_share_path(relative);
}

static bool unknown_profile(const char *name, GError **error)
{
    g_autofree char *folder = product_share_path("data/profiles");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (const char *file; dir && (file = g_dir_read_name(dir));)
        g_ptr_array_add(names, g_strndup(file, strcspn(file, ".")));
    g_ptr_array_add(names, NULL);
    return error_unknown(error, "profile", name, (const char *const *)names->pdata);
}

bool profile_is_file(const char *name_or_path)
{
    g_autofree char *shipped = shipped_path(name_or_path);

    return strpbrk(name_or_path, "./\\") || (!g_file_test(shipped, G_FILE_TEST_EXISTS) &&
                                             g_file_test(name_or_path, G_FILE_TEST_IS_REGULAR));
}

static bool read_chosen(struct profile *profile, const char *name, GError **error)
{
    g_autofree char *shipped = shipped_path(name);

    if (profile_is_file(name))
        return read_file(profile, name, false, error);
    if (!g_file_test(shipped, G_FILE_TEST_EXISTS))
        return unknown_profile(name, error);
    return g_ascii_strcasecmp(name, "release") == 0 || read_file(profile, shipped, false, error);
}

struct profile *profile_load(const char *name_or_path, GError **error)
{
    struct profile *profile = g_new(struct profile, 1);
    g_autofree char *release = shipped_path("release");

    profile->texts = g_string_chunk_new(256);
    profile->digest = g_checksum_new(G_CHECKSUM_SHA1);
    for (size_t i = 0; i < SECTION_NONE; i++) {
        profile->sections[i] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    }
    if (read_file(profile, release, true, error) && read_chosen(profile, name_or_path, error))
        return profile;
    profile_free(profile);
    return NULL;
}

void profile_free(struct profile *profile)
{
    if (!profile)
        return;
    for (size_t i = 0; i < SECTION_NONE; i++)
        g_hash_table_unref(profile->sections[i]);
    g_string_chunk_free(profile->texts);
    g_checksum_free(profile->digest);
    g_free(profile);
}

const char *profile_digest(const struct profile *profile)
{
    return g_checksum_get_string(profile->digest);
}

static const char *const *globs_of(const struct profile *profile, const char *key)
{
    static const char *const none[] = {NULL};
    const GArray *globs = g_hash_table_lookup(profile->sections[SECTION_CASES], key);

    return globs ? (const char *const *)globs->data : none;
}

const char *const *profile_includes(const struct profile *profile)
{
    return globs_of(profile, "include");
}

const char *const *profile_excludes(const struct profile *profile)
{
    return globs_of(profile, "exclude");
}

const struct shape *profile_shapes(const struct profile *profile, const char *key, size_t *count)
{
    const GArray *shapes = g_hash_table_lookup(profile->sections[SECTION_SHAPES], key);

    *count = shapes ? shapes->len : 0;
    return shapes ? (const struct shape *)shapes->data : NULL;
}

bool profile_count(const struct profile *profile, const char *key, uint64_t *value)
{
    const GArray *counts = g_hash_table_lookup(profile->sections[SECTION_COUNTS], key);

    if (counts)
        *value = g_array_index(counts, uint64_t, 0);
    return counts != NULL;
}
