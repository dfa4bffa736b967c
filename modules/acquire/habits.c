/* What render loops do and tests seldom do. Each defeats a way of skipping work. */
#include "acquire_tests.h"
#include "common/exchange.h"

#include <string.h>

struct copier {
    struct surface *from, *to;
    cl_kernel kernel;
};

static void set_arguments(struct test *t, cl_kernel kernel, const struct kernel_arg *arguments,
                          size_t count)
{
    for (cl_uint i = 0; i < count; i++)
        CHECK_CL(t, clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value));
}

static void prepare_copier(struct test *t, struct copier *copier)
{
    struct extent size = copier->from->size;
    cl_ulong start = 0, bytes = size.width;
    cl_int4 corner = {0}, box = {.s = {(cl_int)size.width, (cl_int)size.height, 1}};
    cl_int unsigned_kind = 2; /* as in image_access.cl */
    const struct kernel_arg of_buffers[] = {ARG(copier->to->mem), ARG(start),
                                            ARG(copier->from->mem), ARG(start), ARG(bytes)};
    const struct kernel_arg of_images[] = {ARG(copier->from->mem), ARG(copier->to->mem),
                                           ARG(corner), ARG(box), ARG(unsigned_kind)};

    if (t->variant == KIND_BUFFER) {
        copier->kernel = load_kernel(t, "bytes.cl", NULL, "copy_bytes");
        set_arguments(t, copier->kernel, of_buffers, COUNT_OF(of_buffers));
    } else {
        copier->kernel = load_kernel(t, "image_access.cl image.cl", NULL, "copy_2d");
        set_arguments(t, copier->kernel, of_images, COUNT_OF(of_images));
    }
}

/* A task is one work item, which copies one texel. */
static void copy_rounds(struct test *t, bool as_task)
{
    struct object_set set = set_of_kind(t, t->variant, 2, as_task ? 1 : SMALL_SIDE);
    struct copier copier = {.from = set.surfaces[0], .to = set.surfaces[1]};

    glFinish();
    share_surface(t, copier.from, CL_MEM_READ_ONLY);
    share_surface(t, copier.to, CL_MEM_WRITE_ONLY);
    prepare_copier(t, &copier);
    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        test_step(t, "round %zu%s", round + 1, as_task ? " of clEnqueueTask" : "");
        gl_upload_new(t, copier.from);
        memcpy(copier.to->content.data, copier.from->content.data,
               texels_bytes(&copier.from->content));
        hand_to_cl(t, set.surfaces, set.count);
        if (as_task)
            CHECK_CL(t, clEnqueueTask(t->queue, copier.kernel, 0, NULL, NULL));
        else
            launch_kernel(t, copier.kernel, copier.from->size, NULL, 0);
        hand_to_gl(t, set.surfaces, set.count);
        set_gl_check(t, set);
    }
}

/* A driver must find an object's store, and note that it is written, when the kernel runs. */
void kept_arguments_run(struct test *t, void *state)
{
    (void)state;
    copy_rounds(t, false);
    copy_rounds(t, true);
}

static void set_pattern(struct surface *surface, uint64_t key)
{
    surface->previous_pattern = surface->pattern;
    surface->pattern = key;
    texels_fill_pattern(&surface->content, key);
}

/* GL stores the same in every frame, and so do kernels. Each undoes the other's work. */
void same_data_run(struct test *t, void *state)
{
    struct object_set set = shared_set(t, KIND_MIXED, kind_count(t, KIND_MIXED), SMALL_SIDE);
    uint64_t of_gl = test_random(t), of_cl = test_random(t);

    (void)state;
    for (size_t frame = 0; frame < 4; frame++) {
        bool clears = frame >= 2;

        test_rule(t, "SYNC-01");
        test_step(t, "frame %zu, after %s", frame + 1, clears ? "a clear" : "an upload");
        for (size_t i = 0; i < set.count; i++) {
            struct surface *surface = set.surfaces[i];

            set_pattern(surface, of_gl + i);
            (clears && gl_can_render(t, surface) ? gl_clear : gl_upload)(t, surface);
        }
        hand_to_cl(t, set.surfaces, set.count);
        set_each(t, set, kernel_check);
        settle_checks(t);
        test_rule(t, "SYNC-02");
        for (size_t i = 0; i < set.count; i++)
            set_pattern(set.surfaces[i], of_cl + i);
        set_each(t, set, kernel_write);
        hand_to_gl(t, set.surfaces, set.count);
        set_gl_check(t, set);
    }
}

static void raise_gl_error(void)
{
    glPixelStorei(GL_PACK_ALIGNMENT, 3);
}

/* A driver that asks GL whether its own calls failed may get the program's error instead. */
void pending_error_run(struct test *t, void *state)
{
    struct object_set set = small_surfaces(t, KINDS_BASIC);

    (void)state;
    test_step(t, "with a GL error that the program has not fetched");
    for (size_t i = 0; i < set.count; i++) {
        struct surface *surface = set.surfaces[i];

        test_rule(t, rule_for_reading(surface->target, surface->format));
        raise_gl_error();
        check_cl(t, try_share_surface(t, surface, CL_MEM_READ_WRITE), sharing_call_name(surface));
        raise_gl_error();
        hand_to_cl(t, &surface, 1);
        kernel_check(t, surface);
        test_rule(t, rule_for_writing(surface->target, surface->format));
        kernel_write_new(t, surface);
        raise_gl_error();
        hand_to_gl(t, &surface, 1);
        clear_gl_errors();
        gl_check(t, surface);
    }
}
