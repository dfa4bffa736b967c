/* A GL context with a sharing CL context, made with plain calls, for the reference driver's tests.
 */
#ifndef TESTS_REFERENCE_RIG_H
#define TESTS_REFERENCE_RIG_H

#define GL_GLEXT_PROTOTYPES
#include <CL/cl_egl.h>
#include <CL/cl_gl.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <glib.h>
#include <stdbool.h>

#define assert_status(call, expected) g_assert_cmpint(call, ==, expected)
#define assert_cl(call) assert_status(call, CL_SUCCESS)
#define assert_bytes(actual, expected, size) g_assert_cmpint(memcmp(actual, expected, size), ==, 0)

struct rig {
    /* Platform, GL context, display. */
    cl_context_properties properties[7];
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    void *display, *gl_context;
    bool es;
};

extern struct rig rig;

/* The system is "glx", "egl" or "gles". Returns false if it has no display. */
bool rig_open(const char *system);
void rig_close(void);

/* From kernels.cl. */
cl_kernel rig_kernel(const char *name);

/* Sets the kernel's two memory arguments, and runs it over the given range. */
void rig_launch(const char *name, cl_mem first, cl_mem second, size_t width, size_t height);

/* Runs a kernel that reads the image into a buffer of `size` bytes. Free the result. */
void *rig_read_with(const char *name, cl_mem image, size_t width, size_t height, size_t size);
cl_mem rig_buffer(const void *contents, size_t size);

void acquire(cl_mem memory);
void release(cl_mem memory);
bool lists_format(cl_image_format format, cl_mem_object_type type);
cl_int event_status(cl_event event);
cl_command_type event_type(cl_event event);

guint8 *random_bytes(size_t size);
GLuint new_buffer(const void *contents, size_t size);
void assert_buffer_holds(GLuint buffer, const void *expected, size_t size);

/* Bound, with filters that need no mipmaps. */
GLuint new_texture(GLenum target);
cl_mem share_buffer(GLuint buffer, cl_mem_flags flags);
cl_mem share_texture(GLenum target, GLint level, GLuint texture);

void add_buffer_tests(void);
void add_egl_tests(void);
void add_emulation_tests(void);
void add_error_tests(void);
void add_image_tests(void);
void add_sync_tests(void);

#endif
