#include "kit/cache.h"

#include "base/paths.h"
#include "binding/driver_log.h"

static void release_program(void *program)
{
    clReleaseProgram(program);
}

static void release_kernel(void *kernel)
{
    clReleaseKernel(kernel);
}

static GHashTable *table_by_name(GDestroyNotify release)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release);
}

struct cl_cache *cl_cache_of(struct test *t)
{
    GHashTable *caches = t->run->session->cl_caches;

    g_rec_mutex_lock(&t->run->lock);
    struct cl_cache *cache = g_hash_table_lookup(caches, t->context);

    if (!cache) {
        cache = g_new(struct cl_cache, 1);
        cache->programs = table_by_name(release_program);
        cache->kernels = table_by_name(release_kernel);
        cache->image_formats = table_by_name((GDestroyNotify)g_array_unref);
        cache->staging = pool_new_staging(t->context, t->device);
        g_hash_table_insert(caches, t->context, cache);
    }
    g_rec_mutex_unlock(&t->run->lock);
    return cache;
}

void cl_cache_drop(struct session *session, cl_context context)
{
    struct cl_cache *cache = g_hash_table_lookup(session->cl_caches, context);

    if (!cache)
        return;
    g_hash_table_remove(session->cl_caches, context);
    pool_free(cache->staging);
    g_hash_table_unref(cache->image_formats);
    g_hash_table_unref(cache->kernels);
    g_hash_table_unref(cache->programs);
    g_free(cache);
}

static void delete_program(void *program)
{
    glDeleteProgram(GPOINTER_TO_UINT(program));
}

void gl_cache_create(struct gl_context *gl)
{
    struct gl_cache *cache = gl->cache = g_new(struct gl_cache, 1);

    cache->programs = table_by_name(delete_program);
    bool buffer_storage = g_hash_table_contains(gl->extensions, "GL_ARB_buffer_storage");

    cache->pixel_buffers = pool_new_pixel_buffers(buffer_storage, GL_MAP_READ_BIT);
    cache->upload_buffers = pool_new_pixel_buffers(buffer_storage, GL_MAP_WRITE_BIT);
    glGenVertexArrays(1, &cache->vertex_array);
    glGenFramebuffers(1, &cache->draw_framebuffer);
    glGenFramebuffers(1, &cache->read_framebuffer);
    if (g_hash_table_contains(gl->extensions, "GL_KHR_debug"))
        driver_log_gl();
    gl_reset_state(gl);
}

void gl_cache_free(struct gl_context *gl)
{
    struct gl_cache *cache = g_steal_pointer(&gl->cache);

    glDeleteFramebuffers(1, &cache->read_framebuffer);
    glDeleteFramebuffers(1, &cache->draw_framebuffer);
    glDeleteVertexArrays(1, &cache->vertex_array);
    pool_free(cache->upload_buffers);
    pool_free(cache->pixel_buffers);
    g_hash_table_unref(cache->programs);
    g_free(cache);
}

void gl_reset_state(const struct gl_context *gl)
{
    static const GLenum switches[] = {
        GL_BLEND,        GL_CULL_FACE,    GL_DEPTH_TEST,        GL_DITHER,
        GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD};
    static const GLenum buffers[] = {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER};

    for (size_t i = 0; i < COUNT_OF(switches); i++)
        glDisable(switches[i]);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        glBindBuffer(buffers[i], 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindVertexArray(0);
    glUseProgram(0);
    glActiveTexture(GL_TEXTURE0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (!gl->winsys->es) {
        glDisable(GL_FRAMEBUFFER_SRGB);
        glClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
    }
}

const char *read_source(struct test *t, const char *file)
{
    const char *module = t->run->spec->module_path;
    char *folder = own_text(t, g_path_get_dirname(module ? module : "."));
    char *path = own_text(t, g_build_filename(folder, file, NULL));
    char *text;

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        path =
            own_text(t, product_share_path(own_text(t, g_build_filename("kernels", file, NULL))));
    if (!g_file_get_contents(path, &text, NULL, NULL))
        test_broken(t, "cannot read %s", path);
    return own_text(t, text);
}
