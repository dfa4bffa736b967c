#include "runner/os.h"

#include "base/system.h"
#include "base/system_windows.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 1 << 16
};

/* One cannot wait for a pipe to become readable, so a read is always under way. */
struct reader {
    OVERLAPPED read;
    bool at_end;
    char block[BLOCK_SIZE];
};

/* A channel is its pipe's handle, which has 32 bits that count. */
static GHashTable *readers; /* by pipe */
static GHashTable *jobs;    /* by process */

/* ---- Waiting for an event in the main loop ---- */

struct event_source {
    GSource source;
    GPollFD event;
    int channel; /* 0 for a plain GSourceFunc */
};

static gboolean is_signalled(GSource *source)
{
    return ((struct event_source *)source)->event.revents != 0;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, void *context)
{
    gboolean (*readable)(int, GIOCondition, void *) = (void *)callback;
    int channel = ((struct event_source *)source)->channel;

    return channel ? readable(channel, G_IO_IN, context) : callback(context);
}

static GSource *event_source_new(HANDLE event, int channel)
{
    static GSourceFuncs functions = {.check = is_signalled, .dispatch = dispatch};
    struct event_source *waiter = (void *)g_source_new(&functions, sizeof *waiter);

    waiter->event = (GPollFD){(gint64)event, G_IO_IN, 0};
    waiter->channel = channel;
    g_source_add_poll(&waiter->source, &waiter->event);
    return &waiter->source;
}

/* ---- Channels ---- */

static void read_ahead(HANDLE pipe, struct reader *reader)
{
    reader->at_end = !ReadFile(pipe, reader->block, BLOCK_SIZE, NULL, &reader->read) &&
                     GetLastError() != ERROR_IO_PENDING;
    if (reader->at_end)
        SetEvent(reader->read.hEvent);
}

/* Only a named pipe can be read in the background. */
static bool open_channel(int *channel, HANDLE *write_end)
{
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *name = g_strconcat("\\\\.\\pipe\\clgltst-", unique, NULL);
    HANDLE pipe = CreateNamedPipeA(
        name, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, 0, BLOCK_SIZE, 0, NULL);

    if (pipe == INVALID_HANDLE_VALUE)
        return false;
    HANDLE other_end =
        CreateFileA(name, GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, NULL, OPEN_EXISTING, 0, NULL);

    if (other_end == INVALID_HANDLE_VALUE) {
        CloseHandle(pipe);
        return false;
    }
    struct reader *reader = g_new0(struct reader, 1);

    reader->read.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    g_hash_table_insert(readers, pipe, reader);
    read_ahead(pipe, reader);
    *channel = HandleToLong(pipe);
    *write_end = other_end;
    return true;
}

static void close_channel(int channel)
{
    HANDLE pipe = LongToHandle(channel);
    struct reader *reader = g_hash_table_lookup(readers, pipe);
    DWORD unused;

    if (!reader)
        return;
    if (CancelIoEx(pipe, &reader->read))
        GetOverlappedResult(pipe, &reader->read, &unused, TRUE);
    CloseHandle(reader->read.hEvent);
    CloseHandle(pipe);
    g_hash_table_remove(readers, pipe);
}

int os_receive(int channel, GString *bytes)
{
    HANDLE pipe = LongToHandle(channel);
    struct reader *reader = g_hash_table_lookup(readers, pipe);
    DWORD length;

    if (reader->at_end)
        return -1;
    if (!GetOverlappedResult(pipe, &reader->read, &length, FALSE))
        return GetLastError() == ERROR_IO_INCOMPLETE ? 0 : -1;
    g_string_append_len(bytes, reader->block, length);
    read_ahead(pipe, reader);
    return (int)length;
}

unsigned os_watch(int channel, gboolean (*readable)(int, GIOCondition, void *), void *context)
{
    const struct reader *reader = g_hash_table_lookup(readers, LongToHandle(channel));
    g_autoptr(GSource) source = event_source_new(reader->read.hEvent, channel);

    g_source_set_callback(source, G_SOURCE_FUNC(readable), context, NULL);
    return g_source_attach(source, NULL);
}

