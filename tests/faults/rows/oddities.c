/* Drivers that differ from the usual within their rights. Nothing may fail on them. */
#include "effects/effects.h"

#include <stdio.h>

#undef IN /* which windows.h defines */
#define IN(format) "--target 2d --format " format
#define NO_FORMAT CL_INVALID_IMAGE_FORMAT_DESCRIPTOR

static void report_bgra(struct call *c, const struct object *o)
{
    if (DONE(SHARE_IMAGE) && o->order == CL_RGBA && o->channel_type == CL_UNORM_INT8 &&
        o->target != GL_TEXTURE_BUFFER && !o->samples)
        stand_in(c, CL_BGRA, CL_UNORM_INT8);
    stand_in_carry(c, swap_red_and_blue);
}

/* With cl_khr_gl_event, GL's next commands must follow the release, so that one still blocks. */
static void complete_late(struct call *c)
{
    if (c->stage == STAGE_BEFORE)
        delay(c, 2);
    else if (c->entry == RELEASE && c->status == CL_SUCCESS && current_gl_context())
        settle(c);
}

static void sync_nothing(struct call *c)
{
    if (asks_extensions(c)) {
        edit_extensions(c, "gl_event", 0);
    } else if (BEFORE(GL_FENCE, EGL_FENCE)) {
        crash();
    } else if (BEFORE(HAND_OVER)) {
        strike();
        c->without_gl = true;
        delay(c, 2);
    }
}

static void give_other_code(struct call *c)
{
    cl_int before = c->status;

    if (GIVES(CL_INVALID_CONTEXT, SHARE) && c->context)
        c->status = CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    else if (GIVES(CL_INVALID_MIP_LEVEL, SHARE_TEXTURE) && c->level > 0)
        c->status = level_state(c->name, c->level, GL_TEXTURE_WIDTH) ? CL_INVALID_OPERATION
                                                                     : CL_INVALID_GL_OBJECT;
    else if (GIVES(CL_INVALID_EVENT, RELEASE, RUN_KERNEL, MARKER, BARRIER, TRANSFER))
        c->status = CL_INVALID_EVENT_WAIT_LIST;
    if (c->status != before)
        strike();
}

static bool is_unlisted(const struct call *c, const struct object *o)
{
    return ONE_OF(internal_format(c), GL_RGB8, GL_RGB16, GL_RGB16F, GL_RGB32F, GL_RGB32I,
                  GL_RGB32UI, GL_RGB10_A2, GL_R11F_G11F_B10F, GL_RGB565, GL_RGB5_A1, GL_RGBA4,
                  GL_SRGB8, GL_DEPTH_COMPONENT24) ||
           (IS_RENDERBUFFER && o->order == CL_DEPTH_STENCIL);
}

static void leak(const struct object *o)
{
    memo_set(MEMO_SYNC, o, g_strnfill(1 << 20, 'x'));
}

/* A sleep would overshoot calls as short as these. */
static void take_as_long_again(const struct call *c)
{
    if (c->queue && c->status == CL_SUCCESS)
        settle(c);
    for (gint64 end = 2 * g_get_monotonic_time() - c->began; g_get_monotonic_time() < end;)
        continue;
}

static gint pending_frees;

static void *free_later(void *mem)
{
    g_usleep(3000);
    next.clReleaseMemObject(mem);
    g_atomic_int_add(&pending_frees, -1);
    return NULL;
}

/* Releasing a context waits for the frees, so that none meets the end of the process. */
static void free_lazily(const struct call *c, const struct object *o)
{
    while (BEFORE(FREE_CONTEXT) && g_atomic_int_get(&pending_frees))
        g_usleep(100);
    if (!BEFORE(FREE_MEM) || o->references != 1)
        return;
    strike();
    next.clRetainMemObject(o->handle);
    g_atomic_int_inc(&pending_frees);
    g_thread_unref(g_thread_new("oddity", free_later, o->handle));
}

