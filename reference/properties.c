#include "properties.h"

struct request {
    void *context;
    void *display;
    cl_context_properties display_property;
    int display_count;
    bool user_sync;
    bool repeats_a_name;
};

static bool names_a_display(cl_context_properties name)
{
    return name == CL_GLX_DISPLAY_KHR || name == CL_EGL_DISPLAY_KHR || name == CL_WGL_HDC_KHR ||
           name == CL_CGL_SHAREGROUP_KHR;
}

/* Returns whether the property is one of the sharing extension's. */
static bool take_sharing_property(struct request *request, const cl_context_properties *pair)
{
    if (pair[0] == CL_GL_CONTEXT_KHR) {
        request->context = (void *)pair[1];
        return true;
    }
    if (names_a_display(pair[0]) && pair[1]) {
        request->display_property = pair[0];
        request->display = (void *)pair[1];
        request->display_count++;
    }
    return names_a_display(pair[0]);
}

static struct request split(const cl_context_properties *list, struct properties *result)
{
    GArray *others = g_array_new(TRUE, FALSE, sizeof *list);
    struct request request = {0};
    size_t at = 0;

    for (; list[at]; at += 2) {
        for (size_t earlier = 0; earlier < at; earlier += 2)
            request.repeats_a_name |= list[earlier] == list[at];
        if (take_sharing_property(&request, &list[at]))
            continue;
        g_array_append_vals(others, &list[at], 2);
        if (list[at] == CL_CONTEXT_PLATFORM)
            result->platform = (cl_platform_id)list[at + 1];
        else if (list[at] == CL_CONTEXT_INTEROP_USER_SYNC)
            request.user_sync = true;
        else
            result->has_unknown_name = true;
    }
    result->size = (at + 1) * sizeof *list;
    result->others = (void *)g_array_free(others, others->len == 0);
    return request;
}

static const struct winsys *winsys_for(cl_context_properties display_property)
{
    for (size_t i = 0; window_systems[i]; i++)
        if (window_systems[i]->display_property == display_property)
            return window_systems[i];
    return NULL;
}

cl_int properties_parse(const cl_context_properties *list, struct properties *result)
{
    *result = (struct properties){0};
    if (!list)
        return CL_SUCCESS;

    struct request request = split(list, result);
    const struct winsys *winsys = winsys_for(request.display_property);

    if (request.repeats_a_name)
        return CL_INVALID_PROPERTY;
    if (!request.context && !request.display)
        return CL_SUCCESS;
    if (request.user_sync)
        return CL_INVALID_PROPERTY;
    if (request.display_count > 1 || (request.display && !winsys))
        return CL_INVALID_OPERATION;
    if (!winsys || !request.context || !winsys->is_context(request.display, request.context))
        return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    result->gl = (struct gl_home){winsys, request.display, request.context};
    return CL_SUCCESS;
}

void properties_clear(struct properties *properties)
{
    g_free(properties->others);
}
