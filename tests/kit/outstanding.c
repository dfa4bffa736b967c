/* Checks that are still outstanding when a Skip or a Warn ends the phase. */
#include "kit/pending.h"
#include "rig.h"

static void free_pool(void *pool)
{
    pool_free(pool);
}

static void deliver(struct pending_read *read)
{
    compare_span(&read->t, read->comparison, read->block->host, 0, read->count);
}

/* A read of one byte that should be 1. */
static void start_check(struct test *t, unsigned char actual)
{
    struct surface *surface = test_alloc(t, sizeof *surface);
    struct block *block = test_alloc(t, sizeof *block);

    surface->target = plain_buffer_target();
    surface->format = t->format;
    surface->size = (struct extent){1, 1, 1};
    surface->content = texels_new(t, t->format, surface->size);
    *surface->content.data = 1;
    block->host = memset(test_alloc(t, 1), actual, 1);
    block->pool = pool_new_pixel_buffers(false, 0);
    test_defer(t, free_pool, block->pool);
    add_pending_read(t, (struct pending_read){
                            .comparison = begin_comparison(t, surface, READING_CODES, "a read"),
                            .count = 1,
                            .block = block,
                            .deliver = deliver});
}

static void right_then_skip(struct test *t, G_GNUC_UNUSED void *state)
{
    start_check(t, 1);
    test_skip(t, "no such thing");
}

static void wrong_then_skip(struct test *t, G_GNUC_UNUSED void *state)
{
    start_check(t, 2);
    test_skip(t, "no such thing");
}

static void refuse(struct test *t, G_GNUC_UNUSED void *argument)
{
    test_rule_disputed(t, "BUF-01");
    test_fail(t, "refused");
}

static void wrong_then_warn(struct test *t, G_GNUC_UNUSED void *state)
{
    start_check(t, 2);
    refuse(t, NULL);
}

static void wrong_then_thread_warns(struct test *t, G_GNUC_UNUSED void *state)
{
    start_check(t, 2);
    test_thread_join(t, test_thread_start(t, refuse, NULL));
}

static void disputed_then_wrong(struct test *t, G_GNUC_UNUSED void *state)
{
    test_rule_disputed(t, "BUF-01");
    start_check(t, 2);
    start_check(t, 2);
    test_rule(t, "BUF-02");
    start_check(t, 2);
}

static const struct scenario {
    const char *path;
    void (*body)(struct test *t, void *state);
    const char *status;
} scenarios[] = {
    {"/outstanding/right-then-skip", right_then_skip, "Skip"},
    {"/outstanding/wrong-then-skip", wrong_then_skip, "Fail"},
    {"/outstanding/wrong-then-warn", wrong_then_warn, "Fail"},
    {"/outstanding/wrong-then-thread-warns", wrong_then_thread_warns, "Fail"},
    {"/outstanding/disputed-then-wrong", disputed_then_wrong, "Fail"},
};

static void check_scenario(const void *data)
{
    const struct scenario *scenario = data;
    json_auto_t *result = run_as_case(format_named("r8ui"), scenario->body);

    g_assert_cmpstr(json_string_value(json_object_get(result, "status")), ==, scenario->status);
}

void add_outstanding_tests(void)
{
    for (size_t i = 0; i < COUNT_OF(scenarios); i++)
        g_test_add_data_func(scenarios[i].path, &scenarios[i], check_scenario);
}
