#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): memfd_create */
#include "runner/os.h"

#include "base/errors.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    COMMANDS_FD = 3,
    MESSAGES_FD,
    STEP_FD
};

enum {
    READ_END,
    WRITE_END
};

static const int quiet_signals[] = {SIGPIPE, SIGXFSZ};
static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

static struct step *map_step(int file)
{
    void *step = mmap(NULL, sizeof(struct step), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);

    return step == MAP_FAILED ? NULL : step;
}

static void prepare_worker(void *parent)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != *(const pid_t *)parent)
        _exit(1);
    for (size_t i = 0; i < G_N_ELEMENTS(quiet_signals); i++)
        signal(quiet_signals[i], SIG_DFL);
    /* A CI system that cancels a job signals every process, which must not read as a crash. */
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        signal(interrupts[i], SIG_IGN);
}

static bool spawn(char **arguments, char **environment, const int ends[3], int output, GPid *pid,
                  GError **error)
{
    static const int numbers[] = {COMMANDS_FD, MESSAGES_FD, STEP_FD};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    pid_t parent = getpid();

    /* The link still works once a rebuild has replaced the file, but names the process "exe". */
    g_strv_builder_add(builder, program && access(program, X_OK) == 0 ? program : "/proc/self/exe");
    g_strv_builder_addv(builder, (const char **)arguments);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)argv, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD, prepare_worker, &parent, -1, output, output, ends, numbers,
        G_N_ELEMENTS(numbers), pid, NULL, NULL, NULL, error);
}

bool os_start_worker(char **arguments, char **environment, struct process *process, GError **error)
{
    int commands[2] = {-1, -1}, messages[2] = {-1, -1}, output[2] = {-1, -1};
    int step_file = memfd_create("clgltst-step", MFD_CLOEXEC);
    struct step *step = ftruncate(step_file, sizeof *step) == 0 ? map_step(step_file) : NULL;
    bool started = step || error_set(error, "no shared memory: %s", g_strerror(errno));

    started = started && g_unix_open_pipe(commands, FD_CLOEXEC, error) &&
              g_unix_open_pipe(messages, FD_CLOEXEC, error) &&
              g_unix_open_pipe(output, FD_CLOEXEC, error) &&
              g_unix_set_fd_nonblocking(messages[READ_END], true, error) &&
              g_unix_set_fd_nonblocking(output[READ_END], true, error);
    *process = (struct process){0, commands[WRITE_END], messages[READ_END], output[READ_END], step};

    const int ends[] = {commands[READ_END], messages[WRITE_END], step_file, output[WRITE_END]};
    started = started && spawn(arguments, environment, ends, ends[3], &process->pid, error);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        close(ends[i]);
    if (!started)
        os_release(process);
    return started;
}

void os_kill(const struct process *process)
{
    kill(-process->pid, SIGKILL);
}

void os_close_commands(struct process *process)
{
    if (process->commands >= 0)
        close(process->commands);
    process->commands = -1;
}

void os_release(struct process *process)
{
    os_close_commands(process);
    close(process->messages);
    close(process->output);
    if (process->step)
        munmap(process->step, sizeof *process->step);
}

void os_send(const struct process *process, const char *line)
{
    /* It fails only if the worker is gone, which its exit tells. */
    while (write(process->commands, line, strlen(line)) < 0 && errno == EINTR)
        continue;
}

int os_receive(int channel, GString *bytes)
{
    char block[1 << 16];
    ssize_t length = read(channel, block, sizeof block);

    if (length > 0) {
        g_string_append_len(bytes, block, length);
        return (int)length;
    }
    return length < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

unsigned os_watch(int channel, gboolean (*readable)(int, GIOCondition, void *), void *context)
{
    return g_unix_fd_add(channel, G_IO_IN, readable, context);
}

char *os_describe_exit(int wait_status)
{
    if (WIFEXITED(wait_status))
        return g_strdup_printf("exited with status %d", WEXITSTATUS(wait_status));
    return g_strdup_printf("was killed by signal %d (%s)", WTERMSIG(wait_status),
                           g_strsignal(WTERMSIG(wait_status)));
}

bool os_join_supervisor(struct supervisor *supervisor)
{
    struct stat facts;

    if (fstat(MESSAGES_FD, &facts) != 0 || !S_ISFIFO(facts.st_mode))
        return false;
    /* Programs that a driver starts, such as a linker, must not hold them open. */
    for (int channel = COMMANDS_FD; channel <= STEP_FD; channel++)
        fcntl(channel, F_SETFD, FD_CLOEXEC);
    *supervisor =
        (struct supervisor){fdopen(COMMANDS_FD, "r"), fdopen(MESSAGES_FD, "w"), map_step(STEP_FD)};
    return supervisor->commands && supervisor->messages && supervisor->step;
}

void os_catch_interrupts(GSourceFunc handler, void *context)
{
    struct sigaction hangup;
    bool under_nohup = sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN;

    for (size_t i = 0; i < G_N_ELEMENTS(quiet_signals); i++)
        signal(quiet_signals[i], SIG_IGN);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
        if (interrupts[i] != SIGHUP || !under_nohup)
            g_unix_signal_add_full(G_PRIORITY_HIGH, interrupts[i], handler, context, NULL);
    }
}

bool os_lock_folder(const char *folder)
{
    /* Left open on purpose. Some network file systems have no locks, which is no reason to stop. */
    int lock = open(folder, O_RDONLY | O_CLOEXEC);

    return lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

char *os_boot_id(void)
{
    char *id;

    return g_file_get_contents("/proc/sys/kernel/random/boot_id", &id, NULL, NULL) ? g_strstrip(id)
                                                                                   : g_strdup("");
}

bool os_stdout_is_terminal(void)
{
    return isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}
