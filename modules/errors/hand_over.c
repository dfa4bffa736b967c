/* Faults in clEnqueueAcquireGLObjects and clEnqueueReleaseGLObjects. */
#include "cases.h"
#include "probe.h"

const char *const hand_over_calls[] = {"acquire", "release", NULL};

struct arguments {
    cl_command_queue queue;
    cl_uint count;
    cl_mem *objects;
    cl_uint wait_count;
    cl_event *wait_list;
};

struct rig {
    struct surface **surfaces; /* acquired, if the call under test is the release */
    struct arguments valid;
    bool watch_event; /* the check is that no event is made, whatever the code */
};

typedef void spoiler(struct test *t, const struct rig *rig);

static bool is_release(const struct test *t)
{
    return t->variant == 1;
}

static cl_int enqueue(bool release, struct arguments call, cl_event *event)
{
    return (release ? clEnqueueReleaseGLObjects : clEnqueueAcquireGLObjects)(
        call.queue, call.count, call.objects, call.wait_count, call.wait_list, event);
}

static void refuse(struct test *t, const struct rig *rig, struct arguments call, cl_int expected)
{
    const char *name = is_release(t) ? "clEnqueueReleaseGLObjects" : "clEnqueueAcquireGLObjects";
    cl_event event = NULL;
    cl_int code = enqueue(is_release(t), call, rig->watch_event ? &event : NULL);

    if (code == CL_SUCCESS) {
        /* Puts the objects back as they were, as far as the driver lets us. */
        own_event(t, event);
        clFinish(t->queue);
        enqueue(!is_release(t), call, NULL);
    }
    if (rig->watch_event && code != CL_SUCCESS)
        EXPECT(t, !event, "%s gives an event together with %s", name, cl_error_name(code));
    else if (!rig->watch_event && expected == CL_INVALID_CONTEXT)
        EXPECT_CL_CODE(t, code, name, NOT_A_GL_CONTEXT);
    else if (!rig->watch_event)
        EXPECT_CL_CODE(t, code, name, expected);
}

static struct arguments valid_call(const struct rig *rig, cl_uint count, cl_uint wait_count)
{
    return (struct arguments){rig->valid.queue, count, rig->valid.objects, wait_count,
                              wait_count ? rig->valid.wait_list : NULL};
}

/* 1, 2, 3 and then the whole list. */
static cl_uint next_length(cl_uint length, cl_uint whole)
{
    return length < 3 || length >= whole ? length + 1 : whole;
}

static void spoil_object_count(struct test *t, const struct rig *rig)
{
    test_step(t, "a list with a count of 0");
    refuse(t, rig, valid_call(rig, 0, 0), CL_INVALID_VALUE);
    refuse(t, rig, valid_call(rig, 0, 1), CL_INVALID_VALUE);
    for (cl_uint count = 1; count <= rig->valid.count;
         count = next_length(count, rig->valid.count)) {
        struct arguments call = valid_call(rig, count, 0);

        call.objects = NULL;
        test_step(t, "a count of %u with no list", count);
        refuse(t, rig, call, CL_INVALID_VALUE);
    }
}

static void spoil_each_object(struct test *t, const struct rig *rig, cl_mem wrong, cl_int expected)
{
    for (cl_uint count = 1; count <= rig->valid.count;
         count = next_length(count, rig->valid.count)) {
        for (cl_uint at = 0; at < count; at++) {
            cl_mem right = rig->valid.objects[at];

            rig->valid.objects[at] = wrong;
            test_step(t, "object %u of %u", at + 1, count);
            refuse(t, rig, valid_call(rig, count, at % 2), expected);
            rig->valid.objects[at] = right;
        }
    }
}

static void spoil_with_null_object(struct test *t, const struct rig *rig)
{
    spoil_each_object(t, rig, NULL, CL_INVALID_MEM_OBJECT);
}

static void spoil_with_plain_object(struct test *t, const struct rig *rig)
{
    spoil_each_object(t, rig, cl_plain_buffer(t, 64, NULL), CL_INVALID_GL_OBJECT);
    if (test_has_images(t))
        spoil_each_object(t, rig, cl_plain_image(t, 8, 8), CL_INVALID_GL_OBJECT);
}

static void spoil_queue(struct test *t, const struct rig *rig, cl_command_queue queue,
                        cl_int expected)
{
    for (cl_uint i = 0; i < 3 && i < rig->valid.count; i++) {
        test_step(t, "%s", rig->surfaces[i]->target->name);
        refuse(t, rig, (struct arguments){queue, 1, &rig->valid.objects[i], 0, NULL}, expected);
    }
    test_step(t, "%u objects", rig->valid.count);
    refuse(t, rig, (struct arguments){queue, rig->valid.count, rig->valid.objects, 0, NULL},
           expected);
}

static void spoil_with_null_queue(struct test *t, const struct rig *rig)
{
    spoil_queue(t, rig, NULL, CL_INVALID_COMMAND_QUEUE);
}

