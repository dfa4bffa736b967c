/* What each API says that a format's texels hold. */
#ifndef CLGLTST_MULTIFORMAT_COMPONENTS_H
#define CLGLTST_MULTIFORMAT_COMPONENTS_H

#include <clgltst/test.h>

/* Luminance, intensity and depth count as red, which is where kernels and shaders find them. */
struct components {
    int bits[4]; /* 0 for one that is missing */
    enum encoding encoding;
};

/* As allocated, which may be more than the internal format asks for. */
struct components gl_components(struct test *t, const struct surface *surface);

/* False for an order or a type that core OpenCL does not define. */
bool cl_components(cl_image_format format, struct components *components);

#endif