void os_send(const struct process *process, const char *line)
{
    DWORD written;

    /* It fails only if the worker is gone, which its exit tells. */
    if (process->commands)
        WriteFile(LongToHandle(process->commands), line, (DWORD)strlen(line), &written, NULL);
}

/* ---- The supervisor's side ---- */

static wchar_t *command_line(char **arguments)
{
    g_autoptr(GString) line = g_string_new("clgltst");

    for (; *arguments; arguments++) {
        g_autofree char *quoted = system_quote(*arguments);

        g_string_append_printf(line, " %s", quoted);
    }
    return g_utf8_to_utf16(line->str, -1, NULL, NULL, NULL);
}

bool os_start_worker(char **arguments, char **environment, struct process *process, GError **error)
{
    HANDLE ends[END_COUNT] = {[END_STEP] = windows_share_memory(sizeof(struct step))};
    HANDLE commands = NULL;
    g_autofree wchar_t *line = command_line(arguments);
    struct started worker;

    if (!readers) {
        readers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        jobs = g_hash_table_new(NULL, NULL);
    }
    *process = (struct process){.step = windows_map(ends[END_STEP])};
    bool connected = process->step &&
                     CreatePipe(&ends[END_COMMANDS], &commands, NULL, BLOCK_SIZE) &&
                     open_channel(&process->messages, &ends[END_MESSAGES]) &&
                     open_channel(&process->output, &ends[END_OUTPUT]);
    bool started = connected ? windows_start(line, environment, ends, &worker, error)
                             : windows_error(error, "no pipe or shared memory");

    process->commands = HandleToLong(commands);
    for (size_t i = 0; i < END_COUNT; i++)
        g_clear_pointer(&ends[i], CloseHandle);
    if (started) {
        process->pid = worker.process;
        g_hash_table_insert(jobs, worker.process, worker.job);
    } else {
        os_release(process);
    }
    return started;
}

void os_kill(const struct process *process)
{
    TerminateProcess(process->pid, EXIT_FAILURE);
    TerminateJobObject(g_hash_table_lookup(jobs, process->pid), EXIT_FAILURE);
}

void os_close_commands(struct process *process)
{
    if (process->commands)
        CloseHandle(LongToHandle(process->commands));
    process->commands = 0;
}

void os_release(struct process *process)
{
    os_close_commands(process);
    close_channel(process->messages);
    close_channel(process->output);
    g_clear_pointer(&process->step, UnmapViewOfFile);
    if (process->pid) {
        CloseHandle(g_hash_table_lookup(jobs, process->pid));
        g_hash_table_remove(jobs, process->pid);
        CloseHandle(process->pid);
    }
}

