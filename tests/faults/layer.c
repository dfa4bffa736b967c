/* Loading the layer, and showing each call to the chosen row. */
#include "table.h"

#include "effects/effects.h"

#include <stdlib.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))

cl_icd_dispatch next;
static const struct row *chosen;

const struct row *chosen_row(void)
{
    return chosen;
}

void strike(void)
{
    static gint marked;
    const char *path = g_getenv(MARK_VARIABLE);

    if (path && g_atomic_int_compare_and_exchange(&marked, 0, 1))
        g_file_set_contents_full(path, "", 0, G_FILE_SET_CONTENTS_NONE, 0644, NULL);
}

bool one_of(gint64 value, const gint64 *choices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (choices[i] == value)
            return true;
    return false;
}

void call_stage(struct call *c, enum stage stage)
{
    c->stage = stage;
    if (!c->object)
        c->object = object_find(c->mem);
    chosen->hook(c, c->object);
}

bool call_begin(struct call *c)
{
    static gint calls[FROM_BUFFER + 1];

    c->number = (unsigned)g_atomic_int_add(&calls[c->entry], 1) + 1;
    c->began = g_get_monotonic_time();
    call_stage(c, STAGE_BEFORE);
    return !c->answered;
}

cl_int call_end(struct call *c)
{
    call_stage(c, STAGE_AFTER);
    if (c->gate)
        next.clReleaseEvent(c->gate);
    g_clear_pointer(&c->scratch, g_ptr_array_unref);
    return c->status;
}

void *call_end_created(struct call *c, cl_int *status_out)
{
    cl_int status = call_end(c);

    if (status_out)
        *status_out = status;
    return c->result;
}

void *call_keep(struct call *c, void *memory)
{
    if (!c->scratch)
        c->scratch = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(c->scratch, memory);
    return memory;
}

EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                         void *param_value, size_t *param_value_size_ret)
{
    struct call c = {
        .capacity = param_value_size, .value = param_value, .size_out = param_value_size_ret};

    if (param_name == CL_LAYER_API_VERSION)
        REPLY(&c, cl_layer_api_version, CL_LAYER_API_VERSION_100);
    else if (param_name == CL_LAYER_NAME)
        reply_text(&c, "clgltst fault layer");
    else
        c.status = CL_INVALID_VALUE;
    return c.status;
}

/* A loader drops a layer that fails to start without a word, and the run would look healthy. */
static const struct row *choose_row(void)
{
    const char *name = g_getenv(FAULT_VARIABLE);
    const struct row *row = table_find(name);

    if (!row) {
        g_printerr("clgltst fault layer: %s=%s names no fault; `test-faults list` prints them\n",
                   FAULT_VARIABLE, name ? name : "");
        _Exit(EXIT_FAILURE);
    }
    return row;
}

EXPORT cl_int CL_API_CALL clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                      cl_uint *num_entries_ret,
                                      const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch table;

    if (chosen)
        return CL_INVALID_VALUE;
    chosen = choose_row();
    memcpy(&next, target_dispatch, MIN(num_entries * sizeof(void *), sizeof next));
    table = next;
    install_context_calls(&table);
    install_memory_calls(&table);
    install_sync_calls(&table);
    install_kernel_calls(&table);
    install_transfer_calls(&table);
    call_begin(&(struct call){INSTALL, .table = &table});

    *num_entries_ret = sizeof table / sizeof(void *);
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}
