#include "kit/pending.h"

static _Thread_local GQueue pending;
static _Thread_local size_t pending_bytes;

/* The one being delivered: it stays here so that a failed check does not lose it. */
static _Thread_local struct pending_read *delivering;

struct comparison *begin_comparison(struct test *t, const struct surface *surface,
                                    enum reading reading, const char *reader)
{
    struct comparison *comparison = test_alloc(t, sizeof *comparison);

    *comparison = (struct comparison){
        .expected = &surface->content, .reading = reading, .reader = reader, .surface = surface};
    return comparison;
}

static void retire(struct pending_read *read)
{
    pending_bytes -= read->block->size;
    pool_return(read->block, read->event);
    g_free(read);
}

static void settle_oldest(struct test *t)
{
    struct pending_read *read = delivering = g_queue_pop_head(&pending);
    struct comparison *comparison = read->comparison;
    struct subject now = subject_get();

    subject_set(t, &read->subject);
    read->deliver(read);
    if (read->first + read->count == extent_volume(comparison->expected->size))
        conclude_comparison(&read->t, comparison);
    retire(g_steal_pointer(&delivering));
    subject_set(t, &now);
}

void add_pending_read(struct test *t, struct pending_read read)
{
    read.t = *t;
    read.subject = subject_get();
    g_queue_push_tail(&pending, g_memdup2(&read, sizeof read));
    pending_bytes += read.block->size;
    while (pending_bytes > IN_FLIGHT_BYTES)
        settle_oldest(t);
}

void settle_checks(struct test *t)
{
    while (!g_queue_is_empty(&pending))
        settle_oldest(t);
}

void settle_checks_of(struct test *t, const struct surface *surface)
{
    for (GList *link = pending.head; link; link = link->next) {
        if (((struct pending_read *)link->data)->comparison->surface == surface) {
            settle_checks(t);
            return;
        }
    }
}

void settle_remaining_checks(struct test *t)
{
    g_clear_pointer(&delivering, retire);
    settle_checks(t);
}

void drop_checks(void)
{
    g_clear_pointer(&delivering, retire);
    while (!g_queue_is_empty(&pending))
        retire(g_queue_pop_head(&pending));
}
