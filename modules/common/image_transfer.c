/* The transfer commands, on boxes of a shared image. Each gets an acquire of its own, since a
 * driver may notice only some commands as changes that GL has to see. */
#include "common/image_tests.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct transfer {
    struct surface *image, *other; /* both shared */
    cl_image_format format;        /* as reported: transfers do not reorder BGRA */
    struct region box;
    size_t origin[3], region[3]; /* the box, as OpenCL takes it */
};

/* A box in host memory with gaps between its rows and layers. */
struct pitched {
    unsigned char *data;
    size_t row, layer;
};

static const size_t corner[3] = {0, 0, 0};

enum span {
    SPAN_INNER,
    SPAN_ALL_BUT_EDGES,
    SPAN_WHOLE
};

/* Away from the origin and short of the far side wherever the image allows, so that a fault with
 * offsets or pitches shows with every seed. */
static void inner_span(struct test *t, size_t whole, size_t *start, size_t *length)
{
    *start = whole > 2 ? 1 + test_random_below(t, (whole - 1) / 2) : 0;
    size_t room = whole - *start;

    *length = room > 2 ? 2 + test_random_below(t, room - 2) : room;
}

static void choose_box(struct test *t, struct transfer *x, enum span span)
{
    const size_t size[] = {x->image->size.width, x->image->size.height, x->image->size.depth};

    for (size_t axis = 0; axis < COUNT_OF(size); axis++) {
        x->origin[axis] = span == SPAN_ALL_BUT_EDGES && size[axis] > 2;
        x->region[axis] = size[axis] - 2 * x->origin[axis];
        if (span == SPAN_INNER)
            inner_span(t, size[axis], &x->origin[axis], &x->region[axis]);
    }
    x->box = (struct region){{x->origin[0], x->origin[1], x->origin[2]},
                             {x->region[0], x->region[1], x->region[2]}};
}

static void reorder(const struct transfer *x, struct texels *texels)
{
    if (x->format.image_channel_order == CL_BGRA)
        texels_swap_red_blue(texels);
}

/* What the box holds, in OpenCL's channel order. */
static struct texels box_content(struct test *t, const struct transfer *x)
{
    struct texels texels = texels_new(t, t->format, x->box.size);

    texels_copy(&texels, (struct position){0}, &x->image->content, x->box);
    reorder(x, &texels);
    return texels;
}

/* Puts new data in the model's box, and returns it in OpenCL's channel order. */
static struct texels new_box_content(struct test *t, const struct transfer *x)
{
    struct texels texels = texels_new(t, t->format, x->box.size);

    texels_fill_pattern(&texels, test_random(t));
    texels_copy(&x->image->content, x->box.origin, &texels, (struct region){.size = x->box.size});
    reorder(x, &texels);
    return texels;
}

static void copy_rows(struct texels *tight, struct pitched pitched, bool to_pitched)
{
    size_t bytes = tight->size.width * format_texel_bytes(tight->format);

    for (size_t z = 0; z < tight->size.depth; z++) {
        for (size_t y = 0; y < tight->size.height; y++) {
            unsigned char *near = texel_at(tight, (struct position){0, y, z});
            unsigned char *far = pitched.data + z * pitched.layer + y * pitched.row;

            memcpy(to_pitched ? far : near, to_pitched ? near : far, bytes);
        }
    }
}

static struct pitched poisoned_host_box(struct test *t, struct extent size)
{
    struct pitched host = {.row = (size.width + 3) * format_texel_bytes(t->format)};

    host.layer = host.row * (size.height + 1);
    host.data = test_alloc(t, host.layer * size.depth);
    memset(host.data, POISON_BYTE, host.layer * size.depth);
    return host;
}

/* The layers of a 1D array are its slices. */
static size_t slice_pitch(struct test *t, struct pitched host)
{
    if (t->target->bit == TARGET_1D_ARRAY)
        return host.row;
    return t->target->axes == 3 ? host.layer : 0;
}

static void expect_box(struct test *t, const struct transfer *x, struct pitched host,
                       const char *what)
{
    struct texels expected = box_content(t, x);
    struct texels actual = texels_new(t, t->format, x->box.size);

    copy_rows(&actual, host, false);
    expect_texels(t, actual.data, &expected, what);
}

static void read_box(struct test *t, const struct transfer *x)
{
    struct pitched host = poisoned_host_box(t, x->box.size);

    CHECK_CL(t, clEnqueueReadImage(t->queue, x->image->mem, CL_TRUE, x->origin, x->region, host.row,
                                   slice_pitch(t, host), host.data, 0, NULL, NULL));
    expect_box(t, x, host, "clEnqueueReadImage");
}

static void write_box(struct test *t, const struct transfer *x)
{
    struct pitched host = poisoned_host_box(t, x->box.size);
    struct texels fresh = new_box_content(t, x);

    copy_rows(&fresh, host, true);
    CHECK_CL(t, clEnqueueWriteImage(t->queue, x->image->mem, CL_FALSE, x->origin, x->region,
                                    host.row, slice_pitch(t, host), host.data, 0, NULL, NULL));
}

