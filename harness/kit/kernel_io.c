/* Kernels that read, write and copy surfaces. */
#include "kit/cache.h"
#include "kit/parallel.h"
#include "kit/pending.h"

#include <string.h>

/* As in image_access.cl. */
enum {
    KIND_FLOAT,
    KIND_INT,
    KIND_UINT,
    WITH_SAMPLER = 4
};

/* A read kernel leaves the image's size behind its texels, so a band has room for one more. */
#define TEXEL_BYTES (4 * sizeof(union value))
#define BAND_TEXELS (BAND_BYTES / TEXEL_BYTES - 1)

/* Each work item of copy_bytes moves this many. */
#define BYTES_PER_ITEM 16

static bool is_plain(const struct surface *surface)
{
    return surface->target == plain_buffer_target();
}

static cl_kernel image_kernel(struct test *t, const char *action, const struct surface *surface)
{
    const struct target *target = surface->target;
    bool depth = format_is_depth(surface->format);
    /* A device without the extensions has none of their types. */
    const char *files = surface->samples ? "image_msaa.cl"
                        : depth          ? "image_access.cl image.cl image_depth.cl"
                                         : "image_access.cl image.cl";
    char name[32];

    g_snprintf(name, sizeof name, "%s_%s%s", action,
               target->cl_type == CL_MEM_OBJECT_IMAGE2D && !surface->samples ? "2d" : target->name,
               depth ? "_depth" : "");
    return load_kernel(t, files, NULL, name);
}

static cl_int kind_of(const struct format *format)
{
    return format->encoding == ENCODING_SINT   ? KIND_INT
           : format->encoding == ENCODING_UINT ? KIND_UINT
                                               : KIND_FLOAT;
}

static cl_int4 as_int4(size_t x, size_t y, size_t z)
{
    return (cl_int4){.s = {(cl_int)x, (cl_int)y, (cl_int)z, 0}};
}

static size_t band_limit(const struct surface *surface)
{
    return is_plain(surface) ? BAND_BYTES : BAND_TEXELS;
}

static void copy_bytes(struct test *t, cl_mem to, cl_ulong to_offset, cl_mem from,
                       cl_ulong from_offset, cl_ulong count)
{
    struct extent items = {(size_t)(count + BYTES_PER_ITEM - 1) / BYTES_PER_ITEM, 1, 1};

    LAUNCH(t, load_kernel(t, "bytes.cl", NULL, "copy_bytes"), items, ARG(to), ARG(to_offset),
           ARG(from), ARG(from_offset), ARG(count));
}

static void launch_on_band(struct test *t, const char *action, const struct surface *surface,
                           cl_mem other, struct region band, cl_int kind)
{
    cl_int4 origin = as_int4(band.origin.x, band.origin.y, band.origin.z);
    cl_int4 size = as_int4(band.size.width, band.size.height, band.size.depth);

    size.s[3] = surface->samples;
    LAUNCH(t, image_kernel(t, action, surface), band.size, ARG(surface->mem), ARG(other),
           ARG(origin), ARG(size), ARG(kind));
}

static void check_size_seen(struct test *t, const struct surface *surface, const cl_int *seen)
{
    struct subject before = subject_get();
    struct extent size = surface->size;

    if (surface->samples) {
        test_rule_narrow(t, "MSAA-04");
        EXPECT(t,
               (size_t)seen[0] == size.width && (size_t)seen[1] == size.height &&
                   seen[2] == surface->samples,
               "a kernel sees %dx%d texels of %d samples for %s", seen[0], seen[1], seen[2],
               surface_label(t, surface));
    } else {
        test_rule_narrow(t, surface->level > 0                 ? "TEX-16"
                            : format_is_depth(surface->format) ? "DEPTH-08"
                                                               : "TEX-11");
        EXPECT(t,
               (size_t)seen[0] == size.width && (size_t)seen[1] == size.height &&
                   (size_t)seen[2] == size.depth,
               "a kernel sees a size of %dx%dx%d for %s", seen[0], seen[1], seen[2],
               surface_label(t, surface));
    }
    subject_set(t, &before);
}

static size_t bytes_read(const struct pending_read *read)
{
    return is_plain(read->comparison->surface) ? read->count : (read->count + 1) * TEXEL_BYTES;
}

static void await_band(struct test *t, const struct pending_read *read)
{
    CHECK_CL(t, clWaitForEvents(1, &read->event));
    SETUP_CL(t, staging_fetch(read->block, bytes_read(read)));
}

static void deliver(struct pending_read *read)
{
    const struct surface *surface = read->comparison->surface;

    await_band(&read->t, read);
    compare_span(&read->t, read->comparison, read->block->host, read->first, read->count);
    if (!is_plain(surface) && read->first == 0) {
        const cl_int *seen = (const cl_int *)read->block->host + 4 * read->count;

        /* A kernel that never ran shows in the texels. */
        if (read->comparison->untouched < read->count)
            check_size_seen(&read->t, surface, seen);
    }
}

