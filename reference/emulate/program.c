#include "emulate/program.h"

#include "embedded.h"
#include "gl/multisample.h"

#include <string.h>

typedef void(CL_CALLBACK *build_callback)(cl_program, void *);

static void release_variant(void *variant)
{
    if (variant)
        next.clReleaseProgram(variant);
}

static void free_program(void *record)
{
    struct program *program = record;

    g_hash_table_unref(program->variants);
    g_mutex_clear(&program->lock);
    g_string_free(program->source, TRUE);
    g_free(program->options);
    g_free(program);
}

struct registry programs = {.destroy = free_program};

bool program_mentions(const struct program *program, const char *text)
{
    /* An included file could say anything. */
    return strstr(program->source->str, text) || strstr(program->options, text) ||
           strstr(program->source->str, "#include");
}

bool program_may_read_borders(const struct program *program)
{
    return g_regex_match_simple("[(,]\\s*(const\\s+)?sampler_t\\b|CLK_ADDRESS_CLAMP\\b",
                                program->source->str, 0, 0);
}

/* Argument information tells the layer which images a kernel can write. */
static char *full_options(const struct program *program, const char *macros)
{
    bool image_types =
        *macros || program_mentions(program, "depth_t") || program_mentions(program, "msaa");

    return g_strdup_printf("%s -cl-kernel-arg-info -DCLREF_SAMPLES_PER_ROW=%d%s%s",
                           program->options, SAMPLES_PER_ROW,
                           image_types ? " -DCLREF_IMAGE_TYPES" : "", macros);
}

static cl_program create_with_prelude(cl_context context, const GString *source, cl_int *status_out)
{
    g_autofree char *text = g_strconcat(embedded_pocl_cl, embedded_prelude_cl, source->str, NULL);

    return next.clCreateProgramWithSource(context, 1, (const char **)&text, NULL, status_out);
}

cl_program program_variant(struct program *program, const char *macros)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&program->lock);
    cl_program variant = NULL;

    if (g_hash_table_lookup_extended(program->variants, macros, NULL, (void **)&variant))
        return variant;
    g_autofree char *options = full_options(program, macros);
    variant = create_with_prelude(program->context, program->source, NULL);
    if (variant && next.clBuildProgram(variant, 0, NULL, options, NULL, NULL) != CL_SUCCESS)
        g_clear_pointer(&variant, release_variant);
    g_hash_table_insert(program->variants, g_strdup(macros), variant);
    return variant;
}

static cl_program CL_API_CALL create_program(cl_context context, cl_uint count,
                                             const char **strings, const size_t *lengths,
                                             cl_int *status_out)
{
    if (!count || !strings)
        return created(NULL, CL_INVALID_VALUE, status_out);

    g_autoptr(GString) source = g_string_new(NULL);
    for (cl_uint i = 0; i < count; i++) {
        if (!strings[i])
            return created(NULL, CL_INVALID_VALUE, status_out);
        g_string_append_len(source, strings[i],
                            lengths && lengths[i] ? (gssize)strnlen(strings[i], lengths[i]) : -1);
    }
    cl_program handle = create_with_prelude(context, source, status_out);
    if (!handle)
        return NULL;

    struct program *program = g_new0(struct program, 1);
    program->context = context;
    program->source = g_steal_pointer(&source);
    program->options = g_strdup("");
    program->variants = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_variant);
    g_mutex_init(&program->lock);
    registry_add(&programs, handle, program);
    return handle;
}

/* Remembers the caller's options, and returns those for the driver beneath. */
static char *adopt_options(cl_program handle, const char *options)
{
    struct program *program = registry_find(&programs, handle);

    if (!program)
        return g_strdup(options);
    g_hash_table_remove_all(program->variants);
    g_free(program->options);
    program->options = g_strdup(options ? options : "");
    return full_options(program, "");
}

static cl_int CL_API_CALL build_program(cl_program handle, cl_uint count,
                                        const cl_device_id *devices, const char *options,
                                        build_callback notify, void *data)
{
    g_autofree char *all_options = adopt_options(handle, options);

    return next.clBuildProgram(handle, count, devices, all_options, notify, data);
}

static cl_int CL_API_CALL compile_program(cl_program handle, cl_uint count,
                                          const cl_device_id *devices, const char *options,
                                          cl_uint header_count, const cl_program *headers,
                                          const char **header_names, build_callback notify,
                                          void *data)
{
    g_autofree char *all_options = adopt_options(handle, options);

    return next.clCompileProgram(handle, count, devices, all_options, header_count, headers,
                                 header_names, notify, data);
}

static cl_int CL_API_CALL get_program_info(cl_program handle, cl_program_info name, size_t capacity,
                                           void *value, size_t *size)
{
    struct program *program = registry_find(&programs, handle);

    if (!program || name != CL_PROGRAM_SOURCE)
        return next.clGetProgramInfo(handle, name, capacity, value, size);
    return answer((struct query){capacity, value, size}, program->source->str,
                  program->source->len + 1);
}

static cl_int CL_API_CALL get_build_info(cl_program handle, cl_device_id device,
                                         cl_program_build_info name, size_t capacity, void *value,
                                         size_t *size)
{
    struct program *program = registry_find(&programs, handle);

    if (!program || name != CL_PROGRAM_BUILD_OPTIONS)
        return next.clGetProgramBuildInfo(handle, device, name, capacity, value, size);
    return answer((struct query){capacity, value, size}, program->options,
                  strlen(program->options) + 1);
}

static cl_int CL_API_CALL retain_program(cl_program handle)
{
    registry_retain(&programs, handle);
    return next.clRetainProgram(handle);
}

static cl_int CL_API_CALL release_program(cl_program handle)
{
    registry_release(&programs, handle);
    return next.clReleaseProgram(handle);
}

void program_install(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build_program;
    table->clCompileProgram = compile_program;
    table->clGetProgramInfo = get_program_info;
    table->clGetProgramBuildInfo = get_build_info;
    table->clRetainProgram = retain_program;
    table->clReleaseProgram = release_program;
}
