/* Threads of a case, and gates between them. */
#include "kit/run.h"

struct test_thread {
    struct test *t;
    void (*body)(struct test *t, void *argument);
    void *argument;
    struct subject subject;
    GThread *thread; /* NULL once joined */
    bool completed;
};

struct gate {
    unsigned count;
};

/* One for all gates: few threads ever wait, and all of them must hear when the case is given up. */
static GMutex gates_lock;
static GCond gates_changed;

static void abandon(struct run *run)
{
    g_mutex_lock(&gates_lock);
    g_atomic_int_set(&run->abandoned, TRUE);
    g_cond_broadcast(&gates_changed);
    g_mutex_unlock(&gates_lock);
    complete_user_events(run);
}

static void *thread_main(void *data)
{
    struct test_thread *thread = data;

    subject_set(thread->t, &thread->subject);
    thread->completed = run_guarded(thread->t, thread->body, thread->argument);
    if (!thread->completed)
        abandon(thread->t->run);
    gl_context_switch(NULL);
    return NULL;
}

struct test_thread *test_thread_start(struct test *t, void (*body)(struct test *t, void *argument),
                                      void *argument)
{
    struct test_thread *thread = g_new(struct test_thread, 1);

    *thread = (struct test_thread){t, body, argument, subject_get(), NULL, false};
    g_rec_mutex_lock(&t->run->lock);
    g_ptr_array_add(t->run->threads, thread);
    thread->thread = g_thread_new("case", thread_main, thread);
    g_rec_mutex_unlock(&t->run->lock);
    return thread;
}

static void join(struct run *run, struct test_thread *thread)
{
    g_rec_mutex_lock(&run->lock);
    GThread *unjoined = g_steal_pointer(&thread->thread);

    g_rec_mutex_unlock(&run->lock);
    if (unjoined)
        g_thread_join(unjoined);
}

void test_thread_join(struct test *t, struct test_thread *thread)
{
    join(t->run, thread);
    if (!thread->completed)
        leave_phase(t);
}

void abandon_threads(struct run *run)
{
    abandon(run);
    for (guint i = 0; i < run->threads->len; i++)
        join(run, run->threads->pdata[i]);
    g_atomic_int_set(&run->abandoned, FALSE);
}

struct gate *gate_new(struct test *t)
{
    return test_alloc(t, sizeof(struct gate));
}

void gate_advance(struct gate *gate)
{
    g_mutex_lock(&gates_lock);
    gate->count++;
    g_cond_broadcast(&gates_changed);
    g_mutex_unlock(&gates_lock);
}

bool gate_wait_for(struct test *t, struct gate *gate, unsigned count, double seconds)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);

    g_mutex_lock(&gates_lock);
    while (gate->count < count && !g_atomic_int_get(&t->run->abandoned) &&
           g_cond_wait_until(&gates_changed, &gates_lock, deadline))
        continue;
    bool reached = gate->count >= count;

    g_mutex_unlock(&gates_lock);
    if (g_atomic_int_get(&t->run->abandoned))
        leave_phase(t);
    return reached;
}

void gate_wait(struct test *t, struct gate *gate, unsigned count)
{
    while (!gate_wait_for(t, gate, count, 60))
        continue;
}

void test_sleep(double seconds)
{
    g_usleep((gulong)(seconds * G_USEC_PER_SEC));
}

double test_seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}
