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

cl_context queue_context(cl_command_queue queue)
{
    cl_context context = NULL;

    if (queue)
        next.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    return context;
}

bool queue_is_out_of_order(cl_command_queue queue)
{
    cl_command_queue_properties properties = 0;

    next.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

struct mappable mappable_image(cl_mem image, const cl_image_desc *shape)
{
    struct mappable result = {image, shape->image_type, {shape->image_width, 1, 1}};

    if (shape->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        result.region[1] = shape->image_array_size;
    else if (shape->image_type != CL_MEM_OBJECT_IMAGE1D &&
             shape->image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        result.region[1] = shape->image_height;
    if (shape->image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        result.region[2] = shape->image_array_size;
    else if (shape->image_type == CL_MEM_OBJECT_IMAGE3D)
        result.region[2] = shape->image_depth;
    return result;
}

static void run_step(void *data)
{
    struct pending_step *pending = data;
    cl_int status = pending->status;

    for (guint i = 0; i < pending->map_events->len && status == CL_SUCCESS; i++)
        next.clGetEventInfo(pending->map_events->pdata[i], CL_EVENT_COMMAND_EXECUTION_STATUS,
                            sizeof status, &status, NULL);
    if (status >= CL_SUCCESS)
        status = pending->step.run(pending->step.data, pending->mapped);
    pending->step.free_data(pending->step.data);
    g_ptr_array_unref(pending->map_events);

    /* The unmaps of a failed map have failed with it. */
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

static cl_int enqueue_map(cl_command_queue queue, const struct host_map *map, cl_uint wait_count,
                          const cl_event *waits, struct pixels *pixels, GPtrArray *events)
{
    const struct mappable *object = &map->object;
    cl_event event;
    cl_int status;

    if (object->type == CL_MEM_OBJECT_BUFFER)
        pixels->data =
            next.clEnqueueMapBuffer(queue, object->handle, CL_FALSE, map->flags, 0,
                                    object->region[0], wait_count, waits, &event, &status);
    else
        pixels->data = next.clEnqueueMapImage(
            queue, object->handle, CL_FALSE, map->flags, (size_t[3]){0}, object->region,
            &pixels->row_pitch, &pixels->slice_pitch, wait_count, waits, &event, &status);
    if (object->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && pixels->slice_pitch)
        pixels->row_pitch = pixels->slice_pitch;
    if (status == CL_SUCCESS)
        g_ptr_array_add(events, event);
    return status;
}

static void enqueue_unmaps(cl_command_queue queue, struct pending_step *pending, GPtrArray *ends)
{
    for (guint i = 0; i < pending->map_events->len; i++) {
        cl_event event;
        cl_int status =
            next.clEnqueueUnmapMemObject(queue, pending->step.maps[i].object.handle,
                                         pending->mapped[i].data, 1, &pending->done, &event);

        if (status == CL_SUCCESS)
            g_ptr_array_add(ends, event);
        else
            pending->status = status;
    }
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

    for (cl_uint i = 0; i < step->map_count && pending->status == CL_SUCCESS; i++)
        pending->status = enqueue_map(queue, &step->maps[i], wait_count, waits, &pending->mapped[i],
                                      pending->map_events);
    /* Some drivers complete commands a flushed batch at a time, and the unmaps wait for the maps.
     */
    next.clFlush(queue);
    enqueue_unmaps(queue, pending, ends);

    pending->waiting_for += (gint)pending->map_events->len;
    for (guint i = 0; i < pending->map_events->len; i++)
        next.clSetEventCallback(pending->map_events->pdata[i], CL_COMPLETE, count_down, pending);
    status = pending->status;
    count_down(NULL, CL_COMPLETE, pending);
    return status;
}
