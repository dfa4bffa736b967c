#include "base/errors.h"
#include "cli/commands.h"
#include "report/console.h"
#include "runner/worker.h"

#include <errno.h>
#include <string.h>

struct command {
    const char *name;
    enum command_bit bit;
    enum exit_code (*run)(const struct options *options, GError **error);
    unsigned least_operands, most_operands;
    const char *usage;
    const char *help;
};

static const struct command commands[] = {
    {"run", COMMAND_RUN, command_run, 0, G_MAXUINT, "[run] [GLOB...]", "Run the selected cases"},
    {"list", COMMAND_LIST, command_list, 0, G_MAXUINT, "list [GLOB...]", "Print their names"},
    {"devices", COMMAND_DEVICES, command_devices, 0, 0, "devices",
     "Show every device, and whether it can share"},
    {"merge", COMMAND_MERGE, command_merge, 1, G_MAXUINT, "merge DIR... --out DIR",
     "Join the shards of a run"},
    {"compare", COMMAND_COMPARE, command_compare, 2, 2, "compare OLD NEW",
     "Show what changed between two runs"},
    {"report", COMMAND_REPORT, command_report, 1, 1, "report DIR",
     "Print saved results, and write their files again"},
};

static char *describe_commands(void)
{
    GString *text = g_string_new("Tests OpenCL/OpenGL sharing.\n\nCommands:");

    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "\n  %-28s %s", commands[i].usage, commands[i].help);
    g_string_append(text,
                    "\n\nocltst's flags and names work too: -m liboclgl.so -t OCLGLTexture[2]");
    return g_string_free(text, false);
}

/* Takes the command's name off the operands. */
static const struct command *take_command(struct options *options)
{
    static const char *names[G_N_ELEMENTS(commands) + 1];
    char **operands = options->operands;

    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i].name;
        if (g_strcmp0(operands[0], commands[i].name) == 0) {
            options->operands = g_strdupv(operands + 1);
            g_strfreev(operands);
            return &commands[i];
        }
    }
    options->selection.commands = names;
    return &commands[0];
}

static enum exit_code dispatch(struct options *options, GError **error)
{
    const struct command *command = take_command(options);
    unsigned operands = g_strv_length(options->operands);

    if (options->version) {
        printf("clgltst %s, module API %d\n", CLGLTST_VERSION, CLGLTST_API_VERSION);
        return EXIT_AS_EXPECTED;
    }
    if (operands < command->least_operands || operands > command->most_operands)
        error_set(error, "usage: clgltst %s", command->usage);
    else if (options_check(options, command->name, command->bit, error))
        return command->run(options, error);
    return EXIT_USAGE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    if (g_strcmp0(argv[1], WORKER_COMMAND) == 0)
        return worker_main(argv + 2);

    /* A wrapper that also sets up a display names itself for the commands that we print. */
    const char *wrapper = g_getenv("CLGLTST_COMMAND");
    g_autofree char *summary = describe_commands();
    g_autoptr(GError) error = NULL;
    struct ocltst ocltst = {0};
    struct options options = {.ocltst = &ocltst};
    enum exit_code code = EXIT_USAGE;

    g_set_prgname("clgltst");
    g_set_application_name(wrapper ? wrapper : argv[0]);

    g_auto(GStrv) arguments = ocltst_translate(&ocltst, argv + 1, &error);
    if (arguments && options_parse(&options, arguments, summary, &error) &&
        ocltst_log_begin(&ocltst, &error))
        code = dispatch(&options, &error);
    if (!ocltst_log_end(error ? NULL : &error))
        code = EXIT_USAGE;
    if (fflush(stdout) != 0 && errno != EPIPE && !error) {
        error_set(&error, "cannot write the output: %s", g_strerror(errno));
        code = EXIT_USAGE;
    }
    if (error)
        console_print(stderr, "clgltst: %s\n", error->message);
    options_clear(&options);
    ocltst_clear(&ocltst);
    return (int)code;
}
