/* The tables of operations, object kinds and formats, and steps as text. */
#include "step.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ANY_KIND ((1U << KIND_COUNT) - 1)
#define STORES (1U << KIND_BUFFER | 1U << KIND_BUFFER_TEXTURE)
#define UPLOADABLE (ANY_KIND & ~(1U << KIND_RENDERBUFFER))
#define HAS_BOX (HAS_ORIGIN | HAS_SIZE)
#define STORES_DATA (WRITES | HAS_BOX | HAS_DATA)

/* clang-format off */
const struct op_info op_infos[OP_COUNT] = {
    [OP_CREATE]       = {"create",       1, HAS_KIND | HAS_LAYOUT | HAS_SIZE | HAS_DATA, ANY_KIND},
    [OP_RESIZE]       = {"resize",       1, IN_GL | HAS_LAYOUT | HAS_SIZE | HAS_DATA, ANY_KIND},
    [OP_DELETE]       = {"delete",       1, IN_GL, ANY_KIND},
    [OP_UPLOAD]       = {"upload",       1, IN_GL | STORES_DATA, UPLOADABLE},
    [OP_CLEAR]        = {"clear",        1, IN_GL | STORES_DATA, ANY_KIND & ~STORES},
    [OP_DRAW]         = {"draw",         1, IN_GL | STORES_DATA, ANY_KIND & ~STORES},
    [OP_GL_MAP]       = {"gl_map",       1, IN_GL | STORES_DATA, STORES},
    [OP_GL_READ]      = {"gl_read",      1, IN_GL | READS, ANY_KIND},
    [OP_SAMPLE]       = {"sample",       1, IN_GL | READS, UPLOADABLE & ~(1U << KIND_BUFFER)},
    [OP_SHARE]        = {"share",        1, HAS_ACCESS, ANY_KIND},
    [OP_UNSHARE]      = {"unshare",      1, 0, ANY_KIND},
    [OP_ACQUIRE]      = {"acquire",      MOST_OBJECTS, HAS_SYNC, ANY_KIND},
    [OP_RELEASE]      = {"release",      MOST_OBJECTS, IN_CL | HAS_SYNC, ANY_KIND},
    [OP_KERNEL_READ]  = {"kernel_read",  1, IN_CL | READS, ANY_KIND},
    [OP_KERNEL_WRITE] = {"kernel_write", 1, IN_CL | STORES_DATA, ANY_KIND},
    [OP_KERNEL_COPY]  = {"kernel_copy",  2, IN_CL | READS | WRITES | HAS_BOX, ANY_KIND},
    [OP_READ]         = {"read",         1, IN_CL | READS | HAS_BOX, ANY_KIND},
    [OP_WRITE]        = {"write",        1, IN_CL | STORES_DATA, ANY_KIND},
    [OP_FILL]         = {"fill",         1, IN_CL | STORES_DATA, ANY_KIND},
    [OP_MAP_READ]     = {"map_read",     1, IN_CL | READS | HAS_BOX, ANY_KIND},
    [OP_MAP_WRITE]    = {"map_write",    1, IN_CL | STORES_DATA, ANY_KIND},
    [OP_COPY]         = {"copy",         2, IN_CL | READS | WRITES | HAS_BOX, ANY_KIND},
    [OP_FENCE]        = {"fence",        0, 0, 0},
    [OP_QUEUE]        = {"queue",        0, HAS_INDEX | HAS_SYNC, 0},
    [OP_GL_CONTEXT]   = {"gl_context",   0, HAS_INDEX, 0},
    [OP_CL_CONTEXT]   = {"cl_context",   0, HAS_INDEX, 0},
};

