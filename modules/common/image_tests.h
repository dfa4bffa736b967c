/* Tests of shared images that hold for any target and format. A module gives each its span:
 *
 *     {IMAGE_READ_TEST, .targets = TARGET_2D, .formats = FORMATS_COLOR}
 */
#ifndef CLGLTST_COMMON_IMAGE_TESTS_H
#define CLGLTST_COMMON_IMAGE_TESTS_H

#include "common/exchange.h"

struct image_set {
    struct surface **surfaces;
    size_t count;
    bool verified; /* run came to its end, so GL holds every model */
};

/* ---- image_set.c ---- */

/* A surface of the case's target and format, with a new pattern in it. */
struct surface *filled_surface(struct test *t, struct extent size, bool immutable);

/* The profile's shapes for the case's target. Tests that take only a few take the first. */
struct shape_list target_shapes(struct test *t);
struct extent nth_shape(struct shape_list shapes, size_t index);

/* The levels down to a single texel. */
int full_chain_length(const struct target *target, struct extent size);

/* For the parts of a test in which one format stands for all. */
bool is_rgba8(const struct format *format);

void skip_unless_writable(struct test *t);

/* For tests that only read: CL_MEM_READ_WRITE, but for the images that a driver may offer for
 * reading alone. */
cl_mem_flags widest_access(struct test *t);

void image_set_add(struct test *t, struct image_set *set, struct surface *surface);

/* Releases the CL objects; GL's must be as they were. */
void image_set_close(struct test *t, void *state);

/* ---- image_io.c ---- */

void image_read_open(struct test *t, void *state);
void image_read_run(struct test *t, void *state);
void image_write_open(struct test *t, void *state);
void image_write_run(struct test *t, void *state);
void image_sampled_run(struct test *t, void *state);
void image_copy_run(struct test *t, void *state);

/* ---- image_rendered.c, image_transfer.c, image_state.c, image_large.c ---- */

void image_rendered_run(struct test *t, void *state);
void image_update_run(struct test *t, void *state);
extern const char *const image_transfer_variants[];
void image_transfer_run(struct test *t, void *state);

/* The commands that only read, on a shared surface of the case's target and format. */
void read_by_commands(struct test *t, struct surface *image);

void image_state_run(struct test *t, void *state);
void image_sweep_run(struct test *t, void *state);
void image_large_run(struct test *t, void *state);
void image_frame_run(struct test *t, void *state);
void image_limit_run(struct test *t, void *state);

/* Spans for tests that take long, and in which faces do not differ. */
bool is_last_face_or_other(const struct target *target, const struct format *format);
bool is_r8_or_rgba8(const struct target *target, const struct format *format);

/* ---- image_mapping.c ---- */

void image_mapping_run(struct test *t, void *state);

#define WITH_IMAGE_SET .state_size = sizeof(struct image_set), .close = image_set_close

#define IMAGE_READ_TEST                                                                            \
    .name = "read", .summary = "Kernels read what GL uploaded, round after round",                 \
    .rules = "@read @share SYNC-01 TEX-11 TEX-12 TEX-13 LIFE-02", .open = image_read_open,         \
    .run = image_read_run, WITH_IMAGE_SET

#define IMAGE_WRITE_TEST                                                                           \
    .name = "write", .summary = "GL reads what kernels wrote, round after round",                  \
    .rules = "@write @share SYNC-02 TEX-12 LIFE-02", .open = image_write_open,                     \
    .run = image_write_run, WITH_IMAGE_SET

#define IMAGE_SAMPLED_TEST                                                                         \
    .name = "sampled", .summary = "Shaders sample what kernels wrote between two draws",           \
    .rules = "@write @share SYNC-02", .run = image_sampled_run

#define IMAGE_COPY_TEST                                                                            \
    .name = "copy", .summary = "A kernel copies from one shared image to another",                 \
    .rules = "@write @read @share", .run = image_copy_run

#define IMAGE_RENDERED_TEST                                                                        \
    .name = "rendered",                                                                            \
    .summary = "Kernels read what GL cleared and drew, before and after sharing",                  \
    .rules = "SYNC-01 @read @share", .run = image_rendered_run

#define IMAGE_UPDATE_TEST                                                                          \
    .name = "update", .summary = "A kernel rewrites a box of what GL stored, and the rest stays",  \
    .rules = "TEX-12 @share", .run = image_update_run

#define IMAGE_TRANSFER_TEST                                                                        \
    .name = "transfer", .summary = "Read, write, copy, fill and map commands work on boxes",       \
    .rules = "TEX-14 FMT-07 @share", .variants = image_transfer_variants,                          \
    .run = image_transfer_run

#define IMAGE_MAPPING_TEST(rule)                                                                   \
    .name = "mapping", .summary = "CL_IMAGE_FORMAT is the one in the specification's table",       \
    .rules = rule " @share", .run = image_mapping_run

#define IMAGE_STATE_TEST                                                                           \
    .name = "state", .summary = "Data passes whatever GL's bindings, masks and pixel stores are",  \
    .rules = "@read @write @share", .formats = FORMATS_TYPICAL, .spans = is_last_face_or_other,    \
    .run = image_state_run

#define IMAGE_SWEEP_TEST                                                                           \
    .name = "sweep", .summary = "Images pass both ways at sizes around each power of two",         \
    .rules = "@read @write @share", .formats = FORMATS_TYPICAL, .spans = is_last_face_or_other,    \
    .run = image_sweep_run

#define IMAGE_LARGE_TEST                                                                           \
    .name = "large", .summary = "Images that are large on every axis pass both ways, and again",   \
    .rules = "@read @write @share SYNC-01 SYNC-02", .formats = FORMATS_TYPICAL,                    \
    .spans = is_r8_or_rgba8, .cost_ms = 150, .run = image_large_run

#define IMAGE_FRAME_TEST                                                                           \
    .name = "frame", .summary = "A video frame passes both ways", .rules = "@read @write @share",  \
    .cost_ms = 400, .run = image_frame_run

#define IMAGE_LIMIT_TEST                                                                           \
    .name = "limit", .summary = "Images pass both ways at the device's limit on each axis",        \
    .rules = "@read @write @share", .cost_ms = 500, .run = image_limit_run

#endif
