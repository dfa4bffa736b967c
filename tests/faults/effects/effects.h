/* What rows ask about a call, and what they do to it. */
#ifndef FAULTS_EFFECTS_H
#define FAULTS_EFFECTS_H

#include "table.h"

/* Outcomes. */

/* Before the call, keeps it from the driver; afterwards, undoes what it made. */
void give(struct call *c, cl_int status);
void reply(struct call *c, const void *value, size_t size);
void reply_text(struct call *c, const char *text);
#define REPLY(c, type, value) reply(c, &(type){value}, sizeof(type))
void crash(void);
void hang(void);

/* Contexts and extension lists. */

cl_context_properties property(const struct call *c, cl_context_properties name);
bool has_property(const struct call *c, cl_context_properties name);
unsigned count_bindings(const struct call *c);
void drop_property(struct call *c, cl_context_properties name);

/* The GL context that a CL context was made from, or NULL. */
void *gl_context_of(cl_context context);

/* Whether a GL context is current, and is not that one. */
bool in_sibling(cl_context context);

/* Whether `handle` differs from the first that this process asked about. */
bool is_not_first(const void *handle);

bool asks_extensions(const struct call *c);

/* Leaves out the names that the regular expression matches, and puts `padding` made-up ones first.
 */
void edit_extensions(struct call *c, const char *hidden, unsigned padding);

/* Queues and events. */

bool queue_has(cl_command_queue queue, cl_command_queue_properties properties);
cl_command_type event_type(cl_event event);
bool waits_for(const struct call *c, cl_command_type type);
void drop_waits(struct call *c, cl_command_type type);
void keep_waits(struct call *c, cl_uint first, cl_uint count);

/* Waits for the call's wait list and its queue. */
void settle(const struct call *c);

/* Holds the command up for a while, without blocking its caller. */
void delay(struct call *c, unsigned milliseconds);

/* Holds a release up, and lets GL go on without it. */
void release_late(struct call *c);

/* Replaces the call's event with one that has ended with this status. */
void end_early(struct call *c, cl_int status);

/* The caller's GL context. These need OpenGL 4.5, and give 0 with no context current. */

void *current_gl_context(void);
GLint gl_state(GLenum name);
GLint texture_state(GLuint texture, GLenum name);
GLint level_state(GLuint texture, GLint level, GLenum name);
GLint buffer_state(GLuint buffer, GLenum name);
GLint internal_format(const struct call *c);
bool is_deleted(const struct object *o);
bool is_blank(const struct object *buffer);
bool waits_for_deleted_sync(const struct call *c);
void delete_gl_object(const struct object *o);
void wipe_gl_object(const struct object *o);
void clear_stencil(const struct object *o);

/* Kernel source. */

void rewrite(struct call *c, const char *pattern, const char *replacement);
void add_prelude(struct call *c);

/* Data. */

/* An object's contents, packed, on their way from one API to the other. */
struct pixels {
    const struct call *call;
    const struct object *object;
    guint8 *data;
    const guint8 *old;     /* what the receiving side had */
    const guint8 *earlier; /* what went the same way one cycle before */
    size_t row, slice, bytes, channel;
};

typedef void damage_function(struct pixels *p);

/* Follows the object's contents through a hand-over. `damage` may be NULL. */
void carry(struct call *c, damage_function *damage);

bool read_contents(cl_command_queue queue, cl_mem mem, const struct object *shape, void *data);
void write_contents(cl_command_queue queue, cl_mem mem, const struct object *shape,
                    const void *data);

/* Writes zeros over the call's object. */
void discard_contents(struct call *c);

/* Once an image has been shared, gives the program one of another format in its place.
 * stand_in_carry() copies between the two at each hand-over. */
void stand_in(struct call *c, cl_channel_order order, cl_channel_type type);
void stand_in_carry(struct call *c, damage_function *convert);

/* clang-format off */
damage_function
    /* Old data. */
    keep_old, repeat_earlier, zero_all, lose_last_texel, lose_first_texel, lose_last_row,
    lose_last_column, lose_last_slice, lose_partial_word, lose_partial_page, lose_partial_tiles,
    lose_after_64k, lose_after_16m, lose_small_changes, lose_plain_colour, lose_all_zeros,
    lose_zero_texels, lose_repeats,
    /* Layout. */
    flip_rows, align_rows_to_4, align_rows_to_256, pad_slices, rotate_slices, rotate_rows,
    swap_tiles, swap_red_and_blue, swap_first_channels, swap_bytes,
    /* Another part of the same texture. */
    use_next_face, use_finer_level, spill_to_next_face, spill_to_coarser_level,
    /* Values. */
    flip_one_bit, clear_low_bit, clear_low_byte, make_opaque, round_through_float, clamp_to_unit,
    zero_nans, saturate_infinities, drop_negative_zero, raise_lowest_integer, flush_half_denormals,
    darken_alpha;
/* clang-format on */

#define IS_FACE(target)                                                                            \
    ((target) >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && (target) <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
#define IS_MULTISAMPLE(target)                                                                     \
    ONE_OF(target, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
#define IS_BUFFER (o->origin == SHARE_BUFFER)
#define IS_TEXTURE (o->origin == SHARE_TEXTURE)
#define IS_RENDERBUFFER (o->origin == SHARE_RENDERBUFFER)
#define IS_IMAGE (IS_TEXTURE || IS_RENDERBUFFER)
#define IS_2D (o->target == GL_TEXTURE_2D)
#define IS_DEPTH (o->order == CL_DEPTH)
#define HAS_STENCIL (o->order == CL_DEPTH_STENCIL)
#define IS_EGL (o->origin == SHARE_EGL)
#define OUT_OF_ORDER queue_has(c->queue, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
#define GL_SYNC_TYPE CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR
#define ORIGIN_ZERO ((const size_t *)call_keep(c, g_new0(size_t, 3)))

#endif
