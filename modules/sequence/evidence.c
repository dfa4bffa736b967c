/* A failing program as a listing, as a file to replay, and as a C file that stands alone. */
#include "hunt.h"

#include <stdio.h>
#include <string.h>

/* The texts of standalone/ and machine/, which the build turns into strings. */
extern const char standalone_prelude[], standalone_machine[], standalone_glx[], standalone_egl[];

static const char *const source_files[] = {"bytes.cl",    "image_access.cl", "image.cl",
                                           "common.glsl", "cover.vert",      "draw.frag",
                                           "sample.frag"};

/* A C string literal; one for each line of the text. */
static void add_literal(struct text *c, const char *text)
{
    text_add(c, "\"");
    for (const unsigned char *next = (const unsigned char *)text; *next; next++) {
        if (*next == '\n')
            text_add(c, "\\n\"\n     \"");
        else if (*next < ' ' || *next > '~')
            text_add(c, "\\%03o", *next);
        else
            text_add(c, strchr("\"\\?", *next) ? "\\%c" : "%c", *next);
    }
    text_add(c, "\"");
}

static void add_steps(struct text *text, const struct program *program, const char *before,
                      const char *after)
{
    char line[STEP_TEXT_SIZE];

    for (size_t i = 0; i < program->count; i++) {
        step_print(&program->steps[i], line);
        text_add(text, "%s%s%s\n", before, line, after);
    }
}

static const char *as_c_file(struct test *t, const struct hunt *hunt, const struct program *program,
                             const char *cause)
{
    bool uses_glx = strcmp(test_winsys(t), "glx") == 0;
    struct text *c = text_new(t);

    text_add(c,
             "/* A sequence of OpenGL and OpenCL steps from clgltst's case %s.\n"
             " * It breaks rule %s: %s.\n"
             " *\n"
             " *     cc -o sequence THIS_FILE.c -lOpenCL -lGL %s && ./sequence\n"
             " *\n"
             " * Exit: 0 it passes; 1 it fails; 2 it cannot run. The steps come first, and may be\n"
             " * edited. The calls of a step such as \"upload\" are in do_upload(). */\n"
             "const char *const sequence_lines[] = {\n",
             t->name, hunt->failure.outcome.rule, cause, uses_glx ? "-lX11" : "-lEGL");
    add_steps(c, program, "    \"", "\",");
    text_add(c, "    0,\n};\n%s%s%s\n", standalone_prelude, standalone_machine,
             uses_glx ? standalone_glx : standalone_egl);
    text_add(c, "const bool sequence_uses_es = %d;\nconst char sequence_platform[] = ",
             test_gl_is_es(t));
    add_literal(c, hunt->platform);
    text_add(c, ";\n\nconst struct source sequence_sources[] = {\n");
    for (size_t i = 0; i < COUNT_OF(source_files); i++) {
        text_add(c, "    {\"%s\",\n     ", source_files[i]);
        add_literal(c, test_source(t, source_files[i]));
        text_add(c, "},\n");
    }
    text_add(c, "    {NULL, NULL},\n};\n");
    return text_of(c);
}

static const char *describe_cause(struct test *t, const struct trial *failure)
{
    enum op op = failure->outcome.op;
    struct text *cause = text_new(t);

    if (failure->ending == ENDING_FAILED)
        return failure->outcome.cause;
    text_add(cause, "%s %s", op == OP_COUNT ? "cleaning up" : op_infos[op].name,
             failure->ending == ENDING_HUNG ? "hangs" : "ends the process");
    return text_of(cause);
}

void report_failure(struct test *t, const struct hunt *hunt, const struct program *program,
                    const char *remark)
{
    const struct outcome *outcome = &hunt->failure.outcome;
    const char *cause = describe_cause(t, &hunt->failure);
    struct text *listing = text_new(t);

    add_steps(listing, program, "", "");
    text_add(listing, "# %s\n", remark);
    const char *saved = test_save_file(t, "txt", text_of(listing));
    const char *c_file = test_save_file(t, "c", as_c_file(t, hunt, program, cause));

    if (saved && c_file)
        text_add(listing, "# To run these steps alone: --replay %s\n# As a C program: %s\n", saved,
                 c_file);
    else
        text_add(listing,
                 "# --replay FILE runs such lines. --out saves them, also as a C program.\n");
    test_listing(t, text_of(listing));
    test_rule(t, outcome->rule);
    test_step(t, "%s", outcome->detail);
    if (outcome->blameless)
        test_broken(t, "%s", cause);
    if (hunt->failure.ending != ENDING_FAILED)
        test_died(t, hunt->failure.ending == ENDING_HUNG);
    test_fail_as(t, cause);
}
