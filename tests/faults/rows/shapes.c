/* Data faults that only some sizes and levels have. */
#include "effects/effects.h"

#undef IN /* which windows.h defines */
#define IN(target, format) "--target " target " --format " format
#define IS_POWER_OF_2(n) (((n) & ((n)-1)) == 0)
#define MEBIBYTE ((size_t)1 << 20)

/* clang-format off */
DATA_FAULT(read_power_of_2, "TEX-01", IN("2d", "rgba8"),
           "Powers of two from 512 on both sides are tiled wrongly",
           TO_CL && IS_2D && MIN(o->width, o->height) >= 512 && IS_POWER_OF_2(o->width) &&
           IS_POWER_OF_2(o->height), swap_tiles)
DATA_FAULT(write_width_below_power, "TEX-01", IN("2d", "rgba8"),
           "One short of a multiple of 64 wide, the last column is lost",
           TO_GL && IS_2D && o->width % 64 == 63, lose_last_column)
DATA_FAULT(read_middle_widths, "TEX-01", IN("2d", "rgba8"),
           "From 1025 to 2048 texels wide, rows are misaligned",
           TO_CL && IS_2D && o->width > 1024 && o->width <= 2048, align_rows_to_256)
DATA_FAULT(write_large_odd, "TEX-01", IN("2d", "r8"),
           "Over a million texels, odd rows are misaligned",
           TO_GL && IS_2D && o->width * o->height > MEBIBYTE && o->width % 2, align_rows_to_4)
DATA_FAULT(read_tiny, "TEX-01", IN("2d", "rgba8"), "From 2x2 to 4x4 texels, images are upside down",
           TO_CL && IS_2D && o->width > 1 && o->width <= 4 && o->height <= 4, flip_rows)
DATA_FAULT(read_large_second_cycle, "SYNC-01", IN("2d", "rgba8"),
           "Over 4 MiB, an image is copied only once",
           TO_CL && IS_2D && o->bytes > 4 * MEBIBYTE && o->cycle > 1, keep_old)
DATA_FAULT(write_large_array, "TEX-04", IN("2d_array", "rgba8"),
           "With layers of over a megabyte, the last is lost",
           TO_GL && o->target == GL_TEXTURE_2D_ARRAY && o->depth > 1 &&
           o->bytes / o->depth > MEBIBYTE, lose_last_slice)
DATA_FAULT(read_six_layers, "TEX-04", IN("2d_array", "rgba8"),
           "Six square layers are taken for a cube",
           TO_CL && o->target == GL_TEXTURE_2D_ARRAY && o->depth == 6 && o->width == o->height,
           flip_rows)
DATA_FAULT(read_large_volume, "TEX-05", IN("3d", "rgba8"),
           "A volume of 64 or more on each side loses a slice",
           TO_CL && o->target == GL_TEXTURE_3D && MIN(MIN(o->width, o->height), o->depth) >= 64,
           lose_last_slice)
DATA_FAULT(read_large_face, "TEX-07", IN("cube_nz", "rgba8"),
           "Faces from 512 texels on come from the next face",
           TO_CL && IS_FACE(o->target) && o->width >= 512, use_next_face)
DATA_FAULT(write_large_rectangle, "TEX-08", IN("rectangle", "rgba8"),
           "Over a million texels, a rectangle loses a row",
           TO_GL && o->target == GL_TEXTURE_RECTANGLE && o->width * o->height > MEBIBYTE,
           lose_last_row)
DATA_FAULT(read_level_read_only, "TEX-16", IN("2d", "rgba8"),
           "A read-only level shows the level before",
           TO_CL && IS_2D && o->level > 0 && o->flags == CL_MEM_READ_ONLY, use_finer_level)
DATA_FAULT(write_level_write_only, "TEX-16", IN("2d", "rgba8"),
           "A write-only level is not copied back",
           TO_GL && o->level > 0 && o->flags == CL_MEM_WRITE_ONLY, keep_old)
DATA_FAULT(read_level_once, "TEX-16", IN("2d", "rgba8"),
           "A level above 0 is copied at its first acquire only",
           TO_CL && o->level > 0 && o->cycle > 1, keep_old)
DATA_FAULT(read_level_3, "TEX-16", IN("2d", "rgba8"), "Level 3 shows level 2",
           TO_CL && IS_2D && o->level == 3, use_finer_level)
DATA_FAULT(read_level_8_and_up, "TEX-16", IN("2d", "rgba8"),
           "Levels from 8 on show the level before",
           TO_CL && IS_2D && o->level >= 8, use_finer_level)
DATA_FAULT(read_depth_level, "TEX-16", IN("2d", "depth_component16"),
           "A level of a depth texture is upside down",
           TO_CL && o->order == CL_DEPTH && o->level > 0, flip_rows)
FAULT(level_commands_refused, "TEX-14", IN("2d", "rgba8"),
      "A level above 0 cannot be read by a command",
      BEFORE(READ) && o->level > 0, give(c, CL_INVALID_OPERATION))
FAULT(whole_image_fill_lost, "TEX-14", "texture.transfer.*.2d.rgba8",
      "A fill of the whole image is dropped",
      BEFORE(FILL) && IS_2D && c->region[0] == o->width && c->region[1] == o->height &&
      o->width > 1, give(c, CL_SUCCESS))
FAULT(buffer_far_offset, "BUF-06", "--module buffer",
      "clEnqueueWriteBuffer keeps 16 bits of its offset",
      BEFORE(WRITE) && IS_BUFFER && c->offset > 0xffff, c->offset &= 0xffff)
DATA_FAULT(buffer_read_mebibyte_multiple, "BUF-01", "buffer.read.*",
           "Two or more whole mebibytes lose their last byte",
           TO_CL && IS_BUFFER && o->bytes > MEBIBYTE && o->bytes % MEBIBYTE == 0, lose_last_texel)
/* clang-format on */