static void pad_pitch(const struct call *c, const struct object *o)
{
    size_t row = (o->width * o->texel + 255) / 256 * 256;

    if (ANSWER(size_t))
        ANSWER(size_t) = c->param == CL_IMAGE_ROW_PITCH || o->type == CL_MEM_OBJECT_IMAGE1D_ARRAY
                             ? row
                             : row * ((o->height + 3) / 4 * 4);
}

/* clang-format off */
ROW(bgra_for_rgba8, NULL, "--target 2d,3d,renderbuffer --format rgba8,*_rev --exclude *.frame.*",
    "GL_RGBA8 is shared as CL_BGRA",
    report_bgra(c, o))
KERNEL_FAULT(halves_round_to_zero, NULL, IN("rgba16f") " --exclude *.frame.*",
             "Half writes round toward zero")
KERNEL_FAULT(flushed_denormals, NULL, IN("rgba16f,rgba32f") " --exclude *.frame.*",
             "Denormal floats, and written halves, are flushed")
KERNEL_FAULT(other_nans, NULL, IN("rgba16f,rgba32f") " --exclude *.frame.*",
             "Each NaN becomes another")
KERNEL_FAULT(unorm_ties_round_up, NULL, IN("rgba8") " --exclude *.frame.*",
             "Normalised writes are up to 0.55 of a code off")
ODDITY(levels_refused, "--requirement TEX-16,TEX-21,QUERY-06 --target 2d,none --format rgba8,none",
       "Levels above 0 give CL_INVALID_MIP_LEVEL",
       DONE(SHARE_TEXTURE) && c->level > 0, give(c, CL_INVALID_MIP_LEVEL))
ODDITY(levels_unsupported,
       "--requirement TEX-16,TEX-21,TEX-22,TEX-24,QUERY-06 --target 3d,none --format rgba8,none",
       "Levels above 0 give CL_INVALID_OPERATION",
       BEFORE(SHARE_TEXTURE) && c->level > 0, give(c, CL_INVALID_OPERATION))
ODDITY(late_completion, "--module acquire,fence",
       "Acquire and release start after a while, on another thread",
       BEFORE(HAND_OVER, HAND_OVER_EGL) || AFTER(RELEASE), complete_late(c))
ODDITY(blocking_hand_over, "--module acquire,fence,threads",
       "Acquire and release return only when they are complete",
       DONE(HAND_OVER, HAND_OVER_EGL), settle(c))
ROW(no_implicit_sync, NULL, "--module acquire,fence,threads,buffer",
    "Without cl_khr_gl_event, neither API waits for the other",
    sync_nothing(c))
ODDITY(long_extension_lists, "--module context", "The extension lists have 4000 further names",
       asks_extensions(c), edit_extensions(c, NULL, 4000))
ROW(other_error_codes, NULL, "--module errors,fence",
    "Where two error codes are allowed, the other one is given",
    give_other_code(c))
ODDITY(optional_formats_refused, "--requirement FMT-09,DEPTH-12",
       "Formats outside the table are refused",
       DONE(SHARE_IMAGE) && is_unlisted(c, o), give(c, NO_FORMAT))
DATA_FAULT(write_only_discards, NULL,
           "--target 2d,none --format rgba8,none --module texture,buffer,acquire --exclude "
           "*.frame.* --exclude buffer.large", "Acquire does not fill a write-only object",
           TO_CL && o->flags == CL_MEM_WRITE_ONLY, zero_all)
ODDITY(foreign_names_refused, "context.create.*",
       "Another window system's property is refused even at its default of 0",
       DONE(CREATE_CONTEXT) && has_property(c, CL_WGL_HDC_KHR), give(c, CL_INVALID_OPERATION))
ODDITY(no_current_device, "--module context", "No device is the GL context's current one",
       DONE(GL_CONTEXT_INFO) && c->param == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, reply(c, NULL, 0))
