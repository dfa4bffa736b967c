/* The lifetime of shared objects. */
#include "effects/effects.h"

#define LAST_REFERENCE (BEFORE(FREE_MEM) && o->references == 1 && current_gl_context())

/* The size of the first buffer that was shared under the object's name. */
static size_t first_size(const struct object *o)
{
    static size_t sizes[4096];
    size_t *size = &sizes[o->name % G_N_ELEMENTS(sizes)];

    return *size ? *size : (*size = o->bytes);
}

/* clang-format off */
FAULT(count_ignores_retain, "LIFE-01", "", "CL_MEM_REFERENCE_COUNT ignores retains",
      TOLD(MEM_INFO, CL_MEM_REFERENCE_COUNT) && o->handle, ANSWER(cl_uint) = 1)
FAULT(renderbuffer_never_freed, "LIFE-01", "--timeout 3",
      "The last release of a renderbuffer frees nothing",
      LAST_REFERENCE && IS_RENDERBUFFER, give(c, CL_SUCCESS))
FAULT(destructor_refused, "LIFE-01", "", "A shared object takes no destructor callback",
      BEFORE(SET_DESTRUCTOR) && o->handle, give(c, CL_INVALID_MEM_OBJECT))
FAULT(texture_deleted_with_image, "LIFE-02", "texture.read.2d.rgba8",
      "Freeing the image deletes the texture",
      LAST_REFERENCE && IS_TEXTURE, delete_gl_object(o))
FAULT(texture_wiped_with_image, "LIFE-02", "texture.write.2d.rgba8",
      "Freeing the image clears the texture",
      LAST_REFERENCE && IS_2D && o->channel_type == CL_UNORM_INT8, wipe_gl_object(o))
FAULT(buffer_wiped_with_object, "LIFE-02", "--module lifetime,buffer",
      "Freeing the CL buffer clears GL's",
      LAST_REFERENCE && IS_BUFFER && glIsBuffer(o->name), wipe_gl_object(o))
FAULT(acquire_deleted_crashes, "LIFE-04", "", "Acquiring a deleted texture crashes",
      BEFORE(ACQUIRE) && IS_TEXTURE && is_deleted(o), crash())
FAULT(free_deleted_crashes, "LIFE-04", "", "Freeing the object of a deleted buffer crashes",
      LAST_REFERENCE && IS_BUFFER && is_deleted(o), crash())
FAULT(size_cached_by_name, "BUF-04", "--module lifetime",
      "A resized buffer is shared at its old size",
      TOLD(MEM_INFO, CL_MEM_SIZE) && IS_BUFFER && first_size(o) != o->bytes,
      ANSWER(size_t) = first_size(o))
/* clang-format on */
