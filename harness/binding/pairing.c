/* The search for a pair: each platform is asked which device a GL context lives on. */
#include "binding/pairing.h"

#include "base/system.h"
#include "binding/cl_query.h"

#include <clgltst/check.h>
#include <string.h>

struct candidate {
    unsigned index;
    cl_platform_id platform;
    char *name;
    GPtrArray *devices;
    int rank; /* lower is tried first */
};

struct search {
    const struct pair_search *wanted;
    GArray *candidates;
    GString *reasons;
};

static void clear_candidate(void *element)
{
    struct candidate *candidate = element;

    g_free(candidate->name);
    g_ptr_array_unref(candidate->devices);
}

/* `wanted` is an index, or part of the name or the vendor. Takes over both texts. */
static bool is_wanted(const char *wanted, unsigned index, char *name, char *vendor)
{
    g_autofree char *both = g_strjoin("\n", name, vendor, NULL);
    guint64 number;

    g_free(name);
    g_free(vendor);
    if (!wanted)
        return true;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, 99, &number, NULL))
        return number == index;
    g_autofree char *haystack = g_ascii_strdown(both, -1);
    g_autofree char *needle = g_ascii_strdown(wanted, -1);

    return strstr(haystack, needle);
}

static bool lists_sharing(cl_platform_id platform, cl_device_id device)
{
    g_autofree char *extensions = cl_extensions_of(platform, device);

    return word_in_list(extensions, "cl_khr_gl_sharing");
}

/* A platform that lists the extension comes first: others may abort when they are asked. */
static int rank_of(const struct candidate *candidate, bool reference)
{
    if (reference && g_str_equal(candidate->name, "Portable Computing Language"))
        return 0;
    for (guint i = 0; i < candidate->devices->len; i++)
        if (lists_sharing(candidate->platform, candidate->devices->pdata[i]))
            return 1;
    return 2;
}

static gint by_rank(gconstpointer a, gconstpointer b)
{
    return ((const struct candidate *)a)->rank - ((const struct candidate *)b)->rank;
}

static void gather_candidates(struct search *search)
{
    g_autoptr(GPtrArray) platforms = cl_list_platforms();

    if (platforms->len == 0)
        g_string_append(search->reasons, "no OpenCL driver is installed\n");
    for (unsigned i = 0; i < platforms->len; i++) {
        cl_platform_id platform = platforms->pdata[i];
        struct candidate candidate = {i, platform, cl_platform_text(platform, CL_PLATFORM_NAME),
                                      cl_list_devices(platform), 0};
        const char *reason = NULL;

        if (!is_wanted(search->wanted->platform, i, g_strdup(candidate.name),
                       cl_platform_text(platform, CL_PLATFORM_VENDOR)))
            reason = "does not match --platform";
        else if (candidate.devices->len == 0)
            reason = "has no device";
        if (reason) {
            g_string_append_printf(search->reasons, "platform %u, %s: %s\n", i, candidate.name,
                                   reason);
            clear_candidate(&candidate);
            continue;
        }
        candidate.rank = rank_of(&candidate, search->wanted->reference);
        g_array_append_val(search->candidates, candidate);
    }
    g_array_sort(search->candidates, by_rank);
}

static cl_int name_devices(const struct pair *pair, cl_gl_context_info question, size_t capacity,
                           cl_device_id *devices, size_t *size)
{
    static const char function[] = "clGetGLContextInfoKHR";

    if (pair->gl->winsys->name_devices)
        return pair->gl->winsys->name_devices(pair->gl->native, question, capacity, devices, size);

    struct context_properties properties = sharing_properties(pair->gl, pair->platform);
    clGetGLContextInfoKHR_fn ask =
        clGetExtensionFunctionAddressForPlatform(pair->platform, function);

    /* An entry point that does not resolve is for the context module to report. */
    if (!ask)
        ask = system_loader_export(function);
    return ask ? ask(properties.list, question, capacity, devices, size) : CL_INVALID_OPERATION;
}

/* Appends the devices that the platform names for the GL context. */
static cl_int ask_platform(const struct pair *pair, cl_gl_context_info question, GPtrArray *named)
{
    cl_device_id devices[256] = {0};
    size_t size = 0;
    cl_int code = name_devices(pair, question, sizeof devices, devices, &size);

    for (size_t i = 0; code == CL_SUCCESS && i < MIN(size, sizeof devices) / sizeof *devices; i++)
        g_ptr_array_add(named, devices[i]);
    return code;
}

static bool take_named_device(struct pair *pair, const struct candidate *candidate,
                              const GPtrArray *named, const char *wanted)
{
    for (guint i = 0; i < named->len; i++) {
        cl_device_id device = named->pdata[i];

        if (g_ptr_array_find(candidate->devices, device, &pair->address.device) &&
            ((wanted && g_ascii_strcasecmp(wanted, cl_device_kind(device)) == 0) ||
             is_wanted(wanted, pair->address.device, cl_device_text(device, CL_DEVICE_NAME),
                       cl_device_text(device, CL_DEVICE_VENDOR)))) {
            pair->device = device;
            return true;
        }
    }
    return false;
}

