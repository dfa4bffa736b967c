/* Kernels that read, write and copy surfaces. */
#include "kit/cache.h"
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

static void deliver(struct pending_read *read)
{
    const struct surface *surface = read->comparison->surface;

    CHECK_CL(&read->t, clWaitForEvents(1, &read->event));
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
    size_t bytes = is_plain(surface) ? read->count : (read->count + 1) * TEXEL_BYTES;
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
    CHECK_CL(t, clEnqueueReadBuffer(t->queue, read->block->device, CL_FALSE, 0, bytes,
                                    read->block->host, 0, NULL, &read->event));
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
        cl_int code = clWaitForEvents(1, &read.event);

        memcpy(values + 4 * read.first, read.block->host, read.count * TEXEL_BYTES);
        pool_return(read.block, read.event);
        check_cl(t, code, "clWaitForEvents");
    }
    return values;
}

static void stage_model(const struct surface *surface, struct region band, void *host)
{
    size_t width = band.size.width, rows = band.size.height;
    union value *values = host;

    if (is_plain(surface)) {
        memcpy(host, texel_at(&surface->content, band.origin), width);
        return;
    }
    for (size_t z = 0; z < band.size.depth; z++) {
        for (size_t y = 0; y < rows; y++, values += 4 * width) {
            struct position row = {band.origin.x, band.origin.y + y, band.origin.z + z};

            texels_decode(surface->format, texel_at(&surface->content, row), width, values);
        }
    }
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
        SETUP_CL(t, clEnqueueWriteBuffer(t->queue, block->device, CL_FALSE, 0, bytes, block->host,
                                         0, NULL, NULL));
        keep_order(t);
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
