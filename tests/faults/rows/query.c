/* Queries on shared objects. */
#include "effects/effects.h"

#define TYPE_TOLD (DONE(GL_OBJECT_INFO) && c->type_out)
#define NO_GL_OBJECT GIVES(CL_INVALID_GL_OBJECT, GL_TEXTURE_INFO)
#define KNOWN_NAME ONE_OF(c->param, CL_GL_TEXTURE_TARGET, CL_GL_MIPMAP_LEVEL, CL_GL_NUM_SAMPLES)

/* clang-format off */
FAULT(level_reports_base_width, "TEX-10", "--target 2d", "CL_IMAGE_WIDTH is that of level 0",
      TOLD(IMAGE_INFO, CL_IMAGE_WIDTH) && o->level > 0, ANSWER(size_t) <<= o->level)
FAULT(array_reports_depth, "TEX-10", "--target 2d_array",
      "A 2D array reports its layers as its depth too",
      TOLD(IMAGE_INFO, CL_IMAGE_DEPTH) && o->target == GL_TEXTURE_2D_ARRAY,
      ANSWER(size_t) = o->depth)
FAULT(array_1d_reports_2d, "TEX-10", "--target 1d_array",
      "A 1D array reports the type of a 2D image",
      TOLD(MEM_INFO, CL_MEM_TYPE) && o->target == GL_TEXTURE_1D_ARRAY,
      ANSWER(cl_uint) = CL_MEM_OBJECT_IMAGE2D)
FAULT(kernel_width_rounded, "TEX-11", "texture.read.2d.rgba8",
      "get_image_width rounds up to an even number",
      BEFORE(SOURCE), rewrite(c, "get_image_width\\(\\w+\\)", "(\\0 + 1 & ~1)"))
FAULT(kernel_layers_off_by_one, "TEX-11", "texture.read.2d_array.rgba8",
      "get_image_array_size gives the last layer",
      BEFORE(SOURCE), rewrite(c, "get_image_array_size\\(\\w+\\)", "(\\0 - 1)"))
FAULT(renderbuffer_height_padded, "RB-03", "",
      "A renderbuffer's height is rounded up to an even number",
      TOLD(IMAGE_INFO, CL_IMAGE_HEIGHT) && IS_RENDERBUFFER && o->height % 2, ++ANSWER(size_t))
FAULT(renderbuffer_reported_as_texture, "QUERY-01", "",
      "A renderbuffer is reported as a 2D texture",
      TYPE_TOLD && IS_RENDERBUFFER, *c->type_out = CL_GL_OBJECT_TEXTURE2D)
FAULT(buffer_texture_reported_as_buffer, "QUERY-01", "", "A buffer texture is reported as a buffer",
      TYPE_TOLD && o->target == GL_TEXTURE_BUFFER, *c->type_out = CL_GL_OBJECT_BUFFER)
FAULT(name_kept_in_a_byte, "QUERY-01", "", "Only the low 8 bits of the GL name are kept",
      DONE(GL_OBJECT_INFO) && c->name_out && o->name > 0xff, *c->name_out &= 0xff)
FAULT(object_info_writes_null_name, "QUERY-02", "",
      "clGetGLObjectInfo writes through a NULL name pointer",
      DONE(GL_OBJECT_INFO) && !c->name_out, crash())
FAULT(object_info_needs_an_output, "QUERY-02", "", "Leaving out both outputs is an error",
      DONE(GL_OBJECT_INFO) && !c->name_out && !c->type_out, give(c, CL_INVALID_VALUE))
FAULT(texture_info_null_wrong_code, "QUERY-03", "",
      "clGetGLTextureInfo gives CL_INVALID_GL_OBJECT for NULL",
      BEFORE(GL_TEXTURE_INFO) && !c->mem, give(c, CL_INVALID_GL_OBJECT))
FAULT(object_info_on_plain_object, "QUERY-04", "",
      "clGetGLObjectInfo succeeds on an object that is not shared",
      GIVES(CL_INVALID_GL_OBJECT, GL_OBJECT_INFO), give(c, CL_SUCCESS))
FAULT(face_reported_as_cube, "QUERY-05", "", "A face's target is reported as GL_TEXTURE_CUBE_MAP",
      TOLD(GL_TEXTURE_INFO, CL_GL_TEXTURE_TARGET) && IS_FACE(o->target),
      ANSWER(GLenum) = GL_TEXTURE_CUBE_MAP)
FAULT(rectangle_reported_as_2d, "QUERY-05", "", "A rectangle's target is reported as GL_TEXTURE_2D",
      TOLD(GL_TEXTURE_INFO, CL_GL_TEXTURE_TARGET) && o->target == GL_TEXTURE_RECTANGLE,
      ANSWER(GLenum) = GL_TEXTURE_2D)
FAULT(level_reported_as_flag, "QUERY-06", "", "Any level above 0 is reported as 1",
      TOLD(GL_TEXTURE_INFO, CL_GL_MIPMAP_LEVEL) && o->level > 1, ANSWER(GLint) = 1)
FAULT(texture_info_size_is_capacity, "QUERY-07", "",
      "The size returned is the size that was offered",
      DONE(GL_TEXTURE_INFO) && c->size_out && c->capacity > sizeof(GLint),
      *c->size_out = c->capacity)
FAULT(texture_info_overruns, "QUERY-06", "", "The level is written as 8 bytes",
      TOLD(GL_TEXTURE_INFO, CL_GL_MIPMAP_LEVEL), (&ANSWER(GLint))[1] = 0)
FAULT(texture_info_on_renderbuffer, "QUERY-08", "", "clGetGLTextureInfo answers for a renderbuffer",
      NO_GL_OBJECT && IS_RENDERBUFFER, REPLY(c, GLint, 0))
FAULT(texture_info_on_buffer, "QUERY-08", "", "It gives CL_INVALID_MEM_OBJECT for a buffer",
      NO_GL_OBJECT && IS_BUFFER, give(c, CL_INVALID_MEM_OBJECT))
FAULT(texture_info_unknown_name, "QUERY-09", "", "An unknown param_name is answered with 0",
      BEFORE(GL_TEXTURE_INFO) && IS_TEXTURE && !KNOWN_NAME, REPLY(c, GLint, 0))
FAULT(texture_info_short_level, "QUERY-09", "", "Too little room for the level is no error",
      BEFORE(GL_TEXTURE_INFO) && IS_TEXTURE && c->param == CL_GL_MIPMAP_LEVEL && c->value &&
      c->capacity < sizeof(GLint), give(c, CL_SUCCESS))
FAULT(texture_info_no_outputs, "QUERY-10", "", "Leaving out both outputs is no error",
      BEFORE(GL_TEXTURE_INFO) && IS_TEXTURE && !c->value && !c->size_out, give(c, CL_SUCCESS))
/* clang-format on */
