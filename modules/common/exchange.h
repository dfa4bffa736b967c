/* Small objects of every kind, and the shortest proof that one is really shared. */
#ifndef CLGLTST_COMMON_EXCHANGE_H
#define CLGLTST_COMMON_EXCHANGE_H

#include "common/object_set.h"

/* Beside the bits of enum target_bit. */
enum {
    KIND_PLAIN_BUFFER = 1 << 16,
    KINDS_IMAGE = TARGETS_TEXTURE | TARGET_RENDERBUFFER,
    KINDS_ALL = KIND_PLAIN_BUFFER | KINDS_IMAGE,
    KINDS_BASIC = KIND_PLAIN_BUFFER | TARGET_2D | TARGET_RENDERBUFFER, /* one for each call */
};

/* `size`, cut down to the target's axes. */
struct extent size_for_target(const struct target *target, struct extent size);

/* An RGBA8 image or a buffer, with a pattern that GL has finished storing. */
struct surface *patterned_surface(struct test *t, const struct target *target, struct extent size);
struct surface *small_surface(struct test *t, const struct target *target);

/* A small surface of each of those kinds that the drivers have; if none, the case is skipped. */
struct object_set small_surfaces(struct test *t, unsigned kinds);

/* The same, shared as read-write. */
struct object_set shared_surfaces(struct test *t, unsigned kinds);

/* OpenCL must find the model in a surface that is shared as read-write; then it stores a new one,
 * which GL must find. Commands spare a new context the building of kernels. */
void exchange_by_kernels(struct test *t, struct surface *surface);
void exchange_by_commands(struct test *t, struct surface *surface);

/* Blocking commands between an acquired surface and memory of the size of its model. */
cl_int read_whole(struct test *t, const struct surface *surface, void *data);
cl_int write_whole(struct test *t, const struct surface *surface, const void *data);

/* Fills an acquired buffer or rgba32ui image, and its model, with the model's first 16 bytes. */
cl_event fill_whole(struct test *t, struct surface *surface, struct wait_list after);

/* A shared surface passes both ways, with a migration in each. A refusal warns under `rule`. */
void exchange_with_migrations(struct test *t, struct surface *surface, const char *rule);

/* Writes over an acquired surface, for tests that do not read the result. */
void cl_overwrite(struct test *t, struct surface *surface);

/* What clGetImageInfo says of a shared image: its format, or an answer of type size_t. */
cl_image_format reported_format(struct test *t, const struct surface *surface);
size_t reported_size(struct test *t, const struct surface *surface, cl_image_info name);

/* The surface's GL objects are still there, after its CL object was released. */
void expect_gl_object_remains(struct test *t, const struct surface *surface);

/* The case on a new queue of `context`. */
struct test *test_using_context(struct test *t, cl_context context);

/* An image that is not shared: 2D, RGBA8. */
cl_mem cl_plain_image(struct test *t, size_t width, size_t height);

/* Forgets every error that GL has recorded. */
void clear_gl_errors(void);

#endif
