/* Transfer memory that is kept and reused, because pinning it costs more than filling it. */
#ifndef CLGLTST_KIT_POOL_H
#define CLGLTST_KIT_POOL_H

#include <clgltst/test.h>

/* The kit waits for a transfer only when this much is under way. */
#define IN_FLIGHT_BYTES ((size_t)32 << 20)

/* Kept from case to case: what may be in flight, and the small blocks beside it. */
#define POOL_SMALL_BLOCKS_BYTES ((size_t)8 << 20)
#define POOL_BUDGET (IN_FLIGHT_BYTES + POOL_SMALL_BLOCKS_BYTES)

struct pool;

struct block {
    struct pool *pool;
    size_t size;
    bool taken;

    /* OpenCL: a buffer for kernels, and pinned host memory to copy it through. */
    cl_mem device, pinned;
    void *host;
    cl_event last_use; /* or NULL */

    GLuint pixel_buffer;
    GLsync last_fence; /* or NULL */
};

struct pool *pool_new_staging(cl_context context, cl_device_id device);
struct pool *pool_new_pixel_buffers(bool buffer_storage, GLbitfield map_access);
void pool_free(struct pool *pool);

/* At least `bytes`, with no command still using it. */
struct block *pool_take(struct test *t, struct pool *pool, size_t bytes);

/* Copies between a staging block's two memories, on the pool's queue. A copy between a case's
 * kernels would leave the GPU idle, and it would turn to another worker each time. */
cl_int staging_send(struct block *block, size_t bytes, cl_event *sent);
cl_int staging_fetch(struct block *block, size_t bytes);

/* Takes over `last_use`, which may be NULL. */
void pool_return(struct block *block, cl_event last_use);

/* For a pixel buffer that the GL commands so far may still use. */
void pool_return_busy(struct block *block);

/* After a case: takes back every block, and frees what is over `kept_bytes`. */
void pool_reset(struct pool *pool, size_t kept_bytes);

#endif
