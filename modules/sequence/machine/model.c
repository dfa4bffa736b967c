/* What each object should hold, and comparing reads with it. */
#include "machine.h"

#include <CL/cl_half.h>
#include <stdio.h>
#include <string.h>

union word {
    uint32_t bits;
    float real;
};

size_t packed_bytes(const struct object *object, const struct box *box)
{
    return box_volume(box) * layout_bytes(object->facts->layout);
}

/* The index in the object of a box's nth texel. */
static size_t texel_of(const struct object *object, const struct box *box, size_t nth)
{
    const unsigned *whole = object->facts->whole.size;
    size_t x = box->at[0] + nth % box->size[0], row = nth / box->size[0];
    size_t y = box->at[1] + row % box->size[1], z = box->at[2] + row / box->size[1];

    return (z * whole[1] + y) * whole[0] + x;
}

static unsigned char *model_row(const struct object *object, const struct box *box, size_t nth)
{
    return object->model + texel_of(object, box, nth) * layout_bytes(object->facts->layout);
}

/* Floats are quarters within 512 of zero, which even a half holds exactly. */
static void store_code(const struct layout_info *layout, uint32_t key, unsigned char *code)
{
    key = (key ^ key >> 15) * 0x85ebca6bU;
    key = (key ^ key >> 13) * 0xc2b2ae35U;
    key ^= key >> 16;

    union word word = {.real = (float)((int)(key % 4095) - 2047) / 4};
    cl_half half = cl_half_from_float(word.real, CL_HALF_RTE);
    const void *source = layout->type == GL_HALF_FLOAT ? (const void *)&half
                         : layout->type == GL_FLOAT    ? &word.bits
                                                       : &key;

    memcpy(code, source, layout->channel_bytes);
}

void model_write(struct object *object, const struct box *box, unsigned key, bool uniform)
{
    const struct layout_info *layout = &layout_infos[object->facts->layout];

    for (size_t nth = 0; nth < box_volume(box); nth += box->size[0]) {
        unsigned char *row = model_row(object, box, nth);

        for (size_t i = 0; i < (size_t)box->size[0] * layout->channels; i++) {
            size_t place = uniform ? i % layout->channels : nth * layout->channels + i;

            store_code(layout, (key + 1) * 0x9e3779b1U + (uint32_t)place,
                       row + i * layout->channel_bytes);
        }
    }
}

unsigned char *model_packed(struct machine *m, const struct object *object, const struct box *box)
{
    unsigned char *packed = machine_scratch(m, packed_bytes(object, box));
    size_t texel = layout_bytes(object->facts->layout);

    for (size_t nth = 0; nth < box_volume(box); nth += box->size[0])
        memcpy(packed + nth * texel, model_row(object, box, nth), box->size[0] * texel);
    return packed;
}

void model_store(struct object *object, const struct box *box, const unsigned char *packed)
{
    size_t texel = layout_bytes(object->facts->layout);

    for (size_t nth = 0; nth < box_volume(box); nth += box->size[0])
        memcpy(model_row(object, box, nth), packed + nth * texel, box->size[0] * texel);
}

uint32_t unorm_word(unsigned code)
{
    return (union word){.real = (float)code / 255}.bits;
}

static uint32_t word_of(unsigned layout, const unsigned char *code)
{
    uint16_t half;
    uint32_t full;

    if (layout_infos[layout].channel_bytes == 1)
        return layout_is_integer(layout) ? *code : unorm_word(*code);
    if (layout_infos[layout].channel_bytes == 4) {
        memcpy(&full, code, sizeof full);
        return full;
    }
    memcpy(&half, code, sizeof half);
    return layout_is_integer(layout) ? half : (union word){.real = cl_half_to_float(half)}.bits;
}

static uint32_t *unpack_words(struct machine *m, unsigned layout, const unsigned char *packed,
                              size_t texels)
{
    const struct layout_info *info = &layout_infos[layout];
    uint32_t *words = machine_scratch(m, texels * 4 * sizeof *words);

    for (size_t texel = 0; texel < texels; texel++)
        for (size_t c = 0; c < 4; c++)
            words[4 * texel + c] =
                c < info->channels
                    ? word_of(layout, packed + (texel * info->channels + c) * info->channel_bytes)
                    : 0;
    return words;
}

uint32_t *model_words(struct machine *m, const struct object *object, const struct box *box)
{
    return unpack_words(m, object->facts->layout, model_packed(m, object, box), box_volume(box));
}

/* A normalised value need only be nearest to its own code: other modules test conversions. */
static bool words_agree(unsigned layout, uint32_t actual, uint32_t expected)
{
    if (actual == expected || layout_is_integer(layout) || layout_is_float(layout))
        return actual == expected;
    float error = (union word){actual}.real - (union word){expected}.real;

    return error > -0.5F / 255 && error < 0.5F / 255;
}

static _Noreturn void fail_data(struct machine *m, const struct action *a, size_t channel,
                                const uint32_t words[2], size_t wrong)
{
    const unsigned *whole = a->from->facts->whole.size;
    size_t texel = texel_of(a->from, &a->box, channel / 4);
    char values[2][24], detail[sizeof m->outcome->detail];

    for (size_t i = 0; i < 2; i++) {
        if (layout_is_integer(a->from->facts->layout))
            snprintf(values[i], sizeof values[i], "0x%x", words[i]);
        else
            snprintf(values[i], sizeof values[i], "%g", (double)(union word){words[i]}.real);
    }
    snprintf(detail, sizeof detail, "channel %u at %u,%u,%u is %s, not %s; %zu values are wrong",
             (unsigned)(channel % 4), (unsigned)(texel % whole[0]),
             (unsigned)(texel / whole[0] % whole[1]), (unsigned)(texel / whole[0] / whole[1]),
             values[0], values[1], wrong);
    machine_fail(m, "a read gives wrong data", detail);
}

void expect_words(struct machine *m, const struct action *a, const uint32_t *words)
{
    unsigned layout = a->from->facts->layout;
    const uint32_t *expected = model_words(m, a->from, &a->box);
    size_t wrong = 0, first = 0;

    machine_rule(m, a->from->rule);
    for (size_t i = 0; i < 4 * box_volume(&a->box); i++)
        if (i % 4 < layout_infos[layout].channels && !words_agree(layout, words[i], expected[i]))
            first = wrong++ ? first : i;
    if (wrong)
        fail_data(m, a, first, (const uint32_t[]){words[first], expected[first]}, wrong);
    host_compared(a->from->rule, box_volume(&a->box));
}

void expect_packed(struct machine *m, const struct action *a, const unsigned char *packed)
{
    expect_words(m, a, unpack_words(m, a->from->facts->layout, packed, box_volume(&a->box)));
}
