#ifndef CLGLTST_TEXTURE_STORES_H
#define CLGLTST_TEXTURE_STORES_H

#include <clgltst/test.h>

bool has_long_texels(const struct target *target, const struct format *format);
bool is_left_out_of_large(const struct target *target, const struct format *format);
void bulk_run(struct test *t, void *state);
void ragged_run(struct test *t, void *state);
void migrate_run(struct test *t, void *state);

#endif
