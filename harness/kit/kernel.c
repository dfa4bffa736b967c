/* Building and launching kernels. */
#include "binding/driver_log.h"
#include "kit/cache.h"

#define GROUP_WIDTH 64

/* Kernel objects are shared between a case's threads, and their arguments are state. */
static GMutex launch_lock;
static GMutex build_lock;

static void log_build(cl_program program, cl_device_id device)
{
    size_t size = 0;

    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *log = g_malloc0(size + 1);

    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    driver_log_add("Build log", log);
}

static cl_program build_program(struct test *t, const char *files, const char *options)
{
    char **names = g_strsplit(files, " ", -1);
    cl_uint count = g_strv_length(names);
    cl_int code = CL_SUCCESS;

    test_defer(t, (void (*)(void *))g_strfreev, names);
    const char **sources = test_alloc(t, count * sizeof *sources);

    for (cl_uint i = 0; i < count; i++)
        sources[i] = read_source(t, names[i]);
    cl_program program = clCreateProgramWithSource(t->context, count, sources, NULL, &code);

    setup_cl(t, code, "clCreateProgramWithSource");
    code = clBuildProgram(program, 1, &t->device, options, NULL, NULL);
    if (code != CL_SUCCESS) {
        log_build(program, t->device);
        clReleaseProgram(program);
        test_broken(t, "clBuildProgram gives %s for %s", cl_error_name(code), files);
    }
    return program;
}

static void *look_up(GHashTable *table, const char *key)
{
    g_mutex_lock(&build_lock);
    void *value = g_hash_table_lookup(table, key);

    g_mutex_unlock(&build_lock);
    return value;
}

/* If two threads made the same thing, the first may be in use: the second gets a key of its own. */
static void *keep(GHashTable *table, const char *key, void *value)
{
    g_mutex_lock(&build_lock);
    g_hash_table_insert(
        table, g_hash_table_contains(table, key) ? g_strdup_printf("%p", value) : g_strdup(key),
        value);
    g_mutex_unlock(&build_lock);
    return value;
}

cl_kernel load_kernel(struct test *t, const char *files, const char *options, const char *name)
{
    struct cl_cache *cache = cl_cache_of(t);
    const char *module = t->run->spec->module_path;
    /* Private modules in different folders may use the same file names. */
    const char *folder = own_text(t, g_path_get_dirname(module ? module : "."));
    const char *program_key =
        own_text(t, g_strjoin("\n", folder, files, options ? options : "", NULL));
    const char *kernel_key = own_text(t, g_strjoin("\n", program_key, name, NULL));
    cl_kernel kernel = look_up(cache->kernels, kernel_key);

    if (kernel)
        return kernel;
    cl_program program = look_up(cache->programs, program_key);
    cl_int code = CL_SUCCESS;

    if (!program)
        program = keep(cache->programs, program_key, build_program(t, files, options));
    kernel = clCreateKernel(program, name, &code);
    if (code != CL_SUCCESS)
        test_broken(t, "clCreateKernel gives %s for %s", cl_error_name(code), name);
    return keep(cache->kernels, kernel_key, kernel);
}

void launch_kernel(struct test *t, cl_kernel kernel, struct extent size,
                   const struct kernel_arg *args, size_t count)
{
    size_t local[3] = {GROUP_WIDTH, 1, 1};
    size_t most = 1;
    cl_int code = CL_SUCCESS;

    SETUP_CL(t, clGetKernelWorkGroupInfo(kernel, t->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most,
                                         &most, NULL));
    local[0] = CLAMP(MIN(most, t->run->session->widest_group), 1, GROUP_WIDTH);
    size_t global[3] = {(size.width + local[0] - 1) / local[0] * local[0], size.height, size.depth};

    g_mutex_lock(&launch_lock);
    for (cl_uint i = 0; i < count && code == CL_SUCCESS; i++)
        code = clSetKernelArg(kernel, i, args[i].size, args[i].value);
    const char *call = code == CL_SUCCESS ? "clEnqueueNDRangeKernel" : "clSetKernelArg";

    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(t->queue, kernel, 3, NULL, global, local, 0, NULL, NULL);
    g_mutex_unlock(&launch_lock);
    check_cl(t, code, call);
    keep_order(t);
}
