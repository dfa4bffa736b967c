/* What OpenCL says of shared objects. */
#include "answers.h"

#include "common/exchange.h"
#include "common/image_tests.h"

static void expect_answers(struct test *t, const struct surface *surface)
{
    expect_core_answers(t, surface);
    expect_gl_answers(t, surface);
}

static void expect_answers_of_list(struct test *t, struct object_set list)
{
    for (size_t i = 0; i < list.count; i++)
        expect_answers(t, list.surfaces[i]);
}

/* The three flags in turn, where the device can write to the surface. */
static cl_mem_flags nth_access(struct test *t, const struct surface *surface, size_t index)
{
    return why_unwritable(t, surface->target, surface->format)
               ? CL_MEM_READ_ONLY
               : every_access[index % COUNT_OF(every_access)];
}

static void image_run(struct test *t, void *state)
{
    struct shape_list shapes = target_shapes(t);
    size_t turn = test_random_below(t, 6);

    (void)state;
    for (size_t i = 0; i < shapes.count; i++, turn++) {
        struct surface *surface = gl_surface(
            t, (struct surface_desc){t->target, t->format, shapes.sizes[i], .immutable = turn % 2});

        glFinish();
        share_surface(t, surface, nth_access(t, surface, turn));
        expect_answers(t, surface);
    }
}

static void buffer_run(struct test *t, void *state)
{
    struct shape_list shapes = test_shapes(t, "query_buffer", plain_buffer_target());

    (void)state;
    for (size_t i = 0; i < shapes.count * COUNT_OF(every_access); i++) {
        struct surface *buffer = gl_buffer(t, shapes.sizes[i / COUNT_OF(every_access)].width);

        glFinish();
        share_surface(t, buffer, nth_access(t, buffer, i));
        expect_answers(t, buffer);
        unshare_surface(t, buffer);
        test_release(t, buffer);
    }
}

/* Odd levels of a cube are taken from another face. */
static const struct target *target_at(struct test *t, int level)
{
    if (t->target->bit != TARGET_CUBE || level % 2 == 0)
        return t->target;
    return target_named(t->target == target_named("cube_px") ? "cube_nz" : "cube_px");
}

/* Every level is shared before any is asked about, since they have one GL name. */
static void query_levels(struct test *t, int base_level)
{
    /* The axes reach 1 at different levels, and the halves are rounded down. */
    struct extent size = size_for_target(t->target, (struct extent){75, 22, 13});
    struct surface *levels[7];
    struct surface *base =
        gl_surface(t, (struct surface_desc){t->target, t->format, size, COUNT_OF(levels),
                                            base_level, .immutable = test_random_below(t, 2)});
    size_t count = 0;

    glFinish();
    for (int level = base_level; level < (int)COUNT_OF(levels); level++) {
        struct surface *part = gl_sibling(t, base, target_at(t, level), level);
        cl_mem_flags access = nth_access(t, part, (size_t)level);

        test_rule(t, level > 0 ? "TEX-15" : "TEX-10");
        if (level == 0)
            share_surface(t, part, access);
        else if (try_share_surface(t, part, access) != CL_SUCCESS)
            test_warn(t, "a level above 0 is refused");
        if (part->mem)
            levels[count++] = part;
    }
    for (size_t i = 0; i < count; i++)
        expect_answers(t, levels[i]);
}

static void levels_run(struct test *t, void *state)
{
    (void)state;
    query_levels(t, 0);
    query_levels(t, 2);
}

static void for_every_kind_and_access(struct test *t,
                                      void (*expect)(struct test *t, const struct surface *surface))
{
    struct object_set list = small_surfaces(t, KINDS_ALL);

    for (size_t i = 0; i < list.count * COUNT_OF(every_access); i++) {
        struct surface *surface = list.surfaces[i % list.count];

        share_surface(t, surface, nth_access(t, surface, i / list.count));
        expect(t, surface);
        unshare_surface(t, surface);
    }
}

static void outputs_run(struct test *t, void *state)
{
    (void)state;
    for_every_kind_and_access(t, expect_optional_outputs);
}

static void unstated_run(struct test *t, void *state)
{
    (void)state;
    for_every_kind_and_access(t, expect_unstated_answers);
}

static void acquired_run(struct test *t, void *state)
{
    struct object_set list = shared_surfaces(t, KINDS_ALL);

    (void)state;
    for (int round = 0; round < 2; round++) {
        hand_to_cl(t, list.surfaces, list.count);
        expect_answers_of_list(t, list);
        hand_to_gl(t, list.surfaces, list.count);
        expect_answers_of_list(t, list);
    }
}

