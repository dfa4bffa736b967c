/* A multisample texture reaches kernels as a list of samples in a CL_RGBA, CL_UNSIGNED_INT32 image.
 * The first row starts with (width, height, layers, samples) and (channel order, channel type).
 * The other rows hold the bits of what each read returns, ordered by layer, y, x and sample. */
#ifndef REFERENCE_GL_MULTISAMPLE_H
#define REFERENCE_GL_MULTISAMPLE_H

#include "gl/object.h"

/* The least width that a device may offer. prelude.cl and samples.frag get it as a macro. */
#define SAMPLES_PER_ROW 8192

cl_image_desc sample_list_shape(const struct gl_object *object);
void gl_read_samples(const struct gl_object *object, struct pixels to);

#endif
