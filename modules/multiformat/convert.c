/* A kernel copies one image to images of other formats. It also keeps the values that it passed on,
 * so that the read and the write are each held to their own tolerance. */
#include "multiformat.h"

#include <string.h>

struct conversion {
    struct surface *from, *to;
    cl_mem passed;
};

static void enqueue(struct test *t, struct conversion *c)
{
    struct extent size = c->from->size;
    size_t bytes = 4 * extent_volume(size) * sizeof(union value);
    cl_int4 layout = {.s = {(cl_int)size.width, (cl_int)size.height, 1, value_kind(t->format)}};

    c->passed = cl_plain_buffer(t, bytes, memset(test_alloc(t, bytes), POISON_BYTE, bytes));
    LAUNCH(t, load_kernel(t, MULTIFORMAT_KERNELS, NULL, "pass_on"), size, ARG(c->from->mem),
           ARG(c->to->mem), ARG(c->passed), ARG(layout));
}

static void judge(struct test *t, void *conversion)
{
    const struct conversion *c = conversion;
    size_t bytes = 4 * extent_volume(c->from->size) * sizeof(union value);
    union value *passed = test_alloc(t, bytes);

    SETUP_CL(t, clEnqueueReadBuffer(t->queue, c->passed, CL_TRUE, 0, bytes, passed, 0, NULL, NULL));
    expect_read_values(t, passed, &c->from->content, "a kernel read");
    if (c->to->format->encoding == ENCODING_SRGB)
        test_rule(t, "FMT-12");
    gl_download(t, c->to);
    expect_written_values(t, &c->to->content, passed, surface_label(t, c->to));
}

void convert_run(struct test *t, void *state)
{
    size_t format_count, count = 1;
    const struct format *formats = format_table(&format_count);
    struct surface **surfaces = test_alloc(t, (format_count + 1) * sizeof *surfaces);
    struct conversion *conversions = test_alloc(t, (format_count + 1) * sizeof *conversions);
    struct extent size = nth_shape(test_shapes(t, "mixed", t->target), 0);

    (void)state;
    skip_unless_room(t, t->target, format_count);
    surfaces[0] = filled_surface(t, size, false);
    share_surface(t, surfaces[0], CL_MEM_READ_ONLY);
    for (size_t i = 0; i < format_count; i++) {
        if (!(formats[i].groups & FORMATS_COLOR) ||
            value_kind(&formats[i]) != value_kind(t->format))
            continue;
        surfaces[count] = shared_if_possible(t, t->target, &formats[i], size, CL_MEM_WRITE_ONLY);
        count += surfaces[count] != NULL;
    }
    EXPECT(t, count > 1, "no format to convert to could be shared");
    hand_to_cl(t, surfaces, count);
    for (size_t i = 1; i < count; i++) {
        conversions[i] = (struct conversion){.from = surfaces[0], .to = surfaces[i]};
        enqueue(t, &conversions[i]);
    }
    hand_to_gl(t, surfaces, count);
    /* A warning about sRGB must not hide a failure after it. */
    for (size_t i = 1; i < count; i++)
        test_attempt(t, judge, &conversions[i]);
}