static bool is_ordinary(const struct format *format, const union value *colour)
{
    for (unsigned c = 0; c < format->channels && format->encoding == ENCODING_FLOAT; c++)
        if (!isnormal(colour[c].f))
            return false;
    return true;
}

/* A fill colour is converted as a kernel's is, so it saturates. This fills the box's first texel.
 */
static void fill_beyond_range(struct test *t, const struct transfer *x)
{
    static const size_t one[3] = {1, 1, 1};
    union value colour[4];

    for (size_t c = 0; c < COUNT_OF(colour); c++)
        colour[c].f = test_random_below(t, 2) ? 1.25f : -0.25f;
    texels_encode(t->format, colour, 1, texel_at(&x->image->content, x->box.origin));
    CHECK_CL(t, clEnqueueFillImage(t->queue, x->image->mem, colour, x->origin, one, 0, NULL, NULL));
}

/* The specification gives no rule for filling with an infinity, a NaN or a denormal. */
static void fill_box(struct test *t, const struct transfer *x)
{
    struct texels texel = texels_new(t, t->format, (struct extent){1, 1, 1});
    union value colour[4];

    do {
        texels_fill_pattern(&texel, test_random(t));
        texels_decode(t->format, texel.data, 1, colour);
    } while (!is_ordinary(t->format, colour));
    texels_fill(&x->image->content, x->box, texel.data);
    CHECK_CL(t, clEnqueueFillImage(t->queue, x->image->mem, colour, x->origin, x->region, 0, NULL,
                                   NULL));
    if (t->format->encoding == ENCODING_UNORM && x->origin[0] > 0)
        fill_beyond_range(t, x);
}

static struct pitched map_box(struct test *t, const struct transfer *x, cl_map_flags flags,
                              cl_bool blocking)
{
    struct pitched mapped = {0};
    cl_int code = CL_SUCCESS;

    mapped.data = clEnqueueMapImage(t->queue, x->image->mem, blocking, flags, x->origin, x->region,
                                    &mapped.row, &mapped.layer, 0, NULL, NULL, &code);
    check_cl(t, code, "clEnqueueMapImage");
    if (!blocking)
        CHECK_CL(t, clFinish(t->queue));
    if (t->target->bit == TARGET_1D_ARRAY)
        mapped.row = mapped.layer;
    return mapped;
}

static void unmap_box(struct test *t, const struct transfer *x, struct pitched mapped)
{
    CHECK_CL(t, clEnqueueUnmapMemObject(t->queue, x->image->mem, mapped.data, 0, NULL, NULL));
}

static void read_mapping(struct test *t, const struct transfer *x, struct pitched mapped)
{
    struct texels expected = box_content(t, x);
    struct texels actual = texels_new(t, t->format, x->box.size);

    copy_rows(&actual, mapped, false);
    unmap_box(t, x, mapped);
    expect_texels(t, actual.data, &expected, "clEnqueueMapImage");
}

/* Any number of boxes may be mapped for reading at once. */
static void map_to_read(struct test *t, const struct transfer *x)
{
    struct pitched mapped = map_box(t, x, CL_MAP_READ, CL_TRUE);

    if (t->format->groups & FORMATS_TYPICAL) {
        struct transfer second = *x;

        choose_box(t, &second, SPAN_INNER);
        read_mapping(t, &second, map_box(t, &second, CL_MAP_READ, CL_FALSE));
    }
    read_mapping(t, x, mapped);
}

static void map_to_write(struct test *t, const struct transfer *x)
{
    struct pitched mapped = map_box(
        t, x, test_random_below(t, 2) ? CL_MAP_WRITE : CL_MAP_WRITE_INVALIDATE_REGION, CL_TRUE);
    struct texels fresh = new_box_content(t, x);

    copy_rows(&fresh, mapped, true);
    unmap_box(t, x, mapped);
}

static void copy_to_buffer(struct test *t, const struct transfer *x)
{
    struct texels expected = box_content(t, x);
    size_t bytes = texels_bytes(&expected), offset = 5 * format_texel_bytes(t->format);
    unsigned char *host = memset(test_alloc(t, offset + bytes), POISON_BYTE, offset + bytes);
    cl_mem buffer = cl_plain_buffer(t, offset + bytes, host);

    CHECK_CL(t, clEnqueueCopyImageToBuffer(t->queue, x->image->mem, buffer, x->origin, x->region,
                                           offset, 0, NULL, NULL));
    CHECK_CL(t, clEnqueueReadBuffer(t->queue, buffer, CL_TRUE, offset, bytes, host, 0, NULL, NULL));
    expect_texels(t, host, &expected, "clEnqueueCopyImageToBuffer");
}

static void copy_from_buffer(struct test *t, const struct transfer *x)
{
    struct texels fresh = new_box_content(t, x);
    cl_mem buffer = cl_plain_buffer(t, texels_bytes(&fresh), fresh.data);

    CHECK_CL(t, clEnqueueCopyBufferToImage(t->queue, buffer, x->image->mem, 0, x->origin, x->region,
                                           0, NULL, NULL));
}

