/* Data in shared textures and renderbuffers. */
#include "effects/effects.h"

#define IS_CUBE IS_FACE(o->target)

/* clang-format off */
DATA_FAULT(read_zeros, "TEX-01", "texture.read.2d.rgba8", "Kernels see an empty image",
           TO_CL && IS_IMAGE, zero_all)
DATA_FAULT(write_untouched, "TEX-01", "texture.write.2d.rgba8",
           "What kernels write never reaches GL",
           TO_GL && IS_IMAGE, keep_old)
DATA_FAULT(read_flipped_rows, "TEX-01", "texture.read.2d.rgba8", "Kernels see images upside down",
           TO_CL && IS_IMAGE, flip_rows)
DATA_FAULT(write_flipped_rows, "TEX-01", "texture.write.2d.rgba8", "GL gets images upside down",
           TO_GL && IS_IMAGE, flip_rows)
DATA_FAULT(both_flipped_rows, "TEX-01", "texture.*.2d.rgba16f",
           "Both do, so that a round trip is right",
           IS_IMAGE, flip_rows)
DATA_FAULT(read_swapped_channels, "TEX-01", "texture.read.2d.rgba8",
           "Kernels see red and blue swapped",
           TO_CL && IS_IMAGE, swap_red_and_blue)
DATA_FAULT(write_swapped_channels, "TEX-01", "texture.write.2d.rgba8",
           "GL gets red and blue swapped",
           TO_GL && IS_IMAGE, swap_red_and_blue)
DATA_FAULT(read_wrong_pitch, "TEX-01", "texture.read.2d.rgba8",
           "Acquire takes rows to be 256-byte aligned",
           TO_CL && IS_IMAGE, align_rows_to_256)
DATA_FAULT(write_wrong_pitch, "TEX-01", "texture.write.2d.r8",
           "Release takes rows to be 4-byte aligned",
           TO_GL && IS_IMAGE, align_rows_to_4)
DATA_FAULT(read_lost_low_bits, "TEX-01", "texture.read.2d.rgba16",
           "Kernels see channels without their low byte",
           TO_CL && IS_IMAGE && o->texel > 4, clear_low_byte)
DATA_FAULT(write_lost_low_bits, "TEX-01", "texture.write.2d.rgba32f",
           "GL gets channels without their lowest bit",
           TO_GL && IS_IMAGE, clear_low_bit)
DATA_FAULT(read_single_texel, "TEX-01", "texture.read.2d.rgba8",
           "An image of one texel is not copied",
           TO_CL && IS_2D && o->bytes == o->texel, keep_old)
DATA_FAULT(read_single_column, "TEX-01", "texture.read.2d.r16",
           "An image one texel wide is off by a row",
           TO_CL && IS_2D && o->width == 1, rotate_rows)
DATA_FAULT(write_single_row, "TEX-01", "texture.write.2d.rg8",
           "An image of one row loses its last texel",
           TO_GL && IS_2D && o->height == 1 && o->width > 1, lose_last_texel)
DATA_FAULT(read_aligned_fast_path, "TEX-01", "texture.read.2d.rgba8ui",
           "Sides that are multiples of 64 lose a row",
           TO_CL && IS_2D && o->width % 64 == 0 && o->height % 64 == 0, lose_last_row)
DATA_FAULT(write_partial_tiles, "TEX-01", "texture.write.2d.r32f",
           "Past 256 texels, only whole tiles are copied",
           TO_GL && IS_2D && o->width > 256, lose_partial_tiles)
DATA_FAULT(read_swapped_tiles, "TEX-01", "texture.read.2d.r8",
           "Two runs of texels, 256 apart, change places",
           TO_CL && IS_2D, swap_tiles)
DATA_FAULT(read_tall_image, "TEX-01", "texture.*.2d.rgba8",
           "An image taller than wide loses its last column",
           TO_CL && IS_2D && o->height > o->width && o->width > 1, lose_last_column)
DATA_FAULT(write_square_image, "TEX-01", "texture.write.2d.rgba8",
           "A square image loses its first texel",
           TO_GL && IS_2D && o->height == o->width && o->width > 1, lose_first_texel)
