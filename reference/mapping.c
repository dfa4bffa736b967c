#include "mapping.h"

static const size_t origin[3];

struct mappable mappable_buffer(cl_mem buffer, size_t size)
{
    return (struct mappable){buffer, CL_MEM_OBJECT_BUFFER, {size, 1, 1}, 1};
}

struct mappable mappable_image(cl_mem image, const cl_image_desc *shape, size_t texel_size)
{
    struct mappable result = {image, shape->image_type, {shape->image_width, 1, 1}, texel_size};

    if (shape->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        result.region[1] = shape->image_array_size;
    else if (shape->image_type != CL_MEM_OBJECT_IMAGE1D)
        result.region[1] = shape->image_height;
    if (shape->image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        result.region[2] = shape->image_array_size;
    else if (shape->image_type == CL_MEM_OBJECT_IMAGE3D)
        result.region[2] = shape->image_depth;
    return result;
}

static cl_int map_object(cl_command_queue queue, const struct host_map *map, cl_uint wait_count,
                         const cl_event *waits, struct pixels *pixels, cl_event *event)
{
    const struct mappable *object = &map->object;
    cl_int status;

    if (object->type == CL_MEM_OBJECT_BUFFER)
        pixels->data =
            next.clEnqueueMapBuffer(queue, object->handle, CL_FALSE, map->flags, 0,
                                    object->region[0], wait_count, waits, event, &status);
    else
        pixels->data = next.clEnqueueMapImage(
            queue, object->handle, CL_FALSE, map->flags, origin, object->region, &pixels->row_pitch,
            &pixels->slice_pitch, wait_count, waits, event, &status);
    if (object->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && pixels->slice_pitch)
        pixels->row_pitch = pixels->slice_pitch;
    return status;
}

static cl_int unmap_object(cl_command_queue queue, const struct host_map *map, struct pixels pixels,
                           cl_event after, cl_event *event)
{
    return next.clEnqueueUnmapMemObject(queue, map->object.handle, pixels.data, 1, &after, event);
}

const struct mapper direct_mapper = {map_object, unmap_object};

static cl_int read_object(cl_command_queue queue, const struct host_map *map, cl_uint wait_count,
                          const cl_event *waits, struct pixels *pixels, cl_event *event)
{
    const struct mappable *object = &map->object;
    cl_int status;

    pixels->row_pitch = object->region[0] * object->texel_size;
    pixels->slice_pitch = pixels->row_pitch * object->region[1];
    pixels->data = g_try_malloc0_n(pixels->slice_pitch, object->region[2]);
    if (!pixels->data)
        return CL_OUT_OF_HOST_MEMORY;
    if (!(map->flags & CL_MAP_READ))
        status = next.clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
    else if (object->type == CL_MEM_OBJECT_BUFFER)
        status = next.clEnqueueReadBuffer(queue, object->handle, CL_FALSE, 0, object->region[0],
                                          pixels->data, wait_count, waits, event);
    else
        status = next.clEnqueueReadImage(queue, object->handle, CL_FALSE, origin, object->region, 0,
                                         0, pixels->data, wait_count, waits, event);
    if (status != CL_SUCCESS)
        g_free(pixels->data);
    return status;
}

static void CL_CALLBACK free_staging(cl_event event G_GNUC_UNUSED, cl_int status G_GNUC_UNUSED,
                                     void *data)
{
    g_free(data);
}

static cl_int write_object(cl_command_queue queue, const struct host_map *map, struct pixels pixels,
                           cl_event after, cl_event *event)
{
    const struct mappable *object = &map->object;
    cl_int status;

    if (!(map->flags & CL_MAP_WRITE))
        status = next.clEnqueueMarkerWithWaitList(queue, 1, &after, event);
    else if (object->type == CL_MEM_OBJECT_BUFFER)
        status = next.clEnqueueWriteBuffer(queue, object->handle, CL_FALSE, 0, object->region[0],
                                           pixels.data, 1, &after, event);
    else
        status = next.clEnqueueWriteImage(queue, object->handle, CL_FALSE, origin, object->region,
                                          0, 0, pixels.data, 1, &after, event);
    next.clSetEventCallback(status == CL_SUCCESS ? *event : after, CL_COMPLETE, free_staging,
                            pixels.data);
    return status;
}

const struct mapper staging_mapper = {read_object, write_object};
