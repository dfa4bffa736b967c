#include "emulate/formats.h"

#include "emulate/texel.h"

#include <string.h>

enum {
    DEPTH24_MAX = 0xffffff,
    /* 65535 / 255 */
    WIDEN_8_TO_16 = 257
};

struct srgb_tables {
    cl_ushort linear[256];
    cl_uchar code[65536];
};

static void *make_srgb_tables(void *unused G_GNUC_UNUSED)
{
    static struct srgb_tables tables;

    for (size_t i = 0; i < G_N_ELEMENTS(tables.linear); i++)
        tables.linear[i] = (cl_ushort)quantise(srgb_decode((cl_uchar)i), 0, 65535);
    for (size_t i = 0; i < G_N_ELEMENTS(tables.code); i++)
        tables.code[i] = srgb_encode((float)i / 65535);
    return &tables;
}

static const struct srgb_tables *srgb_tables(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, make_srgb_tables, NULL);
}

/* The shadow is linear, so filtering is too. Its 16 bits add at most 0.03 of a code of error. */
static void expand_srgb(const struct emulation *emulation G_GNUC_UNUSED,
                        const char *restrict stored, char *restrict shadow, size_t count)
{
    const cl_ushort *linear = srgb_tables()->linear;
    const cl_uchar *from = (const cl_uchar *)stored;
    cl_ushort *to = (cl_ushort *)shadow;

    for (size_t i = 0; i < 4 * count; i += 4) {
        for (size_t channel = i; channel < i + 3; channel++)
            to[channel] = linear[from[channel]];
        to[i + 3] = (cl_ushort)(from[i + 3] * WIDEN_8_TO_16);
    }
}

static void pack_srgb(const struct emulation *emulation G_GNUC_UNUSED, char *restrict stored,
                      const char *restrict shadow, size_t count)
{
    const cl_uchar *code = srgb_tables()->code;
    const cl_ushort *from = (const cl_ushort *)shadow;
    cl_uchar *to = (cl_uchar *)stored;

    for (size_t i = 0; i < 4 * count; i += 4) {
        for (size_t channel = i; channel < i + 3; channel++)
            to[channel] = code[from[channel]];
        to[i + 3] = (cl_uchar)((from[i + 3] + WIDEN_8_TO_16 / 2) / WIDEN_8_TO_16);
    }
}

