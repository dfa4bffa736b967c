/* Drawing where the user can see it. */
#include "kit/cache.h"

bool test_wants_window(struct test *t)
{
    return t->run->session->options->window;
}

void gl_begin_window(struct test *t, struct extent size)
{
    struct gl_context *gl = t->gl;

    if (!gl->winsys->show)
        test_broken(t, "--window needs a window system with windows, and the run uses %s",
                    gl->winsys->name);
    gl->winsys->show(gl->display, gl->native, (unsigned)size.width, (unsigned)size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, (GLsizei)size.width, (GLsizei)size.height);
    glBindVertexArray(gl->cache->vertex_array);
}

void gl_end_window(struct test *t)
{
    glBindVertexArray(0);
    glUseProgram(0);
    t->gl->winsys->swap(t->gl->display, t->gl->native);
}