DATA_FAULT(read_large_one_bit, "TEX-01", "texture.frame.2d.r8",
           "One bit is wrong in over four million texels",
           TO_CL && IS_2D && o->width * o->height > 1 << 22, flip_one_bit)
DATA_FAULT(write_large_16m, "TEX-01", "texture.frame.2d.rgba8", "Release stops after 16 MiB",
           TO_GL && IS_2D, lose_after_16m)
DATA_FAULT(read_very_wide, "TEX-01", "texture.limit.2d.r8",
           "Over 4096 texels wide, the last column is lost",
           TO_CL && IS_2D && o->width > 4096, lose_last_column)
DATA_FAULT(write_very_tall, "TEX-01", "texture.limit.2d.r8",
           "Over 4096 texels high, the last row is lost",
           TO_GL && IS_2D && o->height > 4096, lose_last_row)
DATA_FAULT(read_rg_swapped, "TEX-01", "texture.read.2d.rg16i",
           "The channels of two-channel images change places",
           TO_CL && o->order == CL_RG, swap_first_channels)
DATA_FAULT(write_bytes_swapped, "TEX-01", "texture.write.2d.r16ui",
           "16-bit channels have their bytes swapped",
           TO_GL && o->channel_type == CL_UNSIGNED_INT16, swap_bytes)
DATA_FAULT(write_alpha_opaque, "TEX-01", "texture.write.2d.rgba8",
           "GL gets RGBA8 with an alpha of 1",
           TO_GL && o->order == CL_RGBA && o->channel_type == CL_UNORM_INT8, make_opaque)
DATA_FAULT(write_skips_zeros, "TEX-01", "texture.write.2d.rgba8",
           "Texels that are all zero are not copied",
           TO_GL && IS_2D, lose_zero_texels)
DATA_FAULT(read_1d_last_texel, "TEX-02", "texture.read.1d.rgba16",
           "A 1D image of odd width loses its last texel",
           TO_CL && o->target == GL_TEXTURE_1D && o->width % 2, lose_last_texel)
FAULT(target_1d_refused, "TEX-02", "texture.write.1d.rgba8", "GL_TEXTURE_1D is refused",
      BEFORE(SHARE_TEXTURE) && c->target == GL_TEXTURE_1D, give(c, CL_INVALID_VALUE))
DATA_FAULT(write_1d_array_layers, "TEX-03", "texture.write.1d_array.r32ui",
           "A 1D array's layers are off by one",
           TO_GL && o->target == GL_TEXTURE_1D_ARRAY, rotate_rows)
DATA_FAULT(read_other_layer, "TEX-04", "texture.read.2d_array.rgba8", "Kernels see the next layer",
           TO_CL && o->target == GL_TEXTURE_2D_ARRAY, rotate_slices)
DATA_FAULT(write_other_layer, "TEX-04", "texture.write.2d_array.rgba8",
           "GL gets each layer in the one before",
           TO_GL && o->target == GL_TEXTURE_2D_ARRAY, rotate_slices)
DATA_FAULT(read_many_layers, "TEX-04", "texture.limit.2d_array.r8",
           "Of more than 256 layers, the last is lost",
           TO_CL && o->target == GL_TEXTURE_2D_ARRAY && o->depth > 256, lose_last_slice)
DATA_FAULT(write_single_layer, "TEX-04", "texture.write.2d_array.r8",
           "An array of one layer loses its last row",
           TO_GL && o->target == GL_TEXTURE_2D_ARRAY && o->depth == 1 && o->height > 1,
           lose_last_row)
DATA_FAULT(read_slice_pitch, "TEX-05", "texture.read.3d.rgba8",
           "Slices are taken to be padded to four rows",
           TO_CL && o->target == GL_TEXTURE_3D, pad_slices)
DATA_FAULT(write_last_slice, "TEX-05", "texture.write.3d.rgba32i",
           "A 3D image loses its last slice",
           TO_GL && o->target == GL_TEXTURE_3D && o->depth > 1, lose_last_slice)
DATA_FAULT(read_long_buffer_texture, "TEX-06", "texture.sweep.buffer.r8",
           "Past 65536 texels, the last is lost",
           TO_CL && o->target == GL_TEXTURE_BUFFER && o->width > 65536, lose_last_texel)
