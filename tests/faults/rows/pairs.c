/* Faults that need two things at once: a kind of object with a size, a command or a state of GL. */
#include "effects/effects.h"

static bool is_drawn_to(const struct object *o)
{
    GLint type = GL_NONE, name = 0;

    if (!gl_state(GL_DRAW_FRAMEBUFFER_BINDING))
        return false;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
    return type == (IS_TEXTURE ? GL_TEXTURE : GL_RENDERBUFFER) && (GLuint)name == o->name;
}

static bool has_partial_texel(const struct object *o)
{
    GLint store = level_state(o->name, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING);

    return (size_t)buffer_state((GLuint)store, GL_BUFFER_SIZE) % o->texel;
}

/* Whether the filter uses mipmaps, and the levels end before a single texel. */
static bool has_short_chain(const struct object *o)
{
    GLint last = o->level;

    if (ONE_OF(texture_state(o->name, GL_TEXTURE_MIN_FILTER), 0, GL_NEAREST, GL_LINEAR))
        return false;
    while (level_state(o->name, last + 1, GL_TEXTURE_WIDTH))
        last++;
    return level_state(o->name, last, GL_TEXTURE_WIDTH) > 1;
}

static bool follows_colour(const struct call *c)
{
    for (cl_uint i = 1; c->list && i < c->count; i++)
        if (object_find(c->list[i])->samples && object_find(c->list[i - 1])->handle &&
            !object_find(c->list[i - 1])->samples)
            return true;
    return false;
}

/* clang-format off */
DATA_FAULT(read_back_buffer_stale, "BUF-02", "buffer.usage.static_read",
           "Release skips a buffer with a usage of GL_*_READ",
           TO_GL && IS_BUFFER && ONE_OF(buffer_state(o->name, GL_BUFFER_USAGE), GL_STREAM_READ,
                                        GL_STATIC_READ, GL_DYNAMIC_READ), keep_old)
DATA_FAULT(bound_uniforms_stale, "BUF-02", "buffer.binding.uniform",
           "Release skips the bound uniform buffer",
           TO_GL && IS_BUFFER && gl_state(GL_UNIFORM_BUFFER_BINDING) == (GLint)o->name, keep_old)
FAULT(copy_within_buffer, "BUF-06", "buffer.command.copy",
      "A copy within one shared buffer is refused as overlapping",
      BEFORE(COPY) && IS_BUFFER && c->other == c->mem, give(c, CL_MEM_COPY_OVERLAP))
FAULT(copy_rect_ignores_origin, "BUF-06", "buffer.command.copy_rect",
      "clEnqueueCopyBufferRect starts at the corner",
      BEFORE(COPY_RECT) && IS_BUFFER, c->origin = ORIGIN_ZERO)
FAULT(invalidate_discards_image, "TEX-14", "texture.transfer.map.2d.rgba*",
      "Mapping a box to invalidate it discards the whole image",
      BEFORE(MAP) && IS_IMAGE && o->acquired && c->flags & CL_MAP_WRITE_INVALIDATE_REGION,
      discard_contents(c))
FAULT(copy_across_types, "TEX-14", "multiformat.image_copies.all",
      "A copy between shared images of two types lands at the corner",
      BEFORE(COPY) && IS_IMAGE && object_find(c->other)->handle &&
      object_find(c->other)->type != o->type, c->origin = ORIGIN_ZERO)
FAULT(image_to_shared_buffer, "TEX-14", "multiformat.buffer_copies",
      "A copy from a shared image to a shared buffer lands at offset 0",
      BEFORE(TO_BUFFER) && IS_IMAGE && object_find(c->other)->handle && c->offset, c->offset = 0)
FAULT(pending_gl_error_refuses, "TEX-01", "acquire.pending_error",
      "A GL error that the program has not fetched fails the share",
      BEFORE(SHARE_TEXTURE) && current_gl_context() && glGetError() != GL_NO_ERROR,
      give(c, CL_INVALID_GL_OBJECT))
