/* Formats outside the specification's table. GL decides how it stores them, so what a shader
 * samples is the truth, at the precision that GL says it has. */
#include "components.h"
#include "multiformat.h"

#include <float.h>
#include <math.h>

#define SMALLEST_NORMAL_HALF 0x1p-14f

struct optional {
    struct surface *surface;
    struct components gl;
    cl_image_format reported;
};

static int component_count(const struct components *components)
{
    int count = 0;

    for (int c = 0; c < 4; c++)
        count += components->bits[c] > 0;
    return count;
}

static enum encoding stored_as(enum encoding encoding)
{
    return encoding == ENCODING_SRGB ? ENCODING_UNORM : encoding;
}

static void check_format(struct test *t, const struct optional *o)
{
    static const char channel_names[] = "RGBA";
    const char *name = cl_image_format_name(o->reported);
    struct components cl;

    if (!cl_components(o->reported, &cl)) {
        test_warn(t, "it is shared as %s, which this suite does not know", name);
        return;
    }
    EXPECT(t, stored_as(cl.encoding) == stored_as(o->gl.encoding),
           "it is shared as %s, which has another data type", name);
    /* Nothing says in which channels luminance and alpha have to be. */
    if (t->format->groups & FORMATS_LEGACY && component_count(&cl) >= component_count(&o->gl) &&
        o->gl.bits[3] > 0 && cl.bits[3] == 0)
        test_rule_disputed(t, "FMT-10");
    for (int c = 0; c < 4; c++)
        EXPECT(t, cl.bits[c] >= o->gl.bits[c], "it is shared as %s: %d bits of %c, where GL has %d",
               name, cl.bits[c], channel_names[c], o->gl.bits[c]);
    /* The guarantee names components, types and bits, but not the colour space. */
    if (cl.encoding != o->gl.encoding) {
        test_rule_disputed(t, "FMT-10");
        test_fail(t, "it is shared as %s, which has another colour space", name);
    }
}

static bool same_srgb_code(union value a, union value b)
{
    const union value texels[8] = {a, a, a, a, b, b, b, b};
    unsigned char codes[8];

    texels_encode(format_named("srgb8_alpha8"), texels, 2, codes);
    return codes[0] == codes[4];
}

/* Whether both stand for the same code of GL's. */
static bool same_code(enum encoding encoding, int bits, union value a, union value b)
{
    float smallest = bits < 32 ? SMALLEST_NORMAL_HALF : FLT_MIN;

    switch (encoding) {
    case ENCODING_SINT:
    case ENCODING_UINT:
        return a.u == b.u;
    case ENCODING_FLOAT:
        return a.f == b.f || (isnan(a.f) && isnan(b.f)) || (a.f == 0 && fabsf(b.f) < smallest) ||
               (b.f == 0 && fabsf(a.f) < smallest);
    case ENCODING_SRGB:
        return !isnan(b.f) && same_srgb_code(a, b);
    default:
        /* A float cannot tell 24-bit codes apart everywhere. */
        return fabsf(a.f - b.f) <=
               fmaxf(0.5f / (ldexpf(1, bits - (encoding == ENCODING_SNORM)) - 1), 2 * FLT_EPSILON);
    }
}

/* Lawful differences and the channels that GL lacks are evened out; the kit reports the rest. */
static void expect_values(struct test *t, const struct optional *o, union value *actual,
                          union value *expected, const char *reader)
{
    const char *wide = !format_is_integer(t->format)          ? "rgba32f"
                       : t->format->encoding == ENCODING_SINT ? "rgba32i"
                                                              : "rgba32ui";
    struct extent size = o->surface->size;

    for (size_t i = 0; i < 4 * extent_volume(size); i++) {
        int bits = o->gl.bits[i % 4];

        if (bits == 0 || same_code(o->gl.encoding, bits, expected[i], actual[i]))
            actual[i] = expected[i];
    }
    expect_read_values(t, actual, &(struct texels){format_named(wide), size, (void *)expected},
                       reader);
}

static bool kernels_may_use(struct test *t, const struct optional *o, cl_mem_flags access)
{
    if (format_is_depth(t->format) && !test_has_cl_extension(t, "cl_khr_gl_depth_images"))
        return false;
    if (access == CL_MEM_WRITE_ONLY &&
        (t->format->groups & FORMATS_COMPRESSED || why_unwritable(t, t->target, t->format)))
        return false;
    return test_lists_image_format(t, o->reported, t->target->cl_type, access);
}

/* Returns what the surface held. */
static union value *check_reading(struct test *t, struct optional *o)
{
    gl_upload_new(t, o->surface);
    union value *held = gl_read_values(t, o->surface);

    hand_to_cl(t, &o->surface, 1);
    union value *read = kernel_read_values(t, o->surface);

    hand_to_gl(t, &o->surface, 1);
    expect_values(t, o, read, held, "a kernel read");
    return held;
}

static void check_writing(struct test *t, struct optional *o, union value *values)
{
    unshare_surface(t, o->surface);
    /* A driver may offer the format for reading alone. */
    if (try_share_surface(t, o->surface, CL_MEM_WRITE_ONLY) != CL_SUCCESS)
        return;
    gl_upload_new(t, o->surface);
    hand_to_cl(t, &o->surface, 1);
    kernel_write_values(t, o->surface, values);
    hand_to_gl(t, &o->surface, 1);
    expect_values(t, o, gl_read_values(t, o->surface), values, "a shader's sampling");
}

static void check_shared(struct test *t, struct surface *surface)
{
    struct optional o = {.surface = surface, .gl = gl_components(t, surface)};

    test_rule(t, "FMT-10");
    CHECK_CL(t,
             clGetImageInfo(surface->mem, CL_IMAGE_FORMAT, sizeof o.reported, &o.reported, NULL));
    check_format(t, &o);
    if (!kernels_may_use(t, &o, CL_MEM_READ_ONLY))
        return;
    /* Decoders of compressed formats need not agree exactly. */
    if (t->format->groups & FORMATS_COMPRESSED)
        test_rule_disputed(t, "FMT-10");
    union value *held = check_reading(t, &o);

    if (kernels_may_use(t, &o, CL_MEM_WRITE_ONLY))
        check_writing(t, &o, held);
}

void optional_run(struct test *t, void *state)
{
    struct extent size = nth_shape(target_shapes(t), 0);

    (void)state;
    if (t->format->groups & FORMATS_LEGACY && !test_gl_is_es(t))
        t = test_using_gl(
            t, gl_context_new(t, (struct gl_context_desc){.share = t->gl, .compatibility = true}));
    struct surface *surface = filled_surface(t, size, false);

    glFinish();
    test_rule(t, t->target->bit == TARGET_RENDERBUFFER ? "RB-08" : "FMT-11");
    cl_int code = try_share_surface(t, surface, CL_MEM_READ_ONLY);

    if (code != CL_SUCCESS) {
        EXPECT_CL_CODE(t, code, sharing_call_name(surface), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
        return;
    }
    test_rule(t, "FMT-09");
    test_checked(t);
    check_shared(t, surface);
}
