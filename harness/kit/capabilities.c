/* What the drivers list, and what that rules out. Every skip of a target or format starts here. */
#include "binding/cl_query.h"
#include "kit/cache.h"

bool test_has_cl_extension(struct test *t, const char *name)
{
    return word_in_list(t->run->session->cl_extensions, name);
}

bool test_has_gl_extension(struct test *t, const char *name)
{
    return g_hash_table_contains(t->gl->extensions, name);
}

bool test_has_images(struct test *t)
{
    return t->run->session->has_images;
}

int test_cl_version(struct test *t)
{
    return t->run->session->cl_version;
}

int test_gl_version(struct test *t)
{
    return t->gl->version;
}

bool test_gl_is_es(struct test *t)
{
    return t->run->session->pair.address.winsys->es;
}

const char *test_winsys(struct test *t)
{
    return t->run->session->pair.address.winsys->name;
}

char *test_platform_text(struct test *t, cl_platform_id platform, cl_platform_info name)
{
    return own_text(t, cl_platform_text(platform, name));
}

char *test_device_text(struct test *t, cl_device_id device, cl_device_info name)
{
    return own_text(t, cl_device_text(device, name));
}

void *test_cl_function(struct test *t, const char *name)
{
    void *function = clGetExtensionFunctionAddressForPlatform(t->platform, name);

    if (!function) {
        test_rule_narrow(t, "CTX-13");
        test_fail(t, "clGetExtensionFunctionAddressForPlatform does not know %s", name);
    }
    return function;
}

static const GArray *listed_formats(struct test *t, cl_mem_object_type type, cl_mem_flags access)
{
    GHashTable *lists = cl_cache_of(t)->image_formats;
    char key[32];

    g_snprintf(key, sizeof key, "%x %x", type, (unsigned)access);
    g_rec_mutex_lock(&t->run->lock);
    GArray *formats = g_hash_table_lookup(lists, key);

    if (!formats) {
        formats = cl_list_image_formats(t->context, type, access);
        g_hash_table_insert(lists, g_strdup(key), formats);
    }
    g_rec_mutex_unlock(&t->run->lock);
    return formats;
}

bool test_lists_image_format(struct test *t, cl_image_format format, cl_mem_object_type type,
                             cl_mem_flags access)
{
    const GArray *formats = listed_formats(t, type, access);

    for (guint i = 0; i < formats->len; i++) {
        cl_image_format listed = g_array_index(formats, cl_image_format, i);

        if (listed.image_channel_order == format.image_channel_order &&
            listed.image_channel_data_type == format.image_channel_data_type)
            return true;
    }
    return false;
}

/* The sharing table guarantees more formats than a device has to support, and kernels may use only
 * those that it lists. The minimum of OpenCL 1.2 needs no listing. */
static const char *why_unlisted(struct test *t, const struct target *target,
                                const struct format *format, cl_mem_flags access)
{
    bool minimum = format->groups & (FORMATS_COMMON | FORMATS_REV);
    bool listable = format->groups & FORMATS_COLOR ||
                    (format->groups & FORMATS_DEPTH_STENCIL && access == CL_MEM_WRITE_ONLY);

    if (minimum || !listable || test_lists_image_format(t, format->cl, target->cl_type, access))
        return NULL;
    return own_text(t, g_strdup_printf("the device does not list %s images%s",
                                       cl_image_format_name(format->cl),
                                       access == CL_MEM_WRITE_ONLY ? " for writing" : ""));
}

static const char *why_not_in_es(struct test *t, const struct target *target,
                                 const struct format *format)
{
    bool normalised = format->encoding == ENCODING_UNORM || format->encoding == ENCODING_SNORM;

    if (target->bit & (TARGET_1D | TARGET_1D_ARRAY | TARGET_RECTANGLE))
        return "OpenGL ES has no such target";
    if (target->bit & (TARGET_BUFFER | TARGETS_MULTISAMPLE) && test_gl_version(t) < 32)
        return "OpenGL ES has this target only from 3.2";
    if (format->groups & FORMATS_REV)
        return "OpenGL ES has no 8_8_8_8_REV uploads";
    if (normalised && format->channel_bytes == 2 && !format_is_depth(format) &&
        !test_has_gl_extension(t, "GL_EXT_texture_norm16"))
        return "GL does not list GL_EXT_texture_norm16";
    return NULL;
}

const char *why_unavailable(struct test *t, const struct target *target,
                            const struct format *format)
{
    if (target == plain_buffer_target())
        return NULL;
    if (!test_has_images(t))
        return "the device has no images";
    if (!format_fits_target(format, target))
        return "GL has no such object";
    if (format->groups & FORMATS_ANY_DEPTH && !test_has_cl_extension(t, "cl_khr_gl_depth_images"))
        return "the device does not list cl_khr_gl_depth_images";
    if (target->bit & TARGETS_MULTISAMPLE && !test_has_cl_extension(t, "cl_khr_gl_msaa_sharing"))
        return "the device does not list cl_khr_gl_msaa_sharing";
    return test_gl_is_es(t) ? why_not_in_es(t, target, format) : NULL;
}

const char *why_unshareable(struct test *t, const struct target *target,
                            const struct format *format)
{
    const char *reason = why_unavailable(t, target, format);

    if (reason || target == plain_buffer_target())
        return reason;
    return why_unlisted(t, target, format, CL_MEM_READ_ONLY);
}

const char *why_unwritable(struct test *t, const struct target *target, const struct format *format)
{
    const char *reason = why_unshareable(t, target, format);

    if (reason || target == plain_buffer_target())
        return reason;
    if (target->bit & TARGETS_MULTISAMPLE)
        return "kernels cannot write multisample images";
    if (target->bit == TARGET_3D && !test_has_cl_extension(t, "cl_khr_3d_image_writes"))
        return "the device does not list cl_khr_3d_image_writes";
    if (format->encoding == ENCODING_SRGB && !test_has_cl_extension(t, "cl_khr_srgb_image_writes"))
        return "the device does not list cl_khr_srgb_image_writes";
    return why_unlisted(t, target, format, CL_MEM_WRITE_ONLY);
}
