#include "effects.h"

bool queue_has(cl_command_queue queue, cl_command_queue_properties properties)
{
    cl_command_queue_properties actual = 0;

    if (queue)
        next.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof actual, &actual, NULL);
    return actual & properties;
}

cl_command_type event_type(cl_event event)
{
    cl_command_type type = 0;

    if (event)
        next.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    return type;
}

bool waits_for(const struct call *c, cl_command_type type)
{
    for (cl_uint i = 0; c->waits && i < c->wait_count; i++)
        if (event_type(c->waits[i]) == type)
            return true;
    return false;
}

void keep_waits(struct call *c, cl_uint first, cl_uint count)
{
    c->waits = count ? c->waits + first : NULL;
    c->wait_count = count;
}

void drop_waits(struct call *c, cl_command_type type)
{
    cl_event *kept = call_keep(c, g_new(cl_event, c->wait_count));
    cl_uint count = 0;

    for (cl_uint i = 0; i < c->wait_count; i++)
        if (event_type(c->waits[i]) != type)
            kept[count++] = c->waits[i];
    c->waits = kept;
    keep_waits(c, 0, count);
}

void settle(const struct call *c)
{
    if (c->wait_count)
        next.clWaitForEvents(c->wait_count, c->waits);
    next.clFinish(c->queue);
}

static cl_event user_event(cl_command_queue queue)
{
    cl_context context = NULL;

    next.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    return next.clCreateUserEvent(context, NULL);
}

struct timer {
    cl_event event;
    unsigned milliseconds;
};

static void *run_timer(void *data)
{
    g_autofree struct timer *timer = data;

    g_usleep(timer->milliseconds * 1000UL);
    next.clSetUserEventStatus(timer->event, CL_COMPLETE);
    next.clReleaseEvent(timer->event);
    return NULL;
}

void delay(struct call *c, unsigned milliseconds)
{
    if (!c->queue || !c->wait_count != !c->waits)
        return;

    struct timer timer = {user_event(c->queue), milliseconds};
    cl_event *waits = call_keep(c, g_new(cl_event, c->wait_count + 1));

    for (cl_uint i = 0; i < c->wait_count; i++)
        waits[i] = c->waits[i];
    waits[c->wait_count++] = timer.event;
    c->waits = waits;
    next.clRetainEvent(c->gate = timer.event);
    g_thread_unref(g_thread_new("fault", run_timer, g_memdup2(&timer, sizeof timer)));
}

void release_late(struct call *c)
{
    c->without_gl = true;
    delay(c, 30);
}

void end_early(struct call *c, cl_int status)
{
    next.clReleaseEvent(*c->event_out);
    *c->event_out = user_event(c->queue);
    next.clSetUserEventStatus(*c->event_out, status);
}
