#include "image.h"

#include "device.h"

static bool is_depth(cl_image_format format)
{
    return format.image_channel_order == CL_DEPTH || format.image_channel_order == CL_DEPTH_STENCIL;
}

static bool is_pocl(cl_device_id device)
{
    return device_platform_is(device, "Portable Computing Language");
}

/* PoCL 3.1 lists CL_R with CL_HALF_FLOAT, but its kernels can neither read nor write it. */
static bool is_broken(cl_context context, cl_image_format format)
{
    if (!same_format(format, (cl_image_format){CL_R, CL_HALF_FLOAT}))
        return false;
    g_autoptr(GArray) devices = context_devices(context);
    return count_devices(devices, is_pocl) > 0;
}

/* Depth is always the layer's, since the prelude replaces the kernel types for it. */
static bool emulates(const struct emulation *emulation, cl_context context, cl_mem_object_type type)
{
    cl_int status;
    g_autoptr(GArray) native = native_formats(context, CL_MEM_READ_WRITE, type, &status);

    if (!formats_contain(native, emulation->stored) || !formats_contain(native, emulation->shadow))
        return false;
    if (!is_depth(emulation->format))
        return !formats_contain(native, emulation->format) || is_broken(context, emulation->format);
    if (emulation->format.image_channel_order == CL_DEPTH_STENCIL && !gl_context_find(context))
        return false;
    return type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

/* Judged for all flags alike, so that any two images of a format can be copied to each other. */
static const struct emulation *find_emulation(cl_context context, cl_mem_object_type type,
                                              cl_image_format format)
{
    for (size_t i = 0; i < emulation_count; i++)
        if (same_format(emulations[i].format, format))
            return emulates(&emulations[i], context, type) ? &emulations[i] : NULL;
    return NULL;
}

bool image_supported(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                     cl_image_format format, const struct emulation **emulation)
{
    cl_int status;
    g_autoptr(GArray) native = native_formats(context, flags, type, &status);

    *emulation = find_emulation(context, type, format);
    return *emulation || (formats_contain(native, format) && !is_depth(format));
}

static cl_int CL_API_CALL list_formats(cl_context context, cl_mem_flags flags,
                                       cl_mem_object_type type, cl_uint capacity,
                                       cl_image_format *result, cl_uint *count)
{
    cl_int status;
    g_autoptr(GArray) formats = native_formats(context, flags, type, &status);

    if (status != CL_SUCCESS)
        return status;
    if (result && !capacity)
        return CL_INVALID_VALUE;
    for (size_t i = 0; i < emulation_count; i++)
        if (emulates(&emulations[i], context, type) &&
            !formats_contain(formats, emulations[i].format))
            g_array_append_val(formats, emulations[i].format);
    if (result && formats->len)
        memcpy(result, formats->data, MIN(capacity, formats->len) * sizeof *result);
    if (count)
        *count = formats->len;
    return CL_SUCCESS;
}

/* An image over a buffer is mapped as that buffer, which more drivers get right. */
static struct mappable store_of(cl_mem image, const cl_image_desc *shape, size_t texel_size)
{
    if (shape->image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        return mappable_image(image, shape, texel_size);
    next.clRetainMemObject(shape->buffer);
    return mappable_buffer(shape->buffer, shape->image_width * texel_size);
}

cl_int image_allocate(cl_context context, cl_mem_flags flags, cl_image_format format,
                      size_t texel_size, cl_image_desc shape, cl_mem *image, struct mappable *store)
{
    cl_int status = CL_SUCCESS;

    shape.buffer = NULL;
    shape.image_row_pitch = shape.image_slice_pitch = 0;
    if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = next.clCreateBuffer(context, CL_MEM_READ_WRITE,
                                           shape.image_width * texel_size, NULL, &status);
    if (status == CL_SUCCESS)
        *image = next.clCreateImage(context, flags, &format, &shape, NULL, &status);
    if (status == CL_SUCCESS)
        *store = store_of(*image, &shape, texel_size);
    if (shape.buffer)
        next.clReleaseMemObject(shape.buffer);
    return status;
}

static cl_mem create_emulated(struct memory memory, void *host, cl_int *status_out)
{
    const struct emulation *emulation = memory.emulation;
    cl_int status;

    if (emulation->format.image_channel_order == CL_DEPTH_STENCIL)
        return created(NULL, CL_IMAGE_FORMAT_NOT_SUPPORTED, status_out);
    if (!has_at_most_one(memory.flags & HOST_ACCESS_FLAGS))
        return created(NULL, CL_INVALID_VALUE, status_out);
    memory.handle =
        next.clCreateImage(memory.context, memory.flags & ~(cl_mem_flags)HOST_ACCESS_FLAGS,
                           &emulation->stored, &memory.shape, host, &status);
    if (status == CL_SUCCESS) {
        memory.store = store_of(memory.handle, &memory.shape, emulation->texel_size);
        memory_add(&memory);
    }
    return created(memory.handle, status, status_out);
}

/* Keeps track of a native image that the program made from another object. */
static cl_mem note_native(cl_mem image, cl_mem_flags flags, const cl_image_desc *shape)
{
    size_t texel_size = 0;

    if (!image || !shape || !shape->buffer)
        return image;
    next.clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof texel_size, &texel_size, NULL);
    memory_add(&(struct memory){.handle = image,
                                .flags = flags,
                                .parent = shape->buffer,
                                .shape = *shape,
                                .store = store_of(image, shape, texel_size)});
    return image;
}

static const struct emulation *emulation_for(cl_context context, const cl_image_format *format,
                                             const cl_image_desc *shape)
{
    return format && shape ? find_emulation(context, shape->image_type, *format) : NULL;
}

static cl_mem CL_API_CALL create_image(cl_context context, cl_mem_flags flags,
                                       const cl_image_format *format, const cl_image_desc *shape,
                                       void *host, cl_int *status_out)
{
    const struct emulation *emulation = emulation_for(context, format, shape);

    if (emulation)
        return create_emulated((struct memory){.context = context,
                                               .flags = flags,
                                               .parent = shape->buffer,
                                               .emulation = emulation,
                                               .shape = *shape},
                               host, status_out);
    cl_mem image = next.clCreateImage(context, flags, format, shape, host, status_out);
    return note_native(image, flags, shape);
}

static cl_mem CL_API_CALL create_image_with_properties(
    cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
    const cl_image_format *format, const cl_image_desc *shape, void *host, cl_int *status_out)
{
    if ((!properties || !*properties) && emulation_for(context, format, shape))
        return create_image(context, flags, format, shape, host, status_out);
    cl_mem image = next.clCreateImageWithProperties(context, properties, flags, format, shape, host,
                                                    status_out);
    return note_native(image, flags, shape);
}

static cl_mem CL_API_CALL create_image_2d(cl_context context, cl_mem_flags flags,
                                          const cl_image_format *format, size_t width,
                                          size_t height, size_t row_pitch, void *host,
                                          cl_int *status_out)
{
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch};

    if (emulation_for(context, format, &shape))
        return create_image(context, flags, format, &shape, host, status_out);
    return next.clCreateImage2D(context, flags, format, width, height, row_pitch, host, status_out);
}

