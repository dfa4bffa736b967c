#ifndef CLGLTST_EGL_TESTS_H
#define CLGLTST_EGL_TESTS_H

#include "common/events.h"
#include "common/image_tests.h"

#define EGL_NO_X11
#include <CL/cl_egl.h>
#include <EGL/egl.h>

/* ---- images.c ---- */

/* The case owns it, and is skipped if EGL cannot make it. */
EGLImage egl_image_of(struct test *t, const struct surface *surface);

cl_mem create_from_egl(struct test *t, cl_context context, EGLDisplay display, EGLImage image,
                       cl_mem_flags flags, const cl_egl_image_properties_khr *properties,
                       cl_int *code);

/* An RGBA8 texture with a pattern in it, and the same shared read-only through an EGL image. */
struct surface *plain_texture(struct test *t);
struct surface *imported_texture(struct test *t);

void read_run(struct test *t, void *state);
void large_run(struct test *t, void *state);
void transfer_run(struct test *t, void *state);
void write_run(struct test *t, void *state);
void flags_run(struct test *t, void *state);
void lifetime_run(struct test *t, void *state);

/* ---- refusals.c ---- */

void bad_context_run(struct test *t, void *state);
void bad_value_run(struct test *t, void *state);
void bad_image_run(struct test *t, void *state);
void unusable_image_run(struct test *t, void *state);
void no_images_run(struct test *t, void *state);
void bad_list_run(struct test *t, void *state);
void foreign_object_run(struct test *t, void *state);

/* ---- commands.c. test.variant is 0 for acquire and 1 for release. ---- */

void held_run(struct test *t, void *state);
void event_type_run(struct test *t, void *state);
void other_queue_run(struct test *t, void *state);

/* ---- syncs.c ---- */

void sync_open(struct test *t, void *state);
void sync_wait_run(struct test *t, void *state);
void sync_event_run(struct test *t, void *state);
void bad_sync_run(struct test *t, void *state);
void misplaced_sync_run(struct test *t, void *state);

#endif
