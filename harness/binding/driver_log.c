#include "binding/driver_log.h"

#include <glib.h>

/* A driver that complains about every texel must not fill the report. */
#define LOG_LIMIT 16384

static GMutex lock;
static GString *gathered;

void driver_log_add(const char *source, const char *text)
{
    g_mutex_lock(&lock);
    if (!gathered)
        gathered = g_string_new(NULL);
    if (gathered->len < LOG_LIMIT)
        g_string_append_printf(gathered, "%s: %.*s\n", source, LOG_LIMIT, text);
    g_mutex_unlock(&lock);
}

char *driver_log_take(void)
{
    g_mutex_lock(&lock);
    GString *taken = g_steal_pointer(&gathered);

    g_mutex_unlock(&lock);
    return taken ? g_string_free(taken, FALSE) : NULL;
}

void CL_CALLBACK driver_log_cl(const char *text, G_GNUC_UNUSED const void *details,
                               G_GNUC_UNUSED size_t size, G_GNUC_UNUSED void *unused)
{
    driver_log_add("OpenCL", text);
}

static void GLAPIENTRY on_gl_message(G_GNUC_UNUSED GLenum source, GLenum type,
                                     G_GNUC_UNUSED GLuint id, GLenum severity,
                                     G_GNUC_UNUSED GLsizei length, const GLchar *text,
                                     G_GNUC_UNUSED const void *unused)
{
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && type != GL_DEBUG_TYPE_PERFORMANCE)
        driver_log_add("OpenGL", text);
}

void driver_log_gl(void)
{
    glDebugMessageCallback(on_gl_message, NULL);
    glEnable(GL_DEBUG_OUTPUT);
}
