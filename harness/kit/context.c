/* Contexts, queues, buffers and events that a case makes for itself. */
#include "binding/driver_log.h"
#include "kit/cache.h"

/* The one that is running: the functions that free its objects are told nothing but the object. */
static struct run *owner;

static void own_for_run(struct test *t, void (*release)(void *), void *object)
{
    owner = t->run;
    defer_without_gl(t, release, object);
}

static void unlist(GPtrArray *list, void *object)
{
    g_rec_mutex_lock(&owner->lock);
    g_ptr_array_remove(list, object);
    g_rec_mutex_unlock(&owner->lock);
}

static void enlist(struct run *run, GPtrArray *list, void *object)
{
    g_rec_mutex_lock(&run->lock);
    g_ptr_array_add(list, object);
    g_rec_mutex_unlock(&run->lock);
}

static void free_gl_context(void *object)
{
    struct gl_context *gl = object;
    struct gl_context *before = gl_context_current();

    if (gl->cache && gl_context_switch(gl))
        gl_cache_free(gl);
    gl_context_switch(before == gl ? NULL : before);
    gl_context_free(gl);
}

struct gl_context *gl_context_new(struct test *t, struct gl_context_desc desc)
{
    GError *error = NULL;
    struct gl_context *gl = gl_context_beside(t->run->session->pair.gl, desc, &error);

    if (!gl) {
        const char *reason = own_text(t, g_strdup(error->message));

        g_error_free(error);
        if (desc.compatibility)
            test_skip(t, "no compatibility profile: %s", reason);
        test_broken(t, "no second GL context: %s", reason);
    }
    own_for_run(t, free_gl_context, gl);
    return gl;
}

void gl_make_current(struct test *t, struct gl_context *gl)
{
    if (!gl_context_switch(gl))
        test_broken(t, "a GL context cannot be made current");
    if (gl && !gl->cache)
        gl_cache_create(gl);
}

static void release_context(void *context)
{
    g_rec_mutex_lock(&owner->lock);
    if (context != owner->session->pair.context)
        cl_cache_drop(owner->session, context);
    g_rec_mutex_unlock(&owner->lock);
    clReleaseContext(context);
}

cl_context own_context(struct test *t, cl_context context)
{
    owner = t->run;
    if (context)
        test_defer(t, release_context, context);
    return context;
}

cl_context cl_context_new(struct test *t, const struct gl_context *gl)
{
    struct context_properties properties = {
        .list = {CL_CONTEXT_PLATFORM, (cl_context_properties)t->platform}};
    cl_int code = CL_SUCCESS;

    if (gl)
        properties = sharing_properties(gl, t->platform);
    cl_context context =
        clCreateContext(properties.list, 1, &t->device, driver_log_cl, NULL, &code);

    (gl ? check_cl : setup_cl)(t, code, "clCreateContext");
    return own_context(t, context);
}

static void release_queue(void *queue)
{
    unlist(owner->queues, queue);
    clFinish(queue);
    clReleaseCommandQueue(queue);
}

cl_command_queue cl_queue_new(struct test *t, cl_context context,
                              cl_command_queue_properties properties)
{
    cl_command_queue_properties offered = 0;
    cl_int code = CL_SUCCESS;

    SETUP_CL(
        t, clGetDeviceInfo(t->device, CL_DEVICE_QUEUE_PROPERTIES, sizeof offered, &offered, NULL));
    if (properties & ~offered)
        test_skip(t, "the device does not list the queue properties 0x%x", (unsigned)properties);
    cl_command_queue queue = clCreateCommandQueue(context, t->device, properties, &code);

    check_cl(t, code, "clCreateCommandQueue");
    enlist(t->run, t->run->queues, queue);
    own_for_run(t, release_queue, queue);
    return queue;
}

