/* Opening and closing a session. */
#include "binding/cl_query.h"
#include "kit/cache.h"

#include <stdlib.h>
#include <string.h>

const char *const *winsys_names(void)
{
    static const char *names[8];

    for (size_t i = 0; winsys_table()[i]; i++)
        names[i] = winsys_table()[i]->name;
    return names;
}

bool session_start_queue(struct session *session, GError **error)
{
    const struct pair *pair = &session->pair;
    g_autofree char *version = cl_device_text(pair->device, CL_DEVICE_VERSION);
    g_autofree char *profile = cl_device_text(pair->device, CL_DEVICE_PROFILE);
    cl_bool images = CL_FALSE;
    size_t item_limits[16] = {1};
    cl_int code = CL_SUCCESS;

    if (g_pattern_match_simple("OpenCL ?.?*", version))
        session->cl_version =
            g_ascii_digit_value(version[7]) * 10 + g_ascii_digit_value(version[9]);
    clGetDeviceInfo(pair->device, CL_DEVICE_IMAGE_SUPPORT, sizeof images, &images, NULL);
    session->has_images = images;
    clGetDeviceInfo(pair->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof item_limits, item_limits,
                    NULL);
    session->widest_group = item_limits[0];
    session->embedded_profile = g_str_equal(profile, "EMBEDDED_PROFILE");
    session->cl_extensions = cl_extensions_of(pair->platform, pair->device);
    if (session->cl_version < 12) {
        g_set_error(error, BINDING_ERROR, 0, "the device has \"%s\"; 1.2 is the least", version);
        return false;
    }
    session->queue = clCreateCommandQueue(pair->context, pair->device, 0, &code);
    if (!session->queue)
        g_set_error(error, BINDING_ERROR, 0, "clCreateCommandQueue gives %s", cl_error_name(code));
    return session->queue;
}

static bool start_pair(struct pair *pair, const struct session_options *options, GError **error)
{
    if (!options->pairing)
        return pair_find(pair,
                         &(struct pair_search){options->winsys, options->platform, options->device,
                                               options->reference, options->on_attempt,
                                               options->fatal_attempts},
                         error);
    if (!pair_address_parse(options->pairing, &pair->address)) {
        g_set_error(error, BINDING_ERROR, 0, "\"%s\" names no pair", options->pairing);
        return false;
    }
    return options->bare || (pair_start_cl(pair, error) && pair_start_gl(pair, error) &&
                             pair_start_sharing(pair, error));
}

struct session *session_open(const struct session_options *options, GError **error)
{
    struct session *session = g_new0(struct session, 1);

    heap_keep_freed_memory();
    session->options = options;
    session->cl_caches = g_hash_table_new(NULL, NULL);
    if (!start_pair(&session->pair, options, error) ||
        (!options->bare && !session_start_queue(session, error))) {
        session_close(session);
        return NULL;
    }
    if (session->pair.gl)
        gl_cache_create(session->pair.gl);
    return session;
}

static bool reset_pair(struct session *session, const struct pair *pair, size_t kept_bytes)
{
    struct gl_context *gl = pair->gl;
    struct cl_cache *cache = g_hash_table_lookup(session->cl_caches, pair->context);

    if (cache)
        pool_reset(cache->staging, kept_bytes);
    if (!gl)
        return true;
    if (!gl_context_switch(gl))
        return false;
    pool_reset(gl->cache->pixel_buffers, kept_bytes);
    pool_reset(gl->cache->upload_buffers, kept_bytes);
    gl_reset_state(gl);
    /* GL keeps one error of each kind; a lost context reports one for ever. */
    for (int i = 0; i < 8; i++)
        if (glGetError() == GL_NO_ERROR)
            return true;
    return false;
}

bool session_reset(struct session *session)
{
    bool on_guest = session->guest.gl && gl_context_current() == session->guest.gl;

    /* Few of the guest's cases are large, and its pools would add to every other case's peak. */
    return (!on_guest || reset_pair(session, &session->guest, POOL_SMALL_BLOCKS_BYTES)) &&
           reset_pair(session, &session->pair, POOL_BUDGET);
}

static void close_pair(struct session *session, struct pair *pair)
{
    cl_cache_drop(session, pair->context);
    if (pair->gl && pair->gl->cache && gl_context_switch(pair->gl))
        gl_cache_free(pair->gl);
    pair_close(pair);
}

void test_leave_drivers_running(struct test *t)
{
    t->run->session->leave_running = true;
    t->run->unfit = true;
}

void session_close(struct session *session)
{
    /* Their exit handlers would shut them down too. */
    if (session->leave_running)
        _Exit(EXIT_SUCCESS);
    close_pair(session, &session->guest);
    if (session->queue)
        clReleaseCommandQueue(session->queue);
    close_pair(session, &session->pair);
    g_hash_table_unref(session->cl_caches);
    g_free(session->cl_extensions);
    g_free(session);
}
