/* Pictures of wrong data: the neighbourhood of the first wrong texel, in its layer. */
#include "kit/codes.h"
#include "kit/compare.h"

#include <png.h>

#define SIDE 96

struct window {
    size_t first;  /* the index of its top left texel */
    size_t stride; /* texels from row to row */
    size_t width, height;
};

static size_t window_start(size_t centre, size_t whole, size_t length)
{
    return MIN(centre - MIN(centre, length / 2), whole - length);
}

/* A one-dimensional surface is folded into rows. */
static struct window window_around(struct extent size, size_t index)
{
    if (size.height == 1 && size.depth == 1 && size.width > SIDE)
        size = (struct extent){SIDE, (size.width + SIDE - 1) / SIDE, 1};
    struct position at = position_of(size, index);
    struct window window = {0, size.width, MIN(size.width, SIDE), MIN(size.height, SIDE)};

    window.first =
        (at.z * size.height + window_start(at.y, size.height, window.height)) * size.width +
        window_start(at.x, size.width, window.width);
    return window;
}

/* The top byte of each colour channel; one channel gives grey. */
static void paint_texel(const struct texels *texels, size_t index, unsigned char *rgb)
{
    const struct format *format = texels->format;

    for (unsigned c = 0; c < 3; c++) {
        unsigned channel = format->channels == 1 ? 0 : c;

        if (channel < format->channels)
            rgb[c] =
                (unsigned char)(code_at(format, texels->data, index * format->channels + channel) >>
                                (8 * (format->channel_bytes - 1)));
    }
}

static void paint_difference(const struct comparison *c, size_t index, unsigned char *rgb)
{
    size_t bytes = format_texel_bytes(c->expected->format);

    if (index == c->first_wrong ||
        memcmp(c->expected->data + index * bytes, c->actual.data + index * bytes, bytes) != 0)
        rgb[0] = 255;
}

/* The name depends on the pixels, so that a rerun cannot replace the first failure's picture. */
static json_t *save(struct test *t, const char *kind, struct window window,
                    const unsigned char *pixels)
{
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, pixels, 3 * window.width * window.height);
    g_autofree char *name = g_strdup_printf("%s.%s.%.8s.png", t->name, kind, digest);
    g_autofree char *path = g_build_filename(t->run->session->options->evidence_dir, name, NULL);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)window.width,
                       .height = (png_uint_32)window.height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};

    return png_image_write_to_file(&image, path, 0, pixels, 0, NULL) ? json_text(name) : NULL;
}

json_t *save_pictures(struct test *t, const struct comparison *c)
{
    const char *folder = t->run->session->options->evidence_dir;

    if (!folder || !c->actual.data || g_mkdir_with_parents(folder, 0777) != 0)
        return NULL;
    struct window window = window_around(c->expected->size, c->first_wrong);
    unsigned char(*pixels)[3 * SIDE * SIDE] = test_alloc(t, 3 * sizeof *pixels);

    for (size_t pixel = 0; pixel < window.width * window.height; pixel++) {
        size_t index = window.first + pixel / window.width * window.stride + pixel % window.width;

        if (index >= extent_volume(c->expected->size))
            break;
        paint_texel(c->expected, index, pixels[0] + 3 * pixel);
        paint_texel(&c->actual, index, pixels[1] + 3 * pixel);
        paint_difference(c, index, pixels[2] + 3 * pixel);
    }
    return json_pack("{so*so*so*}", "expected", save(t, "expected", window, pixels[0]), "actual",
                     save(t, "actual", window, pixels[1]), "difference",
                     save(t, "difference", window, pixels[2]));
}
