/* The list of objects in one acquire or release. */
#include "acquire_tests.h"

#define REGROUPED 12
#define REGROUP_ROUNDS 6

void list_run(struct test *t, void *state)
{
    struct number_list lengths = test_numbers(t, "object_lists");
    size_t longest = lengths.largest;

    (void)state;
    if (t->variant != KIND_BUFFER && t->variant != KIND_MIXED &&
        longest > test_count(t, "longest_image_list"))
        longest = test_count(t, "longest_image_list");
    struct object_set all = shared_set(t, t->variant, longest, SMALL_SIDE);

    for (size_t i = 0; i < lengths.count; i++) {
        if (lengths.numbers[i] > longest)
            continue;
        struct object_set list = set_part(all, 0, lengths.numbers[i]);

        test_step(t, "a list of %zu", list.count);
        test_rule(t, list.count > 1 ? "ACQ-01" : "SYNC-01");
        set_shuffle(t, all);
        set_each(t, list, gl_upload_new);
        hand_to_cl(t, list.surfaces, list.count);
        set_check_and_rewrite(t, list);
        set_shuffle(t, list);
        test_rule(t, list.count > 1 ? "ACQ-01" : "SYNC-02");
        hand_to_gl(t, list.surfaces, list.count);
        set_gl_check(t, list);
    }
}

/* Every kind has every flag, and each of them comes first in a list, then last. */
void access_run(struct test *t, void *state)
{
    size_t count = COUNT_OF(every_access) * KIND_MIXED;
    struct object_set twice = set_new(t, 2 * count);

    (void)state;
    for (size_t flag = 0; flag < COUNT_OF(every_access); flag++) {
        struct object_set kinds = basic_set(t, SMALL_SIDE);

        set_share(t, kinds, every_access[flag]);
        for (size_t i = 0; i < kinds.count; i++) {
            size_t place = i * COUNT_OF(every_access) + flag;

            twice.surfaces[place] = twice.surfaces[place + count] = kinds.surfaces[i];
        }
    }
    for (size_t first = 0; first < count; first++) {
        struct object_set list = set_part(twice, first, count);

        test_step(t, "the list begins with %s", surface_label(t, list.surfaces[0]));
        set_each(t, list, gl_upload_new);
        hand_to_cl(t, list.surfaces, list.count);
        set_each(t, list, use_as_allowed);
        hand_to_gl(t, list.surfaces, list.count);
        set_gl_check(t, list);
    }
}

static struct object_set next_group(struct test *t, struct object_set all, size_t first)
{
    size_t left = all.count - first;

    return set_part(all, first, 1 + test_random_below(t, left < 5 ? left : 5));
}

/* After each call, OpenCL goes on using all that it holds, and GL all that it does not. */
static void acquire_in_groups(struct test *t, struct object_set all)
{
    for (size_t held = 0; held < all.count;) {
        struct object_set group = next_group(t, all, held);

        set_each(t, set_part(all, held, all.count - held), gl_upload_new);
        hand_to_cl(t, group.surfaces, group.count);
        held += group.count;
        set_check_and_rewrite(t, set_part(all, 0, held));
    }
}

static void release_in_groups(struct test *t, struct object_set all)
{
    for (size_t released = 0; released < all.count;) {
        struct object_set group = next_group(t, all, released);

        set_check_and_rewrite(t, set_part(all, released, all.count - released));
        hand_to_gl(t, group.surfaces, group.count);
        released += group.count;
        set_gl_check(t, set_part(all, 0, released));
        set_each(t, set_part(all, 0, released), gl_upload_new);
    }
}

void regroup_run(struct test *t, void *state)
{
    struct object_set all = shared_set(t, KIND_MIXED, REGROUPED, SMALL_SIDE);

    (void)state;
    for (size_t round = 0; round < REGROUP_ROUNDS; round++) {
        bool acquired_whole = round % 3 == 0, released_whole = round % 3 == 1;

        test_step(t, "acquired %s, released %s", acquired_whole ? "at once" : "in groups",
                  released_whole ? "at once" : "in groups");
        if (acquired_whole)
            hand_to_cl(t, all.surfaces, all.count);
        else
            acquire_in_groups(t, all);
        set_shuffle(t, all);
        if (released_whole)
            hand_to_gl(t, all.surfaces, all.count);
        else
            release_in_groups(t, all);
        set_gl_check(t, all);
    }
}

static void make_empty_calls(struct test *t, struct wait_list after)
{
    cl_uint count = (cl_uint)after.count;

    EXPECT_CL(t, clEnqueueReleaseGLObjects(t->queue, 0, NULL, count, after.events, NULL),
              CL_SUCCESS);
    EXPECT_CL(t, clEnqueueAcquireGLObjects(t->queue, 0, NULL, count, after.events, NULL),
              CL_SUCCESS);
    CHECK_CL(t, clFinish(t->queue));
}

/* Neither call may take an empty list to mean every object. */
void empty_run(struct test *t, void *state)
{
    struct object_set set = shared_basic_set(t, SMALL_SIDE);
    cl_event marker = enqueue_marker(t, NO_WAIT);

    (void)state;
    test_rule(t, "SYNC-01");
    set_pass_both_ways(t, set);
    test_rule(t, "ACQ-02");
    for (size_t round = 0; round < 2; round++) {
        struct wait_list after = round ? AFTER(marker) : NO_WAIT;

        test_step(t, "%s a wait list", round ? "with" : "without");
        set_each(t, set, gl_upload_new);
        glFinish();
        make_empty_calls(t, after);
        set_gl_check(t, set);
        hand_to_cl(t, set.surfaces, set.count);
        set_check_and_rewrite(t, set);
        make_empty_calls(t, after);
        set_check_and_rewrite(t, set);
        hand_to_gl(t, set.surfaces, set.count);
        set_gl_check(t, set);
    }
}

static void check_empty_event(struct test *t, void *argument)
{
    bool acquires = *(bool *)argument;
    const char *call = acquires ? "clEnqueueAcquireGLObjects" : "clEnqueueReleaseGLObjects";
    cl_event event = NULL;

    test_step(t, "%s", call);
    EXPECT_CL_CODE(t,
                   (acquires ? clEnqueueAcquireGLObjects
                             : clEnqueueReleaseGLObjects)(t->queue, 0, NULL, 0, NULL, &event),
                   call, CL_SUCCESS);
    /* The call "does nothing", which may or may not include making an event. */
    test_rule_disputed(t, "ACQ-02");
    EXPECT(t, own_event(t, event), "an empty call gives no event");
    CHECK_CL(t, clWaitForEvents(1, &event));
    expect_event_type(t, event,
                      acquires ? CL_COMMAND_ACQUIRE_GL_OBJECTS : CL_COMMAND_RELEASE_GL_OBJECTS);
}

void empty_event_run(struct test *t, void *state)
{
    (void)state;
    test_attempt(t, check_empty_event, &(bool){true});
    test_attempt(t, check_empty_event, &(bool){false});
}
