/* Goes in front of a program whose read_image and write_image calls have been renamed. ROW_name is
 * defined for the chosen row. `type` is the image's channel data type. */

#define OVERLOADED __attribute__((overloadable))

float faulty_half(float value)
{
    ushort bits;

    vstore_half_rtz(value, 0, (private half *)&bits);
    return vload_half(0, (private half *)&bits);
}

float faulty_flush(float value, float least)
{
    return fabs(value) < least ? copysign(0.0f, value) : value;
}

OVERLOADED float faulty_load(float value, int type)
{
#if defined ROW_flushed_denormals
    if (type == CLK_FLOAT)
        return faulty_flush(value, FLT_MIN);
#elif defined ROW_other_nans
    if (type == CLK_FLOAT && isnan(value))
        return as_float(0x7fffffffu);
#elif defined ROW_unorm_read_by_256
    if (type == CLK_UNORM_INT8)
        return value * (255.0f / 256.0f);
#elif defined ROW_unorm_read_4_ulp_off
    if (type == CLK_UNORM_INT16 && value > 0.0f && value < 1.0f)
        return as_float(as_uint(value) + 4);
#elif defined ROW_unorm_top_below_one
    if (type == CLK_UNORM_INT8 && value == 1.0f)
        return 0x1.fffffep-1f;
#elif defined ROW_snorm_bottom_above_minus_one
    if (type == CLK_SNORM_INT8 && value == -1.0f)
        return -0x1.fffffep-1f;
#elif defined ROW_srgb_as_plain_gamma
    if (value > 0.0f && value < 0.0031f)
        return pow(value * 12.92f, 2.2f);
#elif defined ROW_depth_stencil_read_as_16_bits || defined ROW_msaa_depth_read_as_half
    return faulty_half(value);
#endif
    return value;
}

OVERLOADED float faulty_store(float value, int type)
{
#if defined ROW_halves_round_to_zero
    if (type == CLK_HALF_FLOAT)
        return faulty_half(value);
#elif defined ROW_flushed_denormals
    if (type == CLK_FLOAT || type == CLK_HALF_FLOAT)
        return faulty_flush(value, type == CLK_FLOAT ? FLT_MIN : 0x1.ffcp-15f);
#elif defined ROW_other_nans
    if (isnan(value))
        return as_float(0x7fffffffu);
#elif defined ROW_unorm_ties_round_up
    if (type == CLK_UNORM_INT8)
        return floor(value * 255.0f + 0.55f) / 255.0f;
#elif defined ROW_unorm_write_truncates
    if (type == CLK_UNORM_INT8)
        return floor(value * 255.0f + 0.001f) / 255.0f;
#elif defined ROW_unorm_write_wraps
    if (type == CLK_UNORM_INT16 && value > 1.0f)
        return value - floor(value);
#elif defined ROW_unorm_write_nan_is_one
    if (type == CLK_UNORM_INT8 && isnan(value))
        return 1.0f;
#elif defined ROW_snorm_minus_one_is_lowest
    if (type == CLK_SNORM_INT8 && value == -1.0f)
        return -2.0f;
#elif defined ROW_half_nan_is_infinite
    if (type == CLK_HALF_FLOAT && isnan(value))
        return INFINITY;
#elif defined ROW_unorm_write_overflows
    if (type == CLK_UNORM_INT16 && isfinite(value) && value * 65535.0f >= 0x1p31f)
        return 0.0f;
#elif defined ROW_depth_write_not_clamped
    if (type == CLK_UNORM_INT16 && value < 0.0f)
        return value - floor(value);
#elif defined ROW_halves_round_away
    if (type == CLK_HALF_FLOAT && faulty_half(value) != value)
        return value * (1.0f + 0x1p-11f);
#endif
    return value;
}

OVERLOADED float4 faulty_load(float4 v, int type)
{
    return (float4)(faulty_load(v.x, type), faulty_load(v.y, type), faulty_load(v.z, type),
#ifdef ROW_missing_alpha_is_zero
                    0.0f);
#else
                    faulty_load(v.w, type));