DATA_FAULT(render_target_not_written, "TEX-01", "texture.attached.2d.rgba8",
           "Release skips a texture of the bound framebuffer",
           TO_GL && IS_TEXTURE && is_drawn_to(o), keep_old)
DATA_FAULT(immutable_face_level, "TEX-16", "texture.levels.cube_*",
           "A level above 0 of an immutable cube shows the next face",
           TO_CL && IS_FACE(o->target) && o->level > 0 &&
           texture_state(o->name, GL_TEXTURE_IMMUTABLE_FORMAT), use_next_face)
DATA_FAULT(wide_texels_large_volume, "TEX-05", "texture.bulk.3d.rgba32ui",
           "With 16-byte texels, a volume of over a megabyte loses a slice",
           TO_GL && o->target == GL_TEXTURE_3D && o->texel == 16 && o->bytes > 1 << 20,
           lose_last_slice)
FAULT(partial_texel_counted, "TEX-10", "texture.ragged.buffer.rgba8",
      "A buffer texture's width counts a partial texel",
      TOLD(IMAGE_INFO, CL_IMAGE_WIDTH) && o->target == GL_TEXTURE_BUFFER && has_partial_texel(o),
      ++ANSWER(size_t))
DATA_FAULT(srgb_obeys_framebuffer, "TEX-14", "renderbuffer.attached.srgb8_alpha8",
           "Release to an sRGB renderbuffer obeys GL_FRAMEBUFFER_SRGB",
           TO_GL && IS_RENDERBUFFER && o->order == CL_sRGBA && gl_state(GL_FRAMEBUFFER_SRGB),
           clear_low_bit)
DATA_FAULT(depth_obeys_compare_mode, "DEPTH-01", "depth.attached.2d.depth_component16",
           "Acquire obeys a depth texture's compare mode",
           TO_CL && IS_DEPTH && IS_TEXTURE && texture_state(o->name, GL_TEXTURE_COMPARE_MODE),
           zero_all)
DATA_FAULT(depth_obeys_write_mask, "DEPTH-04", "depth.attached.2d.depth_component16",
           "Release obeys glDepthMask",
           TO_GL && IS_DEPTH && current_gl_context() && !gl_state(GL_DEPTH_WRITEMASK), keep_old)
DATA_FAULT(depth_large_fast_clear, "SYNC-01", "depth.screen.2d.depth_component16",
           "From 256 texels a side, a clear of depth is not resolved",
           TO_CL && IS_DEPTH && MIN(o->width, o->height) >= 256 && o->cycle > 1, lose_plain_colour)
FAULT(msaa_free_locations_refused, "MSAA-01", "msaa.read.2d_ms.rgba8",
      "A texture without fixed sample locations is refused",
      DONE(SHARE_TEXTURE) && o->samples &&
      !level_state(o->name, 0, GL_TEXTURE_FIXED_SAMPLE_LOCATIONS), give(c, CL_INVALID_GL_OBJECT))
FAULT(msaa_no_implicit_sync, "SYNC-04", "fence.gl_raster.*",
      "Acquire does not wait for GL's work on depth or samples",
      BEFORE(ACQUIRE) && (o->samples || IS_DEPTH || HAS_STENCIL), c->without_gl = true)
FAULT(out_of_order_no_implicit_sync, "SYNC-04", "fence.gl_acquire_event.texture",
      "On an out-of-order queue, acquire does not wait for GL",
      BEFORE(ACQUIRE) && OUT_OF_ORDER, c->without_gl = true)
FAULT(out_of_order_release_unsynchronised, "SYNC-05", "fence.cl_release_event",
      "GL does not wait for a release on an out-of-order queue",
      BEFORE(RELEASE) && OUT_OF_ORDER, release_late(c))
FAULT(read_only_acquire_unsynchronised, "SYNC-04", "fence.gl_implicit.texture",
      "Acquire does not wait for GL's work on a read-only object",
      BEFORE(ACQUIRE) && o->flags == CL_MEM_READ_ONLY, c->without_gl = true)