static struct surface *shared_at_random(struct test *t, const struct object_set *kinds)
{
    const struct target *target = kinds->surfaces[test_random_below(t, kinds->count)]->target;
    struct surface *surface =
        patterned_surface(t, target, test_random_region(t, (struct extent){40, 12, 4}).size);

    share_surface(t, surface, nth_access(t, surface, test_random_below(t, 3)));
    return surface;
}

/* Half of the objects are then replaced, so that handles and slots come round again. */
static void many_run(struct test *t, void *state)
{
    struct object_set kinds = small_surfaces(t, KINDS_ALL);
    size_t count = test_count(t, "query_objects");
    struct surface **surfaces = test_alloc(t, count * sizeof *surfaces);

    (void)state;
    for (size_t i = 0; i < count; i++)
        surfaces[i] = shared_at_random(t, &kinds);
    for (size_t i = 0; i < count; i += 2) {
        unshare_surface(t, surfaces[i]);
        test_release(t, surfaces[i]);
        surfaces[i] = shared_at_random(t, &kinds);
    }
    for (size_t i = 0; i < count; i++)
        expect_answers(t, surfaces[i]);
}

#define SPENT_NAMES 66000

/* A program that has run for long has names of more than 16 bits. */
static void high_names_run(struct test *t, void *state)
{
    const struct {
        unsigned kind;
        void(GLAPIENTRY *generate)(GLsizei, GLuint *);
        void(GLAPIENTRY *discard)(GLsizei, const GLuint *);
    } kinds[] = {{KIND_PLAIN_BUFFER, glGenBuffers, glDeleteBuffers},
                 {TARGET_2D, glGenTextures, glDeleteTextures},
                 {TARGET_RENDERBUFFER, glGenRenderbuffers, glDeleteRenderbuffers}};
    GLuint *names = test_alloc(t, SPENT_NAMES * sizeof *names);

    (void)state;
    for (size_t i = 0; i < (test_has_images(t) ? COUNT_OF(kinds) : 1); i++) {
        kinds[i].generate(SPENT_NAMES, names);
        struct surface *surface = small_surfaces(t, kinds[i].kind).surfaces[0];

        kinds[i].discard(SPENT_NAMES, names);
        test_rule(t, rule_for_reading(surface->target, surface->format));
        share_surface(t, surface, CL_MEM_READ_WRITE);
        exchange_by_kernels(t, surface);
        expect_gl_answers(t, surface);
    }
}

#define TEXTURE_RULES "TEX-10 QUERY-01 QUERY-05 QUERY-06"

static const struct test_desc tests[] = {
    {
        .name = "buffer",
        .summary = "A shared buffer has the size of GL's store, and names its GL object",
        .rules = "BUF-04 QUERY-01 BUF-03",
        .run = buffer_run,
    },
    {
        .name = "texture",
        .summary = "A shared texture gives its type, size, GL name, target and level",
        .rules = TEXTURE_RULES " @share",
        .targets = TARGETS_TEXTURE,
        .formats = FORMATS_COLOR,
        .run = image_run,
    },
    {
        .name = "image",
        .summary = "A shared renderbuffer gives its type, size, format and GL name",
        .rules = "RB-03 QUERY-01 @share",
        .targets = TARGET_RENDERBUFFER,
        .formats = FORMATS_SIZED,
        .run = image_run,
    },
    {
        .name = "levels",
        .summary = "Each level of a texture gives its own size and number",
        .rules = TEXTURE_RULES " TEX-15 @share",
        .targets = TARGETS_MIPMAPPED,
        .formats = FORMATS_TYPICAL,
        .run = levels_run,
    },
    {
        .name = "outputs",
        .summary = "The GL queries take outputs that are NULL or too large, and give sizes",
        .rules = "QUERY-02 QUERY-07",
        .run = outputs_run,
    },
    {
        .name = "unstated",
        .summary = "Flags, pitches and the like are those of a plain object",
        .rules = "QUERY-11",
        .run = unstated_run,
    },
    {
        .name = "acquired",
        .summary = "The answers stay the same across acquire and release",
        .rules = TEXTURE_RULES " BUF-04 RB-03",
        .run = acquired_run,
    },
    {
        .name = "many",
        .summary = "Hundreds of objects that live at once each give their own answers",
        .rules = TEXTURE_RULES " BUF-04 RB-03",
        .cost_ms = 500,
        .run = many_run,
    },
    {
        .name = "high_names",
        .summary = "Objects with GL names of more than 16 bits are shared, and give their names",
        .rules = "QUERY-01 QUERY-05 QUERY-06 BUF-01 TEX-01 RB-01",
        .cost_ms = 50,
        .run = high_names_run,
    },
};

TEST_MODULE("query", tests);