char *os_describe_exit(int wait_status)
{
    static const struct {
        DWORD code;
        const char *name;
    } exceptions[] = {
        {STATUS_ACCESS_VIOLATION, "access violation"},
        {STATUS_BREAKPOINT, "breakpoint"},
        {STATUS_DLL_NOT_FOUND, "a DLL is missing"},
        {STATUS_FATAL_APP_EXIT, "abort"},
        {STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"},
        {STATUS_INTEGER_DIVIDE_BY_ZERO, "division by zero"},
        {STATUS_STACK_BUFFER_OVERRUN, "fail fast"},
        {STATUS_STACK_OVERFLOW, "stack overflow"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(exceptions); i++)
        if (exceptions[i].code == (DWORD)wait_status)
            return g_strdup_printf("was killed by exception 0x%08X (%s)", wait_status,
                                   exceptions[i].name);
    return g_strdup_printf(
        wait_status < 0 ? "was killed by exception 0x%08X" : "exited with status %d", wait_status);
}

/* ---- The worker's side ---- */

/* Says where, without the C library, whose locks the failing thread may hold. */
static LONG WINAPI end_at_once(EXCEPTION_POINTERS *exception)
{
    char *address = exception->ExceptionRecord->ExceptionAddress;
    char name[MAX_PATH] = "", text[MAX_PATH + 64];
    HMODULE library = NULL;
    DWORD written;

    if (GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, address, &library))
        GetModuleFileNameA(library, name, sizeof name);
    wsprintfA(text, "The exception was at %s+0x%Ix\n", name, address - (char *)library);
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, (DWORD)strlen(text), &written, NULL);
    TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void end_on_abort(G_GNUC_UNUSED int number)
{
    TerminateProcess(GetCurrentProcess(), STATUS_FATAL_APP_EXIT);
}

static BOOL WINAPI ignore_interrupt(G_GNUC_UNUSED DWORD kind)
{
    return TRUE;
}

static FILE *open_end(enum worker_end end, const char *mode)
{
    HANDLE handle = windows_inherited(end);

    /* Programs that a driver starts, such as a linker, must not hold it open. */
    if (!handle || !SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0))
        return NULL;
    return _fdopen(_open_osfhandle((intptr_t)handle, _O_BINARY), mode);
}

bool os_join_supervisor(struct supervisor *supervisor)
{
    static struct step unwatched;
    struct step *step = windows_map(windows_inherited(END_STEP));

    *supervisor = (struct supervisor){open_end(END_COMMANDS, "rb"), open_end(END_MESSAGES, "wb"),
                                      step ? step : &unwatched};
    SetUnhandledExceptionFilter(end_at_once);
    signal(SIGABRT, end_on_abort);
    _set_error_mode(_OUT_TO_STDERR);
    SetConsoleCtrlHandler(ignore_interrupt, TRUE);
    setvbuf(stderr, NULL, _IONBF, 0);
    return supervisor->commands && supervisor->messages;
}

/* ---- The console and the machine ---- */

static HANDLE interrupted;

static BOOL WINAPI on_interrupt(DWORD kind)
{
    SetEvent(interrupted);
    /* The process ends when this returns, so leave the run what time Windows grants. */
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

static void stop_catching(G_GNUC_UNUSED void *context)
{
    SetConsoleCtrlHandler(on_interrupt, FALSE);
}

void os_catch_interrupts(GSourceFunc handler, void *context)
{
    if (!interrupted)
        interrupted = CreateEventW(NULL, FALSE, FALSE, NULL);
    g_autoptr(GSource) source = event_source_new(interrupted, 0);

    g_source_set_priority(source, G_PRIORITY_HIGH);
    g_source_set_callback(source, handler, context, stop_catching);
    g_source_attach(source, NULL);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

bool os_lock_folder(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, ".lock", NULL);
    g_autofree wchar_t *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);

    /* Left open on purpose; it goes with the process. */
    return CreateFileW(wide, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE,
                       NULL) != INVALID_HANDLE_VALUE ||
           GetLastError() != ERROR_SHARING_VIOLATION;
}

char *os_boot_id(void)
{
    static const wchar_t key[] = L"SYSTEM\\CurrentControlSet\\Control\\Session Manager\\"
                                 L"Memory Management\\PrefetchParameters";
    DWORD boots, size = sizeof boots;

    if (RegGetValueW(HKEY_LOCAL_MACHINE, key, L"BootId", RRF_RT_DWORD, NULL, &boots, &size))
        return g_strdup("");
    return g_strdup_printf("%lu", boots);
}

bool os_stdout_is_terminal(void)
{
    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode;

    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static UINT console_code_page;

static void restore_code_page(void)
{
    SetConsoleOutputCP(console_code_page);
}

/* The console outlives us, and workers share it. */
__attribute__((constructor)) static void print_utf8(void)
{
    console_code_page = GetConsoleOutputCP();
    if (!windows_inherited(END_COMMANDS) && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
}
