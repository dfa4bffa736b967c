/* Faults that need three or more operations in a particular order, for the random sequences. */
#include "effects/effects.h"

/* A GL object's story has a letter for each call on it, across all the times that it is shared:
 *   S share    U unshare   A acquire   R release   K kernel
 *   r read     w write     f fill      m map       c copy
 * and, while it is acquired, for these:
 *   a another object is acquired   u another is unshared
 *   q a command on it comes from another queue than its acquire
 *   g or from another GL context */
struct story {
    GString *letters;
    const struct object *object; /* while it is shared */
    void *gl_context;            /* of its last acquire */
    size_t earlier_bytes, bytes; /* of the last two times that it was shared */
};

static GHashTable *stories;

static struct story *story_of(const struct object *o)
{
    void *key = GUINT_TO_POINTER(o->name * 4 + (o->origin - SHARE_BUFFER));

    if (!stories)
        stories = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(stories, key))
        g_hash_table_insert(
            stories, key,
            g_memdup2(&(struct story){.letters = g_string_new(NULL)}, sizeof(struct story)));
    return g_hash_table_lookup(stories, key);
}

static void tell_acquired_others(const struct object *o, char letter)
{
    GHashTableIter each;
    struct story *story;

    g_hash_table_iter_init(&each, stories);
    while (g_hash_table_iter_next(&each, NULL, (void **)&story))
        if (story->object && story->object != o && story->object->acquired)
            g_string_append_c(story->letters, letter);
}

static char letter_for(const struct call *c)
{
    static const char commands[FROM_BUFFER + 1] = {
        [RUN_KERNEL] = 'K', [READ] = 'r',      [WRITE] = 'w',       [FILL] = 'f',    [MAP] = 'm',
        [COPY] = 'c',       [TO_BUFFER] = 'c', [FROM_BUFFER] = 'c', [FREE_MEM] = 'U'};

    if (c->stage == STAGE_BEFORE)
        return commands[c->entry];
    return (char)(TO_CL ? 'A' : TO_GL ? 'R' : DONE(SHARE) ? 'S' : '\0');
}

static void add_letter(const struct call *c, const struct object *o, struct story *story,
                       char letter)
{
    if (letter == 'S') {
        story->earlier_bytes = story->bytes;
        story->bytes = o->bytes;
    }
    if (letter == 'A')
        story->gl_context = current_gl_context();
    if (o->acquired && c->queue && c->queue != o->queue)
        g_string_append_c(story->letters, 'q');
    if (o->acquired && story->gl_context != current_gl_context())
        g_string_append_c(story->letters, 'g');
    g_string_append_c(story->letters, letter);
    story->object = letter == 'U' ? NULL : o;
    if (letter == 'A' || letter == 'U')
        tell_acquired_others(o, g_ascii_tolower(letter));
}

/* Adds the call to its object's story, and gives whether the story now matches the pattern. */
static bool story_is(const struct call *c, const struct object *o, const char *pattern)
{
    static GMutex lock;
    char letter = letter_for(c);

    if (!o->handle || !letter)
        return false;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    add_letter(c, o, story_of(o), letter);
    return g_regex_match_simple(pattern, story_of(o)->letters->str, 0, 0);
}

/* Whether the acquire waits for the event that the one before it waited for. */
static bool reuses_fence(const struct call *c)
{
    static cl_event awaited;
    bool again = BEFORE(ACQUIRE) && c->wait_count == 1 && c->waits[0] == awaited;

    if (BEFORE(ACQUIRE, GL_FENCE))
        awaited = c->wait_count == 1 ? c->waits[0] : NULL;
    return again;
}

#define STORY(pattern) story_is(c, o, pattern)

#define TRANSFERS "sequence.random.transfers"
#define TARGETS "sequence.random.targets"
#define SWITCHES "sequence.random.switches"

/* clang-format off */
ORDER_FAULT(order_fill_after_kernel, "SYNC-02", TRANSFERS, "Release forgets a cycle that ends with a kernel, then a fill",
            STORY("KfR$"), keep_old)
ORDER_FAULT(order_after_idle_cycle, "SYNC-01", TRANSFERS, "After a cycle in which OpenCL did nothing, acquire copies nothing",
            STORY("ARA$"), keep_old)
ORDER_FAULT(order_reshared_after_map, "SYNC-01", TRANSFERS, "An object that was mapped, unshared and shared again arrives empty",
            STORY("m[^S]*USA$"), zero_all)
ORDER_FAULT(order_grown_after_use, "SYNC-01", TARGETS, "An object that was used, enlarged and shared again lacks its last row",
            STORY("RUSA$") && story_of(o)->bytes > story_of(o)->earlier_bytes, lose_last_row)
ORDER_FAULT(order_acquired_in_between, "SYNC-02", TARGETS, "Acquiring another object between a kernel and the release loses a texel",
            STORY("Ka+R$"), lose_last_texel)
ORDER_FAULT(order_kernel_on_other_queue, "SYNC-02", SWITCHES, "A kernel on another queue is lost if the first queue then releases",
            STORY("qKR$"), keep_old)
ORDER_FAULT(order_other_gl_context, "SYNC-02", SWITCHES, "A change of GL context between a kernel and the release loses the data",
            STORY("Kq?gR$"), keep_old)
FAULT(order_fence_used_twice, "EVENT-01", SWITCHES, "The second acquire that waits for one fence is refused",
      reuses_fence(c), give(c, CL_INVALID_EVENT_WAIT_LIST))
FAULT(order_map_after_copy, "TEX-14", TRANSFERS, "Mapping an image crashes straight after a copy",
      STORY("cm$") && IS_IMAGE, crash())
FAULT(order_kernel_after_unshare, "BUF-01", "--timeout 4 " TRANSFERS, "A kernel on a buffer hangs if another object was unshared since its acquire",
      STORY("u[^R]*K$") && IS_BUFFER, hang())
/* clang-format on */
