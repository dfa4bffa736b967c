#include "common/exchange.h"

#include <string.h>

struct extent size_for_target(const struct target *target, struct extent size)
{
    if (target->bit == TARGET_CUBE)
        size.height = size.width;
    return (struct extent){size.width, target->axes >= 2 ? size.height : 1,
                           target->axes == 3 ? size.depth : 1};
}

struct surface *patterned_surface(struct test *t, const struct target *target, struct extent size)
{
    struct surface *surface =
        target == plain_buffer_target()
            ? gl_buffer(t, extent_volume(size))
            : gl_surface(t, (struct surface_desc){.target = target,
                                                  .format = format_named("rgba8"),
                                                  .size = size_for_target(target, size)});

    gl_upload_new(t, surface);
    glFinish();
    return surface;
}

struct surface *small_surface(struct test *t, const struct target *target)
{
    return patterned_surface(t, target, (struct extent){20, 12, 3});
}

struct object_set small_surfaces(struct test *t, unsigned kinds)
{
    size_t count;
    const struct target *targets = target_table(&count);
    struct object_set list = {set_new(t, count + 1).surfaces, 0};
    const char *reason = NULL;

    if (kinds & KIND_PLAIN_BUFFER)
        list.surfaces[list.count++] = small_surface(t, plain_buffer_target());
    for (size_t i = 0; i < count; i++) {
        if (!(targets[i].bit & kinds))
            continue;
        reason = why_unshareable(t, &targets[i], format_named("rgba8"));
        if (!reason)
            list.surfaces[list.count++] = small_surface(t, &targets[i]);
    }
    if (list.count == 0)
        test_skip(t, "%s", reason);
    return list;
}

struct object_set shared_surfaces(struct test *t, unsigned kinds)
{
    struct object_set list = small_surfaces(t, kinds);

    for (size_t i = 0; i < list.count; i++)
        share_surface(t, list.surfaces[i], CL_MEM_READ_WRITE);
    return list;
}

void exchange_by_kernels(struct test *t, struct surface *surface)
{
    hand_to_cl(t, &surface, 1);
    kernel_check(t, surface);
    if (!why_unwritable(t, surface->target, surface->format))
        kernel_write_new(t, surface);
    hand_to_gl(t, &surface, 1);
    gl_check(t, surface);
    settle_checks(t);
}

static const size_t origin[3];

cl_int read_whole(struct test *t, const struct surface *surface, void *data)
{
    const size_t box[] = {surface->size.width, surface->size.height, surface->size.depth};

    if (surface->target == plain_buffer_target())
        return clEnqueueReadBuffer(t->queue, surface->mem, CL_TRUE, 0, box[0], data, 0, NULL, NULL);
    return clEnqueueReadImage(t->queue, surface->mem, CL_TRUE, origin, box, 0, 0, data, 0, NULL,
                              NULL);
}

cl_int write_whole(struct test *t, const struct surface *surface, const void *data)
{
    const size_t box[] = {surface->size.width, surface->size.height, surface->size.depth};

    if (surface->target == plain_buffer_target())
        return clEnqueueWriteBuffer(t->queue, surface->mem, CL_TRUE, 0, box[0], data, 0, NULL,
                                    NULL);
    return clEnqueueWriteImage(t->queue, surface->mem, CL_TRUE, origin, box, 0, 0, data, 0, NULL,
                               NULL);
}

cl_event fill_whole(struct test *t, struct surface *surface, struct wait_list after)
{
    const size_t box[] = {surface->size.width, surface->size.height, surface->size.depth};
    unsigned char *model = surface->content.data;
    cl_uint waits = (cl_uint)after.count;
    cl_event event = NULL;
    cl_uint4 texel;

    memcpy(&texel, model, sizeof texel);
    for (size_t at = 0; at < texels_bytes(&surface->content); at += sizeof texel)
        memcpy(model + at, &texel, sizeof texel);
    if (surface->target == plain_buffer_target())
        CHECK_CL(t, clEnqueueFillBuffer(t->queue, surface->mem, &texel, sizeof texel, 0, box[0],
                                        waits, after.events, &event));
    else
        CHECK_CL(t, clEnqueueFillImage(t->queue, surface->mem, &texel, origin, box, waits,
                                       after.events, &event));
    return own_event(t, event);
}

/* The specification does not say that a shared object can move, only that one that does keeps its
 * contents. */
