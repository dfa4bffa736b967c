/* Formats, and the conversion of values. */
#include "effects/effects.h"

#define REFUSE give(c, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
#define FORMAT_IS(channels, type) (o->order == (channels) && o->channel_type == (type))
#undef IN /* which windows.h defines */
#define IN(format) "--target 2d --format " format
#define UNLISTED_FORMATS GL_RGB8, GL_RGB16F, GL_RGB32F, GL_RGB10_A2
#define UNLISTED_FORMAT ONE_OF(internal_format(c), UNLISTED_FORMATS)

static bool is_unlisted(const struct object *o)
{
    return ONE_OF(level_state(o->name, o->level, GL_TEXTURE_INTERNAL_FORMAT), UNLISTED_FORMATS);
}

static void swap_in(struct call *c, bool chosen, cl_channel_order order, cl_channel_type type)
{
    if (DONE(SHARE_IMAGE) && chosen)
        stand_in(c, order, type);
    stand_in_carry(c, NULL);
}

/* clang-format off */
FAULT(half_floats_refused, "FMT-01", "texture.read.2d.rgba16*", "GL_RGBA16F is refused",
      DONE(SHARE_TEXTURE) && FORMAT_IS(CL_RGBA, CL_HALF_FLOAT), REFUSE)
FAULT(r16_refused, "FMT-02", "texture.read.2d.r16*", "GL_R16 is refused",
      DONE(SHARE_TEXTURE) && FORMAT_IS(CL_R, CL_UNORM_INT16), REFUSE)
FAULT(rg8i_refused, "FMT-03", "texture.read.2d.rg8i", "GL_RG8I is refused",
      DONE(SHARE_TEXTURE) && FORMAT_IS(CL_RG, CL_SIGNED_INT8), REFUSE)
FAULT(snorm_refused, "FMT-04", "texture.read.2d.rgba*_snorm", "SNORM textures are not GL objects",
      DONE(SHARE_TEXTURE) && ONE_OF(o->channel_type, CL_SNORM_INT8, CL_SNORM_INT16),
      give(c, CL_INVALID_GL_OBJECT))
FAULT(srgb_refused, "FMT-05", "texture.read.2d.srgb8_alpha8", "GL_SRGB8_ALPHA8 is refused",
      DONE(SHARE_TEXTURE) && o->order == CL_sRGBA, REFUSE)
ROW(srgb_not_linearised, "FMT-05", "texture.read.2d.srgb8_alpha8",
    "GL_SRGB8_ALPHA8 is shared as CL_RGBA",
    swap_in(c, o->order == CL_sRGBA, CL_RGBA, CL_UNORM_INT8))
KERNEL_FAULT(srgb_as_plain_gamma, "FMT-05", "texture.read.2d.srgb8_alpha8",
             "The sRGB curve lacks its straight part")
FAULT(unsized_rgba_refused, "FMT-06", "texture.read.2d.*_rev",
      "The unsized internal format GL_RGBA is refused",
      DONE(SHARE_TEXTURE) && internal_format(c) == GL_RGBA, REFUSE)
FAULT(format_reported_unsigned, "FMT-07", IN("r16i"), "GL_R16I is reported as unsigned",
      TOLD(IMAGE_INFO, CL_IMAGE_FORMAT) && FORMAT_IS(CL_R, CL_SIGNED_INT16),
      ANSWER(cl_image_format).image_channel_data_type = CL_UNSIGNED_INT16)
FAULT(format_reported_bgra16, "FMT-07", "--target 3d --format rgba16",
      "A 3D GL_RGBA16 is reported as CL_BGRA",
      TOLD(IMAGE_INFO, CL_IMAGE_FORMAT) && o->target == GL_TEXTURE_3D &&
      FORMAT_IS(CL_RGBA, CL_UNORM_INT16), ANSWER(cl_image_format).image_channel_order = CL_BGRA)

DATA_FAULT(nans_become_zero, "FMT-08", IN("rgba32f"), "Acquire turns NaNs into 0",
           TO_CL && o->channel_type == CL_FLOAT, zero_nans)
