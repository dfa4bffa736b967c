#include "memory.h"

static void delete_import(void *name)
{
    gl.DeleteRenderbuffers(1, name);
}

void memory_delete_import(struct memory *memory)
{
    worker_call(memory->worker, delete_import, &memory->gl.name);
}

static void release_store(cl_mem owner, struct mappable store)
{
    if (store.handle && store.handle != owner)
        next.clReleaseMemObject(store.handle);
}

static void free_memory(void *record)
{
    struct memory *memory = record;

    if (memory->origin == FROM_EGL)
        memory_delete_import(memory);
    if (memory->shadow)
        next.clReleaseMemObject(memory->shadow);
    release_store(memory->shadow, memory->shadow_store);
    release_store(memory->handle, memory->store);
    registry_release(&memories, memory->parent);
    registry_release(&contexts, memory->context);
    if (memory->context)
        next.clReleaseContext(memory->context);
    g_free(memory);
}

struct registry memories = {.destroy = free_memory};

struct memory *memory_find(cl_mem handle)
{
    return registry_find(&memories, handle);
}

void memory_add(const struct memory *memory)
{
    /* Acquire makes events in the context, and Intel's runtime refuses a handle that the program
     * has released. */
    if (memory->context)
        next.clRetainContext(memory->context);
    registry_retain(&contexts, memory->context);
    registry_retain(&memories, memory->parent);
    registry_add(&memories, memory->handle, g_memdup2(memory, sizeof *memory));
}

struct memory *memory_shared_root(cl_mem handle)
{
    struct memory *memory = memory_find(handle);

    while (memory && memory->origin == FROM_CL)
        memory = memory_find(memory->parent);
    return memory;
}

struct memory *memory_hold(struct memory *memory)
{
    registry_retain(&memories, memory->handle);
    next.clRetainMemObject(memory->handle);
    return memory;
}

void memory_let_go(struct memory *memory)
{
    cl_mem handle = memory->handle;

    registry_release(&memories, handle);
    next.clReleaseMemObject(handle);
}

void memory_changed(struct memory *memory)
{
    g_atomic_pointer_set(&memory->shadow_is_fresh_in, NULL);
}

static cl_mem CL_API_CALL create_sub_buffer(cl_mem buffer, cl_mem_flags flags,
                                            cl_buffer_create_type type, const void *region,
                                            cl_int *status_out)
{
    cl_mem part = next.clCreateSubBuffer(buffer, flags, type, region, status_out);

    if (part && memory_shared_root(buffer))
        memory_add(&(struct memory){.handle = part, .parent = buffer});
    return part;
}

static cl_int CL_API_CALL retain_memory(cl_mem handle)
{
    registry_retain(&memories, handle);
    return next.clRetainMemObject(handle);
}

static cl_int CL_API_CALL release_memory(cl_mem handle)
{
    registry_release(&memories, handle);
    return next.clReleaseMemObject(handle);
}

typedef void(CL_CALLBACK *destructor_callback)(cl_mem, void *);

struct destructor {
    destructor_callback callback;
    cl_mem image;
    void *data;
};

static void CL_CALLBACK call_for_image(cl_mem buffer G_GNUC_UNUSED, void *data)
{
    g_autofree struct destructor *destructor = data;

    destructor->callback(destructor->image, destructor->data);
}

/* PoCL 3.1 calls no destructor of a buffer image. A buffer texture's own buffer goes with it. */
static cl_int CL_API_CALL add_destructor(cl_mem handle, destructor_callback callback, void *data)
{
    const struct memory *memory = memory_find(handle);

    if (!callback || !memory || memory->origin != FROM_GL || memory->store.handle == handle)
        return next.clSetMemObjectDestructorCallback(handle, callback, data);
    struct destructor destructor = {callback, handle, data};
    return next.clSetMemObjectDestructorCallback(memory->store.handle, call_for_image,
                                                 g_memdup2(&destructor, sizeof destructor));
}

static cl_int CL_API_CALL get_memory_info(cl_mem handle, cl_mem_info name, size_t capacity,
                                          void *value, size_t *size)
{
    struct memory *memory = memory_find(handle);
    struct query query = {capacity, value, size};

    if (memory && memory->flags & HOST_ACCESS_FLAGS && name == CL_MEM_FLAGS)
        return ANSWER(query, cl_mem_flags, memory->flags);
    if (memory && memory->gl.samples && name == CL_MEM_TYPE)
        return ANSWER(query, cl_mem_object_type, memory->shape.image_type);
    if (memory && name == CL_MEM_ASSOCIATED_MEMOBJECT)
        return ANSWER(query, cl_mem, memory->parent);
    return next.clGetMemObjectInfo(handle, name, capacity, value, size);
}

void memory_install(cl_icd_dispatch *table)
{
    table->clCreateSubBuffer = create_sub_buffer;

    table->clRetainMemObject = retain_memory;
    table->clReleaseMemObject = release_memory;
    table->clSetMemObjectDestructorCallback = add_destructor;
    table->clGetMemObjectInfo = get_memory_info;
}
