/* One case from start to end: its needs, its three phases, its result. */
#include "binding/driver_log.h"
#include "kit/cache.h"

#include <string.h>

struct phase {
    const char *name;
    void (*step)(struct test *t, void *state);
};

static const char *first_rule(struct test *t, const char *rules)
{
    if (!rules || !*rules)
        return NULL;
    const char *word = own_text(t, g_strndup(rules, strcspn(rules, " ")));

    if (g_str_equal(word, "@share"))
        return rule_for_sharing(t->target, t->format);
    if (g_str_equal(word, "@read"))
        return rule_for_reading(t->target, t->format);
    return g_str_equal(word, "@write") ? rule_for_writing(t->target, t->format) : word;
}

static void check_needs(struct test *t, G_GNUC_UNUSED void *state)
{
    const struct test_needs *needs = &t->run->spec->desc->needs;
    const struct winsys *winsys = t->run->session->pair.address.winsys;

    if (needs->desktop_gl && winsys->es)
        test_skip(t, "OpenGL ES has no such feature");
    if (!t->context)
        return;
    if (needs->cl_extension && !test_has_cl_extension(t, needs->cl_extension))
        test_skip(t, "the device does not list %s", needs->cl_extension);
    if (needs->gl_extension && !test_has_gl_extension(t, needs->gl_extension))
        test_skip(t, "GL does not list %s", needs->gl_extension);
    if ((needs->images || t->target || t->format) && !test_has_images(t))
        test_skip(t, "the device has no images");
    if (needs->egl)
        move_to_egl(t);
}

static void require_a_check(struct test *t, G_GNUC_UNUSED void *state)
{
    if (t->run->verdict == VERDICT_PASS && t->run->checks == 0)
        test_broken(t, "the case checked nothing");
}

/* Leaves nothing waiting or acquired, so that close and the clean-up can do their work. */
static void restore_order(struct test *t)
{
    struct run *run = t->run;

    abandon_threads(run);
    run->unfit |= !gl_context_switch(t->gl);
    release_acquired(run);
    run->unfit |= !finish_queues(run);
}

static bool run_phase(struct test *t, struct phase phase, void *state, json_t *seconds)
{
    if (!phase.step)
        return true;
    double start = test_seconds();

    t->run->phase = phase.name;
    subject_set(t, &(struct subject){.rule = t->run->first_rule});
    bool completed = run_guarded(t, phase.step, state);

    if (!completed)
        restore_order(t);
    if (seconds)
        json_object_set_new(seconds, phase.name, json_real(test_seconds() - start));
    return completed;
}

static json_t *make_result(struct run *run, json_t *seconds)
{
    static const char *const statuses[] = {"Pass", "Skip", "Warn", "Missing", "Fail"};
    json_t *result = run->finding ? run->finding : json_object();
    json_t *rules = json_array();
    g_autofree char *log = driver_log_take();

    for (guint i = 0; i < run->rules_checked->len; i++)
        json_array_append_new(rules, json_text(run->rules_checked->pdata[i]));
    json_object_set_new(result, "status", json_string(statuses[run->verdict]));
    if (run->death && run->verdict == VERDICT_FAIL)
        json_object_set_new(result, "status", json_string(run->death));
    json_object_update(result, run->extras);
    json_object_set_new(result, "texels", json_integer((json_int_t)run->texels));
    json_object_set_new(result, "rules_checked", rules);
    json_object_set_new(result, "phase_seconds", seconds);
    if (json_array_size(run->warnings) > 0)
        json_object_set(result, "warnings", run->warnings);
    if (log && run->verdict > VERDICT_SKIP)
        json_object_set_new(result, "log", json_text(log));
    if (run->unfit)
        json_object_set_new(result, "restart", json_true());
    return result;
}

static void begin_run(struct run *run)
{
    g_rec_mutex_init(&run->lock);
    run->warnings = json_array();
    run->extras = json_object();
    run->rules_checked = g_ptr_array_new_with_free_func(g_free);
    run->queues = g_ptr_array_new();
    run->user_events = g_ptr_array_new();
    run->acquired = g_hash_table_new(NULL, NULL);
    run->surfaces = g_ptr_array_new();
    run->threads = g_ptr_array_new_with_free_func(g_free);
}

static void end_run(struct run *run)
{
    g_clear_pointer(&run->owned, g_array_unref);
    g_ptr_array_unref(run->threads);
    g_ptr_array_unref(run->surfaces);
    g_hash_table_unref(run->acquired);
    g_ptr_array_unref(run->user_events);
    g_ptr_array_unref(run->queues);
    g_ptr_array_unref(run->rules_checked);
    json_decref(run->warnings);
    json_decref(run->extras);
    g_rec_mutex_clear(&run->lock);
}

static void run_phases(struct test *t, json_t *seconds)
{
    const struct test_desc *desc = t->run->spec->desc;
    void *state = test_alloc(t, desc->state_size);

    if (!run_phase(t, (struct phase){"open", check_needs}, state, NULL))
        return;
    if (run_phase(t, (struct phase){"open", desc->open}, state, seconds))
        run_phase(t, (struct phase){"run", desc->run}, state, seconds);
    run_phase(t, (struct phase){"close", desc->close}, state, seconds);
    restore_order(t);
    t->run->phase = "close";
    run_guarded(t, require_a_check, state);
}

json_t *session_run_case(struct session *session, const struct case_spec *spec)
{
    struct run run = {.session = session, .spec = spec};
    struct test t = {
        .name = spec->name,
        .target = spec->target,
        .format = spec->format,
        .variant = spec->variant,
        .seed = spec->seed * UINT64_C(0x100000001b3) + g_str_hash(spec->name),
        .platform = session->pair.platform,
        .device = session->pair.device,
        .context = session->pair.context,
        .queue = session->queue,
        .gl = session->pair.gl,
        .run = &run,
    };
    json_t *seconds = json_object();

    begin_run(&run);
    run.random_state = t.seed;
    run.first_rule = first_rule(&t, spec->desc->rules);
    run_phases(&t, seconds);
    free_owned(&run, 0);
    run.unfit |= !session_reset(session);

    json_t *result = make_result(&run, seconds);

    end_run(&run);
    return result;
}