#define RG_CONVERSIONS(bits)                                                                       \
    static void expand_rg##bits(const struct emulation *emulation, const char *restrict stored,    \
                                char *restrict shadow, size_t count)                               \
    {                                                                                              \
        const size_t pair = 2 * sizeof(guint##bits);                                               \
        const guint##bits blue_and_alpha[2] = {0, (guint##bits)emulation->opaque};                 \
                                                                                                   \
        for (size_t i = 0; i < count; i++) {                                                       \
            memcpy(shadow + 2 * i * pair, stored + i * pair, pair);                                \
            memcpy(shadow + (2 * i + 1) * pair, blue_and_alpha, pair);                             \
        }                                                                                          \
    }                                                                                              \
    static void pack_rg##bits(const struct emulation *emulation G_GNUC_UNUSED,                     \
                              char *restrict stored, const char *restrict shadow, size_t count)    \
    {                                                                                              \
        const size_t pair = 2 * sizeof(guint##bits);                                               \
                                                                                                   \
        for (size_t i = 0; i < count; i++)                                                         \
            memcpy(stored + i * pair, shadow + 2 * i * pair, pair);                                \
    }

RG_CONVERSIONS(8)
RG_CONVERSIONS(16)
RG_CONVERSIONS(32)

static void expand_r16(const struct emulation *emulation, const char *restrict stored,
                       char *restrict shadow, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(shadow + i * sizeof(cl_ushort4),
               (cl_ushort[4]){((const cl_ushort *)stored)[i], 0, 0, (cl_ushort)emulation->opaque},
               sizeof(cl_ushort4));
}

static void pack_r16(const struct emulation *emulation G_GNUC_UNUSED, char *restrict stored,
                     const char *restrict shadow, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((cl_ushort *)stored)[i] = ((const cl_ushort *)shadow)[4 * i];
}

/* Depth and stencil are stored as GL packs them. In the shadow, red is the depth and green tells
 * the prelude whether it has 24 bits. Packing leaves the stencil alone. */
static void expand_depth24(const struct emulation *emulation G_GNUC_UNUSED,
                           const char *restrict stored, char *restrict shadow, size_t count)
{
    const cl_uint *from = (const cl_uint *)stored;

    for (size_t i = 0; i < count; i++)
        memcpy(shadow + i * sizeof(cl_float4), (float[4]){(float)(from[i] >> 8) / DEPTH24_MAX, 1},
               sizeof(cl_float4));
}

static void pack_depth24(const struct emulation *emulation G_GNUC_UNUSED, char *restrict stored,
                         const char *restrict shadow, size_t count)
{
    const float *from = (const float *)shadow;
    cl_uint *to = (cl_uint *)stored;

    for (size_t i = 0; i < count; i++)
        to[i] = (cl_uint)quantise(from[4 * i], 0, DEPTH24_MAX) << 8 | (to[i] & 0xff);
}

static void expand_depth32(const struct emulation *emulation G_GNUC_UNUSED,
                           const char *restrict stored, char *restrict shadow, size_t count)
{
    const float *from = (const float *)stored;

    for (size_t i = 0; i < count; i++)
        memcpy(shadow + i * sizeof(cl_float4), (float[4]){from[2 * i]}, sizeof(cl_float4));
}

static void pack_depth32(const struct emulation *emulation G_GNUC_UNUSED, char *restrict stored,
                         const char *restrict shadow, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((float *)stored)[2 * i] = ((const float *)shadow)[4 * i];
}

// clang-format off
#define STORE_16 {CL_R, CL_UNSIGNED_INT16}
#define STORE_32 {CL_R, CL_UNSIGNED_INT32}
#define STORE_64 {CL_RGBA, CL_UNSIGNED_INT16}
#define RG(type, bits, total, opaque) \
    {{CL_RG, type}, STORE_##total, {CL_RGBA, type}, (total) / 8, (total) / 4, \
     expand_rg##bits, pack_rg##bits, opaque}

const struct emulation emulations[] = {
    RG(CL_UNORM_INT8, 8, 16, 0xff),
    RG(CL_SNORM_INT8, 8, 16, 0x7f),
    RG(CL_SIGNED_INT8, 8, 16, 1),
    RG(CL_UNSIGNED_INT8, 8, 16, 1),
    RG(CL_UNORM_INT16, 16, 32, 0xffff),
    RG(CL_SNORM_INT16, 16, 32, 0x7fff),
    RG(CL_SIGNED_INT16, 16, 32, 1),
    RG(CL_UNSIGNED_INT16, 16, 32, 1),
    RG(CL_HALF_FLOAT, 16, 32, 0x3c00),
    RG(CL_SIGNED_INT32, 32, 64, 1),
    RG(CL_UNSIGNED_INT32, 32, 64, 1),
    RG(CL_FLOAT, 32, 64, 0x3f800000),
    {{CL_R, CL_HALF_FLOAT}, STORE_16, {CL_RGBA, CL_HALF_FLOAT}, 2, 8,
     expand_r16, pack_r16, 0x3c00},
    {{CL_sRGBA, CL_UNORM_INT8}, STORE_32, {CL_RGBA, CL_UNORM_INT16}, 4, 8,
     expand_srgb, pack_srgb, 0},
    {{CL_DEPTH, CL_UNORM_INT16}, {CL_R, CL_UNORM_INT16}, {CL_R, CL_UNORM_INT16}, 2, 2,
     NULL, NULL, 0},
    {{CL_DEPTH, CL_FLOAT}, {CL_R, CL_FLOAT}, {CL_R, CL_FLOAT}, 4, 4,
     NULL, NULL, 0},
    {{CL_DEPTH_STENCIL, CL_UNORM_INT24}, STORE_32, {CL_RGBA, CL_FLOAT}, 4, 16,
     expand_depth24, pack_depth24, 0},
    {{CL_DEPTH_STENCIL, CL_FLOAT}, STORE_64, {CL_RGBA, CL_FLOAT}, 8, 16,
     expand_depth32, pack_depth32, 0},
};
// clang-format on

const size_t emulation_count = G_N_ELEMENTS(emulations);

cl_uint4 emulation_fill_colour(const struct emulation *emulation, const void *colour)
{
    union texel texel = {0};

    if (emulation->format.image_channel_order == CL_DEPTH)
        return (cl_uint4){{*(const cl_uint *)colour}};
    texel_encode(emulation->format, colour, &texel);
    if (emulation->texel_size == sizeof(cl_uint))
        return (cl_uint4){{texel.words[0]}};
    return (cl_uint4){{texel.halves[0], texel.halves[1], texel.halves[2], texel.halves[3]}};
}
