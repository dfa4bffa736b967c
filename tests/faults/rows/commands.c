/* Commands and kernel arguments that a driver handles on a path of their own. */
#include "effects/effects.h"

#define BOTH_SHARED (o->handle && c->other != c->mem && object_find(c->other)->handle)
#define SAME_TEXTURE (BOTH_SHARED && IS_TEXTURE && object_find(c->other)->name == o->name)

static bool is_mapped_twice(const struct call *c, struct object *o)
{
    if (o->handle)
        o->notes[0] += (size_t)(DONE(MAP) - DONE(UNMAP));
    return BEFORE(MAP) && o->notes[0];
}

/* A qualifier of the argument that a shared object is being made, or 0. */
static cl_uint qualifier(struct call *c, cl_kernel_arg_info name)
{
    cl_uint value = 0;

    if (BEFORE(BUILD))
        c->text = call_keep(c, g_strconcat(c->text, " -cl-kernel-arg-info", NULL));
    if (BEFORE(SET_ARGUMENT) && c->object->handle)
        next.clGetKernelArgInfo(c->kernel, c->index, name, sizeof value, &value, NULL);
    return value;
}

static bool is_earlier_argument(const struct call *c)
{
    const cl_mem *arguments = memo_get(MEMO_ARGUMENTS, c->kernel);

    return c->index > 0 && arguments[c->index - 1] == c->mem;
}

static bool ran_only_tasks(const struct call *c, struct object *o)
{
    if (o->handle && (TO_CL || BEFORE(RUN_TASK, RUN_KERNEL, TRANSFER)))
        o->notes[0] = c->entry == RUN_TASK;
    return TO_GL && o->notes[0];
}

static void fill_through_float(struct call *c)
{
    cl_uint *colour = call_keep(c, g_memdup2(c->colour, sizeof(cl_uint4)));

    for (size_t i = 0; i < 4; i++)
        colour[i] = (cl_uint)MIN((double)(float)colour[i], G_MAXUINT32);
    c->colour = colour;
}

static void fill_unclamped(struct call *c)
{
    float *colour = call_keep(c, g_memdup2(c->colour, sizeof(cl_float4)));

    for (size_t i = 0; i < 4; i++)
        if (colour[i] < 0 || colour[i] > 1) {
            strike();
            colour[i] = colour[i] < 0 ? 0.75F : 0.25F;
        }
    c->colour = colour;
}

/* clang-format off */
FAULT(short_fill_aligned, "BUF-06", "buffer.command.fill",
      "A fill with a 2-byte pattern starts at a word",
      BEFORE(FILL) && IS_BUFFER && c->capacity == 2 && c->offset % 4, c->offset -= 2)
FAULT(long_fill_whole_pages, "BUF-06", "buffer.command.fill",
      "A fill of over 64 KiB ends at a whole page",
      BEFORE(FILL) && IS_BUFFER && c->size > 1 << 16 && c->size % 4096, c->size -= c->size % 4096)
FAULT(rect_read_packs_slices, "BUF-06", "buffer.command.read_rect",
      "clEnqueueReadBufferRect takes slices as packed",
      BEFORE(READ_RECT) && IS_BUFFER && c->slice_pitch, c->slice_pitch = 0)
FAULT(second_map_refused, "BUF-06", "buffer.command.map",
      "A shared buffer has one mapping at a time",
      is_mapped_twice(c, o) && IS_BUFFER, give(c, CL_MAP_FAILURE))
FAULT(unblocked_map_from_0, "BUF-06", "buffer.command.map", "A map that does not block starts at 0",
      BEFORE(MAP) && IS_BUFFER && !c->blocking && c->offset, c->offset = 0)
FAULT(invalidate_discards_buffer, "BUF-06", "buffer.command.map",
      "Mapping a range to invalidate it discards the whole buffer",
      BEFORE(MAP) && IS_BUFFER && c->flags & CL_MAP_WRITE_INVALIDATE_REGION, discard_contents(c))
FAULT(shared_to_shared_from_0, "BUF-06", "buffer.command.copy",
      "A copy between two shared buffers lands at 0",
      BEFORE(COPY) && IS_BUFFER && BOTH_SHARED && c->offset, c->offset = 0)
FAULT(range_checked_against_pages, "BUF-04", "buffer.bounds",
      "A read may run past the store's end, to the end of its page",
      GIVES(CL_INVALID_VALUE, READ) && IS_BUFFER && c->offset + c->size > o->bytes &&
      c->offset + c->size <= (o->bytes + 4095) / 4096 * 4096, give(c, CL_SUCCESS))
FAULT(constant_argument_refused, "BUF-01", "buffer.constant_atomic",
      "A shared buffer cannot be a constant argument",
      qualifier(c, CL_KERNEL_ARG_ADDRESS_QUALIFIER) == CL_KERNEL_ARG_ADDRESS_CONSTANT,
      give(c, CL_INVALID_MEM_OBJECT))
FAULT(migration_discards, "BUF-01", "buffer.migrate",
      "Migrating a shared buffer loses its contents",
      DONE(MIGRATE) && IS_BUFFER && !(c->flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED),
      discard_contents(c))
