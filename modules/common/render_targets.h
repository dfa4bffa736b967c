/* Tests of shared images that GL is rendering to. A module gives each its span. */
#ifndef CLGLTST_COMMON_RENDER_TARGETS_H
#define CLGLTST_COMMON_RENDER_TARGETS_H

#include "common/raster_tests.h"

void attached_run(struct test *t, void *state);
void screen_run(struct test *t, void *state);

#define ATTACHED_TEST                                                                              \
    .name = "attached",                                                                            \
    .summary = "Data passes while the image is in the bound framebuffer, and no fragment could",   \
    .rules = "@read @write @share TEX-14", .run = attached_run

#define SCREEN_TEST                                                                                \
    .name = "screen", .summary = "Kernels read a large image after a clear, and after a scene",    \
    .rules = "@read @share SYNC-01", .cost_ms = 100, .run = screen_run

#endif
