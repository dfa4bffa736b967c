#include "kit/pool.h"

#include <glib.h>

#define SMALLEST_BLOCK ((size_t)16 << 10)

struct pool {
    cl_int (*allocate)(struct block *block);
    void (*release)(struct block *block);

    cl_context context;
    cl_device_id device;
    cl_command_queue queue; /* its own, since a case may be holding the others up */
    bool buffer_storage;
    GLbitfield map_access;

    GMutex lock;
    GPtrArray *blocks;
    size_t bytes;
};

static cl_int allocate_staging(struct block *block)
{
    struct pool *pool = block->pool;
    cl_int code = CL_SUCCESS;

    if (!pool->queue)
        pool->queue = clCreateCommandQueue(pool->context, pool->device, 0, &code);
    if (code == CL_SUCCESS)
        block->device = clCreateBuffer(pool->context, CL_MEM_READ_WRITE, block->size, NULL, &code);
    if (code == CL_SUCCESS)
        block->pinned =
            clCreateBuffer(pool->context, CL_MEM_ALLOC_HOST_PTR, block->size, NULL, &code);
    if (code == CL_SUCCESS)
        block->host =
            clEnqueueMapBuffer(pool->queue, block->pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                               block->size, 0, NULL, NULL, &code);
    return code;
}

static void release_staging(struct block *block)
{
    if (block->host) {
        clEnqueueUnmapMemObject(block->pool->queue, block->pinned, block->host, 0, NULL, NULL);
        clFinish(block->pool->queue);
    }
    if (block->pinned)
        clReleaseMemObject(block->pinned);
    if (block->device)
        clReleaseMemObject(block->device);
}

cl_int staging_send(struct block *block, size_t bytes, cl_event *sent)
{
    cl_command_queue queue = block->pool->queue;
    cl_int code =
        clEnqueueWriteBuffer(queue, block->device, CL_FALSE, 0, bytes, block->host, 0, NULL, sent);

    return code == CL_SUCCESS ? clFlush(queue) : code;
}

cl_int staging_fetch(struct block *block, size_t bytes)
{
    return clEnqueueReadBuffer(block->pool->queue, block->device, CL_TRUE, 0, bytes, block->host, 0,
                               NULL, NULL);
}

static cl_int allocate_pixel_buffer(struct block *block)
{
    glGenBuffers(1, &block->pixel_buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, block->pixel_buffer);
    if (block->pool->buffer_storage)
        glBufferStorage(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)block->size, NULL,
                        block->pool->map_access | GL_CLIENT_STORAGE_BIT);
    else
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)block->size, NULL,
                     block->pool->map_access == GL_MAP_READ_BIT ? GL_STREAM_READ : GL_STREAM_DRAW);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return CL_SUCCESS;
}

static void release_pixel_buffer(struct block *block)
{
    glDeleteBuffers(1, &block->pixel_buffer);
}

static void wait_until_idle(struct block *block)
{
    /* Mapping a pixel buffer does its own waiting. */
    if (block->last_fence)
        glDeleteSync(g_steal_pointer(&block->last_fence));
    if (!block->last_use)
        return;
    clWaitForEvents(1, &block->last_use);
    clReleaseEvent(g_steal_pointer(&block->last_use));
}

static bool is_idle(const struct block *block)
{
    cl_int status = CL_COMPLETE;

    if (block->last_fence)
        return glClientWaitSync(block->last_fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) !=
               GL_TIMEOUT_EXPIRED;
    if (block->last_use)
        clGetEventInfo(block->last_use, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                       NULL);
    return status <= CL_COMPLETE;
}

static void free_block(void *data)
{
    struct block *block = data;

    wait_until_idle(block);
    block->pool->release(block);
    block->pool->bytes -= block->size;
    g_free(block);
}

static struct pool *pool_new(struct pool settings)
{
    struct pool *pool = g_memdup2(&settings, sizeof settings);

    g_mutex_init(&pool->lock);
    pool->blocks = g_ptr_array_new_with_free_func(free_block);
    return pool;
}

struct pool *pool_new_staging(cl_context context, cl_device_id device)
{
    return pool_new((struct pool){.allocate = allocate_staging,
                                  .release = release_staging,
                                  .context = context,
                                  .device = device});
}

struct pool *pool_new_pixel_buffers(bool buffer_storage, GLbitfield map_access)
{
    return pool_new((struct pool){.allocate = allocate_pixel_buffer,
                                  .release = release_pixel_buffer,
                                  .buffer_storage = buffer_storage,
                                  .map_access = map_access});
}

void pool_free(struct pool *pool)
{
    g_ptr_array_unref(pool->blocks);
    if (pool->queue)
        clReleaseCommandQueue(pool->queue);
    g_mutex_clear(&pool->lock);
    g_free(pool);
}

/* Frees spare blocks, least recently used first, until the pool is within `bytes`. */
static void shrink_to(struct pool *pool, size_t bytes)
{
    for (guint i = 0; i < pool->blocks->len && pool->bytes > bytes;) {
        const struct block *block = pool->blocks->pdata[i];

        if (!block->taken && is_idle(block))
            g_ptr_array_remove_index(pool->blocks, i);
        else
            i++;
    }
}

/* Waiting for a block is the last resort: its command may be held up on purpose. */
static struct block *find_spare(struct pool *pool, size_t size)
{
    struct block *found = NULL;
    size_t busy_bytes = 0;

    for (guint i = 0; i < pool->blocks->len; i++) {
        struct block *block = pool->blocks->pdata[i];

        if (block->taken || block->size < size || block->size > 4 * size)
            continue;
        if (is_idle(block))
            return block;
        busy_bytes += block->size;
        found = found ? found : block;
    }
    return busy_bytes >= IN_FLIGHT_BYTES ? found : NULL;
}

struct block *pool_take(struct test *t, struct pool *pool, size_t bytes)
{
    size_t size = SMALLEST_BLOCK;
    cl_int code = CL_SUCCESS;
    guint index;

    while (size < bytes)
        size *= 2;
    g_mutex_lock(&pool->lock);
    struct block *block = find_spare(pool, size);

    if (block && g_ptr_array_find(pool->blocks, block, &index)) {
        g_ptr_array_steal_index(pool->blocks, index);
    } else {
        shrink_to(pool, 2 * POOL_BUDGET - MIN(size, 2 * POOL_BUDGET));
        block = g_memdup2(&(struct block){.pool = pool, .size = size}, sizeof *block);
        pool->bytes += size;
        code = pool->allocate(block);
    }
    block->taken = true;
    g_ptr_array_add(pool->blocks, block);
    if (code != CL_SUCCESS) {
        g_ptr_array_remove(pool->blocks, block);
        g_mutex_unlock(&pool->lock);
        test_broken(t, "%zu bytes of transfer memory: %s", size, cl_error_name(code));
    }
    g_mutex_unlock(&pool->lock);
    wait_until_idle(block);
    return block;
}

void pool_return(struct block *block, cl_event last_use)
{
    g_mutex_lock(&block->pool->lock);
    block->last_use = last_use;
    block->taken = false;
    g_mutex_unlock(&block->pool->lock);
}

void pool_return_busy(struct block *block)
{
    block->last_fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    pool_return(block, NULL);
}

void pool_reset(struct pool *pool, size_t kept_bytes)
{
    for (guint i = 0; i < pool->blocks->len; i++) {
        struct block *block = pool->blocks->pdata[i];

        wait_until_idle(block);
        block->taken = false;
    }
    shrink_to(pool, kept_bytes);
}
