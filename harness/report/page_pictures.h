/* The pictures that a page carries within itself. */
#ifndef CLGLTST_REPORT_PAGE_PICTURES_H
#define CLGLTST_REPORT_PAGE_PICTURES_H

#include <glib.h>

/* Appends the members of a JSON object from file names to base64. `cases` holds struct result.
 * Where there are too many, each cause gets its turn before any gets another. */
void page_pictures_append(GString *text, const GPtrArray *cases, const char *folder);

#endif
