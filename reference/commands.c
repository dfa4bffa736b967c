/* The enqueue calls that the layer only checks and passes on. */
#include "command.h"
#include "memory.h"

typedef void(CL_CALLBACK *svm_deleter)(cl_command_queue, cl_uint, void **, void *);

#define FORWARD(command, call, ...)                                                                \
    (command_begin(&(command)) ? command_end(&(command), next.call(queue, __VA_ARGS__))            \
                               : (command).status)
#define WAITS wait_count, waits, event

static cl_int CL_API_CALL read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      size_t offset, size_t size, void *host, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueReadBuffer, .source = buffer, .host = true);

    return FORWARD(command, clEnqueueReadBuffer, buffer, blocking, offset, size, host, WAITS);
}

static cl_int CL_API_CALL write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       size_t offset, size_t size, const void *host,
                                       WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueWriteBuffer, .destination = buffer, .host = true);

    return FORWARD(command, clEnqueueWriteBuffer, buffer, blocking, offset, size, host, WAITS);
}

static cl_int CL_API_CALL copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                      size_t from_offset, size_t to_offset, size_t size,
                                      WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueCopyBuffer, .source = from, .destination = to);

    return FORWARD(command, clEnqueueCopyBuffer, from, to, from_offset, to_offset, size, WAITS);
}

static cl_int CL_API_CALL fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                                      size_t pattern_size, size_t offset, size_t size,
                                      WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueFillBuffer, .destination = buffer);

    return FORWARD(command, clEnqueueFillBuffer, buffer, pattern, pattern_size, offset, size,
                   WAITS);
}

static cl_int CL_API_CALL read_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                         const size_t *origin, const size_t *host_origin,
                                         const size_t *region, size_t row, size_t slice,
                                         size_t host_row, size_t host_slice, void *host,
                                         WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueReadBufferRect, .source = buffer, .host = true);

    return FORWARD(command, clEnqueueReadBufferRect, buffer, blocking, origin, host_origin, region,
                   row, slice, host_row, host_slice, host, WAITS);
}

static cl_int CL_API_CALL write_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                          const size_t *origin, const size_t *host_origin,
                                          const size_t *region, size_t row, size_t slice,
                                          size_t host_row, size_t host_slice, const void *host,
                                          WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueWriteBufferRect, .destination = buffer, .host = true);

    return FORWARD(command, clEnqueueWriteBufferRect, buffer, blocking, origin, host_origin, region,
                   row, slice, host_row, host_slice, host, WAITS);
}

static cl_int CL_API_CALL copy_rectangle(cl_command_queue queue, cl_mem from, cl_mem to,
                                         const size_t *from_origin, const size_t *to_origin,
                                         const size_t *region, size_t from_row, size_t from_slice,
                                         size_t to_row, size_t to_slice, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueCopyBufferRect, .source = from, .destination = to);

    return FORWARD(command, clEnqueueCopyBufferRect, from, to, from_origin, to_origin, region,
                   from_row, from_slice, to_row, to_slice, WAITS);
}

static cl_int CL_API_CALL read_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                     const size_t *origin, const size_t *region, size_t row,
                                     size_t slice, void *host, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueReadImage, .source = image, .host = true);

    return FORWARD(command, clEnqueueReadImage, image, blocking, origin, region, row, slice, host,
                   WAITS);
}

static cl_int CL_API_CALL write_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                      const size_t *origin, const size_t *region, size_t row,
                                      size_t slice, const void *host, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueWriteImage, .destination = image, .host = true);

    return FORWARD(command, clEnqueueWriteImage, image, blocking, origin, region, row, slice, host,
                   WAITS);
}

static const struct emulation *emulation_of(cl_mem image)
{
    const struct memory *memory = memory_find(image);

    return memory ? memory->emulation : NULL;
}

static cl_int CL_API_CALL copy_image(cl_command_queue queue, cl_mem from, cl_mem to,
                                     const size_t *from_origin, const size_t *to_origin,
                                     const size_t *region, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueCopyImage, .source = from, .destination = to);

    if (!command_begin(&command))
        return command.status;
    if (from && to && emulation_of(from) != emulation_of(to))
        return CL_IMAGE_FORMAT_MISMATCH;
    return command_end(
        &command, next.clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, WAITS));
}

static cl_int CL_API_CALL fill_image(cl_command_queue queue, cl_mem image, const void *colour,
                                     const size_t *origin, const size_t *region, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueFillImage, .destination = image);
    const struct emulation *emulation = emulation_of(image);
    cl_uint4 stored;

    if (emulation && colour) {
        stored = emulation_fill_colour(emulation, colour);
        colour = &stored;
    }
    return FORWARD(command, clEnqueueFillImage, image, colour, origin, region, WAITS);
}

static cl_int CL_API_CALL copy_image_to_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                               const size_t *origin, const size_t *region,
                                               size_t offset, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueCopyImageToBuffer, .source = from, .destination = to);

    return FORWARD(command, clEnqueueCopyImageToBuffer, from, to, origin, region, offset, WAITS);
}

static cl_int CL_API_CALL copy_buffer_to_image(cl_command_queue queue, cl_mem from, cl_mem to,
                                               size_t offset, const size_t *origin,
                                               const size_t *region, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueCopyBufferToImage, .source = from, .destination = to);

    return FORWARD(command, clEnqueueCopyBufferToImage, from, to, offset, origin, region, WAITS);
}

static cl_int CL_API_CALL unmap(cl_command_queue queue, cl_mem memory, void *mapped,
                                WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueUnmapMemObject, .ordering = ORDINARY);

    return FORWARD(command, clEnqueueUnmapMemObject, memory, mapped, WAITS);
}

