/* What the drivers say through their callbacks, kept for the report of a failure. */
#ifndef CLGLTST_BINDING_DRIVER_LOG_H
#define CLGLTST_BINDING_DRIVER_LOG_H

#include <clgltst/api.h>

void driver_log_add(const char *source, const char *text);

/* What has gathered since the last call, or NULL. The caller frees it. */
char *driver_log_take(void);

/* For clCreateContext. */
void CL_CALLBACK driver_log_cl(const char *text, const void *details, size_t size, void *unused);

/* Subscribes to the current GL context's errors. It needs GL_KHR_debug. */
void driver_log_gl(void);

#endif
