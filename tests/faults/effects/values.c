/* Damage to the values of channels. The host is taken to be little-endian. */
#include "effects.h"

#include <string.h>

/* Replaces each channel's `code`, in which `sign` is the top bit, by `result`. */
#define DEFINE_CHANGE(name, result)                                                                \
    void name(struct pixels *p)                                                                    \
    {                                                                                              \
        G_GNUC_UNUSED const guint32 sign = 1U << (p->channel * 8 - 1);                             \
        G_GNUC_UNUSED const guint32 infinity = p->channel == 2 ? 0x7c00 : 0x7f800000;              \
                                                                                                   \
        for (size_t at = 0; at < p->bytes; at += p->channel) {                                     \
            guint32 code = 0;                                                                      \
                                                                                                   \
            memcpy(&code, p->data + at, p->channel);                                               \
            code = (result);                                                                       \
            memcpy(p->data + at, &code, p->channel);                                               \
        }                                                                                          \
    }

#define FLOAT_ONE 0x3f800000U

DEFINE_CHANGE(clear_low_bit, code & ~1U)
DEFINE_CHANGE(clear_low_byte, code & ~0xffU)
DEFINE_CHANGE(make_opaque, (at + p->channel) % p->object->texel ? code : ~0U)
DEFINE_CHANGE(darken_alpha, (at + p->channel) % p->object->texel ? code : code * code / 255)
DEFINE_CHANGE(round_through_float, (guint32)MIN((double)(float)code, G_MAXUINT32))
DEFINE_CHANGE(clamp_to_unit, code >= sign ? 0 : MIN(code, FLOAT_ONE))
DEFINE_CHANGE(zero_nans, (code & ~sign) > infinity ? 0 : code)
DEFINE_CHANGE(saturate_infinities, (code & ~sign) == infinity ? code - 1 : code)
DEFINE_CHANGE(drop_negative_zero, code == sign ? 0 : code)
DEFINE_CHANGE(raise_lowest_integer, code == sign ? code + 1 : code)
DEFINE_CHANGE(flush_half_denormals, (code & infinity) ? code : (code &sign))

void flip_one_bit(struct pixels *p)
{
    p->data[p->bytes / p->channel * 5 / 8 * p->channel] ^= 1;
}