static cl_int CL_API_CALL migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                  cl_mem_migration_flags flags, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueMigrateMemObjects, .ordering = ORDINARY);

    return FORWARD(command, clEnqueueMigrateMemObjects, count, objects, flags, WAITS);
}

static cl_int CL_API_CALL marker(cl_command_queue queue, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueMarkerWithWaitList, .ordering = MARKER);

    return FORWARD(command, clEnqueueMarkerWithWaitList, WAITS);
}

static cl_int CL_API_CALL barrier(cl_command_queue queue, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueBarrierWithWaitList, .ordering = BARRIER);

    return FORWARD(command, clEnqueueBarrierWithWaitList, WAITS);
}

static cl_int CL_API_CALL svm_free(cl_command_queue queue, cl_uint count, void **pointers,
                                   svm_deleter deleter, void *data, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueSVMFree, .ordering = ORDINARY);

    return FORWARD(command, clEnqueueSVMFree, count, pointers, deleter, data, WAITS);
}

static cl_int CL_API_CALL svm_copy(cl_command_queue queue, cl_bool blocking, void *to,
                                   const void *from, size_t size, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueSVMMemcpy, .ordering = ORDINARY);

    return FORWARD(command, clEnqueueSVMMemcpy, blocking, to, from, size, WAITS);
}

static cl_int CL_API_CALL svm_fill(cl_command_queue queue, void *pointer, const void *pattern,
                                   size_t pattern_size, size_t size, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueSVMMemFill, .ordering = ORDINARY);

    return FORWARD(command, clEnqueueSVMMemFill, pointer, pattern, pattern_size, size, WAITS);
}

static cl_int CL_API_CALL svm_map(cl_command_queue queue, cl_bool blocking, cl_map_flags flags,
                                  void *pointer, size_t size, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueSVMMap, .ordering = ORDINARY);

    return FORWARD(command, clEnqueueSVMMap, blocking, flags, pointer, size, WAITS);
}

static cl_int CL_API_CALL svm_unmap(cl_command_queue queue, void *pointer, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueSVMUnmap, .ordering = ORDINARY);

    return FORWARD(command, clEnqueueSVMUnmap, pointer, WAITS);
}

static cl_int CL_API_CALL svm_migrate(cl_command_queue queue, cl_uint count, const void **pointers,
                                      const size_t *sizes, cl_mem_migration_flags flags,
                                      WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueSVMMigrateMem, .ordering = ORDINARY);

    return FORWARD(command, clEnqueueSVMMigrateMem, count, pointers, sizes, flags, WAITS);
}

static cl_int CL_API_CALL old_marker(cl_command_queue queue, cl_event *event)
{
    struct command command = {"clEnqueueMarker", queue, .event = event, .ordering = MARKER};

    return FORWARD(command, clEnqueueMarker, event);
}

static cl_int CL_API_CALL old_barrier(cl_command_queue queue)
{
    return barrier(queue, 0, NULL, NULL);
}

static cl_int CL_API_CALL old_wait(cl_command_queue queue, cl_uint count, const cl_event *events)
{
    return count && events ? barrier(queue, count, events, NULL) : CL_INVALID_VALUE;
}

static bool begin_map(struct command *command, cl_mem memory, cl_map_flags flags)
{
    command->source = flags & CL_MAP_READ ? memory : NULL;
    command->destination = flags != CL_MAP_READ ? memory : NULL;
    return command_begin(command);
}

static void *CL_API_CALL map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                    cl_map_flags flags, size_t offset, size_t size, WAIT_PARAMETERS,
                                    cl_int *status_out)
{
    struct command command = COMMAND(clEnqueueMapBuffer, .host = true);
    void *mapped = NULL;

    if (begin_map(&command, buffer, flags))
        mapped = next.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, WAITS,
                                         &command.status);
    return created(mapped, command_end(&command, command.status), status_out);
}

static void *CL_API_CALL map_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                   cl_map_flags flags, const size_t *origin, const size_t *region,
                                   size_t *row, size_t *slice, WAIT_PARAMETERS, cl_int *status_out)
{
    struct command command = COMMAND(clEnqueueMapImage, .host = true);
    void *mapped = NULL;

    if (begin_map(&command, image, flags))
        mapped = next.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row, slice,
                                        WAITS, &command.status);
    return created(mapped, command_end(&command, command.status), status_out);
}

void commands_install(cl_icd_dispatch *table)
{
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueReadBufferRect = read_rectangle;
    table->clEnqueueWriteBufferRect = write_rectangle;
    table->clEnqueueCopyBufferRect = copy_rectangle;
    table->clEnqueueReadImage = read_image;
    table->clEnqueueWriteImage = write_image;
    table->clEnqueueCopyImage = copy_image;
    table->clEnqueueFillImage = fill_image;
    table->clEnqueueCopyImageToBuffer = copy_image_to_buffer;
    table->clEnqueueCopyBufferToImage = copy_buffer_to_image;
    table->clEnqueueUnmapMemObject = unmap;
    table->clEnqueueMigrateMemObjects = migrate;
    table->clEnqueueMarkerWithWaitList = marker;
    table->clEnqueueBarrierWithWaitList = barrier;
    table->clEnqueueSVMFree = svm_free;
    table->clEnqueueSVMMemcpy = svm_copy;
    table->clEnqueueSVMMemFill = svm_fill;
    table->clEnqueueSVMMap = svm_map;
    table->clEnqueueSVMUnmap = svm_unmap;
    table->clEnqueueSVMMigrateMem = svm_migrate;
    table->clEnqueueMarker = old_marker;
    table->clEnqueueBarrier = old_barrier;
    table->clEnqueueWaitForEvents = old_wait;
    table->clEnqueueMapBuffer = map_buffer;
    table->clEnqueueMapImage = map_image;
}
