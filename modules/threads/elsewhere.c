/* Sharing calls on other threads than the one that made the contexts, one thread at a time. */
#include "common/exchange.h"
#include "threads_tests.h"

enum current {
    CURRENT_SAME,
    CURRENT_SHARED,
    CURRENT_NONE,
    CURRENT_UNRELATED
};

const char *const current_names[] = {"same_context", "shared_context", "no_context",
                                     "unrelated_context", NULL};

struct errand {
    enum current current;
    struct gl_context *gl; /* NULL for none */
    struct object_set set;
    struct object_set namesakes; /* in an unrelated context */
    void (*step)(struct test *t, const struct errand *errand);
};

/* The specification does not say whether a call needs a context of the share group to be current,
 * so a refusal without one gives Warn. Wrong data after a call has succeeded is always a fault. */
static void rule_for_call(struct test *t, const struct errand *errand, const char *rule)
{
    if (errand->current == CURRENT_NONE || errand->current == CURRENT_UNRELATED)
        test_rule_disputed(t, rule);
    else
        test_rule(t, rule);
}

static void share(struct test *t, const struct errand *errand)
{
    for (size_t i = 0; i < errand->set.count; i++) {
        struct surface *surface = errand->set.surfaces[i];

        rule_for_call(t, errand, rule_for_sharing(surface->target, surface->format));
        check_cl(t, try_share_surface(t, surface, CL_MEM_READ_WRITE), sharing_call_name(surface));
    }
}

static void unshare(struct test *t, const struct errand *errand)
{
    rule_for_call(t, errand, "LIFE-02");
    set_each(t, errand->set, unshare_surface);
}

static void acquire(struct test *t, const struct errand *errand)
{
    rule_for_call(t, errand, "SYNC-01");
    acquire_surfaces(t, errand->set.surfaces, errand->set.count);
}

static void use(struct test *t, const struct errand *errand)
{
    test_rule(t, "SYNC-01");
    set_check_and_rewrite(t, errand->set);
}

static void release(struct test *t, const struct errand *errand)
{
    rule_for_call(t, errand, "SYNC-02");
    hand_to_gl(t, errand->set.surfaces, errand->set.count);
}

static void cycle(struct test *t, const struct errand *errand)
{
    acquire(t, errand);
    use(t, errand);
    release(t, errand);
}

static void run_errand(struct test *t, void *argument)
{
    const struct errand *errand = argument;
    struct test *own = errand->gl ? test_using_gl(t, errand->gl) : NULL;

    errand->step(t, errand);
    if (!own)
        return;
    test_rule_disputed(t, "SYNC-02");
    EXPECT(t, glGetString(GL_VERSION), "the thread's GL context is no longer current");
    test_rule(t, "SYNC-02");
    set_gl_check(own, errand->namesakes);
}

/* Each step has a new thread, which is gone before the next begins. */
static void send_errand(struct test *t, struct errand *errand,
                        void (*step)(struct test *t, const struct errand *errand))
{
    errand->step = step;
    glFinish();
    if (errand->current == CURRENT_SAME)
        gl_make_current(t, NULL);
    test_thread_join(t, test_thread_start(t, run_errand, errand));
    gl_make_current(t, t->gl);
}

static void use_up_names_below(GLuint name, void(GLAPIENTRY *generate)(GLsizei, GLuint *))
{
    for (GLuint taken = 0; taken + 1 < name;)
        generate(1, &taken);
}

/* Where GL gives out names in order, these have the names of the shared objects: a driver that
 * looks them up in the current context gets no error, but the wrong objects. */
static void make_namesakes(struct test *t, struct errand *errand)
{
    struct test *other = test_using_gl(t, errand->gl);
    struct surface *const *shared = errand->set.surfaces;

    use_up_names_below(shared[KIND_BUFFER]->name, glGenBuffers);
    if (test_has_images(t)) {
        use_up_names_below(shared[KIND_TEXTURE]->name, glGenTextures);
        use_up_names_below(shared[KIND_RENDERBUFFER]->name, glGenRenderbuffers);
    }
    errand->namesakes = basic_set(other, SMALL_SIDE);
    glFinish();
    gl_make_current(t, t->gl);
}

static struct errand *errand_new(struct test *t, enum current current, struct object_set set)
{
    struct errand *errand = test_alloc(t, sizeof *errand);
    struct gl_context_desc desc = {.share = current == CURRENT_SHARED ? t->gl : NULL};

