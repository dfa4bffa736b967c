/* What a standalone file has in place of the suite's headers. */
#ifndef SEQUENCE_PRELUDE_H
#define SEQUENCE_PRELUDE_H

#define CL_TARGET_OPENCL_VERSION 120
#define GL_GLEXT_PROTOTYPES

#include <GL/gl.h>

#include <CL/cl.h>
#include <CL/cl_gl.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct source {
    const char *name, *text;
};

/* The suite writes these. The arrays end with NULL. */
extern const char *const sequence_lines[];
extern const struct source sequence_sources[];
extern const char sequence_platform[];
extern const bool sequence_uses_es;

/* Exits with status 2 unless `done`. */
void require(bool done, const char *what);

/* Makes one of two GL contexts of a share group current, and creates it if need be. */
void window_system_use(unsigned context);

/* The properties that name GL context 0 and its display. */
void window_system_describe(cl_context_properties properties[4]);

#endif
