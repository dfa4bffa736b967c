/* Bad arguments to the calls that share an object. */
#include "effects/effects.h"

#define NO_OBJECT(...) GIVES(CL_INVALID_GL_OBJECT, __VA_ARGS__)
#define PLAIN_CONTEXT (c->context && !gl_context_of(c->context))
#define TEXTURE_TARGET ((GLenum)texture_state(c->name, GL_TEXTURE_TARGET))
#define LEVEL_WIDTH level_state(c->name, c->level, GL_TEXTURE_WIDTH)
#define IS_TRUE_2D (c->target == GL_TEXTURE_2D && TEXTURE_TARGET == GL_TEXTURE_2D)

/* clang-format off */
FAULT(buffer_plain_context, "BUF-08", "", "A context without GL gives CL_INVALID_GL_OBJECT",
      BEFORE(SHARE_BUFFER) && PLAIN_CONTEXT, give(c, CL_INVALID_GL_OBJECT))
FAULT(buffer_host_pointer_flag, "BUF-09", "", "CL_MEM_USE_HOST_PTR is passed over",
      BEFORE(SHARE_BUFFER) && c->flags & CL_MEM_USE_HOST_PTR, c->flags = CL_MEM_READ_WRITE)
FAULT(buffer_two_access_flags, "BUF-09", "", "Read-only with write-only is taken for read-write",
      BEFORE(SHARE_BUFFER) && c->flags == (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY),
      c->flags = CL_MEM_READ_WRITE)
FAULT(buffer_name_0, "BUF-10", "", "Name 0 gives CL_INVALID_VALUE",
      NO_OBJECT(SHARE_BUFFER) && !c->name, give(c, CL_INVALID_VALUE))
FAULT(buffer_unknown_name_crashes, "BUF-10", "", "A name that is no buffer crashes",
      NO_OBJECT(SHARE_BUFFER) && c->name && !glIsBuffer(c->name), crash())
FAULT(buffer_without_store, "BUF-11", "", "A buffer without a store gives CL_INVALID_BUFFER_SIZE",
      NO_OBJECT(SHARE_BUFFER) && glIsBuffer(c->name), give(c, CL_INVALID_BUFFER_SIZE))

FAULT(texture_plain_context, "TEX-18", "", "A context without GL crashes",
      BEFORE(SHARE_TEXTURE) && PLAIN_CONTEXT, crash())
FAULT(texture_null_context, "TEX-18", "", "A NULL context gives CL_INVALID_VALUE",
      BEFORE(SHARE_TEXTURE) && !c->context, give(c, CL_INVALID_VALUE))
FAULT(texture_host_access_flag, "TEX-19", "", "CL_MEM_HOST_NO_ACCESS is passed over",
      BEFORE(SHARE_TEXTURE) && c->flags & CL_MEM_HOST_NO_ACCESS, c->flags = CL_MEM_READ_WRITE)
FAULT(texture_high_flags, "TEX-19", "", "Only the low 32 bits of the flags are looked at",
      BEFORE(SHARE_TEXTURE) && c->flags >> 32, c->flags = CL_MEM_READ_WRITE)
FAULT(whole_cube_accepted, "TEX-20", "", "GL_TEXTURE_CUBE_MAP shares the first face",
      BEFORE(SHARE_TEXTURE) && c->target == GL_TEXTURE_CUBE_MAP,
      c->target = GL_TEXTURE_CUBE_MAP_POSITIVE_X)
FAULT(negative_level_is_0, "TEX-21", "", "A negative level is taken for 0",
      BEFORE(SHARE_TEXTURE) && c->level < 0 && c->target != GL_TEXTURE_BUFFER, c->level = 0)
FAULT(level_below_base_raised, "TEX-21", "", "A level below the base level is taken for it",
      BEFORE(SHARE_TEXTURE) && c->level >= 0 &&
      c->level < texture_state(c->name, GL_TEXTURE_BASE_LEVEL),
      c->level = texture_state(c->name, GL_TEXTURE_BASE_LEVEL))
FAULT(level_above_max_lowered, "TEX-21", "", "A level above GL_TEXTURE_MAX_LEVEL is taken for it",
      BEFORE(SHARE_TEXTURE) && IS_TRUE_2D &&
      c->level > texture_state(c->name, GL_TEXTURE_MAX_LEVEL),
      c->level = texture_state(c->name, GL_TEXTURE_MAX_LEVEL))
FAULT(buffer_texture_level_ignored, "TEX-22", "", "A buffer texture's level is passed over",
      BEFORE(SHARE_TEXTURE) && c->target == GL_TEXTURE_BUFFER && c->level, c->level = 0)
FAULT(wrong_target_corrected, "TEX-23", "", "A 2D texture is shared under another target",
      BEFORE(SHARE_TEXTURE) && TEXTURE_TARGET == GL_TEXTURE_2D &&
      ONE_OF(c->target, GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D),
      c->target = GL_TEXTURE_2D)
FAULT(texture_name_0_succeeds, "TEX-23", "", "Name 0 gives NULL with CL_SUCCESS",
      NO_OBJECT(SHARE_TEXTURE) && !c->name, give(c, CL_SUCCESS))
FAULT(empty_texture_wrong_code, "TEX-24", "",
      "A texture without texels gives CL_INVALID_IMAGE_SIZE",
      NO_OBJECT(SHARE_TEXTURE) && IS_TRUE_2D && c->level == 0 && !LEVEL_WIDTH,
      give(c, CL_INVALID_IMAGE_SIZE))
FAULT(incomplete_texture_wrong_code, "TEX-25", "",
      "An incomplete texture gives CL_OUT_OF_RESOURCES",
      NO_OBJECT(SHARE_TEXTURE) && IS_TRUE_2D && c->level == 0 && LEVEL_WIDTH &&
      level_state(c->name, 0, GL_TEXTURE_HEIGHT), give(c, CL_OUT_OF_RESOURCES))
BEYOND_REACH(border, "TEX-26", "Mesa strips borders, so no bordered texture ever reaches the layer")

FAULT(renderbuffer_plain_context, "RB-05", "", "A context without GL gives CL_INVALID_OPERATION",
      BEFORE(SHARE_RENDERBUFFER) && PLAIN_CONTEXT, give(c, CL_INVALID_OPERATION))
FAULT(renderbuffer_alloc_flag, "RB-06", "", "CL_MEM_ALLOC_HOST_PTR is passed over",
      BEFORE(SHARE_RENDERBUFFER) && c->flags & CL_MEM_ALLOC_HOST_PTR, c->flags = CL_MEM_READ_WRITE)
FAULT(renderbuffer_without_storage, "RB-07", "", "One without storage gives CL_INVALID_IMAGE_SIZE",
      NO_OBJECT(SHARE_RENDERBUFFER) && glIsRenderbuffer(c->name), give(c, CL_INVALID_IMAGE_SIZE))
FAULT(multisample_renderbuffer_code, "RB-09", "", "A multisampled one gives CL_INVALID_GL_OBJECT",
      GIVES(CL_INVALID_OPERATION, SHARE_RENDERBUFFER), give(c, CL_INVALID_GL_OBJECT))
/* clang-format on */