static void copy_from_image(struct test *t, const struct transfer *x)
{
    /* A driver may choose the order for each RGBA8 image, and only equal formats can be copied. */
    if (reported_format(t, x->other).image_channel_order != x->format.image_channel_order)
        return;
    texels_copy(&x->image->content, x->box.origin, &x->other->content,
                (struct region){.size = x->box.size});
    CHECK_CL(t, clEnqueueCopyImage(t->queue, x->other->mem, x->image->mem, corner, x->origin,
                                   x->region, 0, NULL, NULL));
}

/* One case for each, so that a known fault in one does not hide a new one in another. */
enum {
    HOST,
    MAP,
    BUFFER,
    IMAGE
};

const char *const image_transfer_variants[] = {
    [HOST] = "host", [MAP] = "map", [BUFFER] = "staged", [IMAGE] = "device", NULL};

static const struct command {
    unsigned variant;
    const char *name;
    void (*enqueue)(struct test *t, const struct transfer *x);
    bool writes;
} commands[] = {
    {HOST, "clEnqueueReadImage", read_box, false},
    {HOST, "clEnqueueWriteImage", write_box, true},
    {MAP, "clEnqueueMapImage to read", map_to_read, false},
    {MAP, "clEnqueueMapImage to write", map_to_write, true},
    {BUFFER, "clEnqueueCopyImageToBuffer", copy_to_buffer, false},
    {BUFFER, "clEnqueueCopyBufferToImage", copy_from_buffer, true},
    {IMAGE, "clEnqueueCopyImage", copy_from_image, true},
    {IMAGE, "clEnqueueFillImage", fill_box, true},
};

static void run_command(struct test *t, struct transfer *x, const struct command *command,
                        enum span span)
{
    struct surface *shared[] = {x->image, x->other};
    size_t count = x->other ? 2 : 1;

    choose_box(t, x, span);
    test_step(t, "%s, %zux%zux%zu at (%zu, %zu, %zu)", command->name, x->region[0], x->region[1],
              x->region[2], x->origin[0], x->origin[1], x->origin[2]);
    hand_to_cl(t, shared, count);
    command->enqueue(t, x);
    hand_to_gl(t, shared, count);
    gl_check(t, x->image);
    settle_checks(t);
}

static void run_commands(struct test *t, struct surface *image, enum span span)
{
    struct transfer x = {.image = image};

    if (t->variant == IMAGE) {
        x.other = filled_surface(t, image->size, !image->immutable);
        share_surface(t, x.other, CL_MEM_READ_ONLY);
    }
    test_rule(t, "FMT-07");
    x.format = reported_format(t, image);
    if (!format_maps_to(t->format, x.format))
        test_fail(t, "CL_IMAGE_FORMAT is %s", cl_image_format_name(x.format));
    test_rule(t, "TEX-14");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].variant == t->variant)
            run_command(t, &x, &commands[i], span);
}

static void run_on_size(struct test *t, struct extent size, cl_mem_flags access, enum span span)
{
    struct surface *image = filled_surface(t, size, test_random_below(t, 2));

    share_surface(t, image, access);
    run_commands(t, image, span);
}

/* texture.levels reports a refusal. */
static void run_on_level(struct test *t, struct extent size)
{
    struct surface_desc desc = {t->target, t->format, size,
                                .levels = full_chain_length(t->target, size)};
    struct surface *image = gl_sibling(t, gl_surface(t, desc), t->target, desc.levels > 1);

    gl_upload_new(t, image);
    glFinish();
    if (try_share_surface(t, image, CL_MEM_READ_WRITE) == CL_SUCCESS)
        run_commands(t, image, SPAN_INNER);
}

/* A driver hands large boxes to another engine, or moves them in pieces. */
static void run_on_large_box(struct test *t)
{
    char key[64];

    snprintf(key, sizeof key, "%s_large", t->target->shapes);
    run_on_size(t, nth_shape(test_shapes(t, key, t->target), 0), CL_MEM_READ_WRITE,
                SPAN_ALL_BUT_EDGES);
}

void image_transfer_run(struct test *t, void *state)
{
    struct shape_list shapes = target_shapes(t);

    (void)state;
    run_on_size(t, nth_shape(shapes, 0), CL_MEM_READ_WRITE, SPAN_INNER);
    /* The access flag binds kernels only, so a release cannot rely on it to skip a copy. A whole,
     * aligned image takes other paths than a box does. */
    if (t->format->groups & FORMATS_TYPICAL)
        run_on_size(t, nth_shape(shapes, 1), CL_MEM_READ_ONLY, SPAN_WHOLE);
    if (!is_rgba8(t->format))
        return;
    /* A driver is known to misplace the layers of an array with levels. */
    if (t->target->bit & TARGETS_MIPMAPPED && !t->target->layered)
        run_on_level(t, nth_shape(shapes, 0));
    if (t->target->bit & (TARGET_2D | TARGET_3D))
        run_on_large_box(t);
}

void read_by_commands(struct test *t, struct surface *image)
{
    struct transfer x = {.image = image, .format = reported_format(t, image)};

    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!commands[i].writes)
            run_command(t, &x, &commands[i], SPAN_INNER);
}
