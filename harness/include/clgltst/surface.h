/* Shared objects. A surface is what one cl_mem covers: a buffer, a renderbuffer, or one level of a
 * texture or cube face. It carries the host's model of its content, which each API is checked
 * against on its own. */
#ifndef CLGLTST_SURFACE_H
#define CLGLTST_SURFACE_H

#include <clgltst/texels.h>

struct surface {
    const struct target *target;
    const struct format *format; /* r8ui for a plain buffer, whose width is its bytes */
    struct extent size;
    int level;
    int base_level;
    bool immutable;
    int samples;   /* that GL allocated; 0 unless the target is multisample */
    GLuint name;   /* of the texture, renderbuffer or plain buffer */
    GLuint buffer; /* the store of a plain buffer or a buffer texture */
    size_t offset; /* where the surface starts in that store */

    cl_mem mem; /* once shared */
    cl_mem_flags access;
    bool from_egl; /* mem was made of an EGL image, and is handed over with EGL's commands */

    struct texels content;              /* with samples, z is layer * samples + sample */
    uint64_t pattern, previous_pattern; /* keys, for naming stale data */
};

/* Above this, a texture is much cheaper to fill after it has been shared than before. */
#define LARGE_SURFACE_BYTES ((size_t)512 << 10)

struct surface_desc {
    const struct target *target;
    const struct format *format;
    struct extent size; /* of level 0 */
    int levels;         /* 0 means 1 */
    int base_level;     /* the level of the surface that is returned */
    bool immutable;     /* glTexStorage, where GL and the format have it */
    int samples;        /* to ask for, on a multisample target; 0 means the fewest on offer */
    bool even_unlisted; /* no skip if the device does not list the format */
};

/* ---- Making them. GL's store starts undefined, and the object is left unbound. ---- */

/* The target of plain buffers, which cases do not span. */
const struct target *plain_buffer_target(void);

struct surface *gl_buffer(struct test *t, size_t bytes);

/* Skips the case if the drivers' own lists rule out the target or the format. */
struct surface *gl_surface(struct test *t, struct surface_desc desc);

/* Another level or cube face of the same texture. */
struct surface *gl_sibling(struct test *t, const struct surface *surface,
                           const struct target *target, int level);

/* Why the drivers' own lists rule out sharing the pair, or kernel writes to it; NULL if they do
 * not. */
const char *why_unshareable(struct test *t, const struct target *target,
                            const struct format *format);
const char *why_unwritable(struct test *t, const struct target *target,
                           const struct format *format);

/* The same, whichever image formats the device lists. */
const char *why_unavailable(struct test *t, const struct target *target,
                            const struct format *format);

struct sample_counts {
    int counts[16]; /* rising */
    size_t length;
};

/* What GL offers for a multisample target. The case is skipped if that is nothing. */
struct sample_counts gl_sample_counts(struct test *t, const struct target *target,
                                      const struct format *format);

/* The largest size on each axis that both APIs allow. */
struct extent surface_limit(struct test *t, const struct target *target);

/* Such as "2d rgba8 67x35 level 1, read-only". */
const char *surface_label(struct test *t, const struct surface *surface);

/* Gives the model new data, different from any other in the case. Tells neither API. */
void surface_new_pattern(struct test *t, struct surface *surface);

/* ---- GL's side. Each of these leaves GL's bindings at their defaults. ---- */

/* Each stores the model in GL, by upload, by drawing it, or by clearing to its first texel.
 * Samples cannot be uploaded: they are drawn, and the model becomes what that stores. */
void gl_upload(struct test *t, struct surface *surface);
void gl_draw(struct test *t, struct surface *surface);
void gl_clear(struct test *t, struct surface *surface);

/* surface_new_pattern(), then gl_upload(). */
void gl_upload_new(struct test *t, struct surface *surface);

/* Sets the model and GL's store to POISON_BYTE. */
void gl_poison(struct test *t, struct surface *surface);

/* Sets the model to what GL holds. */
void gl_download(struct test *t, struct surface *surface);

/* The four values that a shader samples from each texel. The model is left alone. */
union value *gl_read_values(struct test *t, const struct surface *surface);

/* An unshared surface that GL stores in the same way. Reading one back resolves its compression,
 * which would hide a driver that forgets to: draw the same to a twin, and read that. */
struct surface *gl_twin(struct test *t, const struct surface *surface);

/* Whether GL can draw to the surface. */
bool gl_can_render(struct test *t, const struct surface *surface);

/* Binds a framebuffer with one layer of the surface attached, and sets the viewport. */
void gl_begin_drawing(struct test *t, const struct surface *surface, size_t layer);
void gl_end_drawing(struct test *t);

/* Draws one triangle over the whole viewport, with a program made of cover.vert. */
void gl_cover_viewport(void);

/* ---- Sharing ---- */

/* Sets surface->mem, or fails under the rule that the refusal breaks. */
void share_surface(struct test *t, struct surface *surface, cl_mem_flags access);

/* Returns the driver's code instead. */
cl_int try_share_surface(struct test *t, struct surface *surface, cl_mem_flags access);
void unshare_surface(struct test *t, struct surface *surface);

/* The name of the call that shares the surface. */
const char *sharing_call_name(const struct surface *surface);

/* One call for the whole list. Neither waits for anything. If a check ends the phase, the harness
 * releases the GL objects that these have acquired. */
void acquire_surfaces(struct test *t, struct surface *const *surfaces, size_t count);
void release_surfaces(struct test *t, struct surface *const *surfaces, size_t count);

struct wait_list {
    const cl_event *events;
    size_t count;
};

#define NO_WAIT ((struct wait_list){NULL, 0})
#define AFTER(event) ((struct wait_list){&(event), 1})

/* The same with a wait list, and no barrier on an out-of-order queue. The case owns the event. */
cl_event acquire_after(struct test *t, struct surface *const *surfaces, size_t count,
                       struct wait_list after);
cl_event release_after(struct test *t, struct surface *const *surfaces, size_t count,
                       struct wait_list after);

/* The portable hand-overs: glFinish and acquire; release and clFinish. */
void hand_to_cl(struct test *t, struct surface *const *surfaces, size_t count);
void hand_to_gl(struct test *t, struct surface *const *surfaces, size_t count);

/* ---- OpenCL's side, on acquired surfaces. These enqueue, and wait only past 32 MB. ---- */

/* A kernel stores the model, or one box of it. */
void kernel_write(struct test *t, struct surface *surface);
void kernel_write_region(struct test *t, struct surface *surface, struct region region);

/* A kernel stores four values for each texel; the model is left alone. */
void kernel_write_values(struct test *t, struct surface *surface, const union value *values);

/* Waits for the four values that a kernel reads from each texel. */
union value *kernel_read_values(struct test *t, const struct surface *surface);

/* A kernel copies between surfaces of one size, target and format; so does the model. */
void kernel_copy(struct test *t, struct surface *to, struct surface *from);

/* ---- Checks against the model. Each starts a read at once and compares later, under the rule of
 * now, so that nothing here makes a driver wait where an application would not. ---- */

/* A kernel reads every texel, and the image's size. */
void kernel_check(struct test *t, struct surface *surface);

/* GL reads the surface back, or a shader samples it. */
void gl_check(struct test *t, struct surface *surface);
void gl_check_sampled(struct test *t, struct surface *surface);

/* Waits for this thread's checks and compares. The end of a phase or a thread does so too, even by
 * a Skip or a Warn, as does any kit call that changes the model of a surface with a check
 * outstanding. */
void settle_checks(struct test *t);

#endif
