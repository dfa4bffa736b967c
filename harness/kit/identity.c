/* Who the drivers say they are. */
#include "binding/cl_query.h"
#include "kit/run.h"

static json_t *taken_text(char *text)
{
    json_t *value = json_text(g_strstrip(text));

    g_free(text);
    return value;
}

static json_t *taken_words(char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n", -1);
    json_t *list = json_array();

    for (char **word = words; *word; word++)
        if (**word)
            json_array_append_new(list, json_text(*word));
    g_free(text);
    return list;
}

static json_t *describe_platform(cl_platform_id platform)
{
    return json_pack("{sosososo}", "name", taken_text(cl_platform_text(platform, CL_PLATFORM_NAME)),
                     "vendor", taken_text(cl_platform_text(platform, CL_PLATFORM_VENDOR)),
                     "version", taken_text(cl_platform_text(platform, CL_PLATFORM_VERSION)),
                     "extensions", taken_words(cl_platform_text(platform, CL_PLATFORM_EXTENSIONS)));
}

static json_t *describe_device(cl_device_id device)
{
    return json_pack("{sosososossso}", "name", taken_text(cl_device_text(device, CL_DEVICE_NAME)),
                     "vendor", taken_text(cl_device_text(device, CL_DEVICE_VENDOR)), "version",
                     taken_text(cl_device_text(device, CL_DEVICE_VERSION)), "driver_version",
                     taken_text(cl_device_text(device, CL_DRIVER_VERSION)), "type",
                     cl_device_kind(device), "extensions",
                     taken_words(cl_device_text(device, CL_DEVICE_EXTENSIONS)));
}

static json_t *describe_image_formats(cl_context context)
{
    g_autoptr(GArray) formats =
        cl_list_image_formats(context, CL_MEM_OBJECT_IMAGE2D, CL_MEM_READ_ONLY);
    json_t *list = json_array();

    for (guint i = 0; i < formats->len; i++)
        json_array_append_new(
            list, json_string(cl_image_format_name(g_array_index(formats, cl_image_format, i))));
    return list;
}

static json_t *gl_text(GLenum name)
{
    const char *text = (const char *)glGetString(name);

    return json_text(text ? text : "");
}

json_t *session_identity(const struct session *session)
{
    const struct pair *pair = &session->pair;
    json_t *device = describe_device(pair->device);

    json_object_set_new(device, "image_formats", describe_image_formats(pair->context));
    return json_pack("{sosssosos{sososo}}", "pairing", taken_text(pair_address_text(pair->address)),
                     "winsys", pair->address.winsys->name, "platform",
                     describe_platform(pair->platform), "device", device, "gl", "vendor",
                     gl_text(GL_VENDOR), "renderer", gl_text(GL_RENDERER), "version",
                     gl_text(GL_VERSION));
}

json_t *session_inventory(void)
{
    g_autoptr(GPtrArray) platforms = cl_list_platforms();
    json_t *inventory = json_array();

    for (guint p = 0; p < platforms->len; p++) {
        g_autoptr(GPtrArray) devices = cl_list_devices(platforms->pdata[p]);
        json_t *platform = describe_platform(platforms->pdata[p]);
        json_t *list = json_array();

        for (guint d = 0; d < devices->len; d++)
            json_array_append_new(list, describe_device(devices->pdata[d]));
        json_object_set_new(platform, "devices", list);
        json_array_append_new(inventory, platform);
    }
    return inventory;
}
