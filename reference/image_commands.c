/* The transfer commands on images. Those on an image over a buffer become commands on the buffer:
 * PoCL 3.1 and rusticl crash on them or refuse them. */
#include "command.h"
#include "device.h"
#include "emulate/texel.h"
#include "event.h"
#include "memory.h"

/* The bytes of a buffer that a box of its image covers. */
struct span {
    cl_mem buffer;
    size_t offset, size;
};

/* NULL unless the image is over a buffer. */
static const struct memory *linear_image(cl_mem image)
{
    const struct memory *memory = memory_find(image);

    return memory && memory->shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? memory : NULL;
}

/* The span has no buffer for other images. A box that is out of bounds fails the command. */
static struct span span_of(struct command *command, cl_mem image, const size_t *origin,
                           const size_t *region)
{
    const struct memory *memory = linear_image(image);

    if (!memory)
        return (struct span){0};
    size_t width = memory->shape.image_width, texel = memory->store.region[0] / width;
    if (origin && region && !origin[1] && !origin[2] && region[1] == 1 && region[2] == 1 &&
        origin[0] < width && region[0] <= width - origin[0])
        return (struct span){memory->store.handle, origin[0] * texel, region[0] * texel};
    command->status = CL_INVALID_VALUE;
    return (struct span){0};
}

/* Ends a command that ran on a buffer in the image's place. */
static cl_int end_as(const struct command *command, cl_command_type type, cl_int status)
{
    if (status == CL_SUCCESS && command->event)
        event_hand_out(*command->event, type, command->event);
    return command_end(command, status);
}

static cl_int CL_API_CALL read_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                     const size_t *origin, const size_t *region, size_t row,
                                     size_t slice, void *host, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueReadImage, .source = image, .host = true);
    struct span span = span_of(&command, image, origin, region);

    if (!command_begin(&command))
        return command.status;
    return end_as(&command, CL_COMMAND_READ_IMAGE,
                  span.buffer ? next.clEnqueueReadBuffer(queue, span.buffer, blocking, span.offset,
                                                         span.size, host, WAITS)
                              : next.clEnqueueReadImage(queue, image, blocking, origin, region, row,
                                                        slice, host, WAITS));
}

static cl_int CL_API_CALL write_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                      const size_t *origin, const size_t *region, size_t row,
                                      size_t slice, const void *host, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueWriteImage, .destination = image, .host = true);
    struct span span = span_of(&command, image, origin, region);

    if (!command_begin(&command))
        return command.status;
    return end_as(&command, CL_COMMAND_WRITE_IMAGE,
                  span.buffer ? next.clEnqueueWriteBuffer(queue, span.buffer, blocking, span.offset,
                                                          span.size, host, WAITS)
                              : next.clEnqueueWriteImage(queue, image, blocking, origin, region,
                                                         row, slice, host, WAITS));
}

static cl_int CL_API_CALL copy_to_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                         const size_t *origin, const size_t *region, size_t offset,
                                         WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueCopyImageToBuffer, .source = from, .destination = to);
    struct span span = span_of(&command, from, origin, region);

    if (!command_begin(&command))
        return command.status;
    return end_as(&command, CL_COMMAND_COPY_IMAGE_TO_BUFFER,
                  span.buffer ? next.clEnqueueCopyBuffer(queue, span.buffer, to, span.offset,
                                                         offset, span.size, WAITS)
                              : next.clEnqueueCopyImageToBuffer(queue, from, to, origin, region,
                                                                offset, WAITS));
}

static cl_int CL_API_CALL copy_from_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                           size_t offset, const size_t *origin,
                                           const size_t *region, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueCopyBufferToImage, .source = from, .destination = to);
    struct span span = span_of(&command, to, origin, region);

    if (!command_begin(&command))
        return command.status;
    return end_as(&command, CL_COMMAND_COPY_BUFFER_TO_IMAGE,
                  span.buffer ? next.clEnqueueCopyBuffer(queue, from, span.buffer, offset,
                                                         span.offset, span.size, WAITS)
                              : next.clEnqueueCopyBufferToImage(queue, from, to, offset, origin,
                                                                region, WAITS));
}

static const struct emulation *emulation_of(cl_mem image)
{
    const struct memory *memory = memory_find(image);

    return memory ? memory->emulation : NULL;
}

