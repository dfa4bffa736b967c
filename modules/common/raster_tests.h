/* Tests that depth and multisample images have in common: they come from a rasteriser, have image
 * types of their own, and some allow no transfers. */
#ifndef CLGLTST_COMMON_RASTER_TESTS_H
#define CLGLTST_COMMON_RASTER_TESTS_H

#include "common/image_tests.h"

/* ---- raster_scene.c ---- */

/* Every count on offer for a multisample target; for any other, just 0. */
struct sample_counts case_sample_counts(struct test *t);

/* Makes current the program that draws a triangle in one colour, for a target of that format. */
GLuint use_triangle_program(struct test *t, const struct format *format);

/* Depth-tested triangles, the same over both. The twin is read back, into the surface's model. */
void draw_scene(struct test *t, struct surface *surface, struct surface *twin, bool clear);

void raster_scene_run(struct test *t, void *state);

/* ---- raster_facts.c, raster_refused.c ---- */

void raster_facts_run(struct test *t, void *state);
void raster_refused_run(struct test *t, void *state);

#define RASTER_SCENE_TEST                                                                          \
    .name = "scene", .summary = "Kernels read what overlapping triangles left, frame after frame", \
    .rules = "@read SYNC-01", .cost_ms = 100, .run = raster_scene_run

/* The first rule is that of the format and of get_image_dim. */
#define RASTER_FACTS_TEST(ids)                                                                     \
    .name = "facts", .summary = "Queries in a kernel and on the host describe the image",          \
    .rules = ids " TEX-10 @share", .run = raster_facts_run

#define RASTER_REFUSED_TEST(rule)                                                                  \
    .name = "no_transfer", .summary = "The transfer commands refuse the image and leave it alone", \
    .rules = rule " @share", .run = raster_refused_run

#endif
