#include "kit/parallel.h"

#include "base/system.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* A shorter span takes less time than waking a thread does. */
#define LEAST_SPAN_BYTES ((size_t)512 << 10)
#define MOST_SPANS 4

struct span {
    span_work *work;
    void *context;
    size_t first, count;
    GAsyncQueue *done;
};

static void do_span(void *data, G_GNUC_UNUSED void *unused)
{
    struct span *span = data;

    span->work(span->context, span->first, span->count);
    g_async_queue_push(span->done, span);
}

/* NULL on a single core. */
static void *start_helpers(G_GNUC_UNUSED void *unused)
{
    int count = (int)MIN(system_usable_cores(), MOST_SPANS) - 1;

    return count > 0 ? g_thread_pool_new(do_span, NULL, count, TRUE, NULL) : NULL;
}

static bool helpers_are_gone;

void parallel_after_fork(void)
{
    helpers_are_gone = true;
}

void in_parallel(size_t count, size_t bytes_each, span_work *work, void *context)
{
    static GOnce once = G_ONCE_INIT;
    size_t parts = count * bytes_each / LEAST_SPAN_BYTES;
    GThreadPool *helpers =
        parts > 1 && !helpers_are_gone ? g_once(&once, start_helpers, NULL) : NULL;

    if (!helpers) {
        work(context, 0, count);
        return;
    }
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    struct span spans[MOST_SPANS];

    parts = MIN(parts, (size_t)g_thread_pool_get_max_threads(helpers) + 1);
    for (size_t i = 1; i < parts; i++) {
        size_t first = count * i / parts;

        spans[i] = (struct span){work, context, first, count * (i + 1) / parts - first, done};
        g_thread_pool_push(helpers, &spans[i], NULL);
    }
    work(context, 0, count / parts);
    for (size_t i = 1; i < parts; i++)
        g_async_queue_pop(done);
}

struct bytes {
    unsigned char *to;
    const unsigned char *from;
    int byte;
};

static void copy_span(void *context, size_t first, size_t count)
{
    const struct bytes *bytes = context;

    memcpy(bytes->to + first, bytes->from + first, count);
}

void copy_in_parallel(void *to, const void *from, size_t bytes)
{
    in_parallel(bytes, 1, copy_span, &(struct bytes){to, .from = from});
}

static void set_span(void *context, size_t first, size_t count)
{
    const struct bytes *bytes = context;

    memset(bytes->to + first, bytes->byte, count);
}

void set_in_parallel(void *to, int byte, size_t bytes)
{
    in_parallel(bytes, 1, set_span, &(struct bytes){to, .byte = byte});
}
