/* Formats side by side, and the rules for each: its OpenCL format and its numbers. */
#include "multiformat.h"

static bool is_2d_or_typical(const struct target *target, const struct format *format)
{
    return target->bit == TARGET_2D ||
           (format->groups & FORMATS_TYPICAL && is_last_face_or_other(target, format));
}

static bool is_unsigned(const struct target *target, const struct format *format)
{
    return format->encoding == ENCODING_UINT && is_last_face_or_other(target, format);
}

#define SAMPLERS_TEST                                                                              \
    .name = "samplers",                                                                            \
    .summary = "Kernels read through each addressing mode and filter, inside and outside",         \
    .rules = "@read @share", .run = samplers_run

static const struct test_desc tests[] = {
    {
        .name = "crowd",
        .summary = "One acquire and one release take an object of every kind and format",
        .rules = "ACQ-01",
        .needs = {.images = true},
        .cost_ms = 4000,
        .run = crowd_run,
    },
    {
        .name = "one_kernel",
        .summary = "One kernel reads and writes many objects of different kinds and formats",
        .rules = "ACQ-01",
        .needs = {.images = true},
        .cost_ms = 4000,
        .run = one_kernel_run,
    },
    {
        .name = "image_copies",
        .summary = "clEnqueueCopyImage works between every two kinds of image, and a plain one",
        .rules = "TEX-14",
        .variants = image_copies_variants,
        .needs = {.images = true},
        .run = image_copies_run,
    },
    {
        .name = "copy_within",
        .summary = "clEnqueueCopyImage moves a box to another place in the same image",
        .rules = "TEX-14 @share",
        .targets = TARGETS_MIPMAPPED | TARGET_RECTANGLE | TARGET_RENDERBUFFER,
        .formats = FORMATS_TYPICAL,
        .spans = is_unsigned,
        .run = copy_within_run,
    },
    {
        .name = "buffer_copies",
        .summary = "Boxes are copied between a shared buffer and each kind of shared image",
        .rules = "TEX-14",
        .needs = {.images = true},
        .run = buffer_copies_run,
    },
    {
        .name = "convert",
        .summary = "A kernel converts the format to every other that holds the same kind of value",
        .rules = "FMT-08 FMT-12 @share",
        .targets = TARGET_2D,
        .formats = FORMATS_COLOR,
        .run = convert_run,
    },
    {IMAGE_MAPPING_TEST("FMT-07"), .targets = TARGETS_TEXTURE | TARGET_RENDERBUFFER,
     .formats = FORMATS_COLOR},
    {
        .name = "read_codes",
        .summary = "Kernels read every code of every channel within the tolerance",
        .rules = "FMT-08 @share",
        .targets = TARGET_2D | TARGET_BUFFER,
        .formats = FORMATS_COLOR,
        .run = read_codes_run,
    },
    {
        .name = "write_codes",
        .summary = "Kernels write every code, and round and saturate within the tolerance",
        .rules = "FMT-08 @write @share",
        .targets = TARGET_2D | TARGET_BUFFER,
        .formats = FORMATS_COLOR,
        .run = write_codes_run,
    },
    {
        .name = "filter",
        .summary = "sRGB texels are linearised before they are filtered",
        .rules = "FMT-05",
        .targets = TARGET_2D,
        .formats = FORMATS_SRGB,
        .run = srgb_filter_run,
    },
    {SAMPLERS_TEST, .targets = TARGETS_MIPMAPPED | TARGET_RECTANGLE | TARGET_RENDERBUFFER,
     .formats = FORMATS_COLOR, .spans = is_2d_or_typical},
    {SAMPLERS_TEST, .targets = TARGET_2D | TARGET_2D_ARRAY, .formats = FORMATS_DEPTH},
    {
        .name = "in_place",
        .summary = "A kernel reads and writes an image through one read_write argument",
        .rules = "TEX-12 @share",
        .targets = TARGET_2D | TARGET_2D_ARRAY | TARGET_RENDERBUFFER,
        .formats = FORMATS_TYPICAL,
        .spans = is_unsigned,
        .needs = {.images = true},
        .run = in_place_run,
    },
    {
        .name = "optional",
        .summary = "A texture format outside the table is shared intact or properly refused",
        .rules = "FMT-09 FMT-10 FMT-11",
        .targets = TARGET_2D | TARGET_3D | TARGET_BUFFER,
        .formats = FORMATS_OPTIONAL,
        .run = optional_run,
    },
    {
        .name = "optional",
        .summary = "A renderbuffer format outside the table is shared intact or properly refused",
        .rules = "FMT-09 FMT-10 RB-08",
        .targets = TARGET_RENDERBUFFER,
        .formats = FORMATS_OPTIONAL,
        .run = optional_run,
    },
};

TEST_MODULE("multiformat", tests);
