/* GLib cannot be built without gettext, and the suite is not translated. */
#ifndef CLGLTST_TESTS_LIBINTL_H
#define CLGLTST_TESTS_LIBINTL_H

#define LC_MESSAGES 1729

#define gettext(text) ((char *)(text))
#define dgettext(domain, text) ((char *)(text))
#define dcgettext(domain, text, category) ((char *)(text))
#define ngettext(one, several, count) ((char *)((count) == 1 ? (one) : (several)))
#define dngettext(domain, one, several, count) ngettext(one, several, count)
#define textdomain(domain) ((char *)"messages")
#define bindtextdomain(domain, folder) ((char *)(folder))
#define bind_textdomain_codeset(domain, codeset) ((char *)(codeset))

#endif
