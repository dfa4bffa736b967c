/* The worker's heap. */
#include "kit/run.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>

/* Larger blocks, and free memory beyond the second, go back to the system. */
#define LARGEST_KEPT_BLOCK (32 << 20)
#define KEPT_BYTES (128 << 20)

/* By default each large image, ours or a driver's, is mapped afresh, and its page faults cost more
 * than filling and comparing it. */
void heap_keep_freed_memory(void)
{
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
}

void heap_prepare_block(void *memory, size_t bytes)
{
    const size_t page = (size_t)2 << 20;
    size_t lead = -(uintptr_t)memory % page;

    /* Such a block cannot use the free heap, and the two together would make the peak. */
    if (bytes > 2 * (size_t)LARGEST_KEPT_BLOCK - page)
        malloc_trim(0);
    if (bytes >= lead + page)
        madvise((char *)memory + lead, (bytes - lead) / page * page, MADV_HUGEPAGE);
}
#else
void heap_keep_freed_memory(void)
{
}

void heap_prepare_block(G_GNUC_UNUSED void *memory, G_GNUC_UNUSED size_t bytes)
{
}
#endif
