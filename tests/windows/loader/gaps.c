/* Wine passes on the host's version but only the functions of OpenCL 1.2, and no callbacks. */
#include "loader.h"

#include <string.h>

static cl_int as_version_1_2(cl_int status, char *version)
{
    if (status == CL_SUCCESS && version)
        memcpy(version + strlen("OpenCL "), "1.2", 3);
    return status;
}

static cl_int CL_API_CALL get_platform_info(cl_platform_id platform, cl_platform_info name,
                                            size_t capacity, void *value, size_t *size)
{
    return as_version_1_2(wine.clGetPlatformInfo(platform, name, capacity, value, size),
                          name == CL_PLATFORM_VERSION ? value : NULL);
}

static cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info name, size_t capacity,
                                          void *value, size_t *size)
{
    return as_version_1_2(wine.clGetDeviceInfo(device, name, capacity, value, size),
                          name == CL_DEVICE_VERSION ? value : NULL);
}

/* ---- A thread waits for each event. A callback for an earlier state may lawfully come late. ----
 */

struct event_callback {
    cl_event event;
    cl_int state;
    void(CL_CALLBACK *function)(cl_event, cl_int, void *);
    void *data;
};

static void await_event(void *argument, G_GNUC_UNUSED void *unused)
{
    g_autofree struct event_callback *callback = argument;
    cl_int status = CL_COMPLETE;

    wine.clWaitForEvents(1, &callback->event);
    wine.clGetEventInfo(callback->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                        NULL);
    callback->function(callback->event, status < 0 ? status : callback->state, callback->data);
    wine.clReleaseEvent(callback->event);
}

static GThreadPool *waiters;

static cl_int CL_API_CALL set_event_callback(cl_event event, cl_int state,
                                             void(CL_CALLBACK *function)(cl_event, cl_int, void *),
                                             void *data)
{
    struct event_callback callback = {event, state, function, data};
    cl_int status = function ? wine.clRetainEvent(event) : CL_INVALID_VALUE;

    if (status == CL_SUCCESS)
        g_thread_pool_push(waiters, g_memdup2(&callback, sizeof callback), NULL);
    return status;
}

/* ---- An object with destructors gets one more reference, and ends when that is its last. ---- */

struct destructor {
    void(CL_CALLBACK *function)(cl_mem, void *);
    void *data;
};

static GMutex lock;
static GHashTable *destructors; /* cl_mem to a GSList, the newest first */

static void await_last_reference(void *mem, G_GNUC_UNUSED void *unused)
{
    cl_uint count = 0;
    GSList *list;

    while (!wine.clGetMemObjectInfo(mem, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL) &&
           count > 1)
        g_usleep(1000);
    g_mutex_lock(&lock);
    g_hash_table_steal_extended(destructors, mem, NULL, (void **)&list);
    g_mutex_unlock(&lock);
    for (const GSList *item = list; item; item = item->next) {
        const struct destructor *destructor = item->data;

        destructor->function(mem, destructor->data);
    }
    g_slist_free_full(list, g_free);
    wine.clReleaseMemObject(mem);
}

static GThreadPool *mourners;

static cl_int CL_API_CALL add_destructor(cl_mem mem, void(CL_CALLBACK *function)(cl_mem, void *),
                                         void *data)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    struct destructor destructor = {function, data};
    GSList *list = g_hash_table_lookup(destructors, mem);
    cl_int status = !function ? CL_INVALID_VALUE : list ? CL_SUCCESS : wine.clRetainMemObject(mem);

    if (status != CL_SUCCESS)
        return status;
    g_hash_table_insert(destructors, mem,
                        g_slist_prepend(list, g_memdup2(&destructor, sizeof destructor)));
    if (!list)
        g_thread_pool_push(mourners, mem, NULL);
    return CL_SUCCESS;
}

static cl_int CL_API_CALL get_mem_info(cl_mem mem, cl_mem_info name, size_t capacity, void *value,
                                       size_t *size)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    cl_int status = wine.clGetMemObjectInfo(mem, name, capacity, value, size);

    if (status == CL_SUCCESS && value && name == CL_MEM_REFERENCE_COUNT &&
        g_hash_table_contains(destructors, mem))
        --*(cl_uint *)value;
    return status;
}

void fill_gaps(cl_icd_dispatch *table)
{
    waiters = g_thread_pool_new(await_event, NULL, -1, FALSE, NULL);
    mourners = g_thread_pool_new(await_last_reference, NULL, -1, FALSE, NULL);
    destructors = g_hash_table_new(NULL, NULL);
    table->clGetPlatformInfo = get_platform_info;
    table->clGetDeviceInfo = get_device_info;
    table->clSetEventCallback = set_event_callback;
    table->clSetMemObjectDestructorCallback = add_destructor;
    table->clGetMemObjectInfo = get_mem_info;
}
