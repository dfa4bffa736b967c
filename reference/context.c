/* Creating contexts, with or without a GL context, and finding the devices for one. */
#include "context.h"

#include "device.h"
#include "properties.h"

typedef void(CL_CALLBACK *error_callback)(const char *, const void *, size_t, void *);

static void stop_worker(void *worker)
{
    if (worker)
        worker_stop(worker);
}

static void free_context(void *record)
{
    struct context *context = record;

    g_hash_table_unref(context->display_workers);
    stop_worker(context->fence_waiter);
    stop_worker(context->gl);
    g_mutex_clear(&context->lock);
    g_free(context->properties);
    g_free(context);
}

struct registry contexts = {.destroy = free_context};

struct context *gl_context_find(cl_context handle)
{
    struct context *context = registry_find(&contexts, handle);

    return context && context->gl ? context : NULL;
}

struct worker *context_fence_waiter(struct context *context)
{
    g_mutex_lock(&context->lock);
    if (!context->fence_waiter)
        context->fence_waiter = worker_start(worker_home(context->gl));
    g_mutex_unlock(&context->lock);
    return context->fence_waiter;
}

struct worker *context_display_worker(struct context *context, const struct winsys *winsys,
                                      void *display)
{
    g_mutex_lock(&context->lock);
    struct worker *worker = g_hash_table_lookup(context->display_workers, display);
    if (!worker) {
        worker = worker_start((struct gl_home){winsys, display, NULL});
        g_hash_table_insert(context->display_workers, display, worker);
    }
    g_mutex_unlock(&context->lock);
    return worker;
}

static cl_int join_share_group(struct context *context, struct gl_home home)
{
    g_autoptr(GArray) devices = context_devices(context->handle);

    if (count_devices(devices, device_can_share) != devices->len)
        return CL_INVALID_OPERATION;
    context->es = home.winsys->is_es(home.display, home.context);
    context->gl = worker_start(home);
    if (context->gl)
        return CL_SUCCESS;
    report("cannot create an OpenGL 3.3 context in the program's share group");
    return CL_INVALID_OPERATION;
}

/* Takes over a context that the driver beneath has made. */
static cl_int adopt(cl_context handle, const cl_context_properties *list,
                    const struct properties *properties)
{
    struct context *context = g_new0(struct context, 1);

    context->handle = handle;
    context->properties = g_memdup2(list, properties->size);
    context->properties_size = properties->size;
    context->display_workers = g_hash_table_new_full(NULL, NULL, NULL, stop_worker);
    g_mutex_init(&context->lock);

    cl_int status = properties->gl.winsys ? join_share_group(context, properties->gl) : CL_SUCCESS;
    if (status == CL_SUCCESS) {
        registry_add(&contexts, handle, context);
    } else {
        free_context(context);
        next.clReleaseContext(handle);
    }
    return status;
}

static cl_context CL_API_CALL create_context(const cl_context_properties *list, cl_uint count,
                                             const cl_device_id *devices, error_callback notify,
                                             void *data, cl_int *status_out)
{
    g_auto(properties_t) properties = {0};
    cl_int status = properties_parse(list, &properties);
    cl_context handle = NULL;

    if (status == CL_SUCCESS)
        handle = next.clCreateContext(properties.others, count, devices, notify, data, &status);
    if (status == CL_SUCCESS)
        status = adopt(handle, list, &properties);
    return created(handle, status, status_out);
}

static cl_context CL_API_CALL create_context_from_type(const cl_context_properties *list,
                                                       cl_device_type type, error_callback notify,
                                                       void *data, cl_int *status_out)
{
    g_auto(properties_t) properties = {0};
    cl_int status = properties_parse(list, &properties);
    cl_context handle = NULL;

    if (status == CL_SUCCESS)
        handle = next.clCreateContextFromType(properties.others, type, notify, data, &status);
    if (status == CL_SUCCESS)
        status = adopt(handle, list, &properties);
    return created(handle, status, status_out);
}

static cl_int CL_API_CALL retain_context(cl_context handle)
{
    registry_retain(&contexts, handle);
    return next.clRetainContext(handle);
}

static cl_int CL_API_CALL release_context(cl_context handle)
{
    registry_release(&contexts, handle);
    return next.clReleaseContext(handle);
}

static cl_int CL_API_CALL get_context_info(cl_context handle, cl_context_info name, size_t capacity,
                                           void *value, size_t *size)
{
    struct context *context = registry_find(&contexts, handle);

    if (!context || name != CL_CONTEXT_PROPERTIES)
        return next.clGetContextInfo(handle, name, capacity, value, size);
    return answer((struct query){capacity, value, size}, context->properties,
                  context->properties_size);
}

/* Copies serve every device equally well, so the first one counts as the current one. */
static cl_int list_sharing_devices(cl_platform_id platform, bool only_current, struct query query)
{
    g_autoptr(GArray) devices = platform_devices(platform);

    for (guint i = devices->len; i-- > 0;)
        if (!device_can_share(g_array_index(devices, cl_device_id, i)))
            g_array_remove_index(devices, i);
    size_t count = only_current ? MIN(devices->len, 1) : devices->len;
    return answer(query, devices->data, count * sizeof(cl_device_id));
}

static cl_int CL_API_CALL get_gl_context_info(const cl_context_properties *list,
                                              cl_gl_context_info name, size_t capacity, void *value,
                                              size_t *size)
{
    g_auto(properties_t) properties = {0};
    cl_int status = properties_parse(list, &properties);
    bool only_current = name == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR;

    if (status == CL_INVALID_PROPERTY || properties.has_unknown_name)
        return CL_INVALID_VALUE;
    if (status != CL_SUCCESS)
        return status;
    if (!properties.gl.winsys)
        return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    if (!only_current && name != CL_DEVICES_FOR_GL_CONTEXT_KHR)
        return CL_INVALID_VALUE;
    if (!properties.platform)
        next.clGetPlatformIDs(1, &properties.platform, NULL);
    return list_sharing_devices(properties.platform, only_current,
                                (struct query){capacity, value, size});
}

void context_install(cl_icd_dispatch *table)
{
    table->clCreateContext = create_context;
    table->clCreateContextFromType = create_context_from_type;
    table->clRetainContext = retain_context;
    table->clReleaseContext = release_context;
    table->clGetContextInfo = get_context_info;
    table->clGetGLContextInfoKHR = get_gl_context_info;
}
