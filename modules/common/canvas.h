/* An rgba32ui framebuffer that only GL knows, so that it needs nothing of the OpenCL device. */
#ifndef CLGLTST_COMMON_CANVAS_H
#define CLGLTST_COMMON_CANVAS_H

#include <clgltst/test.h>

#define CANVAS_TEXEL_BYTES 16

struct canvas {
    GLuint texture, framebuffer, vertex_array;
    GLsizei width, height;
};

struct canvas *canvas_new(struct test *t, size_t width, size_t height);
size_t canvas_bytes(const struct canvas *canvas);

/* Binds it for drawing and reading, with its vertex array, and sets the viewport. */
void canvas_bind(const struct canvas *canvas);
void canvas_unbind(void);

/* Stores texels from host memory, or from an offset into the bound pixel unpack buffer. */
void canvas_store(const struct canvas *canvas, const void *texels);

/* glReadPixels into a GL buffer. A GPU does it without the host waiting. */
void canvas_pack(const struct canvas *canvas, GLuint buffer);

/* The bound canvas holds these bytes. */
void expect_canvas(struct test *t, const struct canvas *canvas, const void *expected,
                   const char *what);

#endif
