/* Faults in what a driver records about objects, names, contexts and threads. */
#include "effects/effects.h"

#define LAST_REFERENCE (BEFORE(FREE_MEM) && o->references == 1)

/* Whether the call before this one on the same GL name, which still exists, was refused. */
static bool was_refused(const struct call *c, enum entry share)
{
    static GLuint refused;
    bool exists = AFTER(share) && current_gl_context() &&
                  (share == SHARE_BUFFER ? glIsBuffer : glIsTexture)(c->name);

    if (exists && c->status == CL_INVALID_GL_OBJECT)
        refused = c->name;
    else if (AFTER(share) && c->name != refused)
        refused = 0;
    return DONE(share) && c->name == refused;
}

static bool release_was_refused(const struct call *c, struct object *o)
{
    if (o->handle && (TO_CL || (AFTER(RELEASE) && c->status != CL_SUCCESS)))
        o->notes[0] = !TO_CL;
    return TO_GL && o->notes[0];
}

static const struct object *track_shares(const struct call *c, const struct object *o)
{
    if (DONE(SHARE))
        *last_share(o) = *o;
    return o->name ? last_share(o) : o;
}

static bool is_live_in_other_context(const struct call *c, const struct object *o)
{
    if (!DONE(SHARE_TEXTURE))
        return false;

    struct object before = *last_share(o);

    *last_share(o) = *o;
    return before.name == o->name && before.context != o->context &&
           object_find(before.handle)->context == before.context &&
           object_find(before.handle)->name == o->name;
}

static bool outlived_another_context(const struct call *c, struct object *o)
{
    static size_t freed;

    if (BEFORE(FREE_CONTEXT) && gl_context_of(c->context))
        freed++;
    if (DONE(SHARE))
        o->notes[0] = freed;
    return TO_CL && o->notes[0] != freed;
}

static bool outlived_its_context(const struct call *c, struct object *o)
{
    static cl_context freed;

    if (BEFORE(FREE_CONTEXT))
        freed = c->context;
    if (DONE(SHARE) && c->context == freed)
        freed = NULL;
    return LAST_REFERENCE && o->context == freed;
}

/* Whether another thread is in the same call. The pause stands for the driver's work. */
static bool collides(const struct call *c, enum entry entry)
{
    static gint inside;

    if (!BEFORE(entry))
        return false;

    bool met = g_atomic_int_add(&inside, 1) > 0;

    g_usleep(100);
    g_atomic_int_add(&inside, -1);
    return met;
}

static bool has_destructor(const struct call *c, struct object *o)
{
    return BEFORE(SET_DESTRUCTOR) && o->handle && o->notes[0]++;
}

static bool names_a_face(const struct call *c)
{
    return IS_FACE(c->target) && texture_state(c->name, GL_TEXTURE_TARGET) == GL_TEXTURE_CUBE_MAP;
}

/* clang-format off */
FAULT(refused_texture_remembered, "TEX-24", "errors.repaired",
      "A texture that was refused stays so once it is complete",
      was_refused(c, SHARE_TEXTURE), give(c, CL_INVALID_GL_OBJECT))
FAULT(refused_buffer_remembered, "BUF-11", "errors.repaired",
      "A buffer that was refused stays so once it has a store",
      was_refused(c, SHARE_BUFFER), give(c, CL_INVALID_GL_OBJECT))
ORDER_FAULT(refused_release_counts, "ACQ-08", "errors.wait_count.release",
            "After a refused release, the next copies nothing",
            release_was_refused(c, o), keep_old)
FAULT(incomplete_cube_wrong_code, "TEX-25", "errors.texture_incomplete.missing_level",
      "An incomplete cube gives CL_INVALID_VALUE",
      GIVES(CL_INVALID_GL_OBJECT, SHARE_TEXTURE) && names_a_face(c), give(c, CL_INVALID_VALUE))
FAULT(level_wraps_at_32, "TEX-21", "errors.texture_level.past_last",
      "Only five bits of the level are looked at",
      BEFORE(SHARE_TEXTURE) && c->level >= 32, c->level %= 32)
FAULT(msaa_level_ignored, "TEX-21", "msaa.level.*", "A multisample texture's level is passed over",
      BEFORE(SHARE_TEXTURE) && IS_MULTISAMPLE(c->target) && c->level, c->level = 0)
FAULT(bare_buffer_texture_crashes, "TEX-24", "errors.texture_undefined",
      "A buffer texture without a buffer crashes",
      GIVES(CL_INVALID_GL_OBJECT, SHARE_TEXTURE) && c->target == GL_TEXTURE_BUFFER &&
      glIsTexture(c->name) && !level_state(c->name, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING),
      crash())