FAULT(read_only_backs_no_image, "BUF-07", "buffer.image",
      "A read-only shared buffer cannot back an image",
      BEFORE(CREATE_IMAGE) && IS_BUFFER && o->flags == CL_MEM_READ_ONLY, give(c, CL_INVALID_VALUE))

FAULT(fill_colour_through_float, "TEX-14", "texture.transfer.device.2d.r32ui",
      "An integer fill colour passes through floats",
      BEFORE(FILL) && o->channel_type == CL_UNSIGNED_INT32, fill_through_float(c))
ROW(fill_colour_not_clamped, "TEX-14", "texture.transfer.device.2d.rgba8",
    "A normalised fill colour outside 0..1 wraps round",
    if (BEFORE(FILL) && ONE_OF(o->channel_type, CL_UNORM_INT8, CL_UNORM_INT16)) fill_unclamped(c))
FAULT(copy_between_levels_overlaps, "TEX-14", "texture.chain.2d.rgba8",
      "A copy between two levels of one texture is refused as overlapping",
      BEFORE(COPY) && SAME_TEXTURE && object_find(c->other)->level != o->level,
      give(c, CL_MEM_COPY_OVERLAP))
FAULT(box_checked_against_level_0, "TEX-16", "texture.chain.2d.rgba8",
      "A box may reach past a level's edge, to that of level 0",
      GIVES(CL_INVALID_VALUE, READ) && o->level > 0 &&
      c->origin[0] + c->region[0] <= o->width << o->level, give(c, CL_SUCCESS))
FAULT(depth_fill_dropped, "TEX-14", "depth.transfer.device.2d.depth_component16",
      "A fill of a depth image does nothing",
      BEFORE(FILL) && IS_DEPTH && !o->samples && !c->event_out, give(c, CL_SUCCESS))
FAULT(msaa_copy_source_accepted, "MSAA-08", "msaa.no_transfer.2d_ms.rgba8",
      "A copy from a multisample image to a plain one succeeds",
      GIVES(CL_INVALID_OPERATION, COPY) && o->samples && !object_find(c->other)->handle,
      give(c, CL_SUCCESS))

FAULT(read_write_argument_refused, "TEX-12", "multiformat.in_place.2d.*",
      "A shared image cannot be a read_write argument",
      qualifier(c, CL_KERNEL_ARG_ACCESS_QUALIFIER) == CL_KERNEL_ARG_ACCESS_READ_WRITE,
      give(c, CL_INVALID_ARG_VALUE))
FAULT(repeated_argument_refused, "BUF-01", "buffer.types.long",
      "A shared buffer cannot be two arguments in a row",
      BEFORE(SET_ARGUMENT) && IS_BUFFER && is_earlier_argument(c), give(c, CL_INVALID_MEM_OBJECT))
ORDER_FAULT(task_untracked, "SYNC-02", "acquire.kept_arguments.buffer",
            "What clEnqueueTask writes never reaches GL",
            ran_only_tasks(c, o), keep_old)
FAULT(image_migration_discards, "TEX-01", "texture.migrate.2d.rgba8",
      "Migrating a shared image loses its contents",
      DONE(MIGRATE) && IS_IMAGE && !(c->flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED),
      discard_contents(c))
FAULT(second_image_map_refused, "TEX-14", "texture.transfer.map.2d.r8",
      "A shared image has one mapping at a time",
      is_mapped_twice(c, o) && IS_IMAGE, give(c, CL_MAP_FAILURE))
FAULT(unblocked_image_map_from_corner, "TEX-14", "texture.transfer.map.2d.r8",
      "An image map that does not block starts at the corner",
      BEFORE(MAP) && IS_IMAGE && !c->blocking, c->origin = ORIGIN_ZERO)
FAULT(copy_within_image, "TEX-14", "multiformat.copy_within.2d_array.*",
      "A copy between two layers of one array is refused as overlapping",
      BEFORE(COPY) && o->target == GL_TEXTURE_2D_ARRAY && c->other == c->mem,
      give(c, CL_MEM_COPY_OVERLAP))
FAULT(level_fill_from_corner, "TEX-14", "texture.transfer.device.2d.rgba8",
      "A fill of a level above 0 starts at the corner",
      BEFORE(FILL) && o->level > 0, c->origin = ORIGIN_ZERO)
FAULT(level_map_pitch_of_level_0, "TEX-14", "texture.transfer.map.3d.rgba8",
      "A mapped level of a 3D texture reports the slice pitch of the level before",
      DONE(MAP) && o->target == GL_TEXTURE_3D && o->level > 0, *c->slice_pitch_out *= 4)
FAULT(large_box_whole_rows, "TEX-14", "texture.transfer.host.2d.rgba8",
      "A write of a box of over 256 KiB starts at column 0",
      BEFORE(WRITE) && IS_IMAGE && c->origin[0] &&
      c->region[0] * c->region[1] * c->region[2] * o->texel > 1 << 18,
      c->origin = call_keep(c, g_memdup2((size_t[]){0, c->origin[1], c->origin[2]},
                                         3 * sizeof(size_t))))
FAULT(egl_image_read_from_corner, "EGL-01", "egl.transfer.2d.rgba8",
      "clEnqueueReadImage on an EGL image starts at the corner",
      BEFORE(READ) && IS_EGL && (c->origin[0] || c->origin[1]), c->origin = ORIGIN_ZERO)
/* clang-format on */
