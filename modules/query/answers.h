/* What the queries must say of one shared surface. Each check sets its own rule. */
#ifndef CLGLTST_QUERY_ANSWERS_H
#define CLGLTST_QUERY_ANSWERS_H

#include <clgltst/test.h>

/* clGetMemObjectInfo and, for an image, clGetImageInfo. */
void expect_core_answers(struct test *t, const struct surface *surface);

/* clGetGLObjectInfo and, for a texture, clGetGLTextureInfo. */
void expect_gl_answers(struct test *t, const struct surface *surface);

/* The same two with outputs that are NULL, exact or too large. */
void expect_optional_outputs(struct test *t, const struct surface *surface);

/* What the specification leaves unstated: these only warn. */
void expect_unstated_answers(struct test *t, const struct surface *surface);

#endif
