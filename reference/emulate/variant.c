#include "emulate/variant.h"

#include "emulate/program.h"
#include "memory.h"

/* Sets of the channel types that the CL_RGBA images of a launch have, by what they stand for. */
struct type_sets {
    unsigned rgba, r, rg, srgb;
};

static unsigned type_bit(cl_image_format format)
{
    return format.image_channel_order == CL_RGBA
               ? 1U << (format.image_channel_data_type - CL_SNORM_INT8) % 16
               : 0;
}

static struct type_sets shadow_types(const struct kernel *kernel)
{
    struct type_sets sets = {0};

    for (guint i = 0; i < kernel->arguments->len; i++) {
        const struct memory *memory = memory_find(argument_memory(kernel, i));
        const struct emulation *emulation = memory ? memory->emulation : NULL;

        if (emulation && emulation->format.image_channel_order == CL_R)
            sets.r |= type_bit(emulation->shadow);
        if (emulation && emulation->format.image_channel_order == CL_RG)
            sets.rg |= type_bit(emulation->shadow);
        if (emulation && emulation->format.image_channel_order == CL_sRGBA)
            sets.srgb |= type_bit(emulation->shadow);
    }
    return sets;
}

static unsigned real_rgba_types(const struct kernel *kernel)
{
    unsigned types = 0;

    for (guint i = 0; i < kernel->arguments->len; i++) {
        cl_mem image = argument_memory(kernel, i);
        const struct memory *memory = memory_find(image);
        cl_image_format format = {0};

        if (memory && (memory->emulation || memory->gl.samples))
            continue;
        if (image && argument_access(kernel, i) != CL_KERNEL_ARG_ACCESS_NONE)
            next.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
        types |= type_bit(format);
    }
    return types;
}

static cl_kernel copy_kernel(const struct kernel *kernel, cl_program program)
{
    size_t size = 0;

    next.clGetKernelInfo(kernel->handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
    g_autofree char *name = g_malloc0(size + 1);
    next.clGetKernelInfo(kernel->handle, CL_KERNEL_FUNCTION_NAME, size, name, NULL);

    cl_kernel copy = next.clCreateKernel(program, name, NULL);
    for (guint i = 0; copy && i < kernel->arguments->len; i++)
        argument_set_on(kernel, i, copy);
    return copy;
}

cl_kernel variant_for_launch(const struct kernel *kernel)
{
    struct program *program = registry_find(&programs, kernel->program);
    struct type_sets sets = shadow_types(kernel);

    if (!program || !(sets.r | sets.rg | sets.srgb) ||
        !(program_mentions(program, "get_image_channel") || program_may_read_borders(program)))
        return NULL;
    sets.rgba = real_rgba_types(kernel);

    /* Claiming every type that is not taken keeps the number of builds small. Where a shadow and
     * a real image have the same type, both read as CL_RGBA. */
    g_autofree char *macros = g_strdup_printf(
        " -DCLREF_R_TYPES=%u -DCLREF_SRGB_TYPES=%u -DCLREF_RG_TYPES=%u", sets.r & ~sets.rgba,
        sets.srgb & ~sets.rgba, sets.rg ? ~sets.rgba & 0xffff : 0);
    cl_program variant = program_variant(program, macros);
    return variant ? copy_kernel(kernel, variant) : NULL;
}