/* All zero if the handle is not an image. */
static cl_image_format format_of(cl_mem image)
{
    const struct emulation *emulation = emulation_of(image);
    cl_image_format format = {0};

    if (image)
        next.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    return emulation ? emulation->format : format;
}

static bool formats_differ(cl_image_format a, cl_image_format b)
{
    return a.image_channel_order && b.image_channel_order && !same_format(a, b);
}

static cl_int CL_API_CALL copy_image(cl_command_queue queue, cl_mem from, cl_mem to,
                                     const size_t *from_origin, const size_t *to_origin,
                                     const size_t *region, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueCopyImage, .source = from, .destination = to);
    struct span source = span_of(&command, from, from_origin, region);
    struct span target = span_of(&command, to, to_origin, region);
    cl_int status;

    if (!command_begin(&command))
        return command.status;
    if (formats_differ(format_of(from), format_of(to)))
        status = CL_IMAGE_FORMAT_MISMATCH;
    else if (source.buffer && target.buffer)
        status = next.clEnqueueCopyBuffer(queue, source.buffer, target.buffer, source.offset,
                                          target.offset, source.size, WAITS);
    else if (source.buffer)
        status = next.clEnqueueCopyBufferToImage(queue, source.buffer, to, source.offset, to_origin,
                                                 region, WAITS);
    else if (target.buffer)
        status = next.clEnqueueCopyImageToBuffer(queue, from, target.buffer, from_origin, region,
                                                 target.offset, WAITS);
    else
        status = next.clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, WAITS);
    return end_as(&command, CL_COMMAND_COPY_IMAGE, status);
}

static cl_int CL_API_CALL fill_image(cl_command_queue queue, cl_mem image, const void *colour,
                                     const size_t *origin, const size_t *region, WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueFillImage, .destination = image);
    const struct emulation *emulation = emulation_of(image);
    struct span span = span_of(&command, image, origin, region);
    union texel texel;
    size_t texel_size = span.buffer && colour ? texel_encode(format_of(image), colour, &texel) : 0;
    cl_uint4 stored;

    if (!command_begin(&command))
        return command.status;
    if (texel_size)
        return end_as(&command, CL_COMMAND_FILL_IMAGE,
                      next.clEnqueueFillBuffer(queue, span.buffer, &texel, texel_size, span.offset,
                                               span.size, WAITS));
    if (emulation && colour) {
        stored = emulation_fill_colour(emulation, colour);
        colour = &stored;
    }
    return command_end(&command,
                       next.clEnqueueFillImage(queue, image, colour, origin, region, WAITS));
}

static void *CL_API_CALL map_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                   cl_map_flags flags, const size_t *origin, const size_t *region,
                                   size_t *row, size_t *slice, WAIT_PARAMETERS, cl_int *status_out)
{
    struct command command =
        COMMAND(clEnqueueMapImage, .status = row ? CL_SUCCESS : CL_INVALID_VALUE);
    struct span span = span_of(&command, image, origin, region);
    void *mapped;

    if (!row || !command_begin_map(&command, image, flags))
        return created(NULL, command.status, status_out);
    if (span.buffer) {
        mapped = next.clEnqueueMapBuffer(queue, span.buffer, blocking, flags, span.offset,
                                         span.size, WAITS, &command.status);
        *row = linear_image(image)->store.region[0];
        if (slice)
            *slice = 0;
    } else {
        mapped = next.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row, slice,
                                        WAITS, &command.status);
    }
    return created(mapped, end_as(&command, CL_COMMAND_MAP_IMAGE, command.status), status_out);
}

static cl_int CL_API_CALL unmap(cl_command_queue queue, cl_mem memory, void *mapped,
                                WAIT_PARAMETERS)
{
    struct command command = COMMAND(clEnqueueUnmapMemObject, .ordering = ORDINARY);
    const struct memory *image = linear_image(memory);

    return FORWARD(command, clEnqueueUnmapMemObject, image ? image->store.handle : memory, mapped,
                   WAITS);
}

void image_commands_install(cl_icd_dispatch *table)
{
    table->clEnqueueReadImage = read_image;
    table->clEnqueueWriteImage = write_image;
    table->clEnqueueCopyImageToBuffer = copy_to_buffer;
    table->clEnqueueCopyBufferToImage = copy_from_buffer;
    table->clEnqueueCopyImage = copy_image;
    table->clEnqueueFillImage = fill_image;
    table->clEnqueueMapImage = map_image;
    table->clEnqueueUnmapMemObject = unmap;
}
