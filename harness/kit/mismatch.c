/* The report of wrong data. */
#include "kit/codes.h"
#include "kit/compare.h"

static void append_channel(char *text, size_t size, unsigned channel, unsigned channels,
                           const char *number)
{
    if (channel == 0)
        g_strlcpy(text, channels > 1 ? "(" : "", size);
    g_strlcat(text, number, size);
    if (channels > 1)
        g_strlcat(text, channel + 1 < channels ? ", " : ")", size);
}

void describe_codes(const struct format *format, const void *texel, char *text, size_t size)
{
    for (unsigned c = 0; c < format->channels; c++) {
        char number[16];

        g_snprintf(number, sizeof number, "0x%0*x", (int)format->channel_bytes * 2,
                   code_at(format, texel, c));
        append_channel(text, size, c, format->channels, number);
    }
}

void describe_values(const struct format *format, const union value *values, char *text,
                     size_t size)
{
    for (unsigned c = 0; c < 4; c++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];

        if (format->encoding == ENCODING_SINT)
            g_snprintf(number, sizeof number, "%d", values[c].i);
        else if (format->encoding == ENCODING_UINT)
            g_snprintf(number, sizeof number, "%u", values[c].u);
        else
            g_ascii_formatd(number, sizeof number, "%.9g", values[c].f);
        append_channel(text, size, c, 4, number);
    }
}

void report_mismatch(struct test *t, const struct comparison *c)
{
    size_t total = extent_volume(c->expected->size);
    struct position at = position_of(c->expected->size, c->first_wrong);
    const char *diagnosis = diagnose(t, c);
    const char *message =
        own_text(t, g_strdup_printf("wrong data from %s%s%s: %zu of %zu wrong, first at (%zu, %zu, "
                                    "%zu): expected %s, got %s",
                                    c->reader, c->surface ? " of " : "",
                                    c->surface ? surface_label(t, c->surface) : "", c->wrong, total,
                                    at.x, at.y, at.z, c->first_expected, c->first_actual));
    /* The kind of pattern, without the particulars behind its colon. */
    const char *cause =
        own_text(t, g_strdup_printf("wrong data from %s%s%.*s", c->reader, diagnosis ? ": " : "",
                                    diagnosis ? (int)strcspn(diagnosis, ":") : 0,
                                    diagnosis ? diagnosis : ""));
    json_t *texel =
        json_pack("{s[III]sssssIsI}", "position", (json_int_t)at.x, (json_int_t)at.y,
                  (json_int_t)at.z, "expected", c->first_expected, "actual", c->first_actual,
                  "wrong", (json_int_t)c->wrong, "total", (json_int_t)total);

    fail_with(t, cause, message,
              json_pack("{soss*so*}", "texel", texel, "diagnosis", diagnosis, "pictures",
                        save_pictures(t, c)));
}
