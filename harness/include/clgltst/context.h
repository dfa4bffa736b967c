/* What the drivers offer, and contexts, queues and events beyond those that a case is given. */
#ifndef CLGLTST_CONTEXT_H
#define CLGLTST_CONTEXT_H

#include <clgltst/format.h>

struct test;
struct gl_context;

/* Whole words only. The device's list and its platform's both count. */
bool test_has_cl_extension(struct test *t, const char *name);
bool test_has_gl_extension(struct test *t, const char *name);
bool test_has_images(struct test *t);

/* Whether clGetSupportedImageFormats lists `format`. */
bool test_lists_image_format(struct test *t, cl_image_format format, cl_mem_object_type type,
                             cl_mem_flags access);

/* Major * 10 + minor. */
int test_cl_version(struct test *t);
int test_gl_version(struct test *t);
bool test_gl_is_es(struct test *t);

/* "glx", "egl", "gles" and so on. */
const char *test_winsys(struct test *t);

/* Whether `word` stands in a list that spaces separate. */
bool word_in_list(const char *list, const char *word);

char *test_platform_text(struct test *t, cl_platform_id platform, cl_platform_info name);
char *test_device_text(struct test *t, cl_device_id device, cl_device_info name);

/* An extension's entry point on the case's platform. If it is missing, the case fails. */
void *test_cl_function(struct test *t, const char *name);

struct gl_context_desc {
    struct gl_context *share; /* NULL for a new share group */
    bool compatibility;       /* not the core profile; the case is skipped if there is none */
};

/* Another context on the same display, not yet current anywhere. */
struct gl_context *gl_context_new(struct test *t, struct gl_context_desc desc);

/* On the calling thread; NULL for none. */
void gl_make_current(struct test *t, struct gl_context *gl);

/* Pairs of name and value, then 0: the platform, the GL context, the display. There is room to add
 * more. */
struct context_properties {
    cl_context_properties list[16];
    size_t length; /* without the 0 */
};

struct context_properties sharing_properties(const struct gl_context *gl, cl_platform_id platform);

/* A context on the case's device that shares with `gl`, or a plain one if that is NULL. */
cl_context cl_context_new(struct test *t, const struct gl_context *gl);

/* The case is skipped if the device does not list the properties. */
cl_command_queue cl_queue_new(struct test *t, cl_context context,
                              cl_command_queue_properties properties);

/* The same case, with the kit working on another GL context, or on another queue and its context.
 * test_using_gl() also makes `gl` current. On an out-of-order queue the kit puts barriers between
 * its own commands. */
struct test *test_using_gl(struct test *t, struct gl_context *gl);
struct test *test_using_queue(struct test *t, cl_command_queue queue);

/* For ISOLATE_BARE, each once. The first two go in either order; the third needs both. */
void test_start_gl(struct test *t);
void test_start_cl(struct test *t);
void test_start_sharing(struct test *t);

/* A buffer that is not shared; `data` may be NULL. */
cl_mem cl_plain_buffer(struct test *t, size_t bytes, const void *data);

/* A user event. If the case ends first, the harness completes it. */
cl_event cl_user_event(struct test *t);

/* Each gives the case a reference that the caller got from the driver, and returns it. */
cl_context own_context(struct test *t, cl_context context);
cl_mem own_mem(struct test *t, cl_mem mem);
cl_event own_event(struct test *t, cl_event event);

#endif
