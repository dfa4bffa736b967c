/* Oddities of devices that have little, and hold the program to what they state. */
#include "effects/effects.h"

#define BROAD "--target 2d,3d,buffer,renderbuffer,none --format rgba8,none"
#define ASKED(...) (BEFORE(DEVICE_INFO) && ONE_OF(c->param, __VA_ARGS__))

static void be_version_1_2(struct call *c)
{
    if (BEFORE(INSTALL)) {
        for (void **entry = (void **)&c->table->clCreateCommandQueueWithProperties;
             entry < (void **)(c->table + 1); entry++)
            *entry = (void *)crash;
    } else if (ASKED(CL_DEVICE_VERSION) ||
               (BEFORE(PLATFORM_INFO) && c->param == CL_PLATFORM_VERSION)) {
        strike();
        reply_text(c, "OpenCL 1.2 ");
    } else if (ASKED(CL_DEVICE_OPENCL_C_VERSION)) {
        reply_text(c, "OpenCL C 1.2 ");
    } else if ((BEFORE(DEVICE_INFO) && c->param > CL_DEVICE_PRINTF_BUFFER_SIZE) ||
               (BEFORE(PLATFORM_INFO) && c->param > CL_PLATFORM_EXTENSIONS) ||
               (BEFORE(MEM_INFO) && c->param > CL_MEM_OFFSET) ||
               (BEFORE(LIST_FORMATS) && c->flags & CL_MEM_KERNEL_READ_AND_WRITE)) {
        give(c, CL_INVALID_VALUE);
    } else if (BEFORE(BUILD) && g_regex_match_simple("-cl-std=CL[23]", c->text, 0, 0)) {
        give(c, CL_INVALID_BUILD_OPTIONS);
    }
}

/* The least that the embedded profile allows, but for the size of an allocation. */
enum {
    MOST_2D = 2048,
    MOST_3D = 256,
    MOST_LAYERS = 256,
    MOST_BYTES = 16 << 20
};

static bool exceeds_limits(const struct object *o)
{
    size_t side = o->type == CL_MEM_OBJECT_IMAGE3D ? MOST_3D : MOST_2D;
    size_t rows = o->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? MOST_LAYERS : side;

    return o->bytes > MOST_BYTES ||
           (!IS_BUFFER && (o->width > side || o->height > rows || o->depth > MOST_LAYERS));
}

static void keep_small_limits(struct call *c, const struct object *o)
{
    if (ASKED(CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT,
              CL_DEVICE_IMAGE_MAX_BUFFER_SIZE))
        REPLY(c, size_t, MOST_2D);
    else if (ASKED(CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                   CL_DEVICE_IMAGE3D_MAX_DEPTH))
        REPLY(c, size_t, MOST_3D);
    else if (ASKED(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE))
        REPLY(c, size_t, MOST_LAYERS);
    else if (ASKED(CL_DEVICE_MAX_MEM_ALLOC_SIZE))
        REPLY(c, cl_ulong, MOST_BYTES);
    else if (ASKED(CL_DEVICE_GLOBAL_MEM_SIZE))
        REPLY(c, cl_ulong, 4UL * MOST_BYTES);
    else if ((BEFORE(CREATE_BUFFER) && c->size > MOST_BYTES) || (DONE(SHARE) && exceeds_limits(o)))
        give(c, CL_OUT_OF_RESOURCES);
    else
        return;
    strike();
}

static void keep_small_groups(struct call *c)
{
    if (ASKED(CL_DEVICE_MAX_WORK_GROUP_SIZE) ||
        (BEFORE(WORK_GROUP_INFO) && c->param == CL_KERNEL_WORK_GROUP_SIZE))
        REPLY(c, size_t, 6);
    else if (BEFORE(RUN_KERNEL) && c->size > 6)
        give(c, CL_INVALID_WORK_GROUP_SIZE);
    else
        return;
    strike();
}

