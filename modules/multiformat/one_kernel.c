/* One kernel with up to 15 shared images and two shared buffers as its arguments. It reads some
 * images into one buffer and writes the others from the second. Each format gets its turn in each
 * argument. */
#include "multiformat.h"

#include <stdio.h>

/* In the order of the kernel's arguments. */
static const struct slot {
    const char *target;
    cl_mem_flags access;
} slots[] = {
    {"2d", CL_MEM_READ_ONLY},           {"cube_ny", CL_MEM_READ_ONLY},
    {"renderbuffer", CL_MEM_READ_ONLY}, {"2d_array", CL_MEM_READ_ONLY},
    {"3d", CL_MEM_READ_ONLY},           {"2d", CL_MEM_WRITE_ONLY},
    {"cube_pz", CL_MEM_WRITE_ONLY},     {"renderbuffer", CL_MEM_WRITE_ONLY},
    {"2d_array", CL_MEM_WRITE_ONLY},    {"buffer", CL_MEM_READ_ONLY},
    {"buffer", CL_MEM_WRITE_ONLY},      {"1d", CL_MEM_READ_ONLY},
    {"1d", CL_MEM_WRITE_ONLY},          {"1d_array", CL_MEM_READ_ONLY},
    {"1d_array", CL_MEM_WRITE_ONLY},
};

/* The embedded profile allows fewer. */
#define WRITTEN_IMAGES 7

/* How far apart in the format table the formats of neighbouring arguments are. */
#define FORMAT_STRIDE 7

struct launch {
    struct surface *surfaces[COUNT_OF(slots) + 2]; /* the images, then the two buffers */
    size_t images;
    cl_int stride; /* each image has this many texels of a buffer */
    struct surface *read, *to_write;
};

/* OpenGL ES lacks the last targets. */
static size_t usable_slots(struct test *t)
{
    size_t count = 0;

    while (count < COUNT_OF(slots) &&
           !why_unshareable(t, target_named(slots[count].target), format_named("rgba8")))
        count++;
    return count;
}

static struct surface *fill_slot(struct test *t, const struct slot *slot, size_t first_format)
{
    const struct target *target = target_named(slot->target);
    size_t count;
    const struct format *formats = format_table(&count);

    for (size_t i = 0; i < count; i++) {
        const struct format *format = &formats[(first_format + i) % count];
        bool left_out = !(format->groups & FORMATS_COLOR) ||
                        (slot->access == CL_MEM_WRITE_ONLY && format->encoding == ENCODING_SRGB);
        struct surface *surface =
            left_out ? NULL
                     : shared_if_possible(t, target, format, mixed_size(t, target), slot->access);

        if (surface)
            return surface;
    }
    test_rule(t, target->rule);
    test_fail(t, "no %s object of any format could be shared", target->name);
}

static union value *values_of(const struct launch *launch, struct surface *buffer, size_t image)
{
    return (union value *)(void *)buffer->content.data + 4 * image * (size_t)launch->stride;
}

static void share_buffers(struct test *t, struct launch *launch)
{
    size_t bytes = launch->images * (size_t)launch->stride * 4 * sizeof(union value);

    launch->read = launch->surfaces[launch->images] = gl_buffer(t, bytes);
    launch->to_write = launch->surfaces[launch->images + 1] = gl_buffer(t, bytes);
    share_surface(t, launch->read, CL_MEM_WRITE_ONLY);
    share_surface(t, launch->to_write, CL_MEM_READ_ONLY);
    gl_poison(t, launch->read);
    gl_poison(t, launch->to_write);
}

/* After sharing, so that only the acquire can bring it. */
static void give_new_data(struct test *t, const struct launch *launch)
{
    for (size_t i = 0; i < launch->images; i++) {
        struct surface *image = launch->surfaces[i];

        surface_new_pattern(t, image);
        if (image->access == CL_MEM_READ_ONLY)
            gl_upload(t, image);
        else
            texels_decode(image->format, image->content.data, extent_volume(image->size),
                          values_of(launch, launch->to_write, i));
    }
    gl_upload(t, launch->to_write);
}

static void enqueue(struct test *t, const struct launch *launch)
{
    cl_int4 layouts[COUNT_OF(slots)];
    cl_mem table = NULL;
    struct kernel_arg args[4 + COUNT_OF(slots)] = {
        ARG(table), ARG(launch->stride), ARG(launch->read->mem), ARG(launch->to_write->mem)};
    char options[32];

    for (size_t i = 0; i < launch->images; i++) {
        const struct surface *image = launch->surfaces[i];

        layouts[i] = (cl_int4){.s = {(cl_int)image->size.width, (cl_int)image->size.height,
                                     (cl_int)image->size.depth, value_kind(image->format)}};
        args[4 + i] = ARG(image->mem);
    }
    table = cl_plain_buffer(t, launch->images * sizeof *layouts, layouts);
    snprintf(options, sizeof options, "-DIMAGES=%zu", launch->images);
    /* Without options, the program is the one that the module's other tests use. */
    launch_kernel(t,
                  load_kernel(t, MULTIFORMAT_KERNELS,
                              launch->images < COUNT_OF(slots) ? options : NULL, "use_all"),
                  (struct extent){(size_t)launch->stride, 1, 1}, args, 4 + launch->images);
}

static void check_images(struct test *t, const struct launch *launch)
{
    gl_download(t, launch->read);
    for (size_t i = 0; i < launch->images; i++) {
        struct surface *image = launch->surfaces[i];

        test_step(t, "image argument %zu: %s", i, surface_label(t, image));
        if (image->access == CL_MEM_READ_ONLY)
            expect_read_values(t, values_of(launch, launch->read, i), &image->content,
                               "a kernel read");
        gl_check(t, image);
    }
}

static void launch_once(struct test *t, size_t turn, size_t turns)
{
    struct launch launch = {.images = usable_slots(t)};

    for (size_t i = 0; i < launch.images; i++) {
        launch.surfaces[i] = fill_slot(t, &slots[i], (turn + i * FORMAT_STRIDE) % turns);
        cl_int texels = (cl_int)extent_volume(launch.surfaces[i]->size);

        launch.stride = texels > launch.stride ? texels : launch.stride;
    }
    share_buffers(t, &launch);
    give_new_data(t, &launch);
    hand_to_cl(t, launch.surfaces, launch.images + 2);
    enqueue(t, &launch);
    hand_to_gl(t, launch.surfaces, launch.images + 2);
    check_images(t, &launch);
}

void one_kernel_run(struct test *t, void *state)
{
    size_t count, turns = 0;
    const struct format *formats = format_table(&count);
    cl_uint writable = 0;

    (void)state;
    SETUP_CL(t, clGetDeviceInfo(t->device, CL_DEVICE_MAX_WRITE_IMAGE_ARGS, sizeof writable,
                                &writable, NULL));
    if (writable < WRITTEN_IMAGES)
        test_skip(t, "the device lets a kernel write only %u images", writable);
    /* The images, and the two buffers with four values for each of their texels. */
    skip_unless_room(t, target_named("3d"), 9 * COUNT_OF(slots));
    while (turns < count && formats[turns].groups & FORMATS_COLOR)
        turns++;
    for (size_t turn = 0; turn < turns; turn++) {
        uint64_t mark = test_mark(t);

        launch_once(t, turn, turns);
        test_unwind(t, mark);
    }
}