DATA_FAULT(infinities_saturate, "FMT-08", IN("rgba16f"), "Release turns infinite halves into 65504",
           TO_GL && o->channel_type == CL_HALF_FLOAT, saturate_infinities)
DATA_FAULT(negative_zero_lost, "FMT-08", IN("r32f"), "Acquire drops the sign of zero",
           TO_CL && o->channel_type == CL_FLOAT, drop_negative_zero)
DATA_FAULT(half_denormals_read_as_zero, "FMT-08", IN("rgba16f"),
           "Denormal halves are flushed on the way to kernels",
           TO_CL && o->channel_type == CL_HALF_FLOAT, flush_half_denormals)
DATA_FAULT(floats_clamped, "FMT-08", IN("rg32f"), "Release clamps floats to 0..1",
           TO_GL && o->channel_type == CL_FLOAT, clamp_to_unit)
DATA_FAULT(integers_through_float, "FMT-08", IN("r32ui"), "32-bit integers pass through a float",
           TO_CL && o->channel_type == CL_UNSIGNED_INT32, round_through_float)
DATA_FAULT(lowest_integer_raised, "FMT-08", IN("rgba32i"), "Release turns INT_MIN into -INT_MAX",
           TO_GL && o->channel_type == CL_SIGNED_INT32, raise_lowest_integer)
KERNEL_FAULT(unorm_read_by_256, "FMT-08", IN("rgba8"), "8-bit codes are divided by 256")
KERNEL_FAULT(unorm_read_4_ulp_off, "FMT-08", IN("rgba16"), "16-bit codes read 4 ulp too high")
KERNEL_FAULT(unorm_top_below_one, "FMT-08", IN("rgba8"), "The top code reads as just under 1")
KERNEL_FAULT(snorm_bottom_above_minus_one, "FMT-08", IN("rgba8_snorm"),
             "The bottom codes read as just over -1")
KERNEL_FAULT(missing_alpha_is_zero, "FMT-08", IN("r8"), "Alpha reads as 0")
KERNEL_FAULT(sint_read_not_extended, "FMT-08", IN("rgba8i"), "8-bit integers are not sign-extended")
KERNEL_FAULT(unorm_write_truncates, "FMT-08", "multiformat.write_codes.2d.rgba8",
             "Normalised writes round down")
KERNEL_FAULT(unorm_write_wraps, "FMT-08", "multiformat.write_codes.2d.rgba16",
             "Normalised writes above 1 wrap round")
KERNEL_FAULT(unorm_write_nan_is_one, "FMT-08", "multiformat.write_codes.2d.rgba8",
             "NaN is written as the top code")
KERNEL_FAULT(halves_round_away, "FMT-08", "multiformat.write_codes.2d.rgba16f",
             "Half writes tend to round away from zero")
KERNEL_FAULT(sint_write_wraps, "FMT-08", "multiformat.write_codes.2d.rgba16i",
             "Signed writes wrap round")
KERNEL_FAULT(uint_write_wraps, "FMT-08", "multiformat.write_codes.2d.rgba8ui",
             "Unsigned writes wrap round")

FAULT(unlisted_format_wrong_code, "FMT-11", "",
      "A refused texture format gives CL_INVALID_GL_OBJECT",
      AFTER(SHARE_TEXTURE) && UNLISTED_FORMAT, give(c, CL_INVALID_GL_OBJECT))
FAULT(unlisted_renderbuffer_wrong_code, "RB-08", "",
      "A refused renderbuffer format gives CL_IMAGE_FORMAT_NOT_SUPPORTED",
      AFTER(SHARE_RENDERBUFFER) && UNLISTED_FORMAT, give(c, CL_IMAGE_FORMAT_NOT_SUPPORTED))
DATA_FAULT(unlisted_format_loses_bits, "FMT-10", "",
           "An unlisted format is shared with a bit too few",
           TO_CL && IS_TEXTURE && is_unlisted(o), clear_low_bit)
/* clang-format on */
