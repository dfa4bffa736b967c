/* Transfer commands on shared images. */
#include "effects/effects.h"

#define CASES(target_and_format) "texture.transfer.*." target_and_format

static void drop_axis(struct call *c, size_t axis)
{
    size_t *origin = call_keep(c, g_memdup2(c->origin, 3 * sizeof *origin));

    origin[axis] = 0;
    c->origin = origin;
}

/* clang-format off */
FAULT(image_read_ignores_origin, "TEX-14", CASES("2d.rgba8"),
      "clEnqueueReadImage starts at the corner",
      BEFORE(READ) && IS_IMAGE, c->origin = ORIGIN_ZERO)
FAULT(image_read_ignores_pitch, "TEX-14", CASES("2d.r8"), "clEnqueueReadImage packs its rows",
      BEFORE(READ) && IS_IMAGE && c->row_pitch, c->row_pitch = 0)
FAULT(image_write_ignores_slice_pitch, "TEX-14", CASES("3d.rgba8"),
      "clEnqueueWriteImage takes slices as packed",
      BEFORE(WRITE) && IS_IMAGE && c->slice_pitch, c->slice_pitch = 0)
FAULT(image_copy_ignores_layer, "TEX-14", CASES("2d_array.rgba8"),
      "clEnqueueCopyImage starts at layer 0",
      BEFORE(COPY) && IS_IMAGE && c->origin[2], drop_axis(c, 2))
FAULT(image_fill_ignores_row, "TEX-14", CASES("2d.rgba16f"), "clEnqueueFillImage starts at row 0",
      BEFORE(FILL) && IS_IMAGE && c->origin[1], drop_axis(c, 1))
FAULT(image_map_packed_pitch, "TEX-14", CASES("2d.rgba8"),
      "clEnqueueMapImage reports the box's width as the pitch",
      DONE(MAP) && IS_IMAGE, *c->row_pitch_out = c->region[0] * o->texel)
FAULT(image_map_write_refused, "TEX-14", "texture.transfer.map.cube_*.r32f",
      "A shared image cannot be mapped for writing",
      BEFORE(MAP) && IS_IMAGE && c->flags != CL_MAP_READ, give(c, CL_MAP_FAILURE))
FAULT(image_to_buffer_ignores_offset, "TEX-14", CASES("2d.rgba8"),
      "A copy to a buffer lands at offset 0",
      BEFORE(TO_BUFFER) && IS_IMAGE && c->offset, c->offset = 0)
FAULT(image_from_buffer_ignores_column, "TEX-14", CASES("1d.rgba8"),
      "A copy from a buffer starts at column 0",
      BEFORE(FROM_BUFFER) && IS_IMAGE && c->origin[0], drop_axis(c, 0))
DATA_FAULT(read_only_never_copied_back, "TEX-14", CASES("2d.rgba8"),
           "Commands that write a read-only image are lost",
           TO_GL && IS_IMAGE && o->flags == CL_MEM_READ_ONLY, keep_old)
/* clang-format on */
