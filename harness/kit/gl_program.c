/* Building GL programs. */
#include "binding/driver_log.h"
#include "kit/cache.h"

static const char *make_preamble(struct test *t, const char *defines)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit(defines ? defines : "", " ", -1);

    if (test_gl_is_es(t))
        g_string_printf(text, "#version %d0 es\n", test_gl_version(t));
    else
        g_string_printf(text, "#version 330 core\n");
    for (char **word = words; *word; word++)
        if (**word)
            g_string_append_printf(text, "#define %s\n", g_strdelimit(*word, "=", ' '));
    return own_text(t, g_string_free(text, FALSE));
}

static void attach_shader(struct test *t, GLuint program, GLenum stage, const char *preamble,
                          const char *file)
{
    const char *sources[] = {preamble, read_source(t, "common.glsl"), read_source(t, file)};
    GLuint shader = glCreateShader(stage);
    GLint compiled = GL_FALSE;
    char log[4096] = "";

    glShaderSource(shader, COUNT_OF(sources), sources, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        driver_log_add(file, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint load_gl_program(struct test *t, const char *vertex_file, const char *fragment_file,
                       const char *defines)
{
    GHashTable *programs = t->gl->cache->programs;
    const char *key = own_text(t, g_strjoin("\n", vertex_file, fragment_file, defines, NULL));
    GLuint program = GPOINTER_TO_UINT(g_hash_table_lookup(programs, key));

    if (program)
        return program;
    const char *preamble = make_preamble(t, defines);
    GLint linked = GL_FALSE;
    char log[4096] = "";

    program = glCreateProgram();
    attach_shader(t, program, GL_VERTEX_SHADER, preamble, vertex_file);
    attach_shader(t, program, GL_FRAGMENT_SHADER, preamble, fragment_file);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        driver_log_add("Link log", log);
        glDeleteProgram(program);
        test_broken(t, "GL cannot build %s with %s", vertex_file, fragment_file);
    }
    g_hash_table_insert(programs, g_strdup(key), GUINT_TO_POINTER(program));
    return program;
}
