/* Transfer commands. In a copy, the call's object, offset and origin are the destination's if that
 * is shared, and otherwise the source's. */
#include "call.h"

#define RANGE_FIELDS .offset = offset, .size = size, WAIT_FIELDS
#define BOX_FIELDS .origin = origin, .region = region, WAIT_FIELDS
#define COPY_FIELDS .mem = inward ? to : from, .other = inward ? from : to
#define PITCH_FIELDS .row_pitch = row, .slice_pitch = slice

#define DEFINE_HOST_TRANSFERS(verb, Verb, entry, host_pointer)                                     \
    static cl_int CL_API_CALL verb##_buffer(cl_command_queue queue, cl_mem mem, cl_bool blocking,  \
                                            size_t offset, size_t size, host_pointer host,         \
                                            WAIT_PARAMETERS)                                       \
    {                                                                                              \
        struct call c = {entry, .mem = mem, .blocking = blocking, RANGE_FIELDS};                   \
                                                                                                   \
        return PASS(c, clEnqueue##Verb##Buffer, queue, mem, blocking, c.offset, c.size, host,      \
                    WAITS_OF(c));                                                                  \
    }                                                                                              \
                                                                                                   \
    static cl_int CL_API_CALL verb##_rect(                                                         \
        cl_command_queue queue, cl_mem mem, cl_bool blocking, const size_t *origin,                \
        const size_t *host_origin, const size_t *region, size_t row, size_t slice,                 \
        size_t host_row, size_t host_slice, host_pointer host, WAIT_PARAMETERS)                    \
    {                                                                                              \
        struct call c = {entry##_RECT, .mem = mem, BOX_FIELDS, PITCH_FIELDS};                      \
                                                                                                   \
        return PASS(c, clEnqueue##Verb##BufferRect, queue, mem, blocking, c.origin, host_origin,   \
                    c.region, c.row_pitch, c.slice_pitch, host_row, host_slice, host,              \
                    WAITS_OF(c));                                                                  \
    }                                                                                              \
                                                                                                   \
    static cl_int CL_API_CALL verb##_image(cl_command_queue queue, cl_mem mem, cl_bool blocking,   \
                                           const size_t *origin, const size_t *region, size_t row, \
                                           size_t slice, host_pointer host, WAIT_PARAMETERS)       \
    {                                                                                              \
        struct call c = {entry, .mem = mem, BOX_FIELDS, PITCH_FIELDS};                             \
                                                                                                   \
        return PASS(c, clEnqueue##Verb##Image, queue, mem, blocking, c.origin, c.region,           \
                    c.row_pitch, c.slice_pitch, host, WAITS_OF(c));                                \
    }

DEFINE_HOST_TRANSFERS(read, Read, READ, void *)
DEFINE_HOST_TRANSFERS(write, Write, WRITE, const void *)

static cl_int CL_API_CALL copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                      size_t from_offset, size_t to_offset, size_t size,
                                      WAIT_PARAMETERS)
{
    bool inward = object_find(to)->handle;
    size_t offset = inward ? to_offset : from_offset;
    struct call c = {COPY, COPY_FIELDS, RANGE_FIELDS};

    return PASS(c, clEnqueueCopyBuffer, queue, from, to, inward ? from_offset : c.offset,
                inward ? c.offset : to_offset, c.size, WAITS_OF(c));
}

static cl_int CL_API_CALL copy_image(cl_command_queue queue, cl_mem from, cl_mem to,
                                     const size_t *from_origin, const size_t *to_origin,
                                     const size_t *region, WAIT_PARAMETERS)
{
    bool inward = object_find(to)->handle;
    const size_t *origin = inward ? to_origin : from_origin;
    struct call c = {COPY, COPY_FIELDS, BOX_FIELDS};

    return PASS(c, clEnqueueCopyImage, queue, from, to, inward ? from_origin : c.origin,
                inward ? c.origin : to_origin, c.region, WAITS_OF(c));
}

static cl_int CL_API_CALL copy_rect(cl_command_queue queue, cl_mem from, cl_mem to,
                                    const size_t *from_origin, const size_t *to_origin,
                                    const size_t *region, size_t from_row, size_t from_slice,
                                    size_t to_row, size_t to_slice, WAIT_PARAMETERS)
{
    bool inward = object_find(to)->handle;
    const size_t *origin = inward ? to_origin : from_origin;
    struct call c = {COPY_RECT, COPY_FIELDS, BOX_FIELDS};

    return PASS(c, clEnqueueCopyBufferRect, queue, from, to, inward ? from_origin : c.origin,
                inward ? c.origin : to_origin, c.region, from_row, from_slice, to_row, to_slice,
                WAITS_OF(c));
}

