/* Faults that try the evidence of a failure: damage without a pattern, and a driver that talks. */
#include "effects/effects.h"

#include <stdio.h>
#include <string.h>

static void add_noise(struct pixels *p)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)p->bytes);

    for (size_t at = 0; at < p->bytes; at++)
        p->data[at] = (guint8)g_rand_int(random);
}

static void add_noise_after_first_row(struct pixels *p)
{
    g_autofree guint8 *first = g_memdup2(p->data, p->row);

    add_noise(p);
    memcpy(p->data, first, p->row);
}

static void complain_and_zero(struct pixels *p)
{
    fputs("driver: the copy engine has stalled\n", stderr);
    glDebugMessageInsert(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_ERROR, 1,
                         GL_DEBUG_SEVERITY_HIGH, -1, "the texture is not resident");
    zero_all(p);
}

/* clang-format off */
DATA_FAULT(read_noise, "TEX-01", "texture.read.2d.rgba8", "Kernels see noise",
           TO_CL && IS_IMAGE, add_noise)
DATA_FAULT(write_noise_after_first_row, "TEX-01", "texture.write.2d.rgba8",
           "GL gets one sound row, and then noise",
           TO_GL && IS_IMAGE, add_noise_after_first_row)
DATA_FAULT(read_zeros_with_complaints, "TEX-01", "texture.read.2d.rgba8",
           "Kernels see an empty image, and both drivers complain",
           TO_CL && IS_IMAGE, complain_and_zero)
FAULT(rectangle_sharing_hangs, "FMT-01", "--timeout 3 texture.read.rectangle.rgba8",
      "Sharing a rectangle texture hangs",
      BEFORE(SHARE_TEXTURE) && c->target == GL_TEXTURE_RECTANGLE, hang())
/* clang-format on */