FAULT(write_only_release_unsynchronised, "SYNC-05", "fence.cl_implicit.buffer",
      "GL does not wait for the release of a write-only object",
      BEFORE(RELEASE) && o->flags == CL_MEM_WRITE_ONLY, release_late(c))
FAULT(depth_release_unsynchronised, "SYNC-05", "fence.cl_raster.*",
      "GL does not wait for the release of a depth image",
      BEFORE(RELEASE) && IS_DEPTH, release_late(c))
DATA_FAULT(colour_large_fast_clear, "SYNC-01", "renderbuffer.screen.rgba8",
           "From 512 texels a side, a clear of colour is not resolved",
           TO_CL && IS_IMAGE && MIN(o->width, o->height) >= 512 && o->cycle > 1, lose_plain_colour)
FAULT(copy_with_plain_image, "TEX-14", "multiformat.image_copies.all",
      "A copy between a shared image and a plain one starts at the corner",
      BEFORE(COPY) && IS_IMAGE && !object_find(c->other)->handle, c->origin = ORIGIN_ZERO)
FAULT(level_reported_from_base, "QUERY-06", "query.levels.2d.rgba8",
      "CL_GL_MIPMAP_LEVEL counts from the base level",
      TOLD(GL_TEXTURE_INFO, CL_GL_MIPMAP_LEVEL) && texture_state(o->name, GL_TEXTURE_BASE_LEVEL),
      ANSWER(GLint) -= texture_state(o->name, GL_TEXTURE_BASE_LEVEL))
FAULT(acquired_object_has_no_name, "QUERY-01", "query.acquired",
      "While it is acquired, an object reports the name 0",
      DONE(GL_OBJECT_INFO) && o->acquired && c->name_out, *c->name_out = 0)
FAULT(short_immutable_chain_refused, "TEX-01", "texture.levels.2d.rgba8",
      "An immutable texture with a mipmap filter needs every level",
      DONE(SHARE_TEXTURE) && IS_2D && texture_state(o->name, GL_TEXTURE_IMMUTABLE_FORMAT) &&
      texture_state(o->name, GL_TEXTURE_MAX_LEVEL) == 1000 && has_short_chain(o),
      give(c, CL_INVALID_GL_OBJECT))
FAULT(max_level_not_completing, "TEX-01", "texture.levels.2d.rgba8",
      "A chain that GL_TEXTURE_MAX_LEVEL cuts short counts as incomplete",
      DONE(SHARE_TEXTURE) && IS_2D && !texture_state(o->name, GL_TEXTURE_IMMUTABLE_FORMAT) &&
      has_short_chain(o), give(c, CL_INVALID_GL_OBJECT))
FAULT(msaa_after_plain_refused, "ACQ-01", "multiformat.crowd",
      "A multisample image cannot follow another kind in a list",
      BEFORE(ACQUIRE) && follows_colour(c), give(c, CL_INVALID_MEM_OBJECT))
DATA_FAULT(snorm_level_of_array, "TEX-16", "texture.levels.2d_array.rgba16_snorm",
           "A level above 0 of a SNORM 2D array is written upside down",
           TO_GL && o->target == GL_TEXTURE_2D_ARRAY && o->level > 0 &&
           o->channel_type == CL_SNORM_INT16, flip_rows)
DATA_FAULT(large_level_pitch, "TEX-16", "texture.levels.2d.rgba8",
           "A level above 0 of over 256 KiB has misaligned rows",
           TO_CL && o->level > 0 && o->bytes > 1 << 18, align_rows_to_256)
DATA_FAULT(depth_array_many_layers, "DEPTH-03", "depth.limit.2d_array.depth_component16",
           "A depth array of more than 32 layers loses its last",
           TO_CL && IS_DEPTH && o->depth > 32, lose_last_slice)
DATA_FAULT(read_write_large_not_read, "RB-01", "renderbuffer.large.rgba8",
           "Over a megabyte, a read-write renderbuffer is taken for write-only",
           TO_CL && IS_RENDERBUFFER && o->flags == CL_MEM_READ_WRITE && o->bytes > 1 << 20,
           keep_old)
/* clang-format on */