#define TWICE(target) target, target
const struct kind_info kind_infos[KIND_COUNT] = {
    {"buffer",         TWICE(GL_COPY_WRITE_BUFFER), "bytes",    NULL,      "BUF-01", {MOST_TEXELS, 1, 1}},
    {"2d",             TWICE(GL_TEXTURE_2D),        "2d",       "2D",      "TEX-01", {1024, 1024, 1}},
    {"renderbuffer",   TWICE(GL_RENDERBUFFER),      "2d",       NULL,      "RB-01",  {1024, 1024, 1}},
    {"rectangle",      TWICE(GL_TEXTURE_RECTANGLE), "2d",       "2DRect",  "TEX-08", {1024, 1024, 1}},
    {"cube_ny",        GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, GL_TEXTURE_CUBE_MAP,
                                                    "2d",       "Cube",    "TEX-07", {1024, 1024, 1}},
    {"1d",             TWICE(GL_TEXTURE_1D),        "1d",       "1D",      "TEX-02", {1024, 1, 1}},
    {"1d_array",       TWICE(GL_TEXTURE_1D_ARRAY),  "1d_array", "1DArray", "TEX-03", {1024, 256, 1}},
    {"2d_array",       TWICE(GL_TEXTURE_2D_ARRAY),  "2d_array", "2DArray", "TEX-04", {1024, 1024, 256}},
    {"3d",             TWICE(GL_TEXTURE_3D),        "3d",       "3D",      "TEX-05", {256, 256, 256}},
    {"buffer_texture", TWICE(GL_TEXTURE_BUFFER),    "buffer",   "Buffer",  "TEX-06", {65536, 1, 1}},
};

const struct layout_info layout_infos[LAYOUT_COUNT] = {
    {"rgba8",    GL_RGBA8,    GL_RGBA,         GL_UNSIGNED_BYTE,  4, 1, {CL_RGBA, CL_UNORM_INT8}},
    {"r8ui",     GL_R8UI,     GL_RED_INTEGER,  GL_UNSIGNED_BYTE,  1, 1, {CL_R,    CL_UNSIGNED_INT8}},
    {"r8",       GL_R8,       GL_RED,          GL_UNSIGNED_BYTE,  1, 1, {CL_R,    CL_UNORM_INT8}},
    {"rg8",      GL_RG8,      GL_RG,           GL_UNSIGNED_BYTE,  2, 1, {CL_RG,   CL_UNORM_INT8}},
    {"r32ui",    GL_R32UI,    GL_RED_INTEGER,  GL_UNSIGNED_INT,   1, 4, {CL_R,    CL_UNSIGNED_INT32}},
    {"r32f",     GL_R32F,     GL_RED,          GL_FLOAT,          1, 4, {CL_R,    CL_FLOAT}},
    {"rgba16ui", GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, 4, 2, {CL_RGBA, CL_UNSIGNED_INT16}},
    {"rgba16f",  GL_RGBA16F,  GL_RGBA,         GL_HALF_FLOAT,     4, 2, {CL_RGBA, CL_HALF_FLOAT}},
    {"rgba32ui", GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT,   4, 4, {CL_RGBA, CL_UNSIGNED_INT32}},
    {"rgba32f",  GL_RGBA32F,  GL_RGBA,         GL_FLOAT,          4, 4, {CL_RGBA, CL_FLOAT}},
};
/* clang-format on */

bool layout_is_integer(unsigned layout)
{
    return layout_infos[layout].format == GL_RED_INTEGER ||
           layout_infos[layout].format == GL_RGBA_INTEGER;
}

bool layout_is_float(unsigned layout)
{
    return layout_infos[layout].type == GL_FLOAT || layout_infos[layout].type == GL_HALF_FLOAT;
}

size_t layout_bytes(unsigned layout)
{
    return (size_t)layout_infos[layout].channels * layout_infos[layout].channel_bytes;
}

size_t box_volume(const struct box *box)
{
    return (size_t)box->size[0] * box->size[1] * box->size[2];
}

/* A member of a step, written NAME=VALUE. One that is left out is zero. */
struct field {
    const char *name;
    unsigned trait;
    size_t offset;
    char separator;    /* between three numbers */
    const void *words; /* or rows that each start with a name */
    size_t word_count, row_size;
};

