/* What a case owns, and freeing it. */
#include "kit/run.h"

#include <string.h>

struct owned {
    void (*release)(void *object);
    void *object;
    struct gl_context *gl; /* to be current, if any */
    uint64_t serial;
};

static void own(struct run *run, void (*release)(void *), void *object, struct gl_context *gl)
{
    g_rec_mutex_lock(&run->lock);
    struct owned owned = {release, object, gl, run->next_serial++};

    if (!run->owned)
        run->owned = g_array_new(FALSE, FALSE, sizeof owned);
    g_array_append_val(run->owned, owned);
    g_rec_mutex_unlock(&run->lock);
}

void test_defer(struct test *t, void (*release)(void *object), void *object)
{
    own(t->run, release, object, t->gl);
}

void defer_without_gl(struct test *t, void (*release)(void *object), void *object)
{
    own(t->run, release, object, NULL);
}

char *own_text(struct test *t, char *text)
{
    own(t->run, g_free, text, NULL);
    return text;
}

void *test_alloc_undefined(struct test *t, size_t bytes)
{
    void *memory = g_try_malloc(MAX(bytes, 1));

    if (!memory)
        test_broken(t, "out of host memory for %zu bytes", bytes);
    heap_prepare_block(memory, bytes);
    return own_text(t, memory);
}

void *test_alloc(struct test *t, size_t bytes)
{
    return memset(test_alloc_undefined(t, bytes), 0, bytes);
}

/* Removes the newest entry for `object`, or for NULL the newest of all, if it is from `mark` on. */
static bool take(struct run *run, const void *object, uint64_t mark, struct owned *taken)
{
    bool found = false;

    g_rec_mutex_lock(&run->lock);
    for (guint i = run->owned ? run->owned->len : 0; i-- > 0 && !found;) {
        *taken = g_array_index(run->owned, struct owned, i);
        if (taken->serial < mark)
            break;
        found = !object || taken->object == object;
        if (found)
            g_array_remove_index(run->owned, i);
    }
    g_rec_mutex_unlock(&run->lock);
    return found;
}

void test_release(struct test *t, void *object)
{
    struct owned owned;

    if (!object || !take(t->run, object, 0, &owned))
        test_broken(t, "the case releases an object that it does not own");
    owned.release(owned.object);
}

void test_forget(struct test *t, void *object)
{
    struct owned owned;

    if (!object || !take(t->run, object, 0, &owned))
        test_broken(t, "the case forgets an object that it does not own");
}

void free_owned(struct run *run, uint64_t mark)
{
    struct owned owned;

    while (take(run, NULL, mark, &owned)) {
        if (owned.gl && !gl_context_switch(owned.gl))
            run->unfit = true;
        else
            owned.release(owned.object);
    }
}

uint64_t test_mark(struct test *t)
{
    g_rec_mutex_lock(&t->run->lock);
    uint64_t mark = t->run->next_serial;

    g_rec_mutex_unlock(&t->run->lock);
    return mark;
}

void test_unwind(struct test *t, uint64_t mark)
{
    settle_checks(t);
    finish_queues(t->run);
    free_owned(t->run, mark);
    gl_make_current(t, t->gl);
}
