/* Copy commands between unlike objects. A driver keeps each kind in a layout of its own, and has a
 * path for each pair. */
#include "multiformat.h"

#define SIDE 9

struct box {
    struct region region;
    size_t origin[3], size[3];
};

static struct box box_at(struct position at, struct extent size)
{
    return (struct box){{at, size}, {at.x, at.y, at.z}, {size.width, size.height, size.depth}};
}

static size_t inner_start(struct test *t, size_t whole, size_t length)
{
    return whole > length ? 1 + test_random_below(t, whole - length) : 0;
}

/* Away from the corner on each axis that has room. */
static struct box inner_box(struct test *t, const struct surface *image, struct extent size)
{
    struct position at = {.x = inner_start(t, image->size.width, size.width)};

    at.y = inner_start(t, image->size.height, size.height);
    at.z = inner_start(t, image->size.depth, size.depth);
    return box_at(at, size);
}

static bool has_rows(const struct surface *image)
{
    return image->target->axes - image->target->layered >= 2;
}

static struct extent common_size(const struct surface *a, const struct surface *b)
{
    return (struct extent){SIDE - 4, has_rows(a) && has_rows(b) ? 3 : 1,
                           a->target->axes == 3 && b->target->axes == 3 ? 2 : 1};
}

/* The buffer, then the images. Some drivers have no copies for a target, and texture.transfer
 * reports that. */
static struct object_set shared_without(struct test *t, unsigned targets)
{
    struct object_set all = set_of_kind(t, KIND_MIXED, kind_count(t, KIND_MIXED), SIDE);
    struct object_set kept = {all.surfaces, 1};

    for (size_t i = 1; i < all.count; i++)
        if (!(all.surfaces[i]->target->bit & targets))
            kept.surfaces[kept.count++] = all.surfaces[i];
    set_share(t, kept, CL_MEM_READ_WRITE);
    return kept;
}

static void copy_box(struct test *t, cl_mem to, struct box into, cl_mem from, struct box out_of)
{
    CHECK_CL(t, clEnqueueCopyImage(t->queue, from, to, out_of.origin, into.origin, into.size, 0,
                                   NULL, NULL));
}

static void copy_between(struct test *t, struct surface *to, const struct surface *from)
{
    struct extent size = common_size(to, from);
    struct box out_of = inner_box(t, from, size), into = inner_box(t, to, size);

    texels_copy(&to->content, into.region.origin, &from->content, out_of.region);
    copy_box(t, to->mem, into, from->mem, out_of);
}

/* Into an image that is not shared, and back to another place. */
static void copy_through_plain(struct test *t, struct surface *image)
{
    cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = SIDE, .image_height = SIDE};
    cl_int code = CL_SUCCESS;
    cl_mem plain = own_mem(
        t, clCreateImage(t->context, CL_MEM_READ_WRITE, &image->format->cl, &shape, NULL, &code));
    struct extent size = {SIDE / 2, has_rows(image) ? 3 : 1, 1};
    struct box out_of = inner_box(t, image, size), into = inner_box(t, image, size);
    struct box between = box_at((struct position){2, 1, 0}, size);

    setup_cl(t, code, "clCreateImage");
    out_of.origin[0] = out_of.region.origin.x = 0;
    into.origin[0] = into.region.origin.x = SIDE - size.width;
    texels_copy(&image->content, into.region.origin, &image->content, out_of.region);
    copy_box(t, plain, between, image->mem, out_of);
    copy_box(t, image->mem, into, plain, between);
}

/* From the far end of the last layer to the corner, so that the boxes do not overlap. */
void copy_within_run(struct test *t, void *state)
{
    struct extent whole = {SIDE, t->target->axes >= 2 ? SIDE : 1, t->target->axes == 3 ? 3 : 1};
    struct surface *image = filled_surface(t, whole, false);
    struct extent size = {SIDE / 2, has_rows(image) ? 3 : 1, 1};
    struct position far = {SIDE - size.width, whole.height - size.height, whole.depth - 1};
    struct box out_of = box_at(far, size), into = box_at((struct position){0}, size);

    (void)state;
    set_share(t, (struct object_set){&image, 1}, CL_MEM_READ_WRITE);
    hand_to_cl(t, &image, 1);
    texels_copy(&image->content, into.region.origin, &image->content, out_of.region);
    copy_box(t, image->mem, into, image->mem, out_of);
    hand_to_gl(t, &image, 1);
    gl_check(t, image);
}

/* A driver may mistake a 1D array's layers for rows, and that must not hide the other pairs. */
const char *const image_copies_variants[] = {"no_1d_array", "all", NULL};

void image_copies_run(struct test *t, void *state)
{
    struct object_set all =
        shared_without(t, TARGET_BUFFER | (t->variant == 0 ? TARGET_1D_ARRAY : 0));
    struct object_set images = set_part(all, 1, all.count - 1);

    (void)state;
    for (size_t i = 0; i < images.count; i++) {
        struct surface *from = images.surfaces[i];

        test_step(t, "from %s", from->target->name);
        hand_to_cl(t, images.surfaces, images.count);
        for (size_t j = 0; j < images.count; j++)
            if (j != i)
                copy_between(t, images.surfaces[j], from);
        copy_through_plain(t, from);
        hand_to_gl(t, images.surfaces, images.count);
        set_gl_check(t, images);
    }
}

static void copy_with_buffer(struct test *t, struct surface *image, struct surface *buffer,
                             size_t *offset, bool to_buffer)
{
    struct box box = inner_box(t, image, (struct extent){3, has_rows(image) ? 2 : 1, 1});
    struct texels packed = {image->format, box.region.size, buffer->content.data + *offset};

    if (to_buffer) {
        texels_copy(&packed, (struct position){0}, &image->content, box.region);
        CHECK_CL(t, clEnqueueCopyImageToBuffer(t->queue, image->mem, buffer->mem, box.origin,
                                               box.size, *offset, 0, NULL, NULL));
    } else {
        texels_copy(&image->content, box.region.origin, &packed,
                    (struct region){.size = packed.size});
        CHECK_CL(t, clEnqueueCopyBufferToImage(t->queue, buffer->mem, image->mem, *offset,
                                               box.origin, box.size, 0, NULL, NULL));
    }
    *offset += texels_bytes(&packed) + format_texel_bytes(image->format);
}

void buffer_copies_run(struct test *t, void *state)
{
    struct object_set all = shared_without(t, TARGET_BUFFER | TARGET_1D_ARRAY);

    (void)state;
    for (int to_buffer = 0; to_buffer < 2; to_buffer++) {
        size_t offset = sizeof(cl_uint4);

        test_step(t, to_buffer ? "clEnqueueCopyImageToBuffer" : "clEnqueueCopyBufferToImage");
        hand_to_cl(t, all.surfaces, all.count);
        for (size_t i = 1; i < all.count; i++)
            copy_with_buffer(t, all.surfaces[i], all.surfaces[0], &offset, to_buffer);
        hand_to_gl(t, all.surfaces, all.count);
        set_gl_check(t, all);
    }
}