static void spoil_with_plain_queue(struct test *t, const struct rig *rig)
{
    spoil_queue(t, rig, cl_queue_new(t, cl_context_new(t, NULL), 0), CL_INVALID_CONTEXT);
}

static void spoil_wait_count(struct test *t, const struct rig *rig)
{
    for (cl_uint count = 1; count <= rig->valid.count;
         count = next_length(count, rig->valid.count)) {
        struct arguments call = valid_call(rig, count, count);

        call.wait_count = 0;
        test_step(t, "a wait list with a count of 0");
        refuse(t, rig, call, CL_INVALID_EVENT_WAIT_LIST);
        call = valid_call(rig, count, count);
        call.wait_list = NULL;
        test_step(t, "a count of %u with no wait list", count);
        refuse(t, rig, call, CL_INVALID_EVENT_WAIT_LIST);
    }
}

static void spoil_with_null_event(struct test *t, const struct rig *rig)
{
    for (cl_uint count = 1; count <= rig->valid.count;
         count = next_length(count, rig->valid.count)) {
        for (cl_uint at = 0; at < count; at++) {
            cl_event right = rig->valid.wait_list[at];

            rig->valid.wait_list[at] = NULL;
            test_step(t, "event %u of %u", at + 1, count);
            refuse(t, rig, valid_call(rig, 1 + at % 3, count), CL_INVALID_EVENT_WAIT_LIST);
            rig->valid.wait_list[at] = right;
        }
    }
}

static void spoil_every_way(struct test *t, const struct rig *rig)
{
    static spoiler *const spoilers[] = {spoil_object_count,      spoil_with_null_object,
                                        spoil_with_plain_object, spoil_with_null_queue,
                                        spoil_with_plain_queue,  spoil_wait_count,
                                        spoil_with_null_event};
    struct rig watching = *rig;

    watching.watch_event = true;
    for (size_t i = 0; i < COUNT_OF(spoilers); i++)
        spoilers[i](t, &watching);
}

/* As many finished events as objects. The first objects are of each basic kind. */
static struct rig new_rig(struct test *t, size_t length)
{
    struct object_set basic = small_surfaces(t, KINDS_BASIC);
    cl_uint count = length < 3 ? 3 : (cl_uint)length;
    struct rig rig = {test_alloc(t, count * sizeof *rig.surfaces),
                      {t->queue, count, test_alloc(t, count * sizeof(cl_mem)), count,
                       test_alloc(t, count * sizeof(cl_event))},
                      false};

    for (size_t i = 0; i < count; i++) {
        rig.surfaces[i] =
            i < basic.count ? basic.surfaces[i] : small_surface(t, plain_buffer_target());
        share_surface(t, rig.surfaces[i], CL_MEM_READ_WRITE);
        rig.valid.objects[i] = rig.surfaces[i]->mem;
        rig.valid.wait_list[i] = cl_user_event(t);
        SETUP_CL(t, clSetUserEventStatus(rig.valid.wait_list[i], CL_COMPLETE));
    }
    return rig;
}

/* A refused call must leave no trace: the right one then works, on the same objects. */
static void run_spoiled(struct test *t, spoiler *spoil, bool long_lists)
{
    struct rig rig = new_rig(t, long_lists ? test_count(t, "error_list_length") : 5);

    if (is_release(t))
        hand_to_cl(t, rig.surfaces, rig.valid.count);
    spoil(t, &rig);
    test_step(t, "a valid call after the refused ones");
    if (!is_release(t)) {
        for (size_t i = 0; i < 3; i++)
            gl_upload_new(t, rig.surfaces[i]);
        hand_to_cl(t, rig.surfaces, rig.valid.count);
    }
    for (size_t i = 0; i < 3; i++) {
        kernel_check(t, rig.surfaces[i]);
        kernel_write_new(t, rig.surfaces[i]);
    }
    hand_to_gl(t, rig.surfaces, rig.valid.count);
    for (size_t i = 0; i < 3; i++)
        gl_check(t, rig.surfaces[i]);
}

#define RUN_SPOILED(name, spoil, long_lists)                                                       \
    void name(struct test *t, void *state)                                                         \
    {                                                                                              \
        (void)state;                                                                               \
        run_spoiled(t, spoil, long_lists);                                                         \
    }

RUN_SPOILED(object_count_run, spoil_object_count, false)
RUN_SPOILED(null_object_run, spoil_with_null_object, true)
RUN_SPOILED(plain_object_run, spoil_with_plain_object, true)
RUN_SPOILED(null_queue_run, spoil_with_null_queue, false)
RUN_SPOILED(plain_queue_run, spoil_with_plain_queue, false)
RUN_SPOILED(wait_count_run, spoil_wait_count, false)
RUN_SPOILED(null_wait_event_run, spoil_with_null_event, true)
RUN_SPOILED(no_event_run, spoil_every_way, false)
