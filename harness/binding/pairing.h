/* Finds a GL context and the CL device that shares with it. */
#ifndef CLGLTST_BINDING_PAIRING_H
#define CLGLTST_BINDING_PAIRING_H

#include "binding/gl_context.h"

/* Where a pair is, in terms that hold from one process to the next. */
struct pair_address {
    const struct winsys *winsys;
    unsigned display, platform, device;
};

struct pair {
    struct pair_address address;
    struct gl_context *gl;
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
};

/* The fields are those of session_options. */
struct pair_search {
    const char *winsys, *platform, *device;
    bool reference;
    void (*on_attempt)(const char *attempt, const char *description);
    const char *const *fatal_attempts;
};

/* On failure the message has a line for each attempt. */
bool pair_find(struct pair *pair, const struct pair_search *search, GError **error);

char *pair_address_text(struct pair_address address);
bool pair_address_parse(const char *text, struct pair_address *address);

/* The steps from a known address to a pair. */
bool pair_start_gl(struct pair *pair, GError **error);
bool pair_start_cl(struct pair *pair, GError **error);
bool pair_start_sharing(struct pair *pair, GError **error);

void pair_close(struct pair *pair);

#endif
