/* Several GL contexts: in one share group, and each in its own. */
#include "calls.h"
#include "cases.h"

#define PAIRS 3

static void share_all(struct test *t, const struct object_set *list)
{
    for (size_t i = 0; i < list->count; i++) {
        test_step(t, "%s", surface_label(t, list->surfaces[i]));
        check_cl(t, try_share_surface(t, list->surfaces[i], CL_MEM_READ_WRITE),
                 sharing_call_name(list->surfaces[i]));
    }
}

/* Only the context that OpenCL was given is current while it works: others are left unstated. */
static void pass_between(struct test *t, struct gl_context *maker, struct test *user)
{
    struct test *making = test_using_gl(t, maker);
    struct object_set list = small_surfaces(making, KINDS_BASIC | TARGET_3D);

    gl_make_current(t, user->gl);
    share_all(user, &list);
    for (int round = 1; round <= 2; round++) {
        test_step(t, "round %d", round);
        set_each(user, list, exchange_by_commands);
        glFinish();
        gl_make_current(t, maker);
        for (size_t i = 0; i < list.count; i++) {
            gl_check(making, list.surfaces[i]);
            gl_upload_new(making, list.surfaces[i]);
        }
        glFinish();
        gl_make_current(t, user->gl);
    }
}

/* The maker of the objects is first younger than the CL context, then older. */
void share_group_run(struct test *t, void *state)
{
    struct gl_context *sibling = gl_context_new(t, (struct gl_context_desc){.share = t->gl});

    (void)state;
    pass_between(t, sibling, t);
    struct test *beside = test_using_gl(t, sibling);

    pass_between(t, t->gl, test_using_context(beside, cl_context_new(beside, sibling)));
}

struct pair {
    struct test *view;
    struct object_set objects;
};

static void use_in_turn(struct test *t, struct pair *pairs, size_t count)
{
    for (size_t turn = 0; turn < 2 * count; turn++) {
        struct pair *pair = &pairs[turn % count];

        test_step(t, "pair %zu of %zu", turn % count + 1, count);
        gl_make_current(t, pair->view->gl);
        set_each(pair->view, pair->objects, exchange_by_commands);
    }
}

static struct pair new_pair(struct test *t)
{
    struct test *view = test_using_gl(t, gl_context_new(t, (struct gl_context_desc){0}));

    view = test_using_context(view, cl_context_new(view, view->gl));
    return (struct pair){view, small_surfaces(view, KINDS_BASIC)};
}

/* New share groups hand out the same names, so a driver that keys anything by name mixes them. */
void pairs_run(struct test *t, void *state)
{
    struct pair pairs[PAIRS] = {{t, small_surfaces(t, KINDS_BASIC)}};

    (void)state;
    pairs[1] = new_pair(t);
    gl_make_current(t, t->gl);
    share_all(t, &pairs[0].objects);
    gl_make_current(t, pairs[1].view->gl);
    share_all(pairs[1].view, &pairs[1].objects);
    uint64_t mark = test_mark(t);

    pairs[2] = new_pair(t);
    share_all(pairs[2].view, &pairs[2].objects);
    use_in_turn(t, pairs, PAIRS);
    test_unwind(t, mark);
    use_in_turn(t, pairs, PAIRS - 1);
}
