/* Host access to a whole buffer or image, as a pair of commands that never block. */
#ifndef REFERENCE_MAPPING_H
#define REFERENCE_MAPPING_H

#include "driver.h"
#include "pixels.h"

/* A buffer is one row of one-byte texels. */
struct mappable {
    cl_mem handle;
    cl_mem_object_type type;
    size_t region[3];
    size_t texel_size;
};

struct mappable mappable_buffer(cl_mem buffer, size_t size);
struct mappable mappable_image(cl_mem image, const cl_image_desc *shape, size_t texel_size);

struct host_map {
    struct mappable object;
    /* CL_MAP_WRITE alone promises to write everything. */
    cl_map_flags flags;
};

struct mapper {
    /* The pixels are ready once the event completes. */
    cl_int (*begin)(cl_command_queue queue, const struct host_map *map, cl_uint wait_count,
                    const cl_event *waits, struct pixels *pixels, cl_event *event);
    cl_int (*end)(cl_command_queue queue, const struct host_map *map, struct pixels pixels,
                  cl_event after, cl_event *event);
};

/* The first uses the driver's maps. The second reads into and writes from host memory. */
extern const struct mapper direct_mapper, staging_mapper;

#endif
