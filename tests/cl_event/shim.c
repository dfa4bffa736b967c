/* GL_ARB_cl_event for a GL that lacks it, so that the suite's cases for it can be run. It is
 * preloaded, and takes over the calls that GLEW looks up. CL_EVENT_FAULT switches on one fault. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): RTLD_NEXT */
#define CL_TARGET_OPENCL_VERSION 300
#define GL_GLEXT_PROTOTYPES

#include <CL/cl_gl.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdbool.h>

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))
#define DRIVER(function) ((__typeof__(function) *)NEXT(glXGetProcAddressARB)(#function))

void *glXGetProcAddressARB(const char *name);

struct linked_sync {
    cl_event event;
};

static GMutex lock;
static GSList *syncs;
static _Thread_local GLenum pending_error;

static bool has_fault(const char *name)
{
    return g_strcmp0(g_getenv("CL_EVENT_FAULT"), name) == 0;
}

/* NULL for one of the driver's own sync objects. */
static struct linked_sync *find(GLsync sync)
{
    g_mutex_lock(&lock);
    GSList *link = g_slist_find(syncs, sync);

    g_mutex_unlock(&lock);
    return link ? (struct linked_sync *)sync : NULL;
}

static bool is_signalled(const struct linked_sync *sync)
{
    cl_int status = CL_COMPLETE;

    if (sync->event && !has_fault("signalled_at_once"))
        clGetEventInfo(sync->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                       NULL);
    return status <= CL_COMPLETE;
}

static GLenum refusal(cl_context context, cl_event event, GLbitfield flags)
{
    cl_context owner = NULL;
    cl_command_type type = 0;

    clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof owner, &owner, NULL);
    clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    if (has_fault("high_flags_ignored"))
        flags &= 0xffff;
    if (has_fault("acquire_accepted") && type == CL_COMMAND_ACQUIRE_GL_OBJECTS)
        type = CL_COMMAND_RELEASE_GL_OBJECTS;
    if (!owner || owner != context || flags)
        return GL_INVALID_VALUE;
    return type == CL_COMMAND_RELEASE_GL_OBJECTS ? GL_NO_ERROR : GL_INVALID_OPERATION;
}

static GLsync create_sync(cl_context context, cl_event event, GLbitfield flags)
{
    GLenum error = refusal(context, event, flags);

    if (error) {
        pending_error = error;
        return NULL;
    }
    struct linked_sync *sync = g_memdup2(&(struct linked_sync){event}, sizeof *sync);

    if (!has_fault("event_not_held"))
        clRetainEvent(event);
    g_mutex_lock(&lock);
    syncs = g_slist_prepend(syncs, sync);
    g_mutex_unlock(&lock);
    return (GLsync)sync;
}

/* Only for event_not_held: the sync object loses its event when the program lets go of it. */
cl_int clReleaseEvent(cl_event event)
{
    g_mutex_lock(&lock);
    for (GSList *link = syncs; link && has_fault("event_not_held"); link = link->next) {
        struct linked_sync *sync = link->data;

        if (sync->event == event)
            sync->event = NULL;
    }
    g_mutex_unlock(&lock);
    return NEXT(clReleaseEvent)(event);
}

static void delete_sync(GLsync handle)
{
    struct linked_sync *sync = find(handle);

    if (!sync) {
        DRIVER(glDeleteSync)(handle);
        return;
    }
    g_mutex_lock(&lock);
    syncs = g_slist_remove(syncs, sync);
    g_mutex_unlock(&lock);
    if (!has_fault("event_not_held"))
        clReleaseEvent(sync->event);
    g_free(sync);
}

static GLboolean is_sync(GLsync handle)
{
    return find(handle) || DRIVER(glIsSync)(handle);
}

static GLenum client_wait(GLsync handle, GLbitfield flags, GLuint64 nanoseconds)
{
    const struct linked_sync *sync = find(handle);
    gint64 start = g_get_monotonic_time();

    if (!sync)
        return DRIVER(glClientWaitSync)(handle, flags, nanoseconds);
    if (is_signalled(sync))
        return GL_ALREADY_SIGNALED;
    while ((GLuint64)(g_get_monotonic_time() - start) < nanoseconds / 1000) {
        g_usleep(100);
        if (is_signalled(sync))
            return GL_CONDITION_SATISFIED;
    }
    return GL_TIMEOUT_EXPIRED;
}

/* The extension lets the host do the server's waiting. */
static void server_wait(GLsync handle, GLbitfield flags, GLuint64 timeout)
{
    if (!find(handle))
        DRIVER(glWaitSync)(handle, flags, timeout);
    else if (!has_fault("server_does_not_wait"))
        client_wait(handle, 0, GL_TIMEOUT_IGNORED);
}

static void get_sync(GLsync handle, GLenum name, GLsizei room, GLsizei *length, GLint *value)
{
    const struct linked_sync *sync = find(handle);

    if (!sync) {
        DRIVER(glGetSynciv)(handle, name, room, length, value);
        return;
    }
    if (length)
        *length = room > 0;
    if (room < 1)
        return;
    if (name == GL_OBJECT_TYPE)
        *value = has_fault("type_of_fence") ? GL_SYNC_FENCE : GL_SYNC_CL_EVENT_ARB;
    else if (name == GL_SYNC_CONDITION)
        *value = GL_SYNC_CL_EVENT_COMPLETE_ARB;
    else if (name == GL_SYNC_STATUS)
        *value = is_signalled(sync) ? GL_SIGNALED : GL_UNSIGNALED;
    else if (name == GL_SYNC_FLAGS)
        *value = 0;
    else
        pending_error = GL_INVALID_ENUM;
}

GLenum glGetError(void)
{
    GLenum error = pending_error;

    pending_error = GL_NO_ERROR;
    return error ? error : DRIVER(glGetError)();
}

void glGetIntegerv(GLenum name, GLint *value)
{
    DRIVER(glGetIntegerv)(name, value);
    if (name == GL_NUM_EXTENSIONS)
        ++*value;
}

/* The extension comes first in the list. */
static const GLubyte *get_string_at(GLenum name, GLuint index)
{
    if (name == GL_EXTENSIONS && index-- == 0)
        return (const GLubyte *)"GL_ARB_cl_event";
    return DRIVER(glGetStringi)(name, index);
}

void *glXGetProcAddressARB(const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } own[] = {{"glCreateSyncFromCLeventARB", create_sync},
               {"glDeleteSync", delete_sync},
               {"glIsSync", is_sync},
               {"glClientWaitSync", client_wait},
               {"glWaitSync", server_wait},
               {"glGetSynciv", get_sync},
               {"glGetIntegerv", glGetIntegerv},
               {"glGetStringi", get_string_at}};

    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (g_str_equal(name, own[i].name))
            return own[i].function;
    return NEXT(glXGetProcAddressARB)(name);
}
