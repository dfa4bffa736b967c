/* Faults of a driver that answers from what it saw before, or that keeps too little. */
#include "effects/effects.h"

/* The last object of the call's GL name and context, if it is still shared. */
static const struct object *live_share(const struct call *c, const struct object *o)
{
    if (DONE(SHARE))
        *last_share(o) = *o;
    if (!AFTER(SHARE) || c->result)
        return NULL;

    const struct object *last =
        object_find(last_share(&(struct object){.origin = c->entry, .name = c->name})->handle);

    return last->origin == c->entry && last->name == c->name && last->context == c->context &&
                   last->level == c->level
               ? last
               : NULL;
}

/* In place of the refusal, gives the object that was shared before. */
static void share_again(struct call *c, cl_int refusal, enum entry entry)
{
    const struct object *last = live_share(c, c->object);

    if (!last || !GIVES(refusal, entry))
        return;
    strike();
    next.clRetainMemObject(last->handle);
    g_atomic_int_inc(&object_find(last->handle)->references);
    c->result = last->handle;
    c->status = CL_SUCCESS;
}

static bool was_read_only(const struct call *c, struct object *o)
{
    if (DONE(SHARE)) {
        struct object *before = last_share(o);

        o->notes[0] = before->name == o->name && before->target == o->target &&
                      before->level == o->level && before->flags == CL_MEM_READ_ONLY;
        *before = *o;
    }
    return TO_GL && o->notes[0];
}

static bool has_other_store(const struct call *c, struct object *o)
{
    if (DONE(SHARE_TEXTURE) && o->target == GL_TEXTURE_BUFFER) {
        struct object *before = last_share(o);

        o->notes[1] = (size_t)level_state(o->name, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
        o->notes[0] =
            before->name == o->name && before->notes[1] && before->notes[1] != o->notes[1];
        *before = *o;
    }
    return TO_CL && o->notes[0];
}

static bool was_multisampled(const struct call *c)
{
    static GLuint refused;

    if (GIVES(CL_INVALID_OPERATION, SHARE_RENDERBUFFER))
        refused = c->name;
    return DONE(SHARE_RENDERBUFFER) && c->name == refused;
}

/* Whether an image that the buffer backed has been freed. */
static bool lost_its_image(const struct call *c, const struct object *o)
{
    if (DONE(CREATE_IMAGE))
        memo_set(MEMO_ROW, c->result, o->handle);
    if (BEFORE(FREE_MEM) && memo_get(MEMO_ROW, c->mem)) {
        struct object *buffer = object_find(memo_get(MEMO_ROW, c->mem));

        buffer->notes[0] = buffer->handle != NULL;
        memo_set(MEMO_ROW, c->mem, NULL);
    }
    return TO_CL && o->notes[0];
}

/* Whether the program has changed the list that it made the context from. */
static bool properties_have_changed(const struct call *c)
{
    if (DONE(CREATE_ANY_CONTEXT))
        memo_set(MEMO_ROW, c->result,
                 property(c, CL_GL_CONTEXT_KHR) ? (void *)c->properties : NULL);

    const cl_context_properties *list = memo_get(MEMO_ROW, c->context);

    return TOLD(CONTEXT_INFO, CL_CONTEXT_PROPERTIES) && list &&
           *list != ANSWER(cl_context_properties);
}

/* Whether the program has let go of one reference to the context, and still holds another. */
static bool was_released_once(const struct call *c)
{
    if (DONE(CREATE_ANY_CONTEXT))
        memo_set(MEMO_ROW, c->result, NULL);
    if (BEFORE(FREE_CONTEXT))
        memo_set(MEMO_ROW, c->context, c->context);
    return BEFORE(SHARE) && memo_get(MEMO_ROW, c->context);
}

/* clang-format off */
ROW(cached_share_skips_flags, "BUF-09", "errors.buffer_access_flags",
    "The flags are not checked for a buffer that is already shared",
    share_again(c, CL_INVALID_VALUE, SHARE_BUFFER))
ROW(cached_share_skips_texture, "TEX-23", "errors.texture_wrong_target",
    "A texture that is already shared is accepted under any target, and in any state",
    share_again(c, CL_INVALID_GL_OBJECT, SHARE_TEXTURE))
ORDER_FAULT(flags_cached_by_name, "SYNC-02", "sequence.random.*",
            "An object that was last shared read-only is not copied back",
            was_read_only(c, o), keep_old)
ORDER_FAULT(store_cached_by_texture, "TEX-10", "lifetime.resize.buffer",
            "A buffer texture that was given another buffer is shared empty",
            has_other_store(c, o), zero_all)
FAULT(samples_cached_by_name, "RB-09", "errors.repaired",
      "A renderbuffer that was refused as multisampled stays so with one sample",
      was_multisampled(c), give(c, CL_INVALID_OPERATION))
ORDER_FAULT(image_free_cuts_buffer, "BUF-07", "buffer.image",
            "Freeing an image cuts off the shared buffer that backed it",
            lost_its_image(c, o), keep_old)
FAULT(properties_not_copied, "CTX-05", "context.create.platform_first",
      "A context keeps the program's own property list",
      properties_have_changed(c), ANSWER(cl_context_properties) = 0)
FAULT(first_context_release_ends_sharing, "CTX-01", "context.create.platform_first",
      "A retained context stops sharing at its first release",
      was_released_once(c), give(c, CL_INVALID_CONTEXT))
FAULT(name_kept_in_16_bits, "QUERY-01", "query.high_names",
      "Only the low 16 bits of the GL name are kept",
      DONE(GL_OBJECT_INFO) && c->name_out && o->name > 0xffff, *c->name_out &= 0xffff)
/* clang-format on */