static void have_no_images(struct call *c)
{
    if (asks_extensions(c))
        edit_extensions(c, "depth|msaa|image_writes|mipmap", 0);
    else if (ASKED(CL_DEVICE_IMAGE_SUPPORT))
        (strike(), REPLY(c, cl_bool, CL_FALSE));
    else if (AFTER(LIST_FORMATS))
        c->count = 0;
    else if (BEFORE(SHARE_IMAGE, SHARE_EGL, CREATE_IMAGE))
        give(c, CL_INVALID_OPERATION);
    else if (BEFORE(SOURCE))
        rewrite(c, "\\bimage[123]d\\w*_t\\b|__IMAGE_SUPPORT__", "no_\\0");
}

typedef bool format_filter(cl_image_format format, cl_mem_flags access);

static bool is_minimal(cl_image_format format, cl_mem_flags access G_GNUC_UNUSED)
{
    return ONE_OF(format.image_channel_order, CL_RGBA, CL_BGRA, CL_DEPTH, CL_DEPTH_STENCIL) &&
           !ONE_OF(format.image_channel_data_type, CL_SNORM_INT8, CL_SNORM_INT16);
}

static bool needs_no_optional_write(cl_image_format format, cl_mem_flags access)
{
    return access == CL_MEM_READ_ONLY ||
           !ONE_OF(format.image_channel_order, CL_sRGBA, CL_DEPTH_STENCIL);
}

static void keep_formats(struct call *c, const struct object *o, format_filter *keep)
{
    cl_image_format *formats = c->value;

    if (DONE(SHARE_IMAGE) && !keep((cl_image_format){o->order, o->channel_type}, c->flags))
        give(c, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    if (!DONE(LIST_FORMATS))
        return;
    strike();
    for (cl_uint i = c->count; i-- > 0;)
        if (!keep(formats[i], c->flags))
            formats[i] = formats[--c->count];
}

static void have_sharing_only(struct call *c)
{
    if (asks_extensions(c))
        (strike(), edit_extensions(c, "gl_event|egl|depth|msaa|3d_image|srgb|mipmap|fp16", 0));
    else if (BEFORE(GL_FENCE, EGL_FENCE, SHARE_EGL, HAND_OVER_EGL))
        crash();
    else if ((BEFORE(SHARE_TEXTURE) && IS_MULTISAMPLE(c->target)) ||
             (BEFORE(GL_TEXTURE_INFO) && c->param == CL_GL_NUM_SAMPLES))
        give(c, CL_INVALID_VALUE);
    else if (DONE(SHARE_IMAGE) && ONE_OF(c->object->order, CL_DEPTH, CL_DEPTH_STENCIL))
        give(c, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    else if (BEFORE(SOURCE))
        rewrite(c, "cl_khr_3d_image_writes", "no_\\0");
}

static void have_order_only(struct call *c)
{
    if (ASKED(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES))
        (strike(), REPLY(c, cl_command_queue_properties, CL_QUEUE_PROFILING_ENABLE));
    else if (BEFORE(CREATE_QUEUE) && c->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        give(c, CL_INVALID_QUEUE_PROPERTIES);
}

/* clang-format off */
ROW(opencl_1_2_only, NULL, BROAD, "Nothing newer than OpenCL 1.2 exists",
    be_version_1_2(c))
ROW(small_limits, NULL, BROAD, "Images end at 2048 texels, and objects at 16 MiB",
    keep_small_limits(c, o))
ROW(small_work_groups, NULL, "texture.copy.2d.rgba8 texture.read.2d.rgba8",
    "A work-group has at most 6 items",
    keep_small_groups(c))
ROW(no_images, NULL, BROAD, "The device has no images",
    have_no_images(c))
ROW(fewest_formats, NULL, BROAD, "Only the formats that OpenCL 1.2 demands are listed",
    keep_formats(c, o, is_minimal))
ROW(no_optional_writes, NULL,
    "--target 2d,renderbuffer --format srgb8_alpha8,depth24_stencil8 --exclude *.frame.*",
    "sRGB and depth-stencil are listed for reading only",
    keep_formats(c, o, needs_no_optional_write))
ROW(sharing_only, NULL, BROAD, "No extension but cl_khr_gl_sharing is listed",
    have_sharing_only(c))
ROW(in_order_only, NULL, "--module acquire,fence", "There are no out-of-order queues",
    have_order_only(c))
/* clang-format on */
