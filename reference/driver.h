/* What every part of the layer needs: the driver beneath it and a few conventions of the API. */
#ifndef REFERENCE_DRIVER_H
#define REFERENCE_DRIVER_H

#include <CL/cl_layer.h>
#include <glib.h>
#include <stdbool.h>

/* The layer or driver beneath this one. */
extern cl_icd_dispatch next;

/* Tells the user, on stderr, of a mistake in the calling program. */
void report(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The last three parameters of every clGet*Info call. */
struct query {
    size_t capacity;
    void *value;
    size_t *size;
};

cl_int answer(struct query query, const void *value, size_t size);
#define ANSWER(query, type, value) answer(query, &(type){value}, sizeof(type))

/* Ends a call that returns a handle: stores the status, and returns NULL unless it is success. */
void *created(void *handle, cl_int status, cl_int *status_out);

/* Each part puts its entry points into the layer's table. */
void acquire_install(cl_icd_dispatch *table);
void commands_install(cl_icd_dispatch *table);
void context_install(cl_icd_dispatch *table);
void egl_install(cl_icd_dispatch *table);
void event_install(cl_icd_dispatch *table);
void extensions_install(cl_icd_dispatch *table);
void fence_install(cl_icd_dispatch *table);
void gates_install(cl_icd_dispatch *table);
void image_commands_install(cl_icd_dispatch *table);
void image_install(cl_icd_dispatch *table);
void kernel_install(cl_icd_dispatch *table);
void launch_install(cl_icd_dispatch *table);
void memory_install(cl_icd_dispatch *table);
void program_install(cl_icd_dispatch *table);
void queue_install(cl_icd_dispatch *table);
void share_install(cl_icd_dispatch *table);

#endif
