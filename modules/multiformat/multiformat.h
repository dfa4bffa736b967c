#ifndef CLGLTST_MULTIFORMAT_H
#define CLGLTST_MULTIFORMAT_H

#include "common/image_tests.h"

#define MULTIFORMAT_KERNELS "image_access.cl multiformat.cl"

/* ---- pick.c ---- */

/* A small shared surface with a pattern in it, or NULL if the drivers do not offer or do not share
 * the pair. A refusal is the mapping test's to report, and must not hide the other formats. */
struct surface *shared_if_possible(struct test *t, const struct target *target,
                                   const struct format *format, struct extent size,
                                   cl_mem_flags access);

/* The profile's "mixed" shape, or a seeded part of it, on the target's axes. */
struct extent mixed_size(struct test *t, const struct target *target);

/* For a case that holds many objects of that shape at once, which --size may have replaced. */
void skip_unless_room(struct test *t, const struct target *target, size_t objects);

/* As in image_access.cl. */
cl_int value_kind(const struct format *format);

/* ---- The tests ---- */

void crowd_run(struct test *t, void *state);
void one_kernel_run(struct test *t, void *state);
extern const char *const image_copies_variants[];
void image_copies_run(struct test *t, void *state);
void copy_within_run(struct test *t, void *state);
void buffer_copies_run(struct test *t, void *state);
void convert_run(struct test *t, void *state);
void read_codes_run(struct test *t, void *state);
void write_codes_run(struct test *t, void *state);
void srgb_filter_run(struct test *t, void *state);
void samplers_run(struct test *t, void *state);
void in_place_run(struct test *t, void *state);
void optional_run(struct test *t, void *state);

#endif
