/* Texels on the host: patterns, conversions, and comparison within the spec's tolerances. */
#ifndef CLGLTST_TEXELS_H
#define CLGLTST_TEXELS_H

#include <clgltst/extent.h>
#include <clgltst/format.h>

struct test;

/* Stored codes, tightly packed. */
struct texels {
    const struct format *format;
    struct extent size;
    unsigned char *data;
};

/* A channel as a kernel or shader sees it. Every texel has four. */
union value {
    float f;
    int32_t i;
    uint32_t u;
};

/* What outputs hold before the driver has written them. */
#define POISON_BYTE 0xa5

/* The contents start undefined. */
struct texels texels_new(struct test *t, const struct format *format, struct extent size);
size_t texels_bytes(const struct texels *texels);
unsigned char *texel_at(const struct texels *texels, struct position at);

/* Depends on the key and the position, spans the type's range, and has its special values.
 * Half denormals are left out, since GL may flush them while OpenCL must read them exactly. */
void texels_fill_pattern(struct texels *texels, uint64_t key);
void texels_fill(struct texels *texels, struct region region, const void *texel);
void texels_copy(struct texels *to, struct position at, const struct texels *from,
                 struct region region);

/* Between R, G, B, A order and CL_BGRA or GL_BGRA. */
void texels_swap_red_blue(struct texels *texels);

/* Exact conversions of `count` texels: to the nearest float, and to the nearest code. */
void texels_decode(const struct format *format, const void *codes, size_t count,
                   union value *values);
void texels_encode(const struct format *format, const union value *values, size_t count,
                   void *codes);

/* `what` names the reader, such as "clEnqueueReadImage". */

/* Stored codes are as expected, but for what GL and OpenCL may both do to a code. */
void expect_texels(struct test *t, const void *actual, const struct texels *expected,
                   const char *what);
void expect_bytes(struct test *t, const void *actual, const void *expected, size_t bytes,
                  const char *what);

/* `actual` is what a kernel may read from `stored`. */
void expect_read_values(struct test *t, const union value *actual, const struct texels *stored,
                        const char *what);

/* `stored` is what a kernel may leave after writing `written`, rounding and saturation included. */
void expect_written_values(struct test *t, const struct texels *stored, const union value *written,
                           const char *what);

#endif
