/* ocltst's names for modules, tests and platforms, from data/ocltst.ini. */
#ifndef CLGLTST_OCLTST_NAMES_H
#define CLGLTST_OCLTST_NAMES_H

#include <glib.h>
#include <stdbool.h>

struct subtest {
    char *test;
    unsigned index;
    GStrv globs;
    bool wanted, avoided;
};

struct names {
    GKeyFile *file;
    GArray *subtests; /* struct subtest, of every test */
};

bool names_load(struct names *names, GError **error);
void names_clear(struct names *names);

/* The value of a key in any letter case, or NULL. */
char *names_look_up(const struct names *names, const char *group, const char *key);

/* Whether it is spelt like a test of ocltst's, of any module, rather than like a case. */
bool is_ocltst_test(const char *name);

/* Marks the subtests of Test, Test[3], Test[2-5], Test[2-] or Test[-5] as wanted or avoided. */
bool names_mark(struct names *names, const char *name, bool avoid, GError **error);

#endif