static void migrate(struct test *t, struct surface *surface, cl_mem_migration_flags flags,
                    const char *rule)
{
    cl_event event = NULL;

    test_rule_disputed(t, rule);
    CHECK_CL(t, clEnqueueMigrateMemObjects(t->queue, 1, &surface->mem, flags, 0, NULL, &event));
    own_event(t, event);
    /* The refusal may come only as the command runs, and may leave the context unusable. */
    cl_int code = clWaitForEvents(1, &event);

    if (code != CL_SUCCESS)
        test_leave_drivers_running(t);
    check_cl(t, code, "waiting for clEnqueueMigrateMemObjects");
}

void exchange_with_migrations(struct test *t, struct surface *surface, const char *rule)
{
    static const cl_mem_migration_flags ways[] = {0, CL_MIGRATE_MEM_OBJECT_HOST};

    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        test_step(t, "to the %s", ways[i] ? "host" : "device");
        gl_upload_new(t, surface);
        hand_to_cl(t, &surface, 1);
        migrate(t, surface, ways[i], rule);
        test_rule(t, rule_for_reading(surface->target, surface->format));
        kernel_check(t, surface);
        kernel_write_new(t, surface);
        migrate(t, surface, ways[i], rule);
        test_rule(t, rule_for_writing(surface->target, surface->format));
        hand_to_gl(t, &surface, 1);
        gl_check(t, surface);
    }
}

cl_image_format reported_format(struct test *t, const struct surface *surface)
{
    cl_image_format format = {0};

    CHECK_CL(t, clGetImageInfo(surface->mem, CL_IMAGE_FORMAT, sizeof format, &format, NULL));
    return format;
}

size_t reported_size(struct test *t, const struct surface *surface, cl_image_info name)
{
    size_t size = SIZE_MAX;

    CHECK_CL(t, clGetImageInfo(surface->mem, name, sizeof size, &size, NULL));
    return size;
}

void expect_gl_object_remains(struct test *t, const struct surface *surface)
{
    bool exists = surface->target == plain_buffer_target()      ? glIsBuffer(surface->name)
                  : surface->target->bit == TARGET_RENDERBUFFER ? glIsRenderbuffer(surface->name)
                                                                : glIsTexture(surface->name);

    EXPECT(t, exists && (!surface->buffer || glIsBuffer(surface->buffer)),
           "releasing the CL object deleted the GL object");
}

/* Between the model's order of channels and the image's, either way. */
static void reorder_channels(struct test *t, const struct surface *surface, struct texels *texels)
{
    if (surface->target != plain_buffer_target() &&
        reported_format(t, surface).image_channel_order == CL_BGRA)
        texels_swap_red_blue(texels);
}

/* A driver may have no transfer commands for buffer textures. texture.transfer reports that, and it
 * must not hide what other tests are about. */
static bool needs_kernels(const struct surface *surface)
{
    return surface->target->bit == TARGET_BUFFER;
}

void cl_overwrite(struct test *t, struct surface *surface)
{
    if (needs_kernels(surface))
        kernel_write(t, surface);
    else
        check_cl(t, write_whole(t, surface, surface->content.data), "a write command");
}

void exchange_by_commands(struct test *t, struct surface *surface)
{
    if (needs_kernels(surface)) {
        exchange_by_kernels(t, surface);
        return;
    }
    struct texels copy = texels_new(t, surface->format, surface->size);

    memset(copy.data, POISON_BYTE, texels_bytes(&copy));
    hand_to_cl(t, &surface, 1);
    check_cl(t, read_whole(t, surface, copy.data), "a read command");
    reorder_channels(t, surface, &copy);
    expect_texels(t, copy.data, &surface->content, "a read command");
    surface_new_pattern(t, surface);
    memcpy(copy.data, surface->content.data, texels_bytes(&copy));
    reorder_channels(t, surface, &copy);
    check_cl(t, write_whole(t, surface, copy.data), "a write command");
    hand_to_gl(t, &surface, 1);
    gl_check(t, surface);
    settle_checks(t);
}

struct test *test_using_context(struct test *t, cl_context context)
{
    return test_using_queue(t, cl_queue_new(t, context, 0));
}

cl_mem cl_plain_image(struct test *t, size_t width, size_t height)
{
    cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
    cl_int code = CL_SUCCESS;
    cl_mem image = clCreateImage(t->context, CL_MEM_READ_WRITE,
                                 &(cl_image_format){CL_RGBA, CL_UNORM_INT8}, &shape, NULL, &code);

    setup_cl(t, code, "clCreateImage");
    return own_mem(t, image);
}

void clear_gl_errors(void)
{
    /* GL keeps one error of each kind; a lost context reports one for ever. */
    for (int i = 0; i < 8 && glGetError() != GL_NO_ERROR; i++)
        continue;
}
