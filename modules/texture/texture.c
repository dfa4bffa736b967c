/* Textures of every target and colour format. */
#include "common/image_tests.h"
#include "levels.h"

#define EVERY_TEXTURE .targets = TARGETS_TEXTURE, .formats = FORMATS_COLOR

static const struct test_desc tests[] = {
    {IMAGE_READ_TEST, EVERY_TEXTURE},
    {IMAGE_WRITE_TEST, EVERY_TEXTURE},
    {IMAGE_SAMPLED_TEST, EVERY_TEXTURE},
    {IMAGE_COPY_TEST, EVERY_TEXTURE},
    {IMAGE_UPDATE_TEST, EVERY_TEXTURE},
    {IMAGE_TRANSFER_TEST, EVERY_TEXTURE},
    {IMAGE_RENDERED_TEST, .targets = TARGETS_MIPMAPPED | TARGET_RECTANGLE,
     .formats = FORMATS_COLOR},
    {
        .name = "levels",
        .summary = "A mip level passes both ways, and other levels and faces stay as they are",
        .rules = "@read @share TEX-09 TEX-15 TEX-16",
        .targets = TARGETS_MIPMAPPED,
        .formats = FORMATS_COLOR,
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
    {IMAGE_FRAME_TEST, .targets = TARGET_2D, .formats = FORMATS_COLOR},
    /* A cube at its limit has six square faces: gigabytes. */
    {IMAGE_LIMIT_TEST, .targets = TARGETS_TEXTURE & ~(unsigned)TARGET_CUBE,
     .formats = FORMATS_TYPICAL},
};

TEST_MODULE("texture", tests);
