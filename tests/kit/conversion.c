#include "rig.h"

#include <CL/cl_half.h>
#include <math.h>

/* From the table of OpenCL types, without the kit's own description of the format. */
static union value by_the_book(const struct format *format, unsigned channel, uint32_t code)
{
    long double level = code / 255.0L;

    switch (format->cl.image_channel_data_type) {
    case CL_UNORM_INT8:
        if (format->cl.image_channel_order == CL_sRGBA && channel < 3)
            level = code <= 10 ? level / 12.92L : powl((level + 0.055L) / 1.055L, 2.4L);
        return real((float)level);
    case CL_UNORM_INT16:
        return real((float)(code / 65535.0L));
    case CL_UNORM_INT24:
        return real((float)((code >> 8) / 16777215.0L));
    case CL_SNORM_INT8:
        return real((float)fmaxl((int8_t)code / 127.0L, -1));
    case CL_SNORM_INT16:
        return real((float)fmaxl((int16_t)code / 32767.0L, -1));
    case CL_SIGNED_INT8:
        return (union value){.i = code < 128 ? (int32_t)code : (int32_t)code - 256};
    case CL_SIGNED_INT16:
        return (union value){.i = (int16_t)code};
    case CL_HALF_FLOAT:
        return real(cl_half_to_float((cl_half)code));
    default:
        return (union value){.u = code};
    }
}

static union value *decode_all(struct test *t, const struct texels *texels)
{
    union value *values = test_alloc(t, 4 * texels->size.width * sizeof *values);

    texels_decode(t->format, texels->data, texels->size.width, values);
    return values;
}

static void decodes_every_code(struct test *t, G_GNUC_UNUSED void *state)
{
    const struct format *format = t->format;
    struct texels texels = every_code(t);
    const union value *values = decode_all(t, &texels);
    uint32_t one = format_is_integer(format) ? 1 : 0x3f800000;

    for (size_t i = 0; i < 4 * code_count(format); i++) {
        unsigned channel = i % 4;
        union value expected = channel < format->channels
                                   ? by_the_book(format, channel, nth_code(format, i / 4))
                                   : (union value){.u = channel == 3 ? one : 0};

        /* cl_half_to_float() makes a signalling NaN quiet. */
        if (format->gl_type == GL_HALF_FLOAT && isnan(expected.f))
            g_assert_true(isnan(values[i].f));
        else
            g_assert_cmphex(values[i].u, ==, expected.u);
    }
}

static void encodes_back(struct test *t, G_GNUC_UNUSED void *state)
{
    const struct format *format = t->format;
    struct texels texels = every_code(t), back = texels_new(t, format, texels.size);
    const union value *values = decode_all(t, &texels);
    uint32_t lowest = code_mask(format) / 2 + 1;

    texels_encode(format, values, code_count(format), back.data);
    for (size_t i = 0; i < code_count(format) * format->channels; i++) {
        uint32_t code = code_at(format, texels.data, i), again = code_at(format, back.data, i);

        if (format->cl.image_channel_data_type == CL_UNORM_INT24)
            g_assert_cmpint(abs((int)(again >> 8) - (int)(code >> 8)), <=, 1);
        else if (format->gl_type == GL_HALF_FLOAT && (code & 0x7fff) > 0x7c00)
            g_assert_cmphex(again & 0x7fff, >, 0x7c00);
        else
            g_assert_cmphex(again, ==,
                            code + (format->encoding == ENCODING_SNORM && code == lowest));
    }
}

static void rounds_and_saturates(void)
{
    const struct {
        const char *format;
        union value value;
        uint32_t code;
    } rows[] = {
        {"r8", {.f = 0.5f}, 128},           {"r8", {.f = -3}, 0},
        {"r8", {.f = INFINITY}, 255},       {"r8", {.f = NAN}, 0},
        {"r16", {.f = 0.25f}, 16384},       {"r8_snorm", {.f = -1}, 0x81},
        {"r8_snorm", {.f = -2}, 0x80},      {"r16_snorm", {.f = 2}, 0x7fff},
        {"srgb8_alpha8", {.f = 0.5f}, 188}, {"srgb8_alpha8", {.f = 0.001f}, 3},
        {"r16f", {.f = 65519}, 0x7bff},     {"r16f", {.f = 65520}, 0x7c00},
        {"r16f", {.f = 0x1p-24f}, 1},       {"r16f", {.f = 1 + 0x1p-11f}, 0x3c00},
        {"r8i", {.i = 128}, 0x7f},          {"r8i", {.i = -129}, 0x80},
        {"r16i", {.i = INT32_MIN}, 0x8000}, {"r32i", {.i = INT32_MIN}, 0x80000000},
        {"r8ui", {.u = 256}, 255},          {"r16ui", {.u = UINT32_MAX}, 65535},
    };

    for (size_t i = 0; i < COUNT_OF(rows); i++)
        g_assert_cmphex(nearest_code(format_named(rows[i].format), 0, rows[i].value), ==,
                        rows[i].code);
}

void add_conversion_tests(void)
{
    add_format_cases("/conversion/decode", FORMATS_COLOR | FORMATS_ANY_DEPTH, decodes_every_code);
    add_format_cases("/conversion/encode", FORMATS_COLOR | FORMATS_ANY_DEPTH, encodes_back);
    g_test_add_func("/conversion/round-and-saturate", rounds_and_saturates);
}