static const char *const access_words[] = {"read_write", "read_only", "write_only"};
static const char *const sync_words[] = {"finish", "event", "implicit"};

#define WORDS(table) .words = (table), COUNT_OF(table), sizeof((table)[0])
static const struct field fields[] = {
    {"kind", HAS_KIND, offsetof(struct step, kind), WORDS(kind_infos)},
    {"format", HAS_LAYOUT, offsetof(struct step, layout), WORDS(layout_infos)},
    {"at", HAS_ORIGIN, offsetof(struct step, box.at), .separator = ','},
    {"size", HAS_SIZE, offsetof(struct step, box.size), .separator = 'x'},
    {"data", HAS_DATA, .offset = offsetof(struct step, data)},
    {"access", HAS_ACCESS, offsetof(struct step, access), WORDS(access_words)},
    {"to", HAS_INDEX, .offset = offsetof(struct step, index)},
    {"sync", HAS_SYNC, offsetof(struct step, sync), WORDS(sync_words)},
};

static const char *field_word(const struct field *field, size_t index)
{
    return *(const char *const *)((const char *)field->words + index * field->row_size);
}

static int print_field(char *text, const struct field *field, const struct step *step)
{
    const unsigned *value = (const unsigned *)((const char *)step + field->offset);
    char between = field->separator;

    if (field->words)
        return sprintf(text, " %s=%s", field->name, field_word(field, *value));
    if (!between)
        return sprintf(text, " %s=%u", field->name, *value);
    if (!step->box.size[0])
        return 0;
    return sprintf(text, " %s=%u%c%u%c%u", field->name, value[0], between, value[1], between,
                   value[2]);
}

void step_print(const struct step *step, char text[STEP_TEXT_SIZE])
{
    text += sprintf(text, "%s", op_infos[step->op].name);
    for (unsigned i = 0; i < step->count; i++)
        text += sprintf(text, " %c", 'a' + step->objects[i]);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (op_infos[step->op].traits & fields[i].trait)
            text += print_field(text, &fields[i], step);
}

static const char *parse_value(const struct field *field, char *text, unsigned *value)
{
    unsigned count = field->separator ? 3 : 1;

    for (*value = 0; *value < field->word_count; ++*value)
        if (strcmp(text, field_word(field, *value)) == 0)
            return NULL;
    if (field->words)
        return "a setting has an unknown value";
    for (unsigned i = 0; i < count; i++) {
        size_t digits = strspn(text, "0123456789");

        if (digits < 1 || digits > 7 || text[digits] != (i + 1 < count ? field->separator : 0))
            return "numbers have up to 7 digits, as in data=5, at=0,1,0 and size=4x2x1";
        value[i] = (unsigned)strtoul(text, NULL, 10);
        text += digits + 1;
    }
    return NULL;
}

static const char *parse_word(char *word, struct step *step)
{
    char *value = strchr(word, '=');

    if (!value) {
        if (word[1] || *word < 'a' || *word >= 'a' + MOST_OBJECTS || step->count == MOST_OBJECTS)
            return "objects are the letters a to f, and settings are NAME=VALUE";
        step->objects[step->count++] = (unsigned char)(*word - 'a');
        return NULL;
    }
    *value++ = '\0';
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (op_infos[step->op].traits & fields[i].trait && strcmp(word, fields[i].name) == 0)
            return parse_value(&fields[i], value, (unsigned *)((char *)step + fields[i].offset));
    return "the operation has no such setting";
}

const char *step_parse(char *line, struct step *step)
{
    char *word = strtok(line, " \t");
    const char *complaint = NULL;

    *step = (struct step){0};
    while (word && step->op < OP_COUNT && strcmp(word, op_infos[step->op].name) != 0)
        step->op++;
    if (!word || step->op == OP_COUNT)
        return "there is no such operation";
    while (!complaint && (word = strtok(NULL, " \t")) && *word != '#')
        complaint = parse_word(word, step);
    return complaint;
}
