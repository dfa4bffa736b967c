#include "effects.h"

static const cl_context_properties *find_pair(const cl_context_properties *list,
                                              cl_context_properties name)
{
    for (; list && *list; list += 2)
        if (*list == name)
            return list;
    return NULL;
}

bool has_property(const struct call *c, cl_context_properties name)
{
    return find_pair(c->properties, name);
}

cl_context_properties property(const struct call *c, cl_context_properties name)
{
    const cl_context_properties *pair = find_pair(c->properties, name);

    return pair ? pair[1] : 0;
}

unsigned count_bindings(const struct call *c)
{
    return (unsigned)(!!property(c, CL_GLX_DISPLAY_KHR) + !!property(c, CL_EGL_DISPLAY_KHR) +
                      !!property(c, CL_WGL_HDC_KHR) + !!property(c, CL_CGL_SHAREGROUP_KHR));
}

void drop_property(struct call *c, cl_context_properties name)
{
    GArray *kept = g_array_new(TRUE, FALSE, sizeof *c->properties);

    for (const cl_context_properties *pair = c->properties; pair && *pair; pair += 2)
        if (*pair != name)
            g_array_append_vals(kept, pair, 2);
    c->properties = call_keep(c, g_array_free(kept, FALSE));
}

void *gl_context_of(cl_context context)
{
    cl_context_properties list[32] = {0};

    if (context)
        next.clGetContextInfo(context, CL_CONTEXT_PROPERTIES, sizeof list, list, NULL);
    return (void *)property(&(struct call){.properties = list}, CL_GL_CONTEXT_KHR);
}

bool in_sibling(cl_context context)
{
    return current_gl_context() && current_gl_context() != gl_context_of(context);
}

bool is_not_first(const void *handle)
{
    static void *first;

    (void)g_atomic_pointer_compare_and_exchange(&first, NULL, (void *)handle);
    return g_atomic_pointer_get(&first) != handle;
}

bool asks_extensions(const struct call *c)
{
    return BEFORE(PLATFORM_INFO, DEVICE_INFO) &&
           ONE_OF(c->param, CL_PLATFORM_EXTENSIONS, CL_PLATFORM_EXTENSIONS_WITH_VERSION,
                  CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION);
}

static cl_int ask(const struct call *c, size_t capacity, void *value, size_t *size)
{
    return c->entry == DEVICE_INFO
               ? next.clGetDeviceInfo(c->device, c->param, capacity, value, size)
               : next.clGetPlatformInfo(c->platform, c->param, capacity, value, size);
}

/* Both forms of the list, as entries with versions. */
static GArray *drivers_extensions(struct call *c, bool versioned)
{
    GArray *entries = g_array_new(FALSE, TRUE, sizeof(cl_name_version));
    size_t size = 0;

    c->status = ask(c, 0, NULL, &size);
    g_autofree char *list = g_malloc0(size + 1);
    ask(c, size, list, NULL);
    if (versioned)
        return g_array_append_vals(entries, list, (guint)(size / sizeof(cl_name_version)));

    g_auto(GStrv) names = g_strsplit(list, " ", -1);
    for (char **name = names; *name; name++) {
        cl_name_version entry = {0};

        if (g_strlcpy(entry.name, *name, sizeof entry.name))
            g_array_append_val(entries, entry);
    }
    return entries;
}

void edit_extensions(struct call *c, const char *hidden, unsigned padding)
{
    bool versioned = !ONE_OF(c->param, CL_PLATFORM_EXTENSIONS, CL_DEVICE_EXTENSIONS);
    g_autoptr(GArray) entries = drivers_extensions(c, versioned);
    g_autoptr(GString) list = g_string_new(NULL);

    if (c->status != CL_SUCCESS)
        return;
    for (unsigned i = 0; i < padding; i++) {
        cl_name_version entry = {.version = CL_MAKE_VERSION(1, 0, 0)};

        g_snprintf(entry.name, sizeof entry.name, "cl_khr_gl_event_lookalike_%u", i);
        g_array_prepend_val(entries, entry);
    }
    for (guint i = 0; i < entries->len; i++) {
        const cl_name_version *entry = &g_array_index(entries, cl_name_version, i);

        if (hidden && g_regex_match_simple(hidden, entry->name, 0, 0))
            continue;
        if (versioned)
            g_string_append_len(list, (const char *)entry, sizeof *entry);
        else
            g_string_append_printf(list, "%s%s", list->len ? " " : "", entry->name);
    }
    reply(c, list->str, list->len + !versioned);
}
