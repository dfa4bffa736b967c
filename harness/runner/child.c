#include "runner/child.h"

#include <string.h>

enum {
    TICK_MS = 50,
    SECONDS_TO_DIE = 20,
    OUTPUT_HEAD = 4 << 10,
    OUTPUT_TAIL = 12 << 10,
    LONGEST_MESSAGE = 64 << 20,
    MOST_BLOCKS_AT_ONCE = 4 /* more than a pipe holds, so that endless output cannot hold us up */
};

struct child {
    struct process process;
    const struct child_events *events;
    void *owner;
    GString *inbox;
    GString *output;
    size_t output_dropped;
    double limit;
    gint64 deadline; /* or 0 */
    char *killed_for;
    bool timed_out;
};

static void read_output(struct child *child, bool *at_end)
{
    for (int blocks = 0, length = 1; length > 0 && blocks < MOST_BLOCKS_AT_ONCE; blocks++) {
        length = os_receive(child->process.output, child->output);
        if (at_end)
            *at_end = length < 0;
    }
    if (child->output->len > OUTPUT_HEAD + OUTPUT_TAIL) {
        size_t excess = child->output->len - OUTPUT_HEAD - OUTPUT_TAIL;

        g_string_erase(child->output, OUTPUT_HEAD, (gssize)excess);
        child->output_dropped += excess;
    }
}

char *child_take_output(struct child *child)
{
    read_output(child, NULL);
    if (child->output->len == 0)
        return NULL;
    if (child->output_dropped) {
        g_autofree char *gap = g_strdup_printf("\n[%zu bytes left out]\n", child->output_dropped);

        g_string_insert(child->output, OUTPUT_HEAD, gap);
    }

    char *text = g_utf8_make_valid(child->output->str, (gssize)child->output->len);
    g_string_truncate(child->output, 0);
    child->output_dropped = 0;
    return text;
}

static void kill_for(struct child *child, char *reason)
{
    if (child->killed_for) {
        g_free(reason);
        return;
    }
    child->killed_for = reason;
    child->deadline = g_get_monotonic_time() + (gint64)SECONDS_TO_DIE * G_USEC_PER_SEC;
    os_kill(&child->process);
}

/* The result of os_receive(). Nothing that a child says after it was killed counts. */
static int read_messages(struct child *child)
{
    int length = os_receive(child->process.messages, child->inbox);
    bool readable = child->inbox->len < LONGEST_MESSAGE;
    const char *end;

    while (readable && !child->killed_for &&
           (end = memchr(child->inbox->str, '\n', child->inbox->len))) {
        size_t size = (size_t)(end - child->inbox->str);
        json_auto_t *message = json_loadb(child->inbox->str, size, 0, NULL);

        g_string_erase(child->inbox, 0, (gssize)size + 1);
        readable = json_is_object(message);
        if (readable)
            child->events->message(child->owner, message);
    }
    if (!readable)
        kill_for(child, g_strdup("wrote into the harness's own channel"));
    return child->killed_for ? -1 : length;
}

static gboolean on_messages(int channel G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                            void *child)
{
    return read_messages(child) >= 0;
}

static gboolean on_output(int channel G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                          void *child)
{
    bool at_end;

    read_output(child, &at_end);
    return !at_end;
}

static void finish(struct child *child, const struct ending *ending)
{
    child->events->ended(child->owner, ending);
    while (g_source_remove_by_user_data(child))
        continue;
    os_release(&child->process);
    g_string_free(child->inbox, true);
    g_string_free(child->output, true);
    g_free(child->killed_for);
    g_free(child);
}

static void on_exit_status(GPid pid G_GNUC_UNUSED, int wait_status, void *context)
{
    struct child *child = context;
    g_autofree char *how = os_describe_exit(wait_status);

    os_kill(&child->process); /* whatever it left running */
    while (read_messages(child) > 0)
        continue;
    finish(child, &(struct ending){
                      .how = child->killed_for ? child->killed_for : how,
                      .clean = !child->killed_for && g_spawn_check_wait_status(wait_status, NULL),
                      .timed_out = child->timed_out,
                  });
}

static bool is_late(const struct child *child)
{
    return child->deadline && g_get_monotonic_time() >= child->deadline;
}

static gboolean on_tick(void *context)
{
    struct child *child = context;

    /* If it was the supervisor that stood still, the answer is waiting. */
    if (is_late(child))
        read_messages(child);
    if (!is_late(child))
        return G_SOURCE_CONTINUE;
    if (child->killed_for) {
        finish(child, &(struct ending){child->killed_for, false, child->timed_out, true});
        return G_SOURCE_REMOVE;
    }
    child->timed_out = true;
    kill_for(child, g_strdup_printf("did not answer within %g s", child->limit));
    return G_SOURCE_CONTINUE;
}

struct child *child_start(char **arguments, char **environment, const struct child_events *events,
                          void *owner, GError **error)
{
    struct process process;

    if (!os_start_worker(arguments, environment, &process, error)) {
        g_prefix_error(error, "cannot start a worker: ");
        return NULL;
    }

    struct child *child = g_new(struct child, 1);
    *child = (struct child){.process = process,
                            .events = events,
                            .owner = owner,
                            .inbox = g_string_new(NULL),
                            .output = g_string_new(NULL)};
    os_watch(process.messages, on_messages, child);
    os_watch(process.output, on_output, child);
    g_child_watch_add(process.pid, on_exit_status, child);
    g_timeout_add(TICK_MS, on_tick, child);
    return child;
}

void child_set_limit(struct child *child, double seconds)
{
    if (child->killed_for)
        return;
    child->limit = seconds;
    child->deadline = seconds > 0 ? g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC) : 0;
}

void child_send(struct child *child, const char *line)
{
    *child->process.step = (struct step){0};
    os_send(&child->process, line);
}

void child_dismiss(struct child *child)
{
    os_close_commands(&child->process);
}

void child_kill(struct child *child)
{
    kill_for(child, g_strdup("was stopped"));
}

struct step child_step(const struct child *child)
{
    struct step step = *child->process.step;

    step.phase[sizeof step.phase - 1] = '\0';
    step.rule[sizeof step.rule - 1] = '\0';
    return step;
}
