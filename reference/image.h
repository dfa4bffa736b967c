/* Creating images in the device's formats and in the layer's. */
#ifndef REFERENCE_IMAGE_H
#define REFERENCE_IMAGE_H

#include "memory.h"

/* Whether images of this kind can be made. `emulation` is NULL if the device needs no help. */
bool image_supported(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                     cl_image_format format, const struct emulation **emulation);

/* Creates a native image for the layer's own use, over a new buffer if its type needs one. The
 * store holds a reference of its own. */
cl_int image_allocate(cl_context context, cl_mem_flags flags, cl_image_format format,
                      size_t texel_size, cl_image_desc shape, cl_mem *image,
                      struct mappable *store);

#endif