DATA_FAULT(base_needs_level_0, "TEX-16", "texture.base_level.2d.*",
           "A texture that lacks level 0 is taken to be empty",
           TO_CL && o->level > 0 && !level_state(o->name, 0, GL_TEXTURE_WIDTH), zero_all)
FAULT(layers_shrink_with_level, "TEX-10", "query.levels.1d_array.r8",
      "A 1D array's layers are halved at each level",
      TOLD(IMAGE_INFO, CL_IMAGE_ARRAY_SIZE) && o->target == GL_TEXTURE_1D_ARRAY && o->level,
      ANSWER(size_t) = MAX(o->height >> o->level, 1))
FAULT(face_reports_six_layers, "TEX-10", "query.many", "A face reports an array size of 6",
      TOLD(IMAGE_INFO, CL_IMAGE_ARRAY_SIZE) && IS_FACE(o->target), ANSWER(size_t) = 6)
FAULT(row_pitch_in_texels, "TEX-10", "query.texture.2d.r16", "CL_IMAGE_ROW_PITCH counts texels",
      TOLD(IMAGE_INFO, CL_IMAGE_ROW_PITCH) && IS_TEXTURE && o->texel > 1,
      ANSWER(size_t) /= o->texel)
FAULT(depth_stencil_element_size, "DEPTH-07", "depth.facts.2d.depth32f_stencil8",
      "Float depth with stencil reports 4 bytes a texel",
      TOLD(IMAGE_INFO, CL_IMAGE_ELEMENT_SIZE) && HAS_STENCIL && o->texel == 8, ANSWER(size_t) = 4)
FAULT(face_of_last_share, "QUERY-05", "query.levels.cube_px.rgba8",
      "Each face reports the one that was shared last",
      track_shares(c, o)->target != o->target && TOLD(GL_TEXTURE_INFO, CL_GL_TEXTURE_TARGET) &&
      IS_FACE(o->target), ANSWER(GLenum) = last_share(o)->target)
FAULT(egl_empty_properties_refused, "EGL-02", "egl.flags", "An empty property list is refused",
      BEFORE(SHARE_EGL) && c->properties && !*c->properties, give(c, CL_INVALID_VALUE))
DATA_FAULT(egl_large_image_pitch, "EGL-01", "egl.large.2d.r8",
           "Over 1024 texels wide, an EGL image's rows are misaligned",
           TO_CL && IS_EGL && o->width > 1024, align_rows_to_256)

FAULT(second_destructor_dropped, "LIFE-01", "--timeout 3 lifetime.destructors",
      "A shared object keeps one destructor callback",
      has_destructor(c, o), give(c, CL_SUCCESS))
FAULT(free_after_context_crashes, "LIFE-01", "lifetime.context_first",
      "Freeing an object crashes once the program has released its context",
      outlived_its_context(c, o), crash())
FAULT(release_deleted_crashes, "LIFE-04", "lifetime.use_after_delete.renderbuffer",
      "Releasing a deleted renderbuffer crashes",
      BEFORE(RELEASE) && IS_RENDERBUFFER && is_deleted(o), crash())
FAULT(query_deleted_crashes, "LIFE-04", "lifetime.use_after_delete.texture",
      "clGetGLTextureInfo crashes on a deleted texture",
      BEFORE(GL_TEXTURE_INFO) && IS_TEXTURE && is_deleted(o), crash())
FAULT(name_taken_by_other_context, "CTX-12", "context.pairs",
      "A texture name is refused while another CL context shares that name",
      is_live_in_other_context(c, o), give(c, CL_INVALID_GL_OBJECT))
ORDER_FAULT(context_release_cuts_others, "CTX-12", "acquire.second_context",
            "Freeing one sharing context cuts off the objects of the others",
            outlived_another_context(c, o), keep_old)
FAULT(sibling_renderbuffer_refused, "CTX-04", "threads.share_together.own_queues",
      "A renderbuffer is refused while another context of the group is current",
      DONE(SHARE_RENDERBUFFER) && in_sibling(c->context), give(c, CL_INVALID_GL_OBJECT))
FAULT(texture_shares_race, "CTX-04", "threads.share_together.*",
      "Of two threads that share textures at once, one is refused",
      collides(c, SHARE_TEXTURE), give(c, CL_OUT_OF_RESOURCES))
FAULT(frees_race, "SYNC-02", "threads.share_together.*",
      "Of two threads that free shared objects at once, one is refused",
      o->handle && collides(c, FREE_MEM), give(c, CL_INVALID_MEM_OBJECT))
FAULT(free_on_other_thread_crashes, "LIFE-02", "threads.use.same_context",
      "Freeing an image crashes on a thread that did not share it",
      LAST_REFERENCE && IS_IMAGE && o->thread != g_thread_self(), crash())
/* clang-format on */
