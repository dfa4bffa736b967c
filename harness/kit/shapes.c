/* The sizes and counts that a case works with: from the profile, the seed and the limits. */
#include "kit/run.h"

uint64_t test_random(struct test *t)
{
    /* SplitMix64. GRand would do, but seeding it costs more than a small case. */
    g_rec_mutex_lock(&t->run->lock);
    uint64_t x = t->run->random_state += UINT64_C(0x9e3779b97f4a7c15);

    g_rec_mutex_unlock(&t->run->lock);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

size_t test_random_below(struct test *t, size_t bound)
{
    return (size_t)(test_random(t) % bound);
}

static void random_span(struct test *t, size_t whole, size_t *start, size_t *length)
{
    *length = 1 + test_random_below(t, whole);
    *start = test_random_below(t, whole - *length + 1);
}

struct region test_random_region(struct test *t, struct extent size)
{
    struct region region;

    random_span(t, size.width, &region.origin.x, &region.size.width);
    random_span(t, size.height, &region.origin.y, &region.size.height);
    random_span(t, size.depth, &region.origin.z, &region.size.depth);
    return region;
}

size_t test_count(struct test *t, const char *key)
{
    uint64_t count;

    if (!profile_count(t->run->session->options->profile, key, &count))
        test_broken(t, "the profile has no count \"%s\"", key);
    return (size_t)count;
}

static size_t cl_size(struct test *t, cl_device_info name)
{
    size_t size = 0;

    SETUP_CL(t, clGetDeviceInfo(t->device, name, sizeof size, &size, NULL));
    return size;
}

static size_t lesser_limit(struct test *t, cl_device_info cl_name, GLenum gl_name)
{
    GLint gl_limit = 0;
    size_t cl_limit = cl_size(t, cl_name);

    glGetIntegerv(gl_name, &gl_limit);
    return MIN(cl_limit, (size_t)gl_limit);
}

static size_t largest_allocation(struct test *t)
{
    cl_ulong bytes = 0;

    SETUP_CL(t,
             clGetDeviceInfo(t->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof bytes, &bytes, NULL));
    return (size_t)bytes;
}

static GLenum gl_side_limit(const struct target *target)
{
    switch (target->bit) {
    case TARGET_RECTANGLE:
        return GL_MAX_RECTANGLE_TEXTURE_SIZE;
    case TARGET_CUBE:
        return GL_MAX_CUBE_MAP_TEXTURE_SIZE;
    case TARGET_RENDERBUFFER:
        return GL_MAX_RENDERBUFFER_SIZE;
    default:
        return GL_MAX_TEXTURE_SIZE;
    }
}

struct extent surface_limit(struct test *t, const struct target *target)
{
    struct extent limit = {1, 1, 1};

    if (target == plain_buffer_target()) {
        limit.width = largest_allocation(t);
    } else if (target->bit == TARGET_BUFFER) {
        limit.width = lesser_limit(t, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, GL_MAX_TEXTURE_BUFFER_SIZE);
    } else if (target->bit == TARGET_3D) {
        limit.width = lesser_limit(t, CL_DEVICE_IMAGE3D_MAX_WIDTH, GL_MAX_3D_TEXTURE_SIZE);
        limit.height = lesser_limit(t, CL_DEVICE_IMAGE3D_MAX_HEIGHT, GL_MAX_3D_TEXTURE_SIZE);
        limit.depth = lesser_limit(t, CL_DEVICE_IMAGE3D_MAX_DEPTH, GL_MAX_3D_TEXTURE_SIZE);
    } else {
        limit.width = lesser_limit(t, CL_DEVICE_IMAGE2D_MAX_WIDTH, gl_side_limit(target));
        if (target->axes - target->layered == 2)
            limit.height = lesser_limit(t, CL_DEVICE_IMAGE2D_MAX_HEIGHT, gl_side_limit(target));
    }
    if (target->layered)
        *(target->axes == 2 ? &limit.height : &limit.depth) =
            lesser_limit(t, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (target->bit == TARGET_CUBE)
        limit.width = limit.height = MIN(limit.width, limit.height);
    return limit;
}

static struct extent fit_axes(struct extent size, const struct target *target)
{
    return (struct extent){size.width,
                           target->bit == TARGET_CUBE ? size.width
                           : target->axes >= 2        ? size.height
                                                      : 1,
                           target->axes == 3 ? size.depth : 1};
}

static struct extent clamp_extent(struct extent size, struct extent limit)
{
    return (struct extent){MIN(size.width, limit.width), MIN(size.height, limit.height),
                           MIN(size.depth, limit.depth)};
}

static double bytes_of(struct test *t, struct extent size, const struct target *target)
{
    size_t texel = target == plain_buffer_target() ? 1
                   : t->format                     ? format_texel_bytes(t->format)
                                                   : 16;

    return (double)size.width * (double)size.height * (double)size.depth * (double)texel;
}

static double images_in_one(const struct target *target)
{
    GLint samples = 1;

    if (target->bit & TARGETS_MULTISAMPLE)
        glGetIntegerv(GL_MAX_SAMPLES, &samples);
    return target->bit == TARGET_CUBE ? 6 : samples;
}

static struct extent chosen_size(struct test *t, const struct target *target, struct extent limit)
{
    struct extent size = fit_axes(*t->run->session->options->size, target);
    double bytes = bytes_of(t, size, target);
    size_t megabytes = test_count(t, "object_megabytes");

    if (size.width > limit.width || size.height > limit.height || size.depth > limit.depth)
        test_skip(t, "--size is beyond the device's limit of %zux%zux%zu", limit.width,
                  limit.height, limit.depth);
    if (bytes > (double)largest_allocation(t))
        test_skip(t, "--size is beyond the device's largest allocation");
    if (bytes * images_in_one(target) > (double)(megabytes << 20))
        test_skip(t, "--size needs more than the profile's object_megabytes, %zu", megabytes);
    return size;
}

static struct extent profile_size(struct test *t, struct shape shape, const struct target *target,
                                  struct extent limit)
{
    struct extent size = shape.size;

    if (shape.random)
        size = test_random_region(t, size).size;
    size = clamp_extent(fit_axes(size, target), limit);
    while (bytes_of(t, size, target) > (double)largest_allocation(t) && size.width > 1)
        size = fit_axes((struct extent){size.width / 2, size.height, size.depth}, target);
    return size;
}

struct shape_list test_shapes(struct test *t, const char *key, const struct target *target)
{
    const struct session_options *options = t->run->session->options;
    const char *reason = t->format ? why_unshareable(t, target, t->format) : NULL;
    struct shape_list list = {0};
    const struct shape *shapes = profile_shapes(options->profile, key, &list.count);

    /* GL cannot be asked for the limits of a target that it lacks. */
    if (reason)
        test_skip(t, "%s", reason);
    if (!shapes)
        test_broken(t, "the profile has no shapes \"%s\"", key);
    struct extent limit = surface_limit(t, target);

    list.count = options->size ? 1 : list.count;
    list.sizes = test_alloc(t, list.count * sizeof *list.sizes);
    for (size_t i = 0; i < list.count; i++)
        list.sizes[i] = options->size ? chosen_size(t, target, limit)
                                      : profile_size(t, shapes[i], target, limit);
    return list;
}
