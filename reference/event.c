#include "event.h"

#include "registry.h"

static struct registry types = {.destroy = g_free};

void event_hand_out(cl_event event, cl_command_type type, cl_event *out)
{
    if (!out) {
        next.clReleaseEvent(event);
        return;
    }
    *out = event;
    registry_add(&types, event, g_memdup2(&type, sizeof type));
}

cl_command_type event_type(cl_event event)
{
    const cl_command_type *type = registry_find(&types, event);

    return type ? *type : 0;
}

bool event_is_fence(cl_event event)
{
    cl_command_type type = event_type(event);

    return type == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR ||
           type == CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR;
}

static cl_int CL_API_CALL retain_event(cl_event event)
{
    registry_retain(&types, event);
    return next.clRetainEvent(event);
}

static cl_int CL_API_CALL release_event(cl_event event)
{
    registry_release(&types, event);
    return next.clReleaseEvent(event);
}

static cl_int CL_API_CALL get_event_info(cl_event event, cl_event_info name, size_t capacity,
                                         void *value, size_t *size)
{
    cl_command_type type = name == CL_EVENT_COMMAND_TYPE ? event_type(event) : 0;

    if (type)
        return ANSWER(((struct query){capacity, value, size}), cl_command_type, type);
    return next.clGetEventInfo(event, name, capacity, value, size);
}

void event_install(cl_icd_dispatch *table)
{
    table->clRetainEvent = retain_event;
    table->clReleaseEvent = release_event;
    table->clGetEventInfo = get_event_info;
}