static cl_int CL_API_CALL fill_buffer(cl_command_queue queue, cl_mem mem, const void *pattern,
                                      size_t pattern_size, size_t offset, size_t size,
                                      WAIT_PARAMETERS)
{
    struct call c = {FILL, .mem = mem, .capacity = pattern_size, RANGE_FIELDS};

    return PASS(c, clEnqueueFillBuffer, queue, mem, pattern, c.capacity, c.offset, c.size,
                WAITS_OF(c));
}

static cl_int CL_API_CALL fill_image(cl_command_queue queue, cl_mem mem, const void *colour,
                                     const size_t *origin, const size_t *region, WAIT_PARAMETERS)
{
    struct call c = {FILL, .mem = mem, .colour = colour, BOX_FIELDS};

    return PASS(c, clEnqueueFillImage, queue, mem, c.colour, c.origin, c.region, WAITS_OF(c));
}

static void *CL_API_CALL map_buffer(cl_command_queue queue, cl_mem mem, cl_bool blocking,
                                    cl_map_flags flags, size_t offset, size_t size, WAIT_PARAMETERS,
                                    cl_int *status_out)
{
    struct call c = {MAP, .mem = mem, .flags = flags, .blocking = blocking, RANGE_FIELDS};

    return PASS_CREATE(c, status_out, clEnqueueMapBuffer, queue, mem, blocking, c.flags, c.offset,
                       c.size, WAITS_OF(c));
}

static void *CL_API_CALL map_image(cl_command_queue queue, cl_mem mem, cl_bool blocking,
                                   cl_map_flags flags, const size_t *origin, const size_t *region,
                                   size_t *row, size_t *slice, WAIT_PARAMETERS, cl_int *status_out)
{
    struct call c = {MAP,
                     .mem = mem,
                     .flags = flags,
                     .blocking = blocking,
                     .row_pitch_out = row,
                     .slice_pitch_out = slice,
                     BOX_FIELDS};

    return PASS_CREATE(c, status_out, clEnqueueMapImage, queue, mem, blocking, c.flags, c.origin,
                       c.region, row, slice, WAITS_OF(c));
}

static cl_int CL_API_CALL to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                    const size_t *origin, const size_t *region, size_t offset,
                                    WAIT_PARAMETERS)
{
    struct call c = {TO_BUFFER, .mem = image, .other = buffer, .offset = offset, BOX_FIELDS};

    return PASS(c, clEnqueueCopyImageToBuffer, queue, image, buffer, c.origin, c.region, c.offset,
                WAITS_OF(c));
}

static cl_int CL_API_CALL from_buffer(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                      size_t offset, const size_t *origin, const size_t *region,
                                      WAIT_PARAMETERS)
{
    struct call c = {FROM_BUFFER, .mem = image, .other = buffer, .offset = offset, BOX_FIELDS};

    return PASS(c, clEnqueueCopyBufferToImage, queue, buffer, image, c.offset, c.origin, c.region,
                WAITS_OF(c));
}

static cl_int CL_API_CALL unmap(cl_command_queue queue, cl_mem mem, void *mapped, WAIT_PARAMETERS)
{
    struct call c = {UNMAP, .mem = mem, WAIT_FIELDS};

    return PASS(c, clEnqueueUnmapMemObject, queue, mem, mapped, WAITS_OF(c));
}

static cl_int CL_API_CALL migrate(cl_command_queue queue, cl_uint count, const cl_mem *list,
                                  cl_mem_migration_flags flags, WAIT_PARAMETERS)
{
    struct call c = {MIGRATE, .mem = count && list ? *list : NULL, .flags = flags, WAIT_FIELDS};

    return PASS(c, clEnqueueMigrateMemObjects, queue, count, list, flags, WAITS_OF(c));
}

void install_transfer_calls(cl_icd_dispatch *table)
{
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueReadBufferRect = read_rect;
    table->clEnqueueReadImage = read_image;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueWriteBufferRect = write_rect;
    table->clEnqueueWriteImage = write_image;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueCopyBufferRect = copy_rect;
    table->clEnqueueCopyImage = copy_image;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueFillImage = fill_image;
    table->clEnqueueMapBuffer = map_buffer;
    table->clEnqueueMapImage = map_image;
    table->clEnqueueUnmapMemObject = unmap;
    table->clEnqueueMigrateMemObjects = migrate;
    table->clEnqueueCopyImageToBuffer = to_buffer;
    table->clEnqueueCopyBufferToImage = from_buffer;
}
