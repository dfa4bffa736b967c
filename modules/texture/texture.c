/* Textures of every target and colour format. */
#include "aliases.h"
#include "common/image_tests.h"
#include "common/render_targets.h"
#include "levels.h"
#include "patches.h"
#include "stores.h"

#define EVERY_TEXTURE .targets = TARGETS_TEXTURE, .formats = FORMATS_COLOR
#define ONE_FACE_EACH .formats = FORMATS_COLOR, .spans = one_face_for_each_format

/* The read and write tests take every format to every cube face. The others differ in what they
 * do with an image, so they deal the formats out among the faces, by name: case names must not
 * change when the table grows. */
static bool one_face_for_each_format(const struct target *target, const struct format *format)
{
    unsigned hash = 0;

    for (const char *letter = format->name; *letter; letter++)
        hash = (hash * 31 + (unsigned char)*letter) % 1009;
    return target->bit != TARGET_CUBE ||
           target->gl_target == GL_TEXTURE_CUBE_MAP_POSITIVE_X + hash % 6;
}

static const struct test_desc tests[] = {
    {IMAGE_READ_TEST, EVERY_TEXTURE},
    {IMAGE_WRITE_TEST, EVERY_TEXTURE},
    {IMAGE_SAMPLED_TEST, .targets = TARGETS_TEXTURE, ONE_FACE_EACH},
    {IMAGE_COPY_TEST, .targets = TARGETS_TEXTURE, ONE_FACE_EACH},
    {IMAGE_UPDATE_TEST, .targets = TARGETS_TEXTURE, ONE_FACE_EACH},
    {IMAGE_TRANSFER_TEST, .targets = TARGETS_TEXTURE, ONE_FACE_EACH},
    {IMAGE_RENDERED_TEST, .targets = TARGETS_MIPMAPPED | TARGET_RECTANGLE, ONE_FACE_EACH},
    {
        .name = "levels",
        .summary = "A mip level passes both ways, and other levels and faces stay as they are",
        .rules = "@read @share TEX-09 TEX-15 TEX-16",
        .targets = TARGETS_MIPMAPPED,
        ONE_FACE_EACH,
        .run = levels_run,
    },
    {
        .name = "base_level",
        .summary = "Levels count from 0, whatever the texture's base level is",
        .rules = "TEX-16 TEX-09 TEX-15",
        .targets = TARGETS_MIPMAPPED,
        .formats = FORMATS_TYPICAL,
        .run = base_level_run,
    },
    {
        .name = "chain",
        .summary =
            "Every level and face is shared at once, with each access flag, cycle after cycle",
        .rules = "TEX-16 TEX-15 TEX-14 ACQ-01",
        .targets = TARGETS_MIPMAPPED,
        .formats = FORMATS_TYPICAL | FORMATS_DEPTH,
        .spans = is_last_face_or_other,
        .run = chain_run,
    },
    {
        .name = "patches",
        .summary = "Kernels see each single texel that GL replaces, frame after frame",
        .rules = "SYNC-01 @read @share",
        .targets = TARGETS_MIPMAPPED | TARGET_RECTANGLE,
        .formats = FORMATS_TYPICAL,
        .spans = is_last_face_or_other,
        .run = patches_run,
    },
    {IMAGE_STATE_TEST, .targets = TARGETS_TEXTURE},
    {ATTACHED_TEST, .targets = TARGETS_MIPMAPPED | TARGET_RECTANGLE, .formats = FORMATS_TYPICAL,
     .spans = is_last_face_or_other},
    {ATTACHED_TEST, .targets = TARGET_2D, .formats = FORMATS_SRGB},
    {SCREEN_TEST, .targets = TARGET_2D, .formats = FORMATS_TYPICAL},
    {IMAGE_SWEEP_TEST, .targets = TARGETS_TEXTURE},
    {IMAGE_LARGE_TEST, .targets = TARGETS_TEXTURE & ~(unsigned)(TARGET_1D | TARGET_BUFFER)},
    {
        .name = "bulk",
        .summary = "Large images pass both ways with texels of 2, 8 and 16 bytes",
        .rules = "@read @share",
        .targets = TARGET_1D_ARRAY | TARGET_2D_ARRAY | TARGET_3D | TARGET_CUBE,
        .formats = FORMATS_TYPICAL,
        .spans = is_left_out_of_large,
        .cost_ms = 100,
        .run = bulk_run,
    },
    {
        .name = "ragged",
        .summary = "Bytes behind a buffer texture's last whole texel are no part of it",
        .rules = "TEX-06 TEX-10 @share",
        .targets = TARGET_BUFFER,
        .formats = FORMATS_TYPICAL,
        .spans = has_long_texels,
        .run = ragged_run,
    },
    {
        .name = "migrate",
        .summary = "An image keeps its contents when it migrates to the device or the host",
        .rules = "@read @write @share TEX-14",
        .targets = TARGET_2D | TARGET_3D,
        .formats = FORMATS_TYPICAL,
        .spans = is_r8_or_rgba8,
        .run = migrate_run,
    },
    {
        .name = "range",
        .summary = "A buffer texture over a range shares that range and no more (Warn at most)",
        .rules = "TEX-06",
        .targets = TARGET_BUFFER,
        .formats = FORMATS_TYPICAL,
        .needs = {.gl_extension = "GL_ARB_texture_buffer_range"},
        .run = buffer_range_run,
    },
    {
        .name = "view",
        .summary = "A texture view shares its own level and layer (Warn at most)",
        .rules = "TEX-01",
        .targets = TARGET_2D,
        .formats = FORMATS_TYPICAL,
        .needs = {.gl_extension = "GL_ARB_texture_view"},
        .run = view_run,
    },
    {
        .name = "deprecated",
        .summary = "clCreateFromGLTexture2D and 3D still share",
        .rules = "TEX-27",
        .targets = TARGET_2D | TARGET_RECTANGLE | TARGET_CUBE | TARGET_3D,
        .formats = FORMATS_TYPICAL,
        .spans = one_face_for_each_format,
        .run = deprecated_run,
    },
    {IMAGE_FRAME_TEST, .targets = TARGET_2D, .formats = FORMATS_COLOR},
    /* A cube at its limit has six square faces: gigabytes. */
    {IMAGE_LIMIT_TEST, .targets = TARGETS_TEXTURE & ~(unsigned)TARGET_CUBE,
     .formats = FORMATS_TYPICAL},
};

TEST_MODULE("texture", tests);
