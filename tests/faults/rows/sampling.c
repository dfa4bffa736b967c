/* Samplers, and the values at the edges of a conversion. */
#include "effects/effects.h"

/* clang-format off */
KERNEL_FAULT(volume_not_filtered_in_z, "TEX-05", "multiformat.samplers.3d.rgba8",
             "A linear sampler takes the nearest slice")
KERNEL_FAULT(layer_truncated, "TEX-04", "multiformat.samplers.2d_array.rgba8",
             "A layer's coordinate is rounded down, not to the nearest")
KERNEL_FAULT(layer_wraps, "TEX-03", "multiformat.samplers.1d_array.rgba8",
             "A negative layer of a 1D array is taken for the last")
KERNEL_FAULT(mirror_repeats_rows, "TEX-01", "multiformat.samplers.2d.rgba8",
             "Rows are repeated where they should be mirrored")
KERNEL_FAULT(half_images_not_filtered, "TEX-01", "multiformat.samplers.2d.rgba16f",
             "Images of halves are never filtered")
KERNEL_FAULT(red_images_lack_border, "TEX-01", "multiformat.samplers.2d.r8",
             "One-channel images show their edge in place of the border colour")
KERNEL_FAULT(snorm_minus_one_is_lowest, "FMT-08", "multiformat.convert.2d.rgba8_snorm",
             "-1 is written as -128")
KERNEL_FAULT(half_nan_is_infinite, "FMT-08", "multiformat.convert.2d.rgba16f",
             "NaN is written as an infinite half")
KERNEL_FAULT(unorm_write_overflows, "FMT-08", "multiformat.write_codes.2d.rgba16",
             "A value that is too large for an int once scaled is written as 0")
KERNEL_FAULT(uint_write_clamps_signed, "FMT-08", "multiformat.write_codes.2d.rgba16ui",
             "Unsigned writes from 2^31 on count as negative")
KERNEL_FAULT(depth_write_not_clamped, "DEPTH-04", "depth.convert.2d.*",
             "Negative depth wraps round")
KERNEL_FAULT(msaa_column_in_a_byte, "MSAA-01", "msaa.limit.2d_ms.rgba8",
             "Multisample reads keep 8 bits of the column")
KERNEL_FAULT(integer_images_not_repeated, "TEX-01", "multiformat.samplers.2d.rgba8i",
             "Images of signed bytes are clamped where they should repeat")
KERNEL_FAULT(line_not_mirrored, "TEX-02", "multiformat.samplers.1d.rgba8",
             "A 1D image is repeated where it should be mirrored")
KERNEL_FAULT(depth_not_filtered, "DEPTH-01", "multiformat.samplers.2d.depth_component16",
             "Depth images are never filtered")
DATA_FAULT(srgb_alpha_decoded, "FMT-05", "texture.read.2d.srgb8_alpha8",
           "Alpha goes through the sRGB curve too",
           TO_CL && o->order == CL_sRGBA, darken_alpha)
/* clang-format on */
