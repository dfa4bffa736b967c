/* Other ways to the same texels, of which the specification requires none. */
#include "aliases.h"

#include "common/exchange.h"
#include "common/image_tests.h"

#include <string.h>

static void share_or_warn(struct test *t, struct surface *surface)
{
    glFinish();
    check_cl(t, try_share_surface(t, surface, CL_MEM_READ_WRITE), "clCreateFromGLTexture");
}

void buffer_range_run(struct test *t, void *state)
{
    struct surface *range = filled_surface(t, nth_shape(target_shapes(t), 0), false);
    size_t bytes = texels_bytes(&range->content);
    GLint alignment = 0;

    (void)state;
    glGetIntegerv(GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT, &alignment);
    range->offset = 3 * (size_t)alignment;
    struct surface *store = gl_buffer(t, range->offset + bytes + 1000);

    gl_upload_new(t, store);
    glBindTexture(GL_TEXTURE_BUFFER, range->name);
    glTexBufferRange(GL_TEXTURE_BUFFER, t->format->gl_internal, store->name,
                     (GLintptr)range->offset, (GLsizeiptr)bytes);
    glBindTexture(GL_TEXTURE_BUFFER, 0);
    glDeleteBuffers(1, &range->buffer);
    range->buffer = store->name;
    gl_upload(t, range);

    test_rule_disputed(t, "TEX-06");
    share_or_warn(t, range);
    exchange_by_kernels(t, range);
    settle_checks(t);
    test_step(t, "around the range");
    gl_download(t, range);
    memcpy(store->content.data + range->offset, range->content.data, bytes);
    gl_check(t, store);
}

/* The view is a 2D texture of one layer of level 1 of an array. */
void view_run(struct test *t, void *state)
{
    const struct target *array = target_named("2d_array");
    const GLuint layer = 2;
    struct surface *top = gl_surface(
        t, (struct surface_desc){array, t->format, {70, 38, 4}, .levels = 3, .immutable = true});
    struct surface *level = gl_sibling(t, top, array, 1);
    struct region slice = {{0, 0, layer}, {level->size.width, level->size.height, 1}};
    struct surface *view =
        gl_surface(t, (struct surface_desc){t->target, t->format, .size = slice.size});

    (void)state;
    gl_upload_new(t, top);
    gl_upload_new(t, level);
    /* A view needs a name that has never been bound. */
    glDeleteTextures(1, &view->name);
    glGenTextures(1, &view->name);
    glTextureView(view->name, GL_TEXTURE_2D, top->name, t->format->gl_internal, 1, 1, layer, 1);
    glBindTexture(GL_TEXTURE_2D, view->name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
    setup_gl(t, "making a texture view");
    texels_copy(&view->content, (struct position){0}, &level->content, slice);

    test_rule_disputed(t, "TEX-01");
    share_or_warn(t, view);
    exchange_by_kernels(t, view);
    test_step(t, "in the texture behind the view");
    texels_copy(&level->content, slice.origin, &view->content, (struct region){.size = slice.size});
    gl_check(t, level);
    gl_check(t, top);
}

void deprecated_run(struct test *t, void *state)
{
    struct surface *surface = filled_surface(t, nth_shape(target_shapes(t), 0), false);
    bool volume = t->target->bit == TARGET_3D;
    cl_int code = CL_SUCCESS;

    (void)state;
    skip_unless_writable(t);
    glFinish();
    surface->access = CL_MEM_READ_WRITE;
    surface->mem =
        own_mem(t, (volume ? clCreateFromGLTexture3D : clCreateFromGLTexture2D)(
                       t->context, surface->access, t->target->gl_target, 0, surface->name, &code));
    check_cl(t, code, volume ? "clCreateFromGLTexture3D" : "clCreateFromGLTexture2D");
    exchange_by_kernels(t, surface);
}
