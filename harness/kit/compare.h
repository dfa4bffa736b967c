/* Comparing every texel with the model, in as many pieces as the data arrives in. */
#ifndef CLGLTST_KIT_COMPARE_H
#define CLGLTST_KIT_COMPARE_H

#include "kit/run.h"

enum reading {
    READING_CODES,         /* stored codes */
    READING_KERNEL_VALUES, /* four values a texel, within OpenCL's tolerance */
    READING_SHADER_VALUES, /* the same from GL, which only has to be nearest to the right code */
};

static inline size_t read_texel_bytes(const struct format *format, enum reading reading)
{
    return reading == READING_CODES ? format_texel_bytes(format) : 4 * sizeof(union value);
}

struct comparison {
    const struct texels *expected;
    enum reading reading;
    const char *reader;
    const struct surface *surface; /* or NULL */
    bool counts_only;              /* it keeps no evidence, and so can run on any thread */

    size_t wrong;
    size_t untouched; /* of the wrong ones, those that are still poison */
    size_t first_wrong;
    char first_expected[96], first_actual[96];
    struct texels actual; /* from the first wrong texel on: what was read, as codes */
};

/* `data` holds `count` texels from index `first`. Never ends the phase. */
void compare_span(struct test *t, struct comparison *comparison, const void *data, size_t first,
                  size_t count);

/* Counts the texels, and fails if any was wrong. */
void conclude_comparison(struct test *t, struct comparison *comparison);

/* mismatch.c */
void describe_codes(const struct format *format, const void *texel, char *text, size_t size);
void describe_values(const struct format *format, const union value *values, char *text,
                     size_t size);
_Noreturn void report_mismatch(struct test *t, const struct comparison *comparison);

/* diagnose.c: the pattern in the wrong data, or NULL if it has none that we know. */
const char *diagnose(struct test *t, const struct comparison *comparison);

/* pictures.c: the names of the files, or NULL if the run keeps no evidence. */
json_t *save_pictures(struct test *t, const struct comparison *comparison);

#endif
