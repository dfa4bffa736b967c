/* Faults that depend on what came before, and on the state of GL. */
#include "effects/effects.h"

#define RGBA8 "--target 2d,none --format rgba8,none"

/* Whether an earlier object of the list is another part of the same texture. */
static bool follows_sibling(const struct call *c, const struct object *o)
{
    for (cl_uint i = 0; IS_TEXTURE && i < c->index; i++) {
        const struct object *other = object_find(c->list[i]);

        if (other->origin == SHARE_TEXTURE && other->name == o->name)
            return true;
    }
    return false;
}

static void spoil_call_after_error(struct call *c)
{
    static bool failed;

    if (AFTER(SHARE) && c->status != CL_SUCCESS && !c->answered) {
        failed = true;
    } else if (BEFORE(ACQUIRE) && failed) {
        strike();
        give(c, CL_INVALID_GL_OBJECT);
    }
}

static void finish_before_release(struct call *c)
{
    static _Thread_local bool releasing;

    if (BEFORE(RELEASE)) {
        c->without_gl = releasing = true;
        delay(c, 30);
    } else if (BEFORE(FINISH) && releasing) {
        strike();
        releasing = false;
        give(c, CL_SUCCESS);
    }
}

static bool is_third_thread(void)
{
    static gint threads;
    static _Thread_local gint number;

    return (number ? number : (number = g_atomic_int_add(&threads, 1) + 1)) > 2;
}

/* clang-format off */
DATA_FAULT(read_fast_clear, "SYNC-01", "texture.rendered.2d.rgba8",
           "An image of one colour keeps its old contents",
           TO_CL && IS_IMAGE && o->cycle > 1, lose_plain_colour)
DATA_FAULT(read_clear_to_zero, "SYNC-01", "texture.rendered.2d.rgba8",
           "An image that was cleared to zero keeps its old contents",
           TO_CL && IS_IMAGE && o->cycle > 1, lose_all_zeros)
DATA_FAULT(read_small_change, "SYNC-01", "texture.patches.2d.rgba8",
           "A change to a small part of an image goes unnoticed",
           TO_CL && IS_IMAGE && o->cycle > 1, lose_small_changes)
DATA_FAULT(buffer_small_change, "SYNC-01", "--module buffer --exclude buffer.large",
           "A change to a small part of a buffer goes unnoticed",
           TO_CL && IS_BUFFER && o->cycle > 1, lose_small_changes)
DATA_FAULT(read_only_tenth_cycle, "SYNC-01", "texture.patches.2d.rgba8",
           "A read-only image is no longer copied from its tenth cycle on",
           TO_CL && IS_IMAGE && o->flags == CL_MEM_READ_ONLY && o->cycle >= 10, keep_old)
DATA_FAULT(write_with_event_lost, "SYNC-02", "acquire.event_type",
           "A release with an event and a wait list copies nothing",
           TO_GL && c->event_out && c->wait_count, keep_old)
ROW(finish_skips_release, "SYNC-02", "fence.cl_finish.texture",
    "clFinish does not wait for a release",
    finish_before_release(c))
DATA_FAULT(read_third_thread, "SYNC-01", "--module threads", "Acquire works on two threads only",
           TO_CL && is_third_thread(), keep_old)
DATA_FAULT(write_after_retain, "LIFE-01", "", "Release copies nothing while the object is retained",
           TO_GL && o->references > 1, keep_old)
DATA_FAULT(list_skips_siblings, "ACQ-01", "texture.chain.cube_nz.rgba8",
           "Of two parts of one texture, acquire copies the first only",
           TO_CL && follows_sibling(c, o), keep_old)
FAULT(shares_run_out, "FMT-01", "texture.read.* texture.write.*",
      "Only 1000 textures can ever be shared",
      BEFORE(SHARE_TEXTURE) && c->number > 1000, give(c, CL_OUT_OF_RESOURCES))
ROW(error_sticks, "BUF-10", "", "After a refused share, acquire fails too",
    spoil_call_after_error(c))
FAULT(share_needs_status_pointer, "TEX-01", "errors.texture_null_errcode",
      "Sharing a texture crashes if errcode_ret is NULL",
      DONE(SHARE_TEXTURE) && !c->status_out, crash())
FAULT(refusal_needs_status_pointer, "RB-07", "",
      "Refusing a renderbuffer crashes if errcode_ret is NULL",
      AFTER(SHARE_RENDERBUFFER) && !c->result && !c->status_out, crash())
FAULT(success_leaves_status, "BUF-03", "errors.buffer_null_errcode",
      "Sharing a buffer leaves errcode_ret unset on success",
      DONE(SHARE_BUFFER) && c->status_out, c->status_out = NULL)
FAULT(refusal_returns_handle, "TEX-20", "", "A refused target still gives a handle",
      GIVES(CL_INVALID_VALUE, SHARE_TEXTURE),
      c->result = next.clCreateBuffer(c->context, 0, 1, NULL, NULL))

DATA_FAULT(read_obeys_pack_state, "TEX-01", "texture.state.2d.rgba8",
           "Acquire obeys the program's GL_PACK_ROW_LENGTH",
           TO_CL && IS_2D && gl_state(GL_PACK_ROW_LENGTH), align_rows_to_256)
DATA_FAULT(write_obeys_unpack_buffer, "TEX-01", "texture.state.2d.rgba8",
           "Release is lost while a pixel unpack buffer is bound",
           TO_GL && IS_2D && gl_state(GL_PIXEL_UNPACK_BUFFER_BINDING), keep_old)
DATA_FAULT(write_obeys_scissor, "RB-02", "renderbuffer.state.rgba8",
           "Release to a renderbuffer obeys the scissor test",
           TO_GL && IS_RENDERBUFFER && gl_state(GL_SCISSOR_TEST), lose_last_row)
DATA_FAULT(read_obeys_swizzle, "TEX-01", "texture.state.2d.rgba8",
           "Acquire obeys the texture's swizzle",
           TO_CL && IS_2D && texture_state(o->name, GL_TEXTURE_SWIZZLE_R) != GL_RED,
           swap_red_and_blue)
DATA_FAULT(write_bound_texture, "TEX-01", "texture.state.2d.rgba8",
           "Release skips a texture that is bound",
           TO_GL && IS_2D && gl_state(GL_TEXTURE_BINDING_2D) == (GLint)o->name, keep_old)
/* clang-format on */