DATA_FAULT(write_buffer_texture_words, "TEX-06", "texture.write.buffer.r8",
           "Release copies whole words only",
           TO_GL && o->target == GL_TEXTURE_BUFFER, lose_partial_word)
DATA_FAULT(read_other_face, "TEX-07", "texture.read.cube_px.rgba8", "Kernels see the next face",
           TO_CL && IS_CUBE, use_next_face)
DATA_FAULT(write_last_face_flipped, "TEX-07", "texture.write.cube_*.rgba8",
           "The last face is upside down",
           TO_GL && o->target == GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, flip_rows)
DATA_FAULT(read_rectangle_flipped, "TEX-08", "texture.read.rectangle.rg32f",
           "Rectangle textures are upside down",
           TO_CL && o->target == GL_TEXTURE_RECTANGLE, flip_rows)
DATA_FAULT(write_other_face, "TEX-09", "texture.levels.cube_*.rgba8",
           "Release writes the next face as well",
           TO_GL && IS_CUBE, spill_to_next_face)
DATA_FAULT(write_other_level, "TEX-09", "texture.levels.2d.rgba8",
           "Release writes the next level as well",
           TO_GL && IS_2D, spill_to_coarser_level)
DATA_FAULT(read_write_not_read, "TEX-12", "texture.update.2d.rgba8",
           "CL_MEM_READ_WRITE is taken for write-only",
           TO_CL && IS_TEXTURE && o->flags == CL_MEM_READ_WRITE, zero_all)
FAULT(read_write_refused, "TEX-12", "texture.*.3d.rgba8",
      "CL_MEM_READ_WRITE is refused for 3D textures",
      BEFORE(SHARE_TEXTURE) && c->target == GL_TEXTURE_3D && c->flags == CL_MEM_READ_WRITE,
      give(c, CL_INVALID_VALUE))
FAULT(texture_must_be_bound, "TEX-13", "texture.*.2d.rgba8", "Only the bound texture is found",
      DONE(SHARE_TEXTURE) && IS_2D && gl_state(GL_TEXTURE_BINDING_2D) != (GLint)o->name,
      give(c, CL_INVALID_GL_OBJECT))
DATA_FAULT(read_other_level, "TEX-16", "texture.levels.2d.rgba8",
           "Kernels see a corner of the level before",
           TO_CL && IS_2D && o->level > 0, use_finer_level)
DATA_FAULT(write_last_level, "TEX-16", "texture.levels.3d.r8",
           "The level of one texel is not written",
           TO_GL && o->level > 0 && o->bytes == o->texel, keep_old)
FAULT(level_ignored, "TEX-16", "texture.levels.2d_array.rgba8",
      "Level 0 is shared, whichever is asked for",
      BEFORE(SHARE_TEXTURE) && c->level > 0, c->level = 0)
FAULT(level_counts_from_base, "TEX-16", "texture.base_level.2d.rgba8",
      "Levels count from the base level",
      BEFORE(SHARE_TEXTURE) && texture_state(c->name, GL_TEXTURE_BASE_LEVEL),
      c->level += texture_state(c->name, GL_TEXTURE_BASE_LEVEL))

DATA_FAULT(renderbuffer_read_flipped, "RB-01", "renderbuffer.read.rgba8",
           "Kernels see renderbuffers upside down",
           TO_CL && IS_RENDERBUFFER, flip_rows)
DATA_FAULT(renderbuffer_large, "RB-01", "renderbuffer.frame.r8",
           "Over 2048 texels wide, the last row is lost",
           TO_CL && IS_RENDERBUFFER && o->width > 2048, lose_last_row)
DATA_FAULT(renderbuffer_untouched, "RB-02", "renderbuffer.write.rgba16f",
           "Writes to renderbuffers never reach GL",
           TO_GL && IS_RENDERBUFFER, keep_old)
FAULT(renderbuffer_integer_refused, "RB-04", "renderbuffer.read.rgba*i",
      "Signed 32-bit renderbuffers are refused",
      DONE(SHARE_RENDERBUFFER) && o->channel_type == CL_SIGNED_INT32,
      give(c, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR))
/* clang-format on */
