#include "gates.h"

#include "event.h"
#include "queue.h"

struct gate {
    /* Events that cannot complete, and queues in which no new command can start. */
    GHashTable *held;
    /* Queues with at least one held command. */
    GHashTable *touched;
};

struct postponed_wait {
    GThread *thread;
    cl_event event;
};

static GMutex lock;
/* From user event to struct gate. */
static GHashTable *gates;
static GArray *postponed;

#define FOR_EACH_GATE(gate)                                                                        \
    GHashTableIter iterator;                                                                       \
    g_hash_table_iter_init(&iterator, gates);                                                      \
    for (struct gate * (gate); g_hash_table_iter_next(&iterator, NULL, (void **)&(gate));)

static void free_gate(void *data)
{
    struct gate *gate = data;

    g_hash_table_unref(gate->held);
    g_hash_table_unref(gate->touched);
    g_free(gate);
}

static bool holds(const struct gate *gate, const struct command *command)
{
    for (cl_uint i = 0; command->waits && i < command->wait_count; i++)
        if (g_hash_table_contains(gate->held, command->waits[i]))
            return true;
    bool waits_for_all = command->ordering != ORDINARY && command->wait_count == 0;
    return g_hash_table_contains(waits_for_all ? gate->touched : gate->held, command->queue);
}

bool gates_note(const struct command *command, cl_event event)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    bool held = false;

    FOR_EACH_GATE(gate)
    {
        if (!holds(gate, command)) {
            /* The address may once have been a held event's. */
            g_hash_table_remove(gate->held, event);
            continue;
        }
        held = true;
        g_hash_table_add(gate->touched, command->queue);
        if (command->ordering == BARRIER || !queue_is_out_of_order(command->queue))
            g_hash_table_add(gate->held, command->queue);
        if (event)
            g_hash_table_add(gate->held, event);
    }
    return held;
}

bool gates_touch(cl_command_queue queue)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);

    FOR_EACH_GATE(gate)
    {
        if (g_hash_table_contains(gate->touched, queue))
            return true;
    }
    return false;
}

static bool is_held(cl_event event)
{
    FOR_EACH_GATE(gate)
    {
        if (g_hash_table_contains(gate->held, event))
            return true;
    }
    return false;
}

void gates_wait(cl_event event)
{
    g_mutex_lock(&lock);
    bool held = is_held(event);
    if (held) {
        next.clRetainEvent(event);
        g_array_append_val(postponed, ((struct postponed_wait){g_thread_self(), event}));
    }
    g_mutex_unlock(&lock);
    if (!held)
        next.clWaitForEvents(1, &event);
}

static cl_event CL_API_CALL create_user_event(cl_context context, cl_int *status_out)
{
    cl_event event = next.clCreateUserEvent(context, status_out);

    if (!event)
        return NULL;
    struct gate gate = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    g_hash_table_add(gate.held, event);
    g_mutex_lock(&lock);
    g_hash_table_insert(gates, event, g_memdup2(&gate, sizeof gate));
    g_mutex_unlock(&lock);
    return event;
}

/* Returns the postponed waits that no gate holds any longer. */
static GArray *open_gate(cl_event event)
{
    GArray *due = g_array_new(FALSE, FALSE, sizeof(struct postponed_wait));

    g_mutex_lock(&lock);
    g_hash_table_remove(gates, event);
    for (guint i = postponed->len; i-- > 0;) {
        struct postponed_wait wait = g_array_index(postponed, struct postponed_wait, i);

        if (!is_held(wait.event)) {
            g_array_append_val(due, wait);
            g_array_remove_index_fast(postponed, i);
        }
    }
    g_mutex_unlock(&lock);
    return due;
}

static cl_int CL_API_CALL set_user_event_status(cl_event event, cl_int execution_status)
{
    if (event_is_fence(event))
        return CL_INVALID_EVENT;
    if (execution_status > CL_COMPLETE)
        return next.clSetUserEventStatus(event, execution_status);

    g_autoptr(GArray) due = open_gate(event);
    cl_int status = next.clSetUserEventStatus(event, execution_status);

    for (guint i = 0; i < due->len; i++) {
        struct postponed_wait wait = g_array_index(due, struct postponed_wait, i);

        if (wait.thread == g_thread_self() && execution_status == CL_COMPLETE)
            next.clWaitForEvents(1, &wait.event);
        next.clReleaseEvent(wait.event);
    }
    return status;
}

void gates_install(cl_icd_dispatch *table)
{
    gates = g_hash_table_new_full(NULL, NULL, NULL, free_gate);
    postponed = g_array_new(FALSE, FALSE, sizeof(struct postponed_wait));
    table->clCreateUserEvent = create_user_event;
    table->clSetUserEventStatus = set_user_event_status;
}
