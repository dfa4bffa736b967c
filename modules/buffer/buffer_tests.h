#ifndef CLGLTST_BUFFER_TESTS_H
#define CLGLTST_BUFFER_TESTS_H

#include "common/canvas.h"
#include "common/object_set.h"

/* ---- contents.c ---- */

/* A buffer with a pattern in it. */
struct surface *filled_buffer(struct test *t, size_t bytes);

/* One for each size under a key of the profile. They are not filled. */
struct object_set sized_buffers(struct test *t, const char *key);

/* A part of a buffer's store, with the same part of its model. */
struct surface *buffer_part(struct test *t, const struct surface *buffer, size_t offset,
                            size_t bytes);

/* A stretch of a buffer, of a kind that depends on `turn`: its ends, one byte, or anywhere. */
struct region pick_range(struct test *t, const struct surface *buffer, size_t turn);

/* Gives a range of the model new bytes. */
void renew_range(struct test *t, struct surface *buffer, struct region range);

/* As set_share(), but a refusal that another flag would have avoided fails under BUF-03. */
void share_buffers(struct test *t, struct object_set set, cl_mem_flags access);

/* Moves on to BUF-04. */
void expect_store_size(struct test *t, struct surface *buffer);

/* The first round is about one rule, and those after it about another. */
void begin_round(struct test *t, size_t round, const char *first_rule, const char *later);

/* Shares the buffers; kernels then fill them round after round, and GL checks each. */
void write_rounds(struct test *t, struct object_set set, cl_mem_flags access,
                  void (*check)(struct test *t, struct surface *buffer));

void read_run(struct test *t, void *state);
void write_run(struct test *t, void *state);
void update_run(struct test *t, void *state);
void write_only_part_run(struct test *t, void *state);
void copy_run(struct test *t, void *state);
void size_run(struct test *t, void *state);
void uninitialised_run(struct test *t, void *state);
void neighbours_run(struct test *t, void *state);
void queues_run(struct test *t, void *state);

/* ---- The other files, each with the names of its variants ---- */

extern const char *const type_names[];
void types_run(struct test *t, void *state);

void large_run(struct test *t, void *state);

extern const char *const command_names[];
void commands_run(struct test *t, void *state);

/* Skips the case without the extension, which may be NULL, or on OpenGL ES below version `es`,
 * which is 0 if none has the feature. */
void require_gl_feature(struct test *t, const char *extension, int es);

extern const char *const usage_names[], *const binding_names[], *const storage_names[];
void usage_run(struct test *t, void *state);
void binding_run(struct test *t, void *state);
void storage_run(struct test *t, void *state);

void constant_atomic_run(struct test *t, void *state);
void migrate_run(struct test *t, void *state);
void bounds_run(struct test *t, void *state);

void image_run(struct test *t, void *state);
void sub_buffers_run(struct test *t, void *state);

/* Binds the canvas, a program made of points.vert, and a buffer as its attribute. */
void use_points_program(GLuint program, const struct canvas *canvas, GLuint vertices);

extern const char *const draw_names[];
void draw_run(struct test *t, void *state);

/* New data, by glCopyBufferSubData. */
void gl_store_by_copy(struct test *t, struct surface *buffer);

extern const char *const writer_names[];
void stored_by_run(struct test *t, void *state);
void mapped_read_run(struct test *t, void *state);

#endif