#endif
}

OVERLOADED float4 faulty_store(float4 v, int type)
{
    return (float4)(faulty_store(v.x, type), faulty_store(v.y, type), faulty_store(v.z, type),
                    faulty_store(v.w, type));
}

OVERLOADED int4 faulty_load(int4 value, int type)
{
#ifdef ROW_sint_read_not_extended
    if (type == CLK_SIGNED_INT8)
        return value & 0xff;
#endif
    return value;
}

OVERLOADED int4 faulty_store(int4 value, int type)
{
#ifdef ROW_sint_write_wraps
    if (type == CLK_SIGNED_INT16)
        return convert_int4(convert_short4(value));
#endif
    return value;
}

OVERLOADED uint4 faulty_load(uint4 value, int type)
{
    return value;
}

OVERLOADED uint4 faulty_store(uint4 value, int type)
{
#ifdef ROW_uint_write_wraps
    if (type == CLK_UNSIGNED_INT8)
        return value & 0xffu;
#elif defined ROW_uint_write_clamps_signed
    if (type == CLK_UNSIGNED_INT16)
        return as_uint4(max(as_int4(value), 0));
#endif
    return value;
}

/* The last two arguments of a read that has three. */
#if defined ROW_msaa_always_sample_0
#define FAULTY_PLACE(at, sample) at, (sample)*0
#elif defined ROW_msaa_samples_2_and_3_swapped
#define FAULTY_PLACE(at, sample) at, (sample) ^ ((sample) >> 1 & 1)
#elif defined ROW_msaa_array_always_layer_0
OVERLOADED int faulty_layer_0(sampler_t other_read);
OVERLOADED int faulty_layer_0(int2 other_read);
OVERLOADED int4 faulty_layer_0(int4 at)
{
    return (int4)(at.xy, 0, 0);
}
#define FAULTY_PLACE(at, sample)                                                                   \
    __builtin_choose_expr(sizeof faulty_layer_0(at) == sizeof(int4), faulty_layer_0(at), at), sample
#elif defined ROW_msaa_column_in_a_byte
OVERLOADED int faulty_column(sampler_t other_read);
OVERLOADED int faulty_column(int4 other_read);
OVERLOADED int2 faulty_column(int2 at)
{
    return (int2)(at.x & 0xff, at.y);
}
#define FAULTY_PLACE(at, sample)                                                                   \
    __builtin_choose_expr(sizeof faulty_column(at) == sizeof(int2), faulty_column(at), at), sample
#else
#define FAULTY_PLACE(first, second) first, second
#endif

/* Rows that change where a sampler reads, in one kind of image. They take a sampler to be its CLK_
 * bits, as PoCL does. */
#define FAULTY_ADDRESSING(mode) ((bits & 0xe) == CLK_ADDRESS_##mode)
#define FAULTY_FILTERS (bits & CLK_FILTER_LINEAR && !(bits & CLK_NORMALIZED_COORDS_TRUE))
#if defined ROW_volume_not_filtered_in_z
#define FAULTY_IMAGE image3d_t
#define FAULTY_MOVE at.z = FAULTY_FILTERS ? floor(at.z) + 0.5f : at.z
#elif defined ROW_layer_truncated
#define FAULTY_IMAGE image2d_array_t
#define FAULTY_MOVE at.z = floor(at.z)
#elif defined ROW_layer_wraps
#define FAULTY_IMAGE image1d_array_t
#define FAULTY_MOVE at.y = rint(at.y) < 0.0f ? 65535.0f : at.y
#elif defined ROW_mirror_repeats_rows
#define FAULTY_IMAGE image2d_t
#define FAULTY_MOVE at.y -= FAULTY_ADDRESSING(MIRRORED_REPEAT) ? floor(at.y) : 0.0f
#elif defined ROW_half_images_not_filtered
#define FAULTY_IMAGE image2d_t
#define FAULTY_MOVE at = FAULTY_FILTERS && type == CLK_HALF_FLOAT ? floor(at) + 0.5f : at
#elif defined ROW_red_images_lack_border
#define FAULTY_IMAGE image2d_t
#define FAULTY_MOVE at = FAULTY_ADDRESSING(CLAMP) && order == CLK_R ? fmax(at, 0.0f) : at
#elif defined ROW_integer_images_not_repeated
#define FAULTY_IMAGE image2d_t
#define FAULTY_MOVE at = FAULTY_ADDRESSING(REPEAT) && type == CLK_SIGNED_INT8 ? fmax(at, 0.0f) : at
#elif defined ROW_line_not_mirrored
#define FAULTY_IMAGE image1d_t
#define FAULTY_MOVE at.x -= FAULTY_ADDRESSING(MIRRORED_REPEAT) ? floor(at.x) : 0.0f
#elif defined ROW_depth_not_filtered
#define FAULTY_IMAGE image2d_depth_t
#define FAULTY_MOVE at = FAULTY_FILTERS && order == CLK_DEPTH ? floor(at) + 0.5f : at
#endif