static bool choose_device(struct pair *pair, const struct candidate *candidate, const char *wanted,
                          GError **error)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    cl_int code = ask_platform(pair, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, named);

    if (take_named_device(pair, candidate, named, wanted))
        return true;
    ask_platform(pair, CL_DEVICES_FOR_GL_CONTEXT_KHR, named);
    if (take_named_device(pair, candidate, named, wanted))
        return true;
    if (code != CL_SUCCESS)
        g_set_error(error, BINDING_ERROR, 0, "clGetGLContextInfoKHR gives %s", cl_error_name(code));
    else if (wanted && named->len > 0)
        g_set_error(error, BINDING_ERROR, 0, "no device for this GL context matches \"%s\"",
                    wanted);
    else
        g_set_error(error, BINDING_ERROR, 0, "it names no device for this GL context");
    return false;
}

/* A driver that does not claim to share has to show that it does. */
static bool shares_a_buffer(const struct pair *pair, GError **error)
{
    GLuint buffer;
    cl_int code = CL_SUCCESS;

    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 64, NULL, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glFinish();
    cl_mem mem = clCreateFromGLBuffer(pair->context, CL_MEM_READ_WRITE, buffer, &code);

    if (mem)
        clReleaseMemObject(mem);
    else
        g_set_error(error, BINDING_ERROR, 0, "clCreateFromGLBuffer gives %s", cl_error_name(code));
    glDeleteBuffers(1, &buffer);
    return mem;
}

static bool try_platform(struct pair *pair, const struct candidate *candidate, const char *device,
                         GError **error)
{
    pair->address.platform = candidate->index;
    pair->platform = candidate->platform;
    if (!choose_device(pair, candidate, device, error) || !pair_start_sharing(pair, error))
        return false;
    if (lists_sharing(pair->platform, pair->device) || shares_a_buffer(pair, error))
        return true;
    clReleaseContext(g_steal_pointer(&pair->context));
    return false;
}

/* False if an earlier worker died in this attempt. */
static bool begin_attempt(struct search *search, const char *attempt, const char *description)
{
    const struct pair_search *wanted = search->wanted;

    if (wanted->fatal_attempts && g_strv_contains(wanted->fatal_attempts, attempt)) {
        g_string_append_printf(search->reasons, "%s: the driver ends the process or hangs\n",
                               description);
        return false;
    }
    if (wanted->on_attempt)
        wanted->on_attempt(attempt, description);
    return true;
}

static bool try_platforms(struct search *search, struct pair *pair, const char *display)
{
    for (guint i = 0; i < search->candidates->len; i++) {
        struct candidate *candidate = &g_array_index(search->candidates, struct candidate, i);
        g_autofree char *attempt = g_strdup_printf("%s/%u", display, candidate->index);
        g_autofree char *description = g_strdup_printf(
            "%s (%s) with %s%s", pair->address.winsys->name, glGetString(GL_RENDERER),
            candidate->name, candidate->rank == 2 ? ", which does not list cl_khr_gl_sharing" : "");
        g_autoptr(GError) error = NULL;

        if (!begin_attempt(search, attempt, description))
            continue;
        if (try_platform(pair, candidate, search->wanted->device, &error))
            return true;
        g_string_append_printf(search->reasons, "%s: %s\n", description, error->message);
    }
    return false;
}

static bool try_winsys(struct search *search, struct pair *pair, const struct winsys *winsys)
{
    g_autoptr(GError) error = NULL;

    if (!begin_attempt(search, winsys->name, winsys->name))
        return false;
    unsigned displays = winsys->count_displays(&error);

    if (error)
        g_string_append_printf(search->reasons, "%s: %s\n", winsys->name, error->message);
    for (unsigned i = 0; i < displays; i++) {
        g_autofree char *display = g_strdup_printf("%s:%u", winsys->name, i);
        g_autofree char *description = g_strdup_printf("%s device %u", winsys->name, i);

        if (!begin_attempt(search, display, description))
            continue;
        g_clear_error(&error);
        *pair =
            (struct pair){.address = {winsys, i, 0, 0}, .gl = gl_context_open(winsys, i, &error)};
        if (!pair->gl)
            g_string_append_printf(search->reasons, "%s: %s\n", description, error->message);
        else if (try_platforms(search, pair, display))
            return true;
        pair_close(pair);
    }
    return false;
}

bool pair_find(struct pair *pair, const struct pair_search *wanted, GError **error)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(struct candidate));
    g_autoptr(GString) reasons = g_string_new(NULL);
    struct search search = {wanted, candidates, reasons};

    g_array_set_clear_func(candidates, clear_candidate);
    if (begin_attempt(&search, "opencl", "listing the OpenCL platforms"))
        gather_candidates(&search);
    for (const struct winsys *const *winsys = winsys_table(); *winsys && candidates->len; winsys++)
        if ((!wanted->winsys || g_str_equal(wanted->winsys, (*winsys)->name)) &&
            try_winsys(&search, pair, *winsys))
            return true;
    g_set_error_literal(error, BINDING_ERROR, 0, g_strchomp(reasons->str));
    return false;
}
