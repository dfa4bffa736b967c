/* A pair at a known address: starting it, step by step, and closing it. */
#include "binding/cl_query.h"
#include "binding/driver_log.h"
#include "binding/pairing.h"

#include <clgltst/check.h>

char *pair_address_text(struct pair_address address)
{
    return g_strdup_printf("%s:%u/%u.%u", address.winsys->name, address.display, address.platform,
                           address.device);
}

bool pair_address_parse(const char *text, struct pair_address *address)
{
    g_auto(GStrv) parts = g_strsplit_set(text, ":/.", -1);

    if (g_strv_length(parts) != 4)
        return false;
    address->display = (unsigned)g_ascii_strtoull(parts[1], NULL, 10);
    address->platform = (unsigned)g_ascii_strtoull(parts[2], NULL, 10);
    address->device = (unsigned)g_ascii_strtoull(parts[3], NULL, 10);
    for (const struct winsys *const *winsys = winsys_table(); *winsys; winsys++) {
        if (g_str_equal((*winsys)->name, parts[0])) {
            address->winsys = *winsys;
            return true;
        }
    }
    return false;
}

bool pair_start_gl(struct pair *pair, GError **error)
{
    const struct winsys *winsys = pair->address.winsys;
    unsigned displays = winsys->count_displays(error);

    if (pair->address.display < displays)
        pair->gl = gl_context_open(winsys, pair->address.display, error);
    else if (displays > 0)
        g_set_error(error, BINDING_ERROR, 0, "the GL device has gone");
    return pair->gl;
}

bool pair_start_cl(struct pair *pair, GError **error)
{
    g_autoptr(GPtrArray) platforms = cl_list_platforms();

    if (pair->address.platform < platforms->len) {
        pair->platform = platforms->pdata[pair->address.platform];
        g_autoptr(GPtrArray) devices = cl_list_devices(pair->platform);

        if (pair->address.device < devices->len)
            pair->device = devices->pdata[pair->address.device];
    }
    if (!pair->device)
        g_set_error(error, BINDING_ERROR, 0, "the OpenCL device has gone");
    return pair->device;
}

bool pair_start_sharing(struct pair *pair, GError **error)
{
    struct context_properties properties = sharing_properties(pair->gl, pair->platform);
    cl_int code = CL_SUCCESS;

    pair->context = clCreateContext(properties.list, 1, &pair->device, driver_log_cl, NULL, &code);
    if (!pair->context)
        g_set_error(error, BINDING_ERROR, 0, "clCreateContext gives %s", cl_error_name(code));
    return pair->context;
}

void pair_close(struct pair *pair)
{
    if (pair->context)
        clReleaseContext(g_steal_pointer(&pair->context));
    g_clear_pointer(&pair->gl, gl_context_free);
}
