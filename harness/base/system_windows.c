#include "base/system_windows.h"

#include "base/errors.h"
#include "base/system.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>

enum {
    LONGEST_PATH = 32768
};

static const char *const end_variables[END_COUNT] = {"CLGLTST_END_COMMANDS", "CLGLTST_END_MESSAGES",
                                                     "CLGLTST_END_OUTPUT", "CLGLTST_END_STEP",
                                                     "CLGLTST_END_APART"};

static wchar_t *program_file(void)
{
    wchar_t *path = g_new0(wchar_t, LONGEST_PATH);

    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    return path;
}

/* The kit's DLL lies beside the program. */
char *system_own_file(void)
{
    g_autofree wchar_t *path = program_file();

    return g_utf16_to_utf8(path, -1, NULL, NULL, NULL);
}

void *system_loader_export(const char *name)
{
    return (void *)GetProcAddress(GetModuleHandleW(L"OpenCL.dll"), name);
}

/* Backslashes are doubled only where a quotation mark follows them. */
char *system_quote(const char *word)
{
    GString *quoted = g_string_new("\"");

    for (const char *next = word; *next; next++) {
        char after_backslashes = next[strspn(next, "\\")];

        if (after_backslashes == '"' || !after_backslashes)
            g_string_append_c(quoted, '\\');
        g_string_append_c(quoted, *next);
    }
    return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}

int system_pipe(int ends[2])
{
    return _pipe(ends, 0, _O_BINARY);
}

bool windows_error(GError **error, const char *doing)
{
    g_autofree char *reason = g_win32_error_message((int)GetLastError());

    return error_set(error, "%s: %s", doing, reason);
}

HANDLE windows_share_memory(size_t size)
{
    return CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, (DWORD)size, NULL);
}

void *windows_map(HANDLE memory)
{
    return memory ? MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, 0) : NULL;
}

HANDLE windows_inherited(enum worker_end end)
{
    const char *number = g_getenv(end_variables[end]);

    return number ? (HANDLE)(uintptr_t)g_ascii_strtoull(number, NULL, 10) : NULL;
}

static wchar_t *environment_block(char **environment, const HANDLE ends[END_COUNT])
{
    g_auto(GStrv) variables = g_strdupv(environment);
    GArray *block = g_array_new(TRUE, FALSE, sizeof(wchar_t));

    for (size_t i = 0; i < END_COUNT; i++) {
        g_autofree char *number = g_strdup_printf("%zu", (size_t)ends[i]);

        variables = g_environ_setenv(variables, end_variables[i], number, true);
    }
    for (char **variable = variables; *variable; variable++) {
        glong length;
        g_autofree wchar_t *wide = g_utf8_to_utf16(*variable, -1, NULL, &length, NULL);

        if (wide)
            g_array_append_vals(block, wide, (guint)length + 1);
    }
    return (void *)g_array_free(block, FALSE);
}

/* The list points into `kept`. */
static void *inherit_only(const HANDLE ends[END_COUNT], HANDLE kept[END_COUNT])
{
    SIZE_T size = 0, count = 0;

    for (size_t i = 0; i < END_COUNT; i++)
        if (ends[i] && SetHandleInformation(ends[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))
            kept[count++] = ends[i];
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    void *list = g_malloc(size);

    InitializeProcThreadAttributeList(list, 1, 0, &size);
    UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, kept,
                              count * sizeof *kept, NULL, NULL);
    return list;
}

static HANDLE confine(HANDLE process)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    HANDLE job = CreateJobObjectW(NULL, NULL);

    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
    return job;
}

bool windows_start(const wchar_t *command_line, char **environment, const HANDLE ends[END_COUNT],
                   struct started *started, GError **error)
{
    const DWORD flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT |
                        EXTENDED_STARTUPINFO_PRESENT;
    HANDLE kept[END_COUNT];
    g_autofree void *attributes = inherit_only(ends, kept);
    g_autofree wchar_t *program = program_file();
    g_autofree wchar_t *line = g_memdup2(command_line, (wcslen(command_line) + 1) * sizeof *line);
    g_autofree wchar_t *block = environment_block(environment, ends);
    STARTUPINFOEXW startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdOutput = ends[END_OUTPUT],
                               .hStdError = ends[END_OUTPUT]},
                              attributes};
    PROCESS_INFORMATION child;

    /* The worker inherits this, which covers a DLL that fails to load before main(). */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    bool created = CreateProcessW(program, line, NULL, NULL, TRUE, flags, block, NULL,
                                  &startup.StartupInfo, &child) ||
                   windows_error(error, "CreateProcess");

    DeleteProcThreadAttributeList(attributes);
    if (created) {
        *started = (struct started){child.hProcess, confine(child.hProcess)};
        ResumeThread(child.hThread);
        CloseHandle(child.hThread);
    }
    return created;
}

unsigned system_usable_cores(void)
{
    return g_get_num_processors();
}