    *errand = (struct errand){.current = current, .set = set};
    if (current != CURRENT_NONE)
        errand->gl = current == CURRENT_SAME ? t->gl : gl_context_new(t, desc);
    if (current == CURRENT_UNRELATED)
        make_namesakes(t, errand);
    return errand;
}

static void check_in_gl(struct test *t, struct object_set set)
{
    test_rule(t, "SYNC-02");
    set_gl_check(t, set);
}

static struct errand *errand_on_every_kind(struct test *t)
{
    return errand_new(t, t->variant,
                      t->variant == CURRENT_UNRELATED
                          ? basic_set(t, SMALL_SIDE)
                          : set_of_kind(t, KIND_MIXED, kind_count(t, KIND_MIXED), SMALL_SIDE));
}

void use_run(struct test *t, void *state)
{
    struct errand *errand = errand_on_every_kind(t);

    (void)state;
    test_step(t, "acquired, used and released on another thread");
    set_share(t, errand->set, CL_MEM_READ_WRITE);
    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        set_each(t, errand->set, gl_upload_new);
        send_errand(t, errand, cycle);
        check_in_gl(t, errand->set);
    }
    test_step(t, "freed on another thread");
    send_errand(t, errand, unshare);
    test_rule(t, "LIFE-02");
    set_gl_check(t, errand->set);
}

void share_run(struct test *t, void *state)
{
    struct errand *errand = errand_on_every_kind(t);

    (void)state;
    test_step(t, "shared on another thread");
    send_errand(t, errand, share);
    for (size_t round = 0; round < 2; round++) {
        set_each(t, errand->set, gl_upload_new);
        glFinish();
        cycle(t, &(struct errand){.current = CURRENT_SAME, .set = errand->set});
        check_in_gl(t, errand->set);
    }
}

/* Each of the three steps is taken here or on another thread, in every combination. */
void relay_run(struct test *t, void *state)
{
    static void (*const steps[])(struct test *, const struct errand *) = {acquire, use, release};
    struct errand *errand = errand_new(t, t->variant, basic_set(t, SMALL_SIDE));
    const struct errand here = {.current = CURRENT_SAME, .set = errand->set};

    (void)state;
    set_share(t, errand->set, CL_MEM_READ_WRITE);
    for (unsigned sent = 0; sent < 1u << COUNT_OF(steps); sent++) {
        test_step(t, "acquired %s, used %s, released %s", sent & 1 ? "elsewhere" : "here",
                  sent & 2 ? "elsewhere" : "here", sent & 4 ? "elsewhere" : "here");
        set_each(t, errand->set, gl_upload_new);
        glFinish();
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            if (sent >> i & 1)
                send_errand(t, errand, steps[i]);
            else
                steps[i](t, &here);
        }
        check_in_gl(t, errand->set);
    }
}

/* Both APIs may hold a copy of each, and other workers use the device too. */
static size_t textures_that_fit(struct test *t, size_t texture_bytes)
{
    size_t wanted = test_count(t, "pool_textures");
    cl_ulong memory = 0;

    SETUP_CL(t,
             clGetDeviceInfo(t->device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL));
    size_t fitting = (size_t)(memory / 8 / texture_bytes);

    if (fitting == 0)
        test_skip(t, "the device's memory is too small for a pool of such textures");
    return wanted < fitting ? wanted : fitting;
}

/* Kernels would read each texel as 16 bytes: commands keep this within its time. */
static void share_and_pass_pool(struct test *t, const struct errand *errand)
{
    struct test *own = test_using_gl(t, errand->gl);
    struct object_set pool = errand->set;

    share(t, errand);
    test_rule(t, "ACQ-01");
    hand_to_cl(t, pool.surfaces, pool.count);
    hand_to_gl(t, pool.surfaces, pool.count);
    test_rule(t, "TEX-01");
    for (size_t i = 0; i < pool.count; i++) {
        uint64_t mark = test_mark(t);

        test_step(t, "texture %zu of %zu", i + 1, pool.count);
        exchange_by_commands(own, pool.surfaces[i]);
        test_unwind(own, mark);
    }
}

void pool_run(struct test *t, void *state)
{
    const struct target *target = target_named("2d");
    struct extent size = test_shapes(t, "video", target).sizes[0];
    struct object_set pool = set_new(t, textures_that_fit(t, 4 * extent_volume(size)));

    (void)state;
    for (size_t i = 0; i < pool.count; i++)
        pool.surfaces[i] = patterned_surface(t, target, size);
    send_errand(t, errand_new(t, CURRENT_SHARED, pool), share_and_pass_pool);
}
