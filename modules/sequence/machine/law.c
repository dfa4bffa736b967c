/* Which steps have a defined result. The generator, the shrinker and replays all go by this. */
#include "step.h"

#include <string.h>

static bool box_fits(const struct box *box, const unsigned size[3])
{
    for (size_t axis = 0; axis < 3; axis++)
        if (box->size[axis] == 0 || box->at[axis] + box->size[axis] > size[axis])
            return false;
    return true;
}

struct box step_box(const struct world *world, const struct step *step)
{
    const struct facts *first = &world->objects[step->objects[0]];
    const struct facts *last = &world->objects[step->objects[step->count - 1]];

    if (step->box.size[0] || step->box.at[0] || step->box.at[1] || step->box.at[2])
        return step->box;
    return first->kind == KIND_BUFFER && last->kind != KIND_BUFFER ? last->whole : first->whole;
}

static const char *give_store(struct facts *object, const struct step *step)
{
    if (object->shared)
        return "the object is still shared";
    if (!box_fits(&step->box, kind_infos[object->kind].limit) ||
        box_volume(&step->box) > MOST_TEXELS)
        return "the size is missing, or too large for this kind of object";
    if (object->kind == KIND_CUBE_FACE && step->box.size[0] != step->box.size[1])
        return "a cube face is square";
    object->layout = object->kind == KIND_BUFFER ? LAYOUT_BYTES : step->layout;
    object->whole = step->box;
    object->defined = true;
    return NULL;
}

static const char *change_ownership(const struct world *world, struct facts *object,
                                    const struct step *step)
{
    if (step->op == OP_SHARE || step->op == OP_DELETE) {
        if (object->shared)
            return "the object is shared";
        object->exists = object->shared = step->op == OP_SHARE;
        object->access = step->access;
        object->context = world->cl_context;
    } else if (step->op == OP_UNSHARE || step->op == OP_ACQUIRE) {
        if (!object->shared || object->acquired || object->context != world->cl_context)
            return "the object is acquired, or is not shared with this context";
        object->shared = object->acquired = step->op == OP_ACQUIRE;
        /* The specification does not say what a write-only object keeps. */
        object->defined &= !object->acquired || object->access != ACCESS_WRITE_ONLY;
    } else if (step->op == OP_RELEASE) {
        object->acquired = false;
    }
    return NULL;
}

static const char *advance_object(struct world *world, const struct step *step, unsigned position)
{
    const struct op_info *op = &op_infos[step->op];
    struct facts *object = &world->objects[step->objects[position]];

    if (memchr(step->objects, step->objects[position], position))
        return "an object is named twice";
    if (object->exists == (step->op == OP_CREATE))
        return object->exists ? "the object exists already" : "the object does not exist";
    if (step->op == OP_CREATE)
        *object = (struct facts){.exists = true, .kind = step->kind};
    if (!(op->kinds & 1U << object->kind))
        return "the operation does not apply to this kind of object";
    if (op->traits & IN_GL && object->acquired)
        return "GL cannot use an acquired object";
    if (op->traits & IN_CL && (!object->acquired || object->context != world->cl_context))
        return "the object is not acquired in this context";
    return op->traits & HAS_LAYOUT ? give_store(object, step)
                                   : change_ownership(world, object, step);
}

/* Between an image and a buffer, the texels lie packed at the buffer's start. */
static const char *check_copy(const struct facts *from, const struct facts *to,
                              const struct step *step, const struct box *box)
{
    const struct facts *image = from->kind == KIND_BUFFER ? to : from;
    const struct facts *other = image == to ? from : to;

    if (step->op == OP_COPY && other->kind == KIND_BUFFER && image->kind != KIND_BUFFER) {
        if (image == to && layout_is_float(to->layout))
            return "a float image need not keep arbitrary bytes";
        return box_fits(box, image->whole.size) &&
                       box_volume(box) * layout_bytes(image->layout) <= other->whole.size[0]
                   ? NULL
                   : "the box does not fit both objects";
    }
    if (from->layout != to->layout ||
        strcmp(kind_infos[from->kind].shape, kind_infos[to->kind].shape) != 0)
        return "the objects differ in format or in their axes";
    return box_fits(box, from->whole.size) && box_fits(box, to->whole.size)
               ? NULL
               : "the box does not fit both objects";
}

static const char *advance_contents(struct world *world, const struct step *step)
{
    unsigned traits = op_infos[step->op].traits;
    struct facts *from = &world->objects[step->objects[0]];
    struct facts *to = &world->objects[step->objects[step->count - 1]];
    struct box box = step_box(world, step);
    bool replaces_all = from == to && box_volume(&box) == box_volume(&to->whole);

    if (traits & IN_CL && ((traits & READS && from->access == ACCESS_WRITE_ONLY) ||
                           (traits & WRITES && to->access == ACCESS_READ_ONLY)))
        return "the object was not shared for this access";
    if ((traits & READS && !from->defined) || (traits & WRITES && !to->defined && !replaces_all))
        return "the contents are undefined after a write-only acquire, until all are written";
    to->defined = true;
    if (from != to)
        return check_copy(from, to, step, &box);
    return box_fits(&box, to->whole.size) ? NULL : "the box does not fit the object";
}

static const char *advance_switches(struct world *world, const struct step *step)
{
    unsigned *current = step->op == OP_QUEUE        ? &world->queue
                        : step->op == OP_GL_CONTEXT ? &world->gl_context
                                                    : &world->cl_context;

    if (step->op != OP_QUEUE)
        world->has_fence = step->op == OP_FENCE;
    if (step->op == OP_FENCE)
        return NULL;
    if (step->index != 1 - *current)
        return "a switch goes to the other of 0 and 1";
    *current = step->index;
    return step->sync == SYNC_IMPLICIT ? "queues have no implicit order" : NULL;
}

const char *world_advance(struct world *world, const struct step *step)
{
    const struct op_info *op = &op_infos[step->op];
    struct world after = *world;
    const char *complaint = NULL;

    if (op->objects == MOST_OBJECTS ? step->count == 0 : step->count != op->objects)
        return "the operation takes another number of objects";
    if (step->op == OP_ACQUIRE && step->sync == SYNC_EVENT && !world->has_fence)
        return "there is no fence to wait for";
    if (step->count == 0)
        complaint = advance_switches(&after, step);
    for (unsigned i = 0; i < step->count && !complaint; i++)
        complaint = advance_object(&after, step, i);
    if (!complaint && op->traits & (READS | WRITES))
        complaint = advance_contents(&after, step);
    if (!complaint)
        *world = after;
    return complaint;
}