ODDITY(sharing_needs_current, "--module threads,context",
       "Objects are shared only while a GL context is current",
       BEFORE(SHARE) && !current_gl_context(), give(c, CL_INVALID_OPERATION))
ODDITY(no_deprecated_calls,
       "texture.deprecated.2d.rgba8 texture.read.2d.rgba8 context.entry_points",
       "The entry points of OpenCL 1.1 are refused",
       BEFORE(SHARE_TEXTURE) && c->deprecated, give(c, CL_INVALID_OPERATION))
ODDITY(framebuffer_unbound, "texture.attached.2d.rgba8 renderbuffer.attached.rgba8 lifetime.gl_state",
       "A release leaves no framebuffer bound",
       DONE(RELEASE) && current_gl_context(), glBindFramebuffer(GL_FRAMEBUFFER, 0))
ODDITY(no_sub_buffers, "--requirement BUF-12", "A shared buffer has no sub-buffers",
       BEFORE(CREATE_SUB_BUFFER) && IS_BUFFER, give(c, CL_INVALID_MEM_OBJECT))
ODDITY(migration_fails_late, "--jobs 1 *.migrate* texture.read.2d.rgba8",
       "A migration is accepted, and ends with an error",
       DONE(MIGRATE) && c->event_out, end_early(c, CL_INVALID_OPERATION))
ODDITY(empty_call_makes_no_event, "--requirement ACQ-02",
       "An empty acquire or release does nothing at all",
       BEFORE(HAND_OVER, HAND_OVER_EGL) && c->queue && !c->count && !c->list, give(c, CL_SUCCESS))
ODDITY(multisample_read_only, "--module msaa --format rgba8",
       "Multisample images cannot be writable",
       DONE(SHARE_TEXTURE) && o->samples && c->flags != CL_MEM_READ_ONLY, give(c, CL_INVALID_VALUE))
ODDITY(egl_read_only, "--winsys egl --module egl", "EGL images are read-only",
       BEFORE(SHARE_EGL) && c->flags & (CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE),
       give(c, CL_INVALID_OPERATION))
ODDITY(leaks_memory, "texture.read.2d.rgba8", "Each share leaks a megabyte",
       DONE(SHARE), leak(o))
ODDITY(leaks_descriptors, "texture.read.2d.rgba8", "One shared texture in 50 leaves a file open",
       DONE(SHARE_TEXTURE) && c->number % 50 == 1, fopen(PRELUDE_FILE, "r"))
ODDITY(half_speed, "texture.read.2d.rgba8", "Share, acquire and release take twice as long",
       AFTER(SHARE, HAND_OVER), take_as_long_again(c))
ODDITY(padded_pitches, "--module query --format r8,rgba16f,none",
       "Images report padded rows and slices",
       TOLD(IMAGE_INFO, CL_IMAGE_ROW_PITCH, CL_IMAGE_SLICE_PITCH) && IS_IMAGE &&
       o->target != GL_TEXTURE_BUFFER, pad_pitch(c, o))
ROW(lazy_free, NULL, "--module lifetime", "An object is freed a while later, on another thread",
    free_lazily(c, o))
ODDITY(acquire_holds_reference, "--module lifetime,query --format rgba8,none",
       "CL_MEM_REFERENCE_COUNT is one higher while an object is acquired",
       TOLD(MEM_INFO, CL_MEM_REFERENCE_COUNT) && o->acquired, ++ANSWER(cl_uint))
ODDITY(hand_over_is_barrier, "--module acquire,fence",
       "On an out-of-order queue, acquire and release wait for all earlier commands",
       BEFORE(HAND_OVER) && OUT_OF_ORDER,
       next.clEnqueueBarrierWithWaitList(c->queue, 0, NULL, NULL))
ODDITY(share_finishes_gl, "--module fence,threads",
       "Sharing an object or a sync waits for this thread's GL work",
       BEFORE(SHARE, GL_FENCE) && current_gl_context(), glFinish())
/* clang-format on */