static cl_mem CL_API_CALL create_image_3d(cl_context context, cl_mem_flags flags,
                                          const cl_image_format *format, size_t width,
                                          size_t height, size_t depth, size_t row_pitch,
                                          size_t slice_pitch, void *host, cl_int *status_out)
{
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE3D,        width,      height, depth,
                           .image_row_pitch = row_pitch, slice_pitch};

    if (emulation_for(context, format, &shape))
        return create_image(context, flags, format, &shape, host, status_out);
    return next.clCreateImage3D(context, flags, format, width, height, depth, row_pitch,
                                slice_pitch, host, status_out);
}

/* The driver beneath holds only a list of the samples. */
static cl_int describe_multisample(const struct memory *memory, cl_image_info name,
                                   struct query query)
{
    const cl_image_desc *shape = &memory->shape;
    size_t row = shape->image_width * memory->gl.format->texel_size;

    switch (name) {
    case CL_IMAGE_FORMAT:
        return answer(query, &memory->gl.format->cl, sizeof(cl_image_format));
    case CL_IMAGE_ELEMENT_SIZE:
        return ANSWER(query, size_t, memory->gl.format->texel_size);
    case CL_IMAGE_ROW_PITCH:
        return ANSWER(query, size_t, row);
    case CL_IMAGE_SLICE_PITCH:
        return ANSWER(query, size_t, shape->image_array_size ? row * shape->image_height : 0);
    case CL_IMAGE_WIDTH:
        return ANSWER(query, size_t, shape->image_width);
    case CL_IMAGE_HEIGHT:
        return ANSWER(query, size_t, shape->image_height);
    case CL_IMAGE_ARRAY_SIZE:
        return ANSWER(query, size_t, shape->image_array_size);
    case CL_IMAGE_NUM_SAMPLES:
        return ANSWER(query, cl_uint, (cl_uint)memory->gl.samples);
    default:
        return next.clGetImageInfo(memory->handle, name, query.capacity, query.value, query.size);
    }
}

static cl_int CL_API_CALL get_image_info(cl_mem handle, cl_image_info name, size_t capacity,
                                         void *value, size_t *size)
{
    struct memory *memory = memory_find(handle);
    struct query query = {capacity, value, size};

    if (memory && memory->gl.samples)
        return describe_multisample(memory, name, query);
    if (memory && memory->emulation && name == CL_IMAGE_FORMAT)
        return answer(query, &memory->emulation->format, sizeof(cl_image_format));
    return next.clGetImageInfo(handle, name, capacity, value, size);
}

void image_install(cl_icd_dispatch *table)
{
    table->clGetSupportedImageFormats = list_formats;
    table->clCreateImage = create_image;
    table->clCreateImageWithProperties = create_image_with_properties;
    table->clCreateImage2D = create_image_2d;
    table->clCreateImage3D = create_image_3d;
    table->clGetImageInfo = get_image_info;
}
