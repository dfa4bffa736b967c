#include "gl/shader.h"

#include "embedded.h"

/* From the text before the source, which names the sampler and so the shader, to the program. */
static _Thread_local GHashTable *programs;

static void attach_shader(GLuint program, GLenum stage, const char *header, const char *source)
{
    GLuint shader = gl.CreateShader(stage);

    gl.ShaderSource(shader, 2, (const char *[]){header, source}, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
}

static void delete_program(void *program)
{
    gl.DeleteProgram(GPOINTER_TO_UINT(program));
}

GLuint gl_use_shader(const char *source, const struct gl_format *format, const char *sampler,
                     const char *macros)
{
    GLint kind = gl_format_kind(format);
    const char *prefix = kind == GL_INT ? "i" : kind == GL_UNSIGNED_INT ? "u" : "";
    g_autofree char *header = g_strdup_printf(
        "#version 330\n#define SAMPLER %s%s\n#define TEXEL %svec4\n#define INTEGER %d\n%s", prefix,
        sampler, prefix, *prefix != '\0', macros);

    if (!programs)
        programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, delete_program);
    GLuint program = GPOINTER_TO_UINT(g_hash_table_lookup(programs, header));
    if (!program) {
        program = gl.CreateProgram();
        attach_shader(program, GL_VERTEX_SHADER, header, embedded_cover_vert);
        attach_shader(program, GL_FRAGMENT_SHADER, header, source);
        gl.LinkProgram(program);
        g_hash_table_insert(programs, g_steal_pointer(&header), GUINT_TO_POINTER(program));
    }
    gl.UseProgram(program);
    return program;
}

void gl_cover(GLsizei width, GLsizei height)
{
    GLuint vertices;

    gl.GenVertexArrays(1, &vertices);
    gl.BindVertexArray(vertices);
    gl.Viewport(0, 0, width, height);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
    gl.DeleteVertexArrays(1, &vertices);
}

void gl_forget_shaders(void)
{
    gl.UseProgram(0);
    g_clear_pointer(&programs, g_hash_table_unref);
}
