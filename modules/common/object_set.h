/* Objects of any kind that are handed over together, for tests in which the format is no matter. */
#ifndef CLGLTST_COMMON_OBJECT_SET_H
#define CLGLTST_COMMON_OBJECT_SET_H

#include <clgltst/test.h>

struct object_set {
    struct surface **surfaces;
    size_t count;
};

enum object_kind {
    KIND_BUFFER,
    KIND_TEXTURE,
    KIND_RENDERBUFFER,
    KIND_MIXED /* in turn a buffer and every target that both drivers list */
};

/* Read-only, write-only, read-write. */
extern const cl_mem_flags every_access[3];

/* For a descriptor: test.variant is then an enum object_kind. */
extern const char *const object_kind_names[];

/* With room for `count` surfaces, which the caller fills in. */
struct object_set set_new(struct test *t, size_t count);
struct object_set set_part(struct object_set set, size_t first, size_t count);

void set_shuffle(struct test *t, struct object_set set);

/* One object, or one of each target for KIND_MIXED. */
size_t kind_count(struct test *t, enum object_kind kind);

/* Objects of rgba32ui texels, `side` of them on each long axis, with patterns in them. A buffer
 * has the bytes of the square. */
struct object_set set_of_kind(struct test *t, enum object_kind kind, size_t count, size_t side);

/* `side`, or less if a limit of the drivers calls for it. */
size_t side_within_limits(struct test *t, enum object_kind kind, size_t side);

/* As set_of_kind(), shared for reading and writing. */
struct object_set shared_set(struct test *t, enum object_kind kind, size_t count, size_t side);

/* A buffer, a texture and a renderbuffer; on a device without images, three buffers. */
struct object_set basic_set(struct test *t, size_t side);
struct object_set shared_basic_set(struct test *t, size_t side);

/* glFinish, then each is shared. */
void set_share(struct test *t, struct object_set set, cl_mem_flags access);

/* Such as set_each(t, set, gl_check). */
void set_each(struct test *t, struct object_set set,
              void (*action)(struct test *t, struct surface *surface));

/* surface_new_pattern(), then kernel_write(). */
void kernel_write_new(struct test *t, struct surface *surface);

/* kernel_check() and kernel_write_new(), as far as the access flag allows. */
void use_as_allowed(struct test *t, struct surface *surface);

/* On acquired objects: kernels check the models, then store new ones. */
void set_check_and_rewrite(struct test *t, struct object_set set);

/* GL checks the models, and this waits for the result. */
void set_gl_check(struct test *t, struct object_set set);

/* One portable cycle: kernels check what GL holds and rewrite it, and GL checks that. */
void set_pass_both_ways(struct test *t, struct object_set set);

/* The same after GL has stored new data, under SYNC-01 and then SYNC-02. */
void set_cycle(struct test *t, struct object_set set);

#endif