#ifdef FAULTY_MOVE
float4 faulty_move(float4 at, size_t bits, int type, int order)
{
    FAULTY_MOVE;
    return at;
}

#define FAULTY_MOVES(real, wide, narrow)                                                           \
    OVERLOADED real faulty_moved(sampler_t sampler, real at, bool chosen, int type, int order)     \
    {                                                                                              \
        return chosen ? faulty_move(wide, __builtin_astype(sampler, size_t), type, order).narrow   \
                      : at;                                                                        \
    }
#define FAULTY_STAYS(first, second)                                                                \
    OVERLOADED second faulty_moved(first unused, second same, bool chosen, int type, int order)    \
    {                                                                                              \
        return same;                                                                               \
    }
FAULTY_MOVES(float, (float4)(at), x)
FAULTY_MOVES(float2, at.xyxy, xy)
FAULTY_MOVES(float4, at, xyzw)
FAULTY_STAYS(sampler_t, int)
FAULTY_STAYS(sampler_t, int2)
FAULTY_STAYS(sampler_t, int4)
FAULTY_STAYS(int2, int)
FAULTY_STAYS(int4, int)

#define FAULTY_THREE(image, first, second)                                                         \
    first, faulty_moved(first, second,                                                             \
                        __builtin_types_compatible_p(__typeof__(image), read_only FAULTY_IMAGE),   \
                        get_image_channel_data_type(image), get_image_channel_order(image))
#else
#define FAULTY_THREE(image, first, second) FAULTY_PLACE(first, second)
#endif

#define FAULTY_TWO(image, at) at
#define FAULTY_THIRD(a, b, c, ...) c
#define FAULTY_CALL(function, ...) function(__VA_ARGS__)
#define FAULTY_REST(image, ...)                                                                    \
    FAULTY_THIRD(__VA_ARGS__, FAULTY_THREE, FAULTY_TWO, )(image, __VA_ARGS__)
#define FAULTY_READ(read, image, ...)                                                              \
    faulty_load(FAULTY_CALL(read, image, FAULTY_REST(image, __VA_ARGS__)),                         \
                get_image_channel_data_type(image))
#define FAULTY_WRITE(write, image, at, value)                                                      \
    write(image, at, faulty_store(value, get_image_channel_data_type(image)))

#define faulty_read_imagef(...) FAULTY_READ(read_imagef, __VA_ARGS__)
#define faulty_read_imagei(...) FAULTY_READ(read_imagei, __VA_ARGS__)
#define faulty_read_imageui(...) FAULTY_READ(read_imageui, __VA_ARGS__)
#define faulty_write_imagef(...) FAULTY_WRITE(write_imagef, __VA_ARGS__)
#define faulty_write_imagei(...) FAULTY_WRITE(write_imagei, __VA_ARGS__)
#define faulty_write_imageui(...) FAULTY_WRITE(write_imageui, __VA_ARGS__)
