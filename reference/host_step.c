#include "host_step.h"

struct pending_step {
    struct host_step step;
    struct pixels *mapped;
    GPtrArray *map_events;
    cl_event done;
    /* The maps still to complete, and one more until the step is fully enqueued. */
    gint waiting_for;
    cl_int status;
};

static void release_event(void *event)
{
    next.clReleaseEvent(event);
}

GPtrArray *event_array_new(void)
{
    return g_ptr_array_new_with_free_func(release_event);
}

static void run_step(void *data)
{
    struct pending_step *pending = data;
    cl_int status = pending->status;

    for (guint i = 0; i < pending->map_events->len && status == CL_SUCCESS; i++)
        next.clGetEventInfo(pending->map_events->pdata[i], CL_EVENT_COMMAND_EXECUTION_STATUS,
                            sizeof status, &status, NULL);
    if (status == CL_COMPLETE)
        pending->step.run(pending->step.data, pending->mapped);
    pending->step.free_data(pending->step.data);
    g_ptr_array_unref(pending->map_events);

    next.clSetUserEventStatus(pending->done, status);
    next.clReleaseEvent(pending->done);
    g_free(pending->mapped);
    g_free(pending);
}

static void run_in_pool(void *pending, void *unused G_GNUC_UNUSED)
{
    run_step(pending);
}

static void *create_pool(void *unused G_GNUC_UNUSED)
{
    return g_thread_pool_new(run_in_pool, NULL, (gint)g_get_num_processors(), FALSE, NULL);
}

/* Drivers call this with their locks held, so the work is left to another thread. */
static void CL_CALLBACK count_down(cl_event event G_GNUC_UNUSED, cl_int status G_GNUC_UNUSED,
                                   void *data)
{
    static GOnce pool = G_ONCE_INIT;
    struct pending_step *pending = data;

    if (!g_atomic_int_dec_and_test(&pending->waiting_for))
        return;
    if (pending->step.worker)
        worker_post(pending->step.worker, run_step, pending);
    else
        g_thread_pool_push(g_once(&pool, create_pool, NULL), pending, NULL);
}

static void enqueue_maps(cl_command_queue queue, const struct mapper *mapper,
                         struct pending_step *pending, cl_uint wait_count, const cl_event *waits)
{
    for (cl_uint i = 0; i < pending->step.map_count && pending->status == CL_SUCCESS; i++) {
        cl_event event;

        pending->status = mapper->begin(queue, &pending->step.maps[i], wait_count, waits,
                                        &pending->mapped[i], &event);
        if (pending->status == CL_SUCCESS)
            g_ptr_array_add(pending->map_events, event);
    }
}

static void enqueue_unmaps(cl_command_queue queue, const struct mapper *mapper,
                           struct pending_step *pending, GPtrArray *ends)
{
    for (guint i = 0; i < pending->map_events->len; i++) {
        cl_event event;
        cl_int status =
            mapper->end(queue, &pending->step.maps[i], pending->mapped[i], pending->done, &event);

        if (status == CL_SUCCESS)
            g_ptr_array_add(ends, event);
        else
            pending->status = status;
    }
}

static void start_after(struct pending_step *pending, cl_event event)
{
    g_atomic_int_inc(&pending->waiting_for);
    next.clSetEventCallback(event, CL_COMPLETE, count_down, pending);
}

/* Enqueues the step's commands, and has it start when its maps have ended. */
static void schedule(cl_command_queue queue, struct pending_step *pending, cl_uint wait_count,
                     const cl_event *waits, GPtrArray *ends)
{
    bool rusticl = queue_is_rusticl(queue);
    const struct mapper *mapper = rusticl ? &staging_mapper : &direct_mapper;
    cl_event marker;

    enqueue_maps(queue, mapper, pending, wait_count, waits);
    if (rusticl && next.clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker) == CL_SUCCESS) {
        start_after(pending, marker);
        next.clReleaseEvent(marker);
    } else {
        for (guint i = 0; i < pending->map_events->len; i++)
            start_after(pending, pending->map_events->pdata[i]);
    }
    /* Some drivers end commands a flushed batch at a time, and the unmaps wait for the maps. */
    next.clFlush(queue);
    enqueue_unmaps(queue, mapper, pending, ends);
}

cl_int host_step_enqueue(cl_command_queue queue, const struct host_step *step, cl_uint wait_count,
                         const cl_event *waits, GPtrArray *ends)
{
    cl_int status;
    cl_event done = next.clCreateUserEvent(queue_context(queue), &status);

    if (status != CL_SUCCESS) {
        step->free_data(step->data);
        return status;
    }
    struct pending_step *pending = g_new(struct pending_step, 1);
    *pending = (struct pending_step){
        *step, g_new0(struct pixels, step->map_count), event_array_new(), done, 1, CL_SUCCESS};

    schedule(queue, pending, wait_count, waits, ends);
    status = pending->status;
    count_down(NULL, CL_COMPLETE, pending);
    return status;
}
