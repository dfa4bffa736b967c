#include "gl/worker.h"

#include "gl/shader.h"

struct worker {
    struct gl_home home;
    GThread *thread;
    GAsyncQueue *orders;
    bool stopped;
    bool frees_itself;
};

struct order {
    worker_job job;
    void *data;
    GAsyncQueue *reply;
};

static void free_worker(struct worker *worker)
{
    g_async_queue_unref(worker->orders);
    g_free(worker);
}

static void *serve(void *data)
{
    struct worker *worker = data;

    while (!worker->stopped) {
        g_autofree struct order *order = g_async_queue_pop(worker->orders);

        order->job(order->data);
        if (order->reply) {
            g_async_queue_push(order->reply, worker);
            g_async_queue_unref(order->reply);
        }
    }
    if (worker->frees_itself)
        free_worker(worker);
    return NULL;
}

static void submit(struct worker *worker, struct order order)
{
    g_async_queue_push(worker->orders, g_memdup2(&order, sizeof order));
}

void worker_post(struct worker *worker, worker_job job, void *data)
{
    submit(worker, (struct order){job, data, NULL});
}

void worker_call(struct worker *worker, worker_job job, void *data)
{
    if (g_thread_self() == worker->thread) {
        job(data);
        return;
    }
    g_autoptr(GAsyncQueue) reply = g_async_queue_new();
    submit(worker, (struct order){job, data, g_async_queue_ref(reply)});
    g_async_queue_pop(reply);
}

static void open_context(void *data)
{
    struct gl_home *home = data;

    home->context = home->winsys->open(home->display, home->context);
    if (!home->context)
        return;
    gl_load(home->winsys);
    gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl.Disable(GL_DITHER);
    gl.ClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
    /* The core profile never clamps fragments, and refuses this. */
    gl.ClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    gl_failed();
}

static void close_context(void *data)
{
    struct worker *worker = data;

    if (worker->home.context) {
        gl_forget_shaders();
        worker->home.winsys->close(worker->home.display, worker->home.context);
    }
    worker->stopped = true;
}

struct worker *worker_start(struct gl_home share)
{
    struct worker *worker = g_new0(struct worker, 1);

    worker->home = share;
    worker->orders = g_async_queue_new();
    worker->thread = g_thread_new("reference-gl", serve, worker);
    worker_call(worker, open_context, &worker->home);
    if (worker->home.context)
        return worker;
    worker_stop(worker);
    return NULL;
}

void worker_stop(struct worker *worker)
{
    if (g_thread_self() != worker->thread) {
        worker_post(worker, close_context, worker);
        g_thread_join(worker->thread);
        free_worker(worker);
        return;
    }

    /* A job dropped the last reference. Once that job reports its end, the program may close the
     * display, so the context goes now if it can. */
    worker->frees_itself = true;
    g_thread_unref(worker->thread);
    if (g_async_queue_length(worker->orders) > 0)
        worker_post(worker, close_context, worker);
    else
        close_context(worker);
}

struct gl_home worker_home(const struct worker *worker)
{
    return worker->home;
}