bool finish_queues(struct run *run)
{
    g_rec_mutex_lock(&run->lock);
    g_autoptr(GPtrArray) queues = g_ptr_array_copy(run->queues, NULL, NULL);

    g_rec_mutex_unlock(&run->lock);
    if (run->session->queue)
        g_ptr_array_add(queues, run->session->queue);
    /* One may be waiting for an event of another. */
    for (guint i = 0; queues->len > 1 && i < queues->len; i++)
        clFlush(queues->pdata[i]);
    bool finished = true;

    for (guint i = 0; i < queues->len; i++)
        finished &= clFinish(queues->pdata[i]) == CL_SUCCESS;
    return finished;
}

void keep_order(struct test *t)
{
    cl_command_queue_properties properties = 0;

    if (t->queue == t->run->session->queue)
        return;
    clGetCommandQueueInfo(t->queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        SETUP_CL(t, clEnqueueBarrierWithWaitList(t->queue, 0, NULL, NULL));
}

static struct test *copy_of(struct test *t)
{
    struct test *copy = test_alloc(t, sizeof *copy);

    *copy = *t;
    return copy;
}

struct test *test_using_gl(struct test *t, struct gl_context *gl)
{
    struct test *view = copy_of(t);

    gl_make_current(t, gl);
    view->gl = gl;
    return view;
}

struct test *test_using_queue(struct test *t, cl_command_queue queue)
{
    struct test *view = copy_of(t);

    view->queue = queue;
    SETUP_CL(t, clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof view->context, &view->context,
                                      NULL));
    return view;
}

static void start_step(struct test *t, bool (*step)(struct pair *pair, GError **error))
{
    struct pair *pair = &t->run->session->pair;
    GError *error = NULL;

    if (!step(pair, &error) || (pair->context && !session_start_queue(t->run->session, &error))) {
        const char *reason = own_text(t, g_strdup(error->message));

        g_error_free(error);
        fail_with(t, reason, reason, NULL);
    }
    t->gl = pair->gl;
    t->platform = pair->platform;
    t->device = pair->device;
    t->context = pair->context;
    t->queue = t->run->session->queue;
}

void test_start_gl(struct test *t)
{
    start_step(t, pair_start_gl);
    gl_make_current(t, t->gl);
}

void test_start_cl(struct test *t)
{
    start_step(t, pair_start_cl);
}

void test_start_sharing(struct test *t)
{
    start_step(t, pair_start_sharing);
}

static void release_mem(void *mem)
{
    clReleaseMemObject(mem);
}

cl_mem own_mem(struct test *t, cl_mem mem)
{
    if (mem)
        test_defer(t, release_mem, mem);
    return mem;
}

cl_mem cl_plain_buffer(struct test *t, size_t bytes, const void *data)
{
    cl_int code = CL_SUCCESS;
    cl_mem mem = clCreateBuffer(t->context, CL_MEM_READ_WRITE | (data ? CL_MEM_COPY_HOST_PTR : 0),
                                bytes, (void *)data, &code);

    setup_cl(t, code, "clCreateBuffer");
    return own_mem(t, mem);
}

static void release_event(void *event)
{
    clReleaseEvent(event);
}

cl_event own_event(struct test *t, cl_event event)
{
    if (event)
        test_defer(t, release_event, event);
    return event;
}

static void complete_if_waiting(cl_event event)
{
    cl_int status = CL_COMPLETE;

    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    if (status > CL_COMPLETE)
        clSetUserEventStatus(event, CL_COMPLETE);
}

static void release_user_event(void *event)
{
    unlist(owner->user_events, event);
    complete_if_waiting(event);
    clReleaseEvent(event);
}

cl_event cl_user_event(struct test *t)
{
    cl_int code = CL_SUCCESS;
    cl_event event = clCreateUserEvent(t->context, &code);

    setup_cl(t, code, "clCreateUserEvent");
    enlist(t->run, t->run->user_events, event);
    own_for_run(t, release_user_event, event);
    return event;
}

void complete_user_events(struct run *run)
{
    g_rec_mutex_lock(&run->lock);
    for (guint i = 0; i < run->user_events->len; i++)
        complete_if_waiting(run->user_events->pdata[i]);
    g_rec_mutex_unlock(&run->lock);
}
