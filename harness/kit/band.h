/* Large surfaces move in bands, which bounds memory and keeps the data in the cache. */
#ifndef CLGLTST_KIT_BAND_H
#define CLGLTST_KIT_BAND_H

#include <clgltst/extent.h>

#define BAND_BYTES ((size_t)4 << 20)

/* The band of `whole` that follows its first `done` texels, with at most `most` of them: whole
 * layers, or whole rows, or part of a row. */
struct region band_after(struct region whole, size_t done, size_t most);

#endif
