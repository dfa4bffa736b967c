/* Steps in a process of their own, and the size of this one. Windows cannot copy a process, so a
 * new worker is given the same case, and at its first step apart it runs ours instead. */
#include "base/system_windows.h"
#include "kit/run.h"

#include <psapi.h>
#include <stdatomic.h>
#include <string.h>

enum {
    TICK_MS = 5
};

/* In memory that both processes see. */
struct handover {
    intptr_t step; /* from the case's descriptor, since the module may lie elsewhere */
    uint64_t random_state;
    struct subject subject;
    char rule[96]; /* the subject's; then the one that the step is at */
    char phase[32];

    _Atomic gint64 deadline;  /* or 0 */
    _Atomic double allowance; /* from test_allow_time(), until it is passed on; or 0 */
    _Atomic bool finished;
    char findings[4 << 20];
    max_align_t notes[];
};

static struct handover *inherited;

static bool put_findings(struct handover *handover, const struct run *run)
{
    json_auto_t *packed = pack_findings(run);
    size_t size = json_dumpb(packed, handover->findings, sizeof handover->findings, JSON_COMPACT);

    return size > 0 && size <= sizeof handover->findings;
}

static void take_findings(const struct handover *handover, struct run *run)
{
    json_auto_t *packed =
        json_loadb(handover->findings, sizeof handover->findings, JSON_DISABLE_EOF_CHECK, NULL);

    adopt_findings(run, packed);
}

static void set_deadline(struct handover *handover, double seconds)
{
    handover->deadline =
        seconds > 0 ? g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC) : 0;
}

void test_limit_apart(double seconds)
{
    set_deadline(inherited, seconds);
}

static void leave_step(const char *phase, const char *rule)
{
    g_strlcpy(inherited->phase, phase ? phase : "", sizeof inherited->phase);
    g_strlcpy(inherited->rule, rule ? rule : "", sizeof inherited->rule);
}

static void leave_allowance(double seconds)
{
    inherited->allowance = seconds;
}

/* Nothing is released: the drivers' state may be past saving. */
static _Noreturn void be_child(struct test *t)
{
    struct session_options options = *t->run->session->options;
    struct subject subject = inherited->subject;

    options.on_step = leave_step;
    options.on_progress = leave_allowance;
    t->run->session->options = &options;
    t->run->random_state = inherited->random_state;
    take_findings(inherited, t->run);
    subject.rule = *inherited->rule ? g_intern_string(inherited->rule) : NULL;
    subject_set(t, &subject);

    test_attempt(t,
                 (void (*)(struct test *, void *))((intptr_t)t->run->spec->desc + inherited->step),
                 inherited->notes);
    inherited->finished = put_findings(inherited, t->run);
    for (;;)
        TerminateProcess(GetCurrentProcess(), 0);
}

static bool start_child(const struct run *run, HANDLE memory, struct started *child, GError **error)
{
    HANDLE ends[END_COUNT] = {[END_OUTPUT] = windows_inherited(END_OUTPUT), [END_APART] = memory};
    g_auto(GStrv) environment = g_get_environ();
    HANDLE commands;
    DWORD length = (DWORD)strlen(run->spec->command);

    if (!CreatePipe(&ends[END_COMMANDS], &commands, NULL, length))
        return windows_error(error, "CreatePipe");
    WriteFile(commands, run->spec->command, length, &length, NULL);
    CloseHandle(commands);
    ends[END_MESSAGES] = CreateFileW(L"NUL", GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);

    bool started = windows_start(GetCommandLineW(), environment, ends, child, error);

    CloseHandle(ends[END_COMMANDS]);
    CloseHandle(ends[END_MESSAGES]);
    return started;
}

static void pass_on_news(struct handover *handover, const struct session_options *options)
{
    double allowance = atomic_exchange(&handover->allowance, 0);

    if (allowance > 0 && options->on_progress)
        options->on_progress(allowance);
    if (*handover->phase && options->on_step)
        options->on_step(handover->phase, handover->rule);
}

/* False if it ran out of time. */
static bool wait_for(struct started child, struct handover *handover, const struct run *run)
{
    bool late = false;

    while (!late && WaitForSingleObject(child.process, TICK_MS) == WAIT_TIMEOUT) {
        gint64 deadline = handover->deadline;

        pass_on_news(handover, run->session->options);
        late = deadline && g_get_monotonic_time() >= deadline && !handover->finished;
    }
    TerminateProcess(child.process, 1);
    WaitForSingleObject(child.process, INFINITE);
    pass_on_news(handover, run->session->options);
    CloseHandle(child.process);
    CloseHandle(child.job);
    return !late;
}

static void hand_over(struct test *t, struct apart_desc desc, struct handover *handover)
{
    handover->step = (intptr_t)desc.step - (intptr_t)t->run->spec->desc;
    handover->random_state = t->run->random_state;
    handover->subject = subject_get();
    if (handover->subject.rule)
        g_strlcpy(handover->rule, handover->subject.rule, sizeof handover->rule);
    put_findings(handover, t->run);
    if (desc.notes)
        memcpy(handover->notes, desc.notes, desc.notes_size);
    set_deadline(handover, desc.seconds);
}

bool test_survives_apart(struct test *t, struct apart_desc desc)
{
    require_no_driver(t);
    inherited = windows_map(windows_inherited(END_APART));
    if (inherited)
        be_child(t);

    HANDLE memory = windows_share_memory(sizeof(struct handover) + desc.notes_size);
    struct handover *handover = windows_map(memory);
    GError *error = NULL;
    struct started child;

    if (!handover)
        test_broken(t, "cannot start a process: no shared memory");
    hand_over(t, desc, handover);
    if (!start_child(t->run, memory, &child, &error))
        test_broken(t, "cannot start a process: %s", error->message);
    t->run->apart_timed_out = !wait_for(child, handover, t->run);

    bool finished = handover->finished;

    if (desc.notes)
        memcpy(desc.notes, handover->notes, desc.notes_size);
    if (finished)
        take_findings(handover, t->run);
    UnmapViewOfFile(handover);
    CloseHandle(memory);
    return finished;
}

unsigned count_descriptors(void)
{
    DWORD count = 0;

    GetProcessHandleCount(GetCurrentProcess(), &count);
    return count;
}

size_t test_resident_bytes(struct test *t)
{
    PROCESS_MEMORY_COUNTERS counters;

    if (!GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters))
        test_broken(t, "GetProcessMemoryInfo gives error %lu", GetLastError());
    return counters.WorkingSetSize;
}
