/* The worker's heap. */
#include "kit/run.h"

#ifdef __GLIBC__
#include <malloc.h>

/* More free memory than this goes back to the system after a case. */
#define KEPT_BYTES ((size_t)256 << 20)

/* By default each large image, ours or a driver's, is mapped afresh, and its page faults cost more
 * than filling and comparing it. */
void heap_keep_freed_memory(void)
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
}
#else
void heap_keep_freed_memory(void)
{
}
#endif
