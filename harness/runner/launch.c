#include "runner/launch.h"

#include "base/errors.h"
#include "base/paths.h"
#include "runner/worker.h"

#include <gmodule.h>
#include <inttypes.h>
#include <string.h>

#define REFERENCE_LAYER "libclgltst-reference." G_MODULE_SUFFIX

bool reference_in_environment(void)
{
    const char *layers = g_getenv("OPENCL_LAYERS");

    return layers && strstr(layers, REFERENCE_LAYER);
}

static GStrv worker_environment(const struct launch *launch, GError **error)
{
    if (!launch->reference || reference_in_environment())
        return g_get_environ();

    g_autofree char *layer = product_lib_path(REFERENCE_LAYER);
    if (!g_file_test(layer, G_FILE_TEST_EXISTS)) {
        error_set(error, "the reference driver %s is missing; build or install it again", layer);
        return NULL;
    }

    /* Loaders put each layer of the list on top of those before it. */
    const char *others = g_getenv("OPENCL_LAYERS");
    g_autofree char *layers =
        g_strjoin(G_SEARCHPATH_SEPARATOR_S, layer, others && *others ? others : NULL, NULL);
    GStrv environment = g_environ_setenv(g_get_environ(), "OPENCL_LAYERS", layers, true);

    /* The software renderers' threads leave free memory in their own arenas, where glibc cannot
     * trim it. A real driver keeps its arenas: sharing one would put its threads in line. */
    return g_environ_setenv(environment, "MALLOC_ARENA_MAX", "1", false);
}

static void add_argument(GStrvBuilder *arguments, const char *key, const char *value)
{
    g_autofree char *argument = g_strconcat(key, "=", value, NULL);

    if (value)
        g_strv_builder_add(arguments, argument);
}

struct child *launch_worker(const struct launch *launch, const char *const *more,
                            const struct child_events *events, void *owner, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *seed = g_strdup_printf("%" PRIu64, launch->seed);
    char soak[G_ASCII_DTOSTR_BUF_SIZE];

    g_strv_builder_add(builder, WORKER_COMMAND);
    g_strv_builder_addv(builder, (const char **)more);
    add_argument(builder, "winsys", launch->winsys);
    add_argument(builder, "platform", launch->platform);
    add_argument(builder, "device", launch->device);
    add_argument(builder, "reference", launch->reference ? "1" : NULL);
    add_argument(builder, "profile", launch->profile);
    add_argument(builder, "size", launch->size);
    add_argument(builder, "seed", seed);
    add_argument(builder, "pictures", launch->pictures);
    add_argument(builder, "replay", launch->replay);
    add_argument(builder, "soak", g_ascii_dtostr(soak, sizeof soak, launch->soak_seconds));
    add_argument(builder, "window", launch->window ? "1" : NULL);
    for (unsigned i = 0; launch->module_paths && i < launch->module_paths->len; i++)
        add_argument(builder, "module", launch->module_paths->pdata[i]);

    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(GStrv) environment = worker_environment(launch, error);
    struct child *child =
        environment ? child_start(arguments, environment, events, owner, error) : NULL;

    if (child)
        child_set_limit(child, launch->start_limit);
    return child;
}

struct inquiry {
    struct child *child; /* NULL once it has ended */
    json_t *inventory;
    GError **error;
};

static void take_inventory(void *owner, json_t *message)
{
    struct inquiry *inquiry = owner;

    if (!inquiry->inventory)
        inquiry->inventory = json_incref(json_object_get(message, "inventory"));
}

static void end_inquiry(void *owner, const struct ending *ending)
{
    struct inquiry *inquiry = owner;
    g_autofree char *output = child_take_output(inquiry->child);

    if (!inquiry->inventory) {
        error_set(inquiry->error, "the process that listed the OpenCL platforms %s%s%s",
                  ending->how, output ? ":\n" : "", output ? g_strchomp(output) : "");
    }
    inquiry->child = NULL;
}

json_t *launch_inventory(const struct launch *launch, GError **error)
{
    static const struct child_events events = {take_inventory, end_inquiry};
    struct inquiry inquiry = {.error = error};

    inquiry.child =
        launch_worker(launch, (const char *[]){"inventory=1", NULL}, &events, &inquiry, error);
    while (inquiry.child)
        g_main_context_iteration(NULL, true);
    return inquiry.inventory;
}
