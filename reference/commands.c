/* The enqueue calls that the layer only checks and passes on. */
#include "command.h"

typedef void(CL_CALLBACK *svm_deleter)(cl_command_queue, cl_uint, void **, void *);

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

static void *CL_API_CALL map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                    cl_map_flags flags, size_t offset, size_t size, WAIT_PARAMETERS,
                                    cl_int *status_out)
{
    struct command command = COMMAND(clEnqueueMapBuffer, .ordering = ORDINARY);
    void *mapped = NULL;

    if (command_begin_map(&command, buffer, flags))
        mapped = next.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, WAITS,
                                         &command.status);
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
}