static void read_band(struct test *t, struct pending_read *read, struct region band, cl_int kind)
{
    const struct surface *surface = read->comparison->surface;
    size_t bytes = bytes_read(read);
    cl_uint16 poison;

    memset(&poison, POISON_BYTE, sizeof poison);
    read->block = pool_take(t, cl_cache_of(t)->staging, bytes);
    SETUP_CL(t, clEnqueueFillBuffer(t->queue, read->block->device, &poison, sizeof poison, 0,
                                    (bytes + sizeof poison - 1) / sizeof poison * sizeof poison, 0,
                                    NULL, NULL));
    keep_order(t);
    if (is_plain(surface))
        copy_bytes(t, read->block->device, 0, surface->mem, band.origin.x, read->count);
    else
        launch_on_band(t, "read", surface, read->block->device, band, kind);
    SETUP_CL(t, clEnqueueMarkerWithWaitList(t->queue, 0, NULL, &read->event));
}

void kernel_check(struct test *t, struct surface *surface)
{
    struct region whole = {.size = surface->content.size};
    struct pending_read read = {
        .comparison = begin_comparison(
            t, surface, is_plain(surface) ? READING_CODES : READING_KERNEL_VALUES, "a kernel read"),
        .deliver = deliver};
    /* Drivers take other paths with a sampler and without one. */
    cl_int kind = kind_of(surface->format) | (surface->pattern & 1 ? WITH_SAMPLER : 0);

    for (; read.first < extent_volume(whole.size); read.first += read.count) {
        struct region band = band_after(whole, read.first, band_limit(surface));

        read.count = extent_volume(band.size);
        read_band(t, &read, band, kind);
        add_pending_read(t, read);
    }
}

union value *kernel_read_values(struct test *t, const struct surface *surface)
{
    struct region whole = {.size = surface->content.size};
    union value *values = test_alloc_undefined(t, extent_volume(whole.size) * TEXEL_BYTES);
    struct pending_read read = {.comparison = &(struct comparison){.surface = surface}};

    for (; read.first < extent_volume(whole.size); read.first += read.count) {
        struct region band = band_after(whole, read.first, BAND_TEXELS);

        read.count = extent_volume(band.size);
        read_band(t, &read, band, kind_of(surface->format));
        read.block->last_use = read.event; /* for the pool to free, should the wait fail */
        await_band(t, &read);
        memcpy(values + 4 * read.first, read.block->host, read.count * TEXEL_BYTES);
        pool_return(read.block, read.event);
    }
    return values;
}

struct staging {
    const struct surface *surface;
    struct region band;
    union value *values;
};

static void decode_span(void *context, size_t first, size_t count)
{
    const struct staging *staging = context;
    struct region band = staging->band;

    for (size_t done = first, length; done < first + count; done += length) {
        struct position at = position_of(band.size, done);

        length = MIN(band.size.width - at.x, first + count - done);
        at = (struct position){band.origin.x + at.x, band.origin.y + at.y, band.origin.z + at.z};
        texels_decode(staging->surface->format, texel_at(&staging->surface->content, at), length,
                      staging->values + 4 * done);
    }
}

static void stage_model(const struct surface *surface, struct region band, void *host)
{
    if (is_plain(surface))
        copy_in_parallel(host, texel_at(&surface->content, band.origin), band.size.width);
    else
        in_parallel(extent_volume(band.size), TEXEL_BYTES, decode_span,
                    &(struct staging){surface, band, host});
}

static void send_band(struct test *t, struct block *block, size_t bytes)
{
    cl_event sent;

    keep_order(t);
    SETUP_CL(t, staging_send(block, bytes, &sent));
    cl_int code = clEnqueueBarrierWithWaitList(t->queue, 1, &sent, NULL);

    clReleaseEvent(sent);
    setup_cl(t, code, "clEnqueueBarrierWithWaitList");
}

/* Writes `values`, or the model if they are NULL. */
static void write_region(struct test *t, struct surface *surface, struct region region,
                         const union value *values)
{
    for (size_t done = 0, count; done < extent_volume(region.size); done += count) {
        struct region band = band_after(region, done, band_limit(surface));

        count = extent_volume(band.size);
        size_t bytes = is_plain(surface) ? count : count * TEXEL_BYTES;
        struct block *block = pool_take(t, cl_cache_of(t)->staging, bytes);
        cl_event used;

        if (values)
            memcpy(block->host, values + 4 * done, bytes);
        else
            stage_model(surface, band, block->host);
        send_band(t, block, bytes);
        if (is_plain(surface))
            copy_bytes(t, surface->mem, band.origin.x, block->device, 0, count);
        else
            launch_on_band(t, "write", surface, block->device, band, kind_of(surface->format));
        SETUP_CL(t, clEnqueueMarkerWithWaitList(t->queue, 0, NULL, &used));
        pool_return(block, used);
    }
}

void kernel_write_region(struct test *t, struct surface *surface, struct region region)
{
    write_region(t, surface, region, NULL);
}

void kernel_write(struct test *t, struct surface *surface)
{
    write_region(t, surface, (struct region){.size = surface->size}, NULL);
}

void kernel_write_values(struct test *t, struct surface *surface, const union value *values)
{
    write_region(t, surface, (struct region){.size = surface->size}, values);
}

void kernel_copy(struct test *t, struct surface *to, struct surface *from)
{
    settle_checks_of(t, to);
    memcpy(to->content.data, from->content.data, texels_bytes(&from->content));
    to->previous_pattern = to->pattern;
    to->pattern = from->pattern;
    if (is_plain(from))
        copy_bytes(t, to->mem, 0, from->mem, 0, from->size.width);
    else
        launch_on_band(t, "copy", from, to->mem, (struct region){.size = from->size},
                       kind_of(from->format));
}
