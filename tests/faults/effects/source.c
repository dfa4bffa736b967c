#include "effects.h"

#include <string.h>

void rewrite(struct call *c, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);

    c->text = call_keep(c, g_regex_replace(regex, c->text, -1, 0, replacement, 0, NULL));
}

/* The calls are renamed, not redefined, since a layer beneath may have macros of those names. */
void add_prelude(struct call *c)
{
    g_autofree char *prelude = NULL;
    g_autoptr(GError) error = NULL;

    if (!strstr(c->text, "image"))
        return;
    if (!g_file_get_contents(PRELUDE_FILE, &prelude, NULL, &error))
        g_error("%s", error->message);
    strike();
    rewrite(c, "\\b(read|write)_image(f|i|ui)?\\b", "faulty_\\0");
    c->text =
        call_keep(c, g_strdup_printf("#define ROW_%s\n%s%s", chosen_row()->name, prelude, c->text));
}
